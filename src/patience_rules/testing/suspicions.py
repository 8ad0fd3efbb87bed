"""What breaks no law, but is likely not what an author meant."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from itertools import zip_longest

import attrs

from patience_rules.errors import PatienceError
from patience_rules.model import Rank
from patience_rules.rules import Rules
from patience_rules.rules.any_variant import sample_start
from patience_rules.rules.declare import declaration_of
from patience_rules.rules.description import METHODS, describe
from patience_rules.rules.options import options_of
from patience_rules.rules.parts.constants import NOTHING
from patience_rules.rules.parts.goals import Goal
from patience_rules.rules.parts.sequences import OneWay
from patience_rules.rules.parts.stock import ToFoundation
from patience_rules.testing.defs import names_in
from patience_rules.testing.mistakes import sample_positions
from patience_rules.variants.built_in import comes_with_the_library

_MEMBERS = [name for name in {*vars(Rules), *Rules.__annotations__} if not name.startswith("_")]
_GAMES_COMPARED = 8
# What an author may take for a class variable, and the decorator that says it.
_DECLARED = {
    name: decorator
    for names, decorator in (
        ("reserve reserves reserve_cards open_reserves", "@declare(start=Dealt(reserves=(13,)))"),
        ("to_foundation", "@declare(start=Dealt(to_foundation=1))"),
        ("plays_up", '@declare(start=Dealt(plays_up="skip"))'),
        ("passes redeals draws draw_count", "@declare(draw=ToWaste(3, passes=2))"),
        ("wrap wraps or_equal gaps", "@declare(builds=Down(Suits.ANY, wrap=True))"),
        ("base", "@declare(foundation_takes=Up(base=DEALT_RANK)), or base_rank"),
        ("laps", "@declare(foundation_takes=Up(laps=2))"),
        ("refill", "@declare(afterwards=Refill(PileKind.WASTE))"),
        ("goal", "@declare(is_won=Goal.CLEAR_COLUMNS)"),
        ("title other_names family", '@titled("My Game", "Its Other Name", family="Klondike")'),
    )
    for name in names.split()
}


def suspicions(rules: Rules) -> Iterator[str]:
    """A sentence for each likely mistake."""
    own = [kind for kind in type(rules).__mro__[:-1] if not comes_with_the_library(kind)]
    members = (member for kind in type(rules).__mro__ for member in vars(kind).values())
    chosen = [member for member in members if declaration_of(member)]
    written = [member for kind in own for member in vars(kind).values()]
    used = {name for member in (*written, *chosen) for name in names_in(member)}
    yield from _unused_members(type(rules), own, used)
    if own:
        yield from _dead_base_rank(rules, own, used)
        yield from _unreachable_goal(rules)
        yield from _dead_options(rules)
    if "name" in attrs.fields_dict(type(rules)):
        yield f'{type(rules).__name__}.name is an option: write name = "...", with no ": str"'


def _unused_members(kind: type[Rules], own: list[type], used: set[str]) -> Iterator[str]:
    known = sorted([*_MEMBERS, *attrs.fields_dict(kind)])
    for owner in own:
        for name, member in vars(owner).items():
            if name.startswith("_") or name in known or name in used:
                continue
            if name in _DECLARED and not callable(member):
                yield f"{owner.__name__}.{name} is never used: try {_DECLARED[name]}"
            elif meant := get_close_matches(name, known, n=1, cutoff=0.8):
                yield f"{owner.__name__}.{name} is never used: did you mean {meant[0]}?"


def _dead_base_rank(rules: Rules, own: list[type], used: set[str]) -> Iterator[str]:
    owner = next(kind for kind in type(rules).__mro__ if "base_rank" in vars(kind))
    # Without aces, base_rank is what the foundations are counted by.
    has_aces = any(card.rank == Rank.ACE for card in rules.pack)
    if describe(rules).base_rule and owner in own and has_aces and "base_rank" not in used:
        yield (
            f"{owner.__name__}.base_rank changes nothing, since the base is dealt: for a fixed "
            "one, declare foundation_takes=Up(), and a start=Dealt(...) with no to_foundation"
        )


def _unreachable_goal(rules: Rules) -> Iterator[str]:
    found = describe(rules)
    is_read = found.written <= {"builds", "joins", "fills_space", "veto", "refuse_draw"}
    nothing_goes_up = found.foundation_takes is NOTHING and not found.runs_leave
    if is_read and nothing_goes_up and found.is_won is Goal.ALL_UP:
        yield (
            f"{type(rules).__name__} is won when every card is on a foundation, but no card of a "
            "column can get there: declare afterwards=RunsLeave(), a foundation_takes other "
            "than NOTHING, or another is_won"
        )
    part = found.foundation_takes
    has_one_way_up = not (
        found.runs_leave or found.base_rule or isinstance(found.draw, ToFoundation)
    )
    if is_read and has_one_way_up and found.is_won is Goal.ALL_UP and isinstance(part, OneWay):
        foundations = len(sample_start(rules).foundations)
        room = foundations * len(part._ranks_reached(rules)) * part.laps
        if room < len(rules.pack):
            yield (
                f"{type(rules).__name__} is won when all {len(rules.pack)} cards are on the "
                f"foundations, but these can take only {room}: look at foundations, "
                "foundation_takes and the ranks in the pack"
            )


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
    return any(name in names_in(getattr(type(rules), hook)) for hook in METHODS if hook in written)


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
    ours, theirs = [
        (each.pack, describe(each).builds_on, describe(each).joins_on) for each in (one, other)
    ]
    games = zip_longest(*(sample_positions(each, _GAMES_COMPARED) for each in (one, other)))
    return ours != theirs or any(
        here != there or one.legal_moves(here) != other.legal_moves(there) for here, there in games
    )
