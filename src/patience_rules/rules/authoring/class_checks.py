"""Mistakes in how a subclass of `Rules` is written, refused when its first variant is made."""

from __future__ import annotations

import inspect
from typing import Any

import attrs

from patience_rules.errors import VariantError, require_type
from patience_rules.rules.authoring.fields import SEPARATOR
from patience_rules.rules.authoring.hooks import HOOKS, METHODS


def require_name(kind: Any) -> None:
    """Refuse a class that lacks a name, or whose name could not be part of a key."""
    if "name" in attrs.fields_dict(kind) and not isinstance(getattr(kind, "name", None), str):
        raise VariantError(
            f"{kind.__name__}.name has an annotation, so attrs made it an option: "
            'write name = "my-game", with no ": str"'
        )
    if getattr(kind, "name", None) is None:
        raise VariantError(f'{kind.__name__} has no name: add name = "my-game"')
    require_type(f"{kind.__name__}.name", kind.name, str)
    if kind.name.split() != [kind.name] or SEPARATOR in kind.name:
        raise VariantError(
            f"{kind.__name__}.name must be one word with no {SEPARATOR!r}, "
            f"such as 'my-game', not {kind.name!r}"
        )


def require_methods(kind: Any, root: type) -> None:
    """Refuse a class in which an option or a value hides a hook of `root`, or a method the pack."""
    if inspect.isfunction(kind.pack):
        raise VariantError(f"{kind.__name__}.pack is a method: write @property above it")
    fields = {field.name for field in attrs.fields(kind)}
    for name in METHODS:
        if name in fields:
            raise VariantError(
                f"{kind.__name__} has an option named {name}, which hides the hook of that name: "
                f"call the option something else, such as {name}_count or {name}_rule"
            )
        if not callable(member := getattr(kind, name)):
            arguments = ", ".join(inspect.signature(getattr(root, name)).parameters)
            example = name in HOOKS and HOOKS[name].example
            declared = f"@declare({name}={example}) above the class, or " if example else ""
            raise VariantError(
                f"{kind.__name__} sets {name} = {member!r}, but that is a hook: "
                f"write {declared}def {name}({arguments})"
            )
