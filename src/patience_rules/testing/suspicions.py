"""What breaks no law, but is likely not what an author meant."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from itertools import zip_longest

import attrs

from patience_rules.errors import PatienceError
from patience_rules.model import Pile, PileKind, Rank
from patience_rules.rules import Rules
from patience_rules.rules.authoring.base import without_house_rules
from patience_rules.rules.authoring.fields import OwnOption, own_options, settings_of
from patience_rules.rules.facts import ALL_UP
from patience_rules.testing.mistakes import sample_positions
from patience_rules.variants.built_in import comes_with_the_library
from patience_rules.words.about import about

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
        ("shape places layout", "@declare(shape=Shape.pyramid(7))"),
        ("pairs pair_sum", "@declare(foundation_takes=Pairs(13))"),
        ("title other_names family", '@titled("My Game", "Its Other Name", family="Klondike")'),
    )
    for name in names.split()
}


def suspicions(rules: Rules) -> Iterator[str]:
    """A sentence for each likely mistake."""
    rules = without_house_rules(rules)
    if own := [kind for kind in type(rules).__mro__[:-1] if not comes_with_the_library(kind)]:
        read, read_in_play = _names_read(rules)
        yield from _unused_members(type(rules), own, read)
        yield from _dead_base_rank(rules, own, read_in_play)
        yield from _unreachable_goal(rules)
        yield from _cards_with_no_partner(rules)
        yield from _dead_options(rules, read_in_play)
    if "name" in attrs.fields_dict(type(rules)):
        yield f'{type(rules).__name__}.name is an option: write name = "...", with no ": str"'


def _altered(rules: Rules, **members: object) -> Rules:
    kind = type(rules)
    altered: Rules = type(kind.__name__, (kind,), members)(**settings_of(rules))
    return altered


def _names_read(rules: Rules) -> tuple[set[str], set[str]]:
    """The attributes that are read as the variant is made, played and told, and in play alone."""
    names: list[str] = []

    def noting(variant: Rules, name: str) -> object:
        names.append(name)
        return object.__getattribute__(variant, name)

    watched = _altered(rules, __getattribute__=noting)
    made = len(names)
    with suppress(Exception):  # if the variant crashes, the laws say so better
        list(sample_positions(watched, _GAMES_COMPARED))
    in_play = set(names[made:])
    with suppress(Exception):
        about(watched)
    return set(names), in_play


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
    is_idle = owner in own and has_aces and "base_rank" not in used
    if not (is_idle and rules._rulebook.founding.has_dealt_base):
        return
    with suppress(Exception):
        if _differ(rules, _altered(rules, base_rank=Rank.ACE)):
            return
        yield (
            f"{owner.__name__}.base_rank changes nothing, since the base is dealt: for a fixed "
            "one, declare foundation_takes=Up(), and a start=Dealt(...) with no to_foundation"
        )


def _unreachable_goal(rules: Rules) -> Iterator[str]:
    book = rules._rulebook
    facts, route, aftermath = (
        book.founding.facts(book),
        book.drawing.route,
        book.following.aftermath,
    )
    if book.overruling or book.dealing.written or book.extending.amendment or book.founding.pairing:
        return
    if book.winning.ending != ALL_UP or not aftermath or aftermath.runs:
        return
    if facts.takes_nothing and "draw" not in book.drawing.written:
        yield (
            f"{type(rules).__name__} is won when every card is on a foundation, but no card of a "
            "column can get there: declare afterwards=RunsLeave(), a foundation_takes other "
            "than NOTHING, or another is_won"
        )
    if facts.capacity is not None and route and route.to is not PileKind.FOUNDATION:
        room = len(book.plan.foundations) * facts.capacity
        if room < len(rules.pack):
            yield (
                f"{type(rules).__name__} is won when all {len(rules.pack)} cards are on the "
                f"foundations, but these can take only {room}: look at foundations, "
                "foundation_takes and the ranks in the pack"
            )


def _cards_with_no_partner(rules: Rules) -> Iterator[str]:
    book = rules._rulebook
    pairing, pack = book.founding.pairing, Counter(book.pack)
    is_declared = not (book.overruling or any(part.written for part in book.parts))
    if not (pairing and is_declared and book.winning.ending == ALL_UP):
        return
    for card in pack:
        has_partner = any(pack[other] > (other is card) for other in pairing.partners[card])
        if not (has_partner or book.founding.foundation_takes(book, 0, Pile(), card)):
            yield (
                f"{type(rules).__name__} is won when every card is removed, but {card} makes a "
                "pair with no card of the pack: look at Pairs and the pack, or declare another "
                "is_won"
            )
            return


def _dead_options(rules: Rules, read_in_play: set[str]) -> Iterator[str]:
    kind = type(rules)
    for option in own_options(kind):
        parents = (each for each in kind.__mro__[1:] if _has_option(each, option.attribute))
        parent, field = next(parents, None), attrs.fields_dict(kind)[option.attribute]
        is_own = "__attrs_attrs__" in vars(kind) and not field.inherited  # type: ignore[attr-defined]
        if parent is None or is_own or option.attribute in read_in_play:
            continue
        # An option that cannot be tried, or is refused, is not dead.
        with suppress(Exception):
            if changes_the_game(parent(), option) and not changes_the_game(rules, option):
                yield (
                    f"{kind.__name__} inherits the option {option.argument}, which no longer "
                    "changes anything: have a hook read it, or subclass a game without it"
                )


def _has_option(kind: type, name: str) -> bool:
    return issubclass(kind, Rules) and name in attrs.fields_dict(kind)


def changes_the_game(rules: Rules, option: OwnOption) -> bool:
    """Whether another value of an option gives another game."""
    settings = settings_of(rules)
    value = settings[option.argument]
    near = [value + 1, value - 1] if type(value) is int else []
    for other in (*option.choices, *near):
        with suppress(PatienceError):
            if other != value:
                settings[option.argument] = other
                return _differ(rules, type(rules)(**settings))
    return True  # there is no telling which other values it takes


def _differ(one: Rules, other: Rules) -> bool:
    ours, theirs = [
        (book.pack, book.builds_on, book.joins_on) for book in (one._rulebook, other._rulebook)
    ]
    games = zip_longest(*(sample_positions(each, _GAMES_COMPARED) for each in (one, other)))
    return ours != theirs or any(
        here != there or one.legal_moves(here) != other.legal_moves(there) for here, there in games
    )
