"""Sphinx's settings."""

from importlib.metadata import version as installed_version

project = "patience-rules"
author = "The patience-rules developers"
copyright = f"2026, {author}"
release = installed_version(project)

extensions = ["myst_parser", "sphinx.ext.autodoc"]
exclude_patterns = ["examples"]
default_role = "py:obj"
myst_heading_anchors = 3
add_module_names = False
autodoc_member_order = "bysource"
autodoc_default_options = {"members": True}
autodoc_preserve_defaults = True
html_theme = "furo"
html_title = project
autodoc_inherit_docstrings = False
