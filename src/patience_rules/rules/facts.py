"""What a part can vouch for: its rule as plain data, which analysis plays without asking the part.

A part that gives none of these is still played rightly. Analysis then asks the referee about each
move, which is slower.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

import attrs

from patience_rules.errors import VariantError
from patience_rules.model import Card, Effect, Pile, PileId, PileKind, Position, Suit, make_pack
from patience_rules.model.card import RANKS
from patience_rules.model.pile_id import CELL, ROWS, STOCK, WASTE, places
from patience_rules.model.trusted import trusted_recycle, trusted_transfer
from patience_rules.rules.refusal import Reason, Refusal, refuse

CardOrder: TypeAlias = Callable[[Card, Card], bool]
"""Whether the first card may lie on the second."""

_STOCK, _WASTE = PileId.STOCK, PileId.WASTE
_EMPTY_STOCK = refuse(Reason.EMPTY_STOCK, _STOCK)
_NO_REDEAL = refuse(Reason.NO_REDEAL, _WASTE)
_NO_DRAW = refuse(Reason.NO_DRAW, _STOCK)
_EMPTY_COLUMN = Reason.EMPTY_COLUMN  # looking a member up on an enum is slow in Python 3.11
_RISING = frozenset(make_pack((suit,), 1) for suit in Suit)
_WHOLE_SUITS = {0: frozenset(), 1: _RISING, -1: frozenset(cards[::-1] for cards in _RISING)}


def from_stock(position: Position, targets: Sequence[PileId]) -> tuple[Effect, ...]:
    """The effects that deal a card to each target in turn, for as long as the stock lasts."""
    cards, effects = position.stock.cards, []
    left = len(cards)
    for target in targets[:left]:
        left -= 1
        effects.append(trusted_transfer(_STOCK, target, (cards[left],)))
    return tuple(effects)


def first_space(position: Position) -> PileId:
    """The first empty column, of which there must be one."""
    return PileId.tableau([pile.cards for pile in position.tableau].index(()))


@attrs.frozen
class Route:
    """A draw that deals stock cards face up, one at a time, to piles of one kind."""

    to: PileKind | None
    """The waste, the columns, the reserves or the foundations. `None` means no draw at all."""
    rounds: int = 1
    """How many cards each of those piles gets."""
    only: tuple[int, ...] | None = attrs.field(default=None, kw_only=True)
    """The indexes of the piles that get cards, in order. `None` means all, from the first."""
    passes: int | None = attrs.field(default=1, kw_only=True)
    """How often the player may go through the stock, or `None` for no limit."""
    spaces: Literal["fill", "refuse", "skip"] = attrs.field(default="fill", kw_only=True)
    """Whether an empty column gets its card, stands in the way of the draw, or gets none."""
    waits: bool = attrs.field(default=False, kw_only=True)
    """Whether a draw is refused while the waste holds a card."""

    def __attrs_post_init__(self) -> None:
        if self.to in (STOCK, CELL) or self.rounds < 1 or self.only == ():
            raise VariantError("a route leads to the waste, columns, reserves or foundations")
        if (self.passes != 1 and self.to is not WASTE) or (
            self.spaces != "fill" and self.to is not PileKind.TABLEAU
        ):
            raise VariantError("only a route to the waste has passes, or one to the columns spaces")

    def targets(self, piles: Sequence[object]) -> list[int]:
        """The index in `piles` for each card of a draw, in turn. An empty pile must be false."""
        chosen = range(len(piles)) if self.only is None else self.only
        if self.spaces == "skip":
            return [index for index in chosen if piles[index]] * self.rounds or [chosen[0]]
        return [*chosen] * self.rounds

    def refuse(self, position: Position) -> Refusal | None:
        """Why the player may not draw, or `None`."""
        if self.to is None:
            return _NO_DRAW
        if self.waits and position.waste.cards and position.stock.cards:
            return refuse(Reason.WASTE_FULL, _WASTE, position.waste.cards[-1])
        if not position.stock.cards:
            if self.passes == 1 or not position.waste.cards:
                return _EMPTY_STOCK
            return None if self.passes is None or position.redeals + 1 < self.passes else _NO_REDEAL
        if self.spaces == "refuse":
            for pile in position.tableau:
                if not pile.cards:
                    return refuse(_EMPTY_COLUMN, first_space(position))
        return None

    def effects(self, position: Position) -> tuple[Effect, ...]:
        """What a draw does. With the stock empty, a draw to the waste turns the waste over."""
        if self.to is WASTE:
            if position.stock.cards:
                return from_stock(position, (_WASTE,) * self.rounds)
            counted = self.passes is not None
            return (trusted_recycle(position.waste.cards, counted=counted),)
        if self.to is None:
            return ()
        piles = getattr(position, ROWS[self.to])
        row = places(self.to, len(piles))
        return from_stock(position, [row[index] for index in self.targets(piles)])


@attrs.frozen(kw_only=True)
class Ending:
    """A goal that says how the columns must end. By default, every card is on a foundation."""

    suit_step: Literal[-1, 0, 1] = 0
    """1 or -1 if a column may keep a whole suit that rises or falls, and 0 if it must be empty."""
    clears_the_rest: bool = True
    """Whether the stock, the waste, the cells and the reserves must be empty too."""

    def is_met(self, position: Position) -> bool:
        """Whether the game is won."""
        for pile in position.tableau:
            if pile.cards and not (
                self.suit_step and not pile.hidden and pile.cards in _WHOLE_SUITS[self.suit_step]
            ):
                return False
        rest = (position.stock, position.waste, *position.cells, *position.reserves)
        return not (self.clears_the_rest and any(rest))


ALL_UP = Ending()


class GroupRule(NamedTuple):
    """A rule that judges a moving group as a whole, on top of the rule for each pair in it."""

    sizes: Callable[[Pile], range]
    """How many of a column's top cards, from two up, may make a group if each joins the next."""
    refuse: Callable[[PileId, Pile, tuple[Card, ...]], Refusal]
    """The refusal of a group whose size is not among those."""
    whole_only: bool = False
    """The rule is exactly that a group must be the whole column."""
    keeps_sets_apart: bool = False
    """The rule is exactly that a group is all of one rank, or has no such neighbours."""


class Room(NamedTuple):
    """A veto that only limits the size of a group. More empty piles never lower the limit."""

    most: Callable[[int, int, bool], int | None] | None = None
    """The limit, given the free cells, the other spaces, and whether the target is a space."""
    is_a_shortcut: bool = False
    """Whether a group move only stands for single moves by way of the empty piles."""


class Bans(NamedTuple):
    """A veto that goes only by the piles of a move."""

    height: int = sys.maxsize
    """The most cards that a move may leave in the column that it goes to."""
    between: tuple[PileKind, PileKind] | None = None
    """No card goes from a pile of the first kind to one of the second."""


class FoundationFacts(NamedTuple):
    """What is known of the rule for the foundations. Each default is the cautious answer."""

    is_regular: bool = False
    """A started pile's first rank, top card and whole laps of 13 say all that it will take."""
    takes_nothing: bool = False
    """The player can put no card there."""
    step: int = 0
    """1 if the ranks rise from the base, and -1 if they fall."""
    rises_in_suit: bool = False
    """Each takes one suit, once, upward from the fixed base."""
    goes_up_or_down: bool = False
    """An empty one takes any card, and a started one only cards a rank from its top card."""
    capacity: int | None = None
    """The most cards that one foundation can take."""
    series: tuple[tuple[frozenset[Card], ...], ...] = ()
    """For each foundation, the cards that it takes at each height, if nothing else matters."""
    in_any_order: bool = False
    """No rule of this part reads the order of a foundation's cards, apart from its first."""
    follows_the_leader: bool = False
    """Each takes one suit. The part's amendment is that a rank must be in the one before."""


class Pairing(NamedTuple):
    """Two free cards leave together for the first foundation. The members are those of `Pairs`."""

    partners: Mapping[Card, frozenset[Card]]
    """For each card, those that it makes a pair with."""
    neighbours: bool
    overlap: bool


class Refilling(NamedTuple):
    """An empty column is filled at once. The members are those of the part `Refill`."""

    source: PileKind
    cards: int
    turns_waste: bool


class LeavingRuns(NamedTuple):
    """Thirteen face-up cards on top of a column, each a rank lower, go to an empty foundation."""

    follows: CardOrder

    def is_run(self, cards: tuple[Card, ...]) -> bool:
        """Whether these are thirteen such cards."""
        return len(cards) == len(RANKS) and all(
            self.follows(card, onto) for onto, card in pairwise(cards)
        )


class Aftermath(NamedTuple):
    """All that follows a move by itself, besides uncovered cards turning up."""

    refill: Refilling | None = None
    runs: LeavingRuns | None = None
    fills_hand: bool = False
    """Whether the stock refills the first reserve whenever that is empty."""

    @property
    def calm_sizes(self) -> range:
        """A move between two columns that both then show so many cards sets nothing off."""
        return range(1, len(RANKS) if self.runs else sys.maxsize)
