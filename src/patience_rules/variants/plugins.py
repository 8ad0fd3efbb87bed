"""Finds the entry points of installed plug-ins."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from importlib.metadata import Distribution, EntryPoint

ENTRY_POINT_GROUP = "patience_rules.variants"


def describe_entry(entry: EntryPoint) -> str:
    """A plug-in's name in a sentence."""
    return f"the plug-in {entry.name} ({entry.value})"


def cause_of(error: BaseException) -> str:
    """An error on one line."""
    return " ".join(f"{type(error).__name__}: {error}".split())


def installed_entries() -> tuple[list[EntryPoint], list[str]]:
    """The entry points in a fixed order, and the faults of plug-ins whose own cannot be read.

    Each package is read by itself, so that a damaged one takes no other down.
    """
    from importlib.metadata import distributions

    by_package: dict[str, list[EntryPoint]] = {}
    faults = []
    for package in distributions():
        try:
            if entries := list(package.entry_points.select(group=ENTRY_POINT_GROUP)):
                by_package.setdefault(package.name, entries)  # the first on the path is imported
        except Exception as error:
            if name := _name_if_a_plug_in(package):
                faults.append(
                    f"the package {name} is left out: its entry_points.txt is damaged "
                    f"({cause_of(error)})"
                )
    found = (entry for entries in by_package.values() for entry in entries)
    return sorted(found, key=describe_entry), list(dict.fromkeys(faults))


def _name_if_a_plug_in(package: Distribution) -> str | None:
    try:
        is_ours = ENTRY_POINT_GROUP in (package.read_text("entry_points.txt") or "")
        return package.name if is_ours else None
    except Exception:
        return None
