"""What breaks no law, but is likely not what an author meant."""

from __future__ import annotations

import inspect
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from itertools import zip_longest
from types import CodeType

import attrs

from patience_rules.errors import PatienceError
from patience_rules.rules import Rules
from patience_rules.rules.description import METHODS, describe
from patience_rules.rules.options import options_of
from patience_rules.testing.mistakes import sample_positions
from patience_rules.variants.built_in import comes_with_the_library

_MEMBERS = [name for name in {*vars(Rules), *Rules.__annotations__} if not name.startswith("_")]
_GAMES_COMPARED = 8


def suspicions(rules: Rules) -> Iterator[str]:
    """A sentence for each likely mistake."""
    own = [kind for kind in type(rules).__mro__[:-1] if not comes_with_the_library(kind)]
    yield from _misspellings(type(rules), own)
    if own:
        yield from _dead_options(rules)
    if "name" in attrs.fields_dict(type(rules)):
        yield f'{type(rules).__name__}.name is an option: write name = "...", with no ": str"'


def _misspellings(kind: type[Rules], own: list[type]) -> Iterator[str]:
    options = [*attrs.fields_dict(kind)]
    used = {name for owner in own for member in vars(owner).values() for name in _names_in(member)}
    for owner in own:
        for name in vars(owner):
            if name.startswith("_") or name in (*_MEMBERS, *options, *used):
                continue
            if meant := get_close_matches(name, sorted([*_MEMBERS, *options]), n=1, cutoff=0.8):
                yield f"{owner.__name__}.{name} is never used: did you mean {meant[0]}?"


def _names_in(member: object) -> set[str]:
    """The attributes that a method or a property reads."""
    function = getattr(member, "fget", None) or getattr(member, "func", member)
    code = member if isinstance(member, CodeType) else getattr(function, "__code__", None)
    if code is None:
        return set()
    if inspect.isfunction(function):
        code = inspect.unwrap(function).__code__
    return set(code.co_names).union(*map(_names_in, code.co_consts))


def _dead_options(rules: Rules) -> Iterator[str]:
    kind = type(rules)
    for option in attrs.fields(kind):
        parents = (each for each in kind.__mro__[1:] if _has_option(each, option.name))
        parent = next(parents, None)
        is_own = "__attrs_attrs__" in vars(kind) and not option.inherited
        if parent is None or is_own or _is_read_by_a_def(rules, option.name):
            continue
        # An option that cannot be tried, or is refused, is not dead.
        with suppress(Exception):
            if _changes(parent(), option.alias) and not _changes(rules, option.alias):
                yield (
                    f"{kind.__name__} inherits the option {option.alias}, which no longer changes "
                    f"anything: have a hook read it, or subclass a game without it, such as Rules"
                )


def _has_option(kind: type, name: str) -> bool:
    return issubclass(kind, Rules) and name in attrs.fields_dict(kind)


def _is_read_by_a_def(rules: Rules, name: str) -> bool:
    written = describe(rules).written
    return any(name in _names_in(getattr(type(rules), hook)) for hook in METHODS if hook in written)


def _changes(rules: Rules, option: str) -> bool:
    """Whether another value of an option gives another game."""
    options = options_of(rules)
    value = options[option]
    if not isinstance(value, int):
        return True  # there is no telling which other words it takes
    for other in [not value] if isinstance(value, bool) else [value + 1, value - 1, value // 2]:
        with suppress(PatienceError):
            if other != value:
                return _differ(rules, type(rules)(**options | {option: other}))
    return True


def _differ(one: Rules, other: Rules) -> bool:
    tables = [
        (each.pack, describe(each).builds_on, describe(each).joins_on) for each in (one, other)
    ]
    games = zip_longest(*(sample_positions(each, _GAMES_COMPARED) for each in (one, other)))
    return tables[0] != tables[1] or any(
        here != there or one.legal_moves(here) != other.legal_moves(there) for here, there in games
    )
