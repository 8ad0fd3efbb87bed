"""What people call a game. It is kept beside the class, where it can hide no attribute."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from patience_rules.errors import require_type
from patience_rules.rules.explained import require_languages

if TYPE_CHECKING:
    from patience_rules.translator import Translator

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


class _Given(NamedTuple):
    names: tuple[str, ...] = ()
    family: str | None = None
    translations: Mapping[str, str] = {}


def titled(
    *names: str, family: str | None = None, **translations: str
) -> Callable[[_Class], _Class]:
    """Give a variant's class its title, then any other names, and its family.

    Without one, the title is made from the name. Only the family is inherited. Any other keyword
    is the title in a language, as in ``sv="Harpan"``.
    """
    require_languages(translations)
    for name in (*names, *translations.values(), *([] if family is None else [family])):
        require_type("a title", name, str)

    def mark(kind: _Class) -> _Class:
        setattr(kind, _MARK, _Given(names, family, translations))
        return kind

    return mark


def titles_of(kind: type, name: str, say: Translator | None = None) -> Titles:
    """The names of the variants of class `kind`, which are called `name` in keys."""
    marks: list[_Given] = [vars(owner).get(_MARK, _Given()) for owner in kind.__mro__]
    names, _, translations = marks[0]
    family = next((mark.family for mark in marks if mark.family), OTHER_FAMILY)
    first, *rest = name.split("-")
    words = [first.capitalize(), *(w if w in _SMALL_WORDS else w.capitalize() for w in rest)]
    title = names[0] if names else " ".join(words)
    if say is not None:
        title = say.given(title, translations) if translations else title
        family = say("Other") if family == OTHER_FAMILY else say.given(family, {})
    return Titles(title, names[1:], family)
