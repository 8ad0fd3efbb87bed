"""Finds the games that come with the library. Each is made when it is first asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from importlib import import_module
from typing import TYPE_CHECKING

from patience_rules.rules import Rules

if TYPE_CHECKING:
    from patience_rules.rules.titles import Titles
    from patience_rules.translator import Translator

_FIRST_MODULES = ("spider", "forty_thieves")
_OTHER_MODULES = (
    *("spider_cousins", "scorpion", "forty_thieves_cousins", "klondike", "raglan", "freecell"),
    *("yukon", "gypsy", "canfield", "beleaguered_castle", "bakers_dozen", "golf"),
)
# The keys of release 0.1.0, which no user's game can have. Any other may be a user's too.
RESERVED_KEYS = (
    *("spider-1", "spider-2", "spider-4", "relaxed-spider", "spiderette", "will-o-the-wisp"),
    *("simple-simon", "forty-thieves", "josephine", "streets", "maria", "limited", "busy-aces"),
    *("famous-fifty", "sixty-thieves", "san-juan-hill", "courtyard", "deuces", "number-ten"),
    *("rank-and-file", "emperor", "indian"),
)
_SPIDER = "spider"
_SUITS_BY_KEY = {f"{_SPIDER}-{suits}": suits for suits in (1, 2, 4)}
RESERVED_NAMES = frozenset((*RESERVED_KEYS, _SPIDER))


def _classes_in(modules: tuple[str, ...]) -> Iterator[type[Rules]]:
    for name in modules:
        module = import_module(f"{__package__}.{name}")
        for member in vars(module).values():
            if isinstance(member, type) and member.__module__ == module.__name__:
                yield member


@cache
def _reserved_classes() -> Mapping[str, type[Rules]]:
    return {kind.name: kind for kind in _classes_in(_FIRST_MODULES) if kind.name in RESERVED_NAMES}


@cache
def newer_classes() -> Mapping[str, type[Rules]]:
    """The classes of the games whose keys give way to a user's, by name."""
    classes = _classes_in(_FIRST_MODULES + _OTHER_MODULES)
    return {kind.name: kind for kind in classes if kind.name not in RESERVED_NAMES}


def class_named(name: str) -> type[Rules] | None:
    """The built-in class that answers to a name or a plain key."""
    if name in RESERVED_NAMES:
        return _reserved_classes()[_SPIDER if name in _SUITS_BY_KEY else name]
    return newer_classes().get(name)


@cache
def built_in(name: str) -> Rules:
    """The built-in game with this name or plain key."""
    kind: Callable[..., Rules] | None = class_named(name)
    if kind is None:
        raise KeyError(name)
    return (partial(kind, suits=_SUITS_BY_KEY[name]) if name in _SUITS_BY_KEY else kind)()


def built_in_titles(key: str, say: Translator | None = None) -> Titles:
    """The names of the built-in game with this plain key, without making it."""
    from patience_rules.rules.titles import titles_of
    from patience_rules.translator import SOURCE_LANGUAGE, translator_for

    say = say or translator_for(SOURCE_LANGUAGE)
    kind = class_named(key) or Rules
    titles, suits = titles_of(kind, kind.name, say), _SUITS_BY_KEY.get(key)
    if suits in (1, 2):
        title = say.plural(
            "{title} ({digits} Suit)", "{title} ({digits} Suits)", suits, title=titles.title
        )
        return titles._replace(title=title)
    return titles


def built_in_keys() -> tuple[str, ...]:
    """Every built-in key, the reserved ones first."""
    return (*RESERVED_KEYS, *newer_classes())


def comes_with_the_library(kind: type) -> bool:
    """Whether a class is `Rules` or that of a built-in game."""
    return kind is Rules or kind.__module__.startswith(f"{__package__}.")


def is_built_in(variant: object) -> bool:
    """Whether a variant is a built-in game, with whatever options."""
    return isinstance(variant, Rules) and comes_with_the_library(type(variant))


def needs_a_mark(variant: object) -> bool:
    """Whether a file or a code must say that its game is built in, since the key cannot."""
    return (
        isinstance(variant, Rules) and is_built_in(variant) and variant.name not in RESERVED_NAMES
    )
