"""A variant's description, restated over numbered cards.

A card's number is its place in `DECK`, and a set of cards is an integer with a bit for each. One
more number stands for every card that the player has not seen.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache

import attrs

from patience_rules.model import Card, Move, Pile, PileKind, Position, Rank
from patience_rules.model.card import DECK, RANKS
from patience_rules.rules import Rules, Variant
from patience_rules.rules.any_variant import sample_start
from patience_rules.rules.base import REMEMBERED_VARIANTS
from patience_rules.rules.description import METHODS, Description, describe
from patience_rules.rules.parts.goals import Goal
from patience_rules.rules.parts.sequences import Down, Up, base_rank_of
from patience_rules.rules.parts.stock import ToWaste

LEVELS = len(RANKS)
UNKNOWN = len(DECK)
CARDS = range(UNKNOWN + 1)
EVERY_CARD = (1 << UNKNOWN) - 1
NUMBER = {card: number for number, card in enumerate(DECK)}

# These see only cards, or have had their say once the cards are dealt.
_TABULATED = {"builds", "joins", "fills_space", "foundation_takes", "start", "starts_on_foundation"}
_Table = tuple[int, ...]


def card_set(cards: Iterable[Card]) -> int:
    """The set that holds `cards`."""
    return sum({1 << NUMBER[card] for card in cards})


def members(cards: int) -> list[int]:
    """The numbers in a set."""
    numbers = []
    while cards:
        numbers.append(cards.bit_length() - 1)
        cards ^= 1 << numbers[-1]
    return numbers[::-1]


@attrs.frozen(kw_only=True, eq=False)
class Traits:
    """What analysis knows of a variant. For a class that only fits the protocol, it is a guess."""

    description: Description
    unread: frozenset[str]
    """The hooks and methods whose answers only the referee knows."""
    base_rank: int
    builds_on: _Table
    """For each card, the set that may be put on it."""
    joins_on: _Table
    """For each card, the set that may be lifted with it."""
    bonds_on: _Table
    """For each card, the set that lies on it just as the player would wish."""
    hosts: _Table
    """For each card, the set that it may be put on."""
    levels: _Table
    """For each card, how many of its suit leave play before it."""
    forerunners: _Table
    """For each card, the set of those."""
    fillers: int
    """The cards that an empty column takes, singly."""
    judges_groups: bool
    """Whether `fills_space` looks at more of a group than its bottom card."""
    gathers: bool
    """Whether the game is won by putting runs together in the columns."""
    redeals_for_ever: bool
    hides_cards: bool
    has_stock: bool
    has_cells: bool
    suits: int


class _Plain(Rules):
    """What a variant with no hooks to read is taken to be like."""

    name = "plain"
    columns = 1

    def joins(self, card: Card, onto: Card) -> bool:
        return card.suit is onto.suit and self.builds(card, onto)


def traits_of(variant: Variant, position: Position) -> Traits:
    """The traits of any variant, on a table whose foundations may show a dealt base."""
    if not isinstance(variant, Rules):
        return attrs.evolve(
            _read(_Plain(), Rank.ACE),
            unread=frozenset(METHODS),
            **_survey(variant),  # type: ignore[arg-type]
        )
    found = describe(variant)
    is_dealt = found.base_rule or found.space_rule
    return _read(variant, base_rank_of(variant, position) if is_dealt else variant.base_rank)


@lru_cache(maxsize=REMEMBERED_VARIANTS, typed=True)
def _read(rules: Rules, base_rank: int) -> Traits:
    found = describe(rules)
    builds = _table(lambda card, onto: card in found.builds_on[onto])
    joins = _table(lambda card, onto: card in found.joins_on[onto])
    gathers = found.runs_leave is not None or found.is_won in (Goal.SUITS_DOWN, Goal.SUITS_UP)
    if gathers:
        bonds = _table(_as_the_goal_needs(found))
    else:
        bonds = tuple(built & joined for built, joined in zip(builds, joins, strict=True))
    levels = [_level(found, card, base_rank) for card in DECK]
    fillers, judges_groups = _fillers(found, base_rank)
    return Traits(
        description=found,
        unread=found.written - _TABULATED,
        base_rank=base_rank,
        builds_on=builds,
        joins_on=joins,
        bonds_on=bonds if any(bonds) else builds,
        hosts=_table(lambda host, card: card in found.builds_on[host]),
        levels=(*levels, LEVELS - 1),
        forerunners=_table(
            lambda one, card: one.suit is card.suit and levels[NUMBER[one]] < levels[NUMBER[card]]
        ),
        fillers=fillers,
        judges_groups=judges_groups,
        gathers=gathers,
        **_survey(rules),  # type: ignore[arg-type]
    )


def _table(holds: Callable[[Card, Card], bool]) -> _Table:
    return (*(card_set(card for card in DECK if holds(card, onto)) for onto in DECK), 0)


def _as_the_goal_needs(found: Description) -> Callable[[Card, Card], bool]:
    if found.runs_leave is not None:
        return found.runs_leave._follows
    order = Up() if found.is_won is Goal.SUITS_UP else Down()
    return lambda card, onto: order._builds(found.rules, card, onto)


def _level(found: Description, card: Card, base_rank: int) -> int:
    rise = (card.rank - base_rank) % LEVELS
    if found.is_won is Goal.SUITS_UP:
        return LEVELS - 1 - rise
    if isinstance(found.foundation_takes, Down):
        return -rise % LEVELS
    has_an_order = isinstance(found.foundation_takes, Up) or found.runs_leave
    return rise if has_an_order or found.is_won is Goal.SUITS_DOWN else LEVELS - 1


class _BottomOnly:
    """A group that shows its bottom card, and raises an error if it is asked for more."""

    def __init__(self, card: Card) -> None:
        self._card = card

    def __getitem__(self, index: object) -> Card:
        if index != 0:
            raise LookupError
        return self._card

    def __len__(self) -> int:
        raise LookupError

    def __eq__(self, other: object) -> bool:
        raise LookupError


def _fillers(found: Description, base_rank: int) -> tuple[int, bool]:
    rules, rule = found.rules, found.space_rule
    cards = [card for card in DECK if rules.fills_space((card,))]
    try:
        alone = [card for card in DECK if rules.fills_space(_BottomOnly(card))]  # type: ignore[arg-type]
    except Exception:
        alone = None
    if rule is not None and not isinstance(rule.which, PileKind):
        return card_set(
            c for c in cards if rule._admits(c, PileKind.TABLEAU, base_rank)
        ), alone != cards
    return card_set(cards), alone != cards


def _survey(variant: Variant) -> dict[str, object]:
    """What a start position shows."""
    start = sample_start(variant)
    return {
        "redeals_for_ever": _redeals_for_ever(variant, start),
        "hides_cards": any(pile.hidden for pile in (*start.tableau, *start.reserves)),
        "has_stock": bool(start.stock),
        "has_cells": bool(start.cells),
        "suits": len({card.suit for card in variant.pack}),
    }


def _redeals_for_ever(variant: Variant, start: Position) -> bool:
    if isinstance(variant, Rules) and describe(variant).written <= _TABULATED:
        draw = describe(variant).draw
        return isinstance(draw, ToWaste) and draw.passes is None
    spent = attrs.evolve(start, stock=Pile(), waste=Pile(start.stock.cards))
    if not start.stock or variant.check(spent, Move.DRAW) is not None:
        return False
    after = spent.after(variant.effects(spent, Move.DRAW))
    return bool(after.stock) and not after.redeals
