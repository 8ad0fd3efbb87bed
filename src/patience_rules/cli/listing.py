"""List the variants."""

from __future__ import annotations

import argparse

from patience_rules import get_variant, list_variants
from patience_rules.errors import printable

NAME = "list"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The command takes none."""


def run(arguments: argparse.Namespace) -> int:
    """Print each key, with the first line of its variant's docstring."""
    keys = list_variants()
    width = max(map(len, keys))
    for key in keys:
        summary = (type(get_variant(key)).__doc__ or "").strip().partition("\n")[0]
        print(printable(f"{key:{width}}  {summary}").rstrip())
    return 0
