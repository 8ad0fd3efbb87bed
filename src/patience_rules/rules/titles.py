"""What people call a game. It is kept beside the class, where it can hide no attribute."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from patience_rules.errors import require_type

_Class = TypeVar("_Class", bound=type)
_SMALL_WORDS = frozenset({"a", "and", "by", "for", "in", "of", "the"})
OTHER_FAMILY = "Other"
# attrs makes a slotted class again and copies its members, so the mark must be one of them.
_MARK = "__patience_rules_titles__"


class Titles(NamedTuple):
    """A game's names."""

    title: str
    other_names: tuple[str, ...]
    family: str


def titled(*names: str, family: str | None = None) -> Callable[[_Class], _Class]:
    """Give a variant's class its title, then any other names, and its family.

    Without one, the title is made from the name. Only the family is inherited.
    """
    for name in (*names, *([] if family is None else [family])):
        require_type("a title", name, str)

    def mark(kind: _Class) -> _Class:
        setattr(kind, _MARK, (names, family))
        return kind

    return mark


def titles_of(kind: type, name: str) -> Titles:
    """The names of the variants of class `kind`, which are called `name` in keys."""
    names: tuple[str, ...] = vars(kind).get(_MARK, ((), None))[0]
    families = (vars(owner).get(_MARK, ((), None))[1] for owner in kind.__mro__)
    first, *rest = name.split("-")
    words = [first.capitalize(), *(w if w in _SMALL_WORDS else w.capitalize() for w in rest)]
    return Titles(
        names[0] if names else " ".join(words),
        names[1:],
        next(filter(None, families), OTHER_FAMILY),
    )
