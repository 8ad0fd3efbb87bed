"""What the two removal boards share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, Self

from typing_extensions import override

from patience_rules.analysis.board.protocol import Board, Effort, Node
from patience_rules.analysis.board.removal.places import Places
from patience_rules.analysis.card_sets import members
from patience_rules.analysis.costs.weights import Weights
from patience_rules.analysis.leaving import Leaving
from patience_rules.analysis.traits import Traits
from patience_rules.model import PileId, Position

FOUNDATION: Final = PileId.foundation(0)
_POSITION_BYTES: Final = 900
_EFFORT: Final = Effort(20_000, 20_000)


class Remains(Node):
    """The cards that are left. Sets of cards are as in `Places`."""

    __slots__ = ("free", "left", "next_card", "price", "redeals", "slacks", "top")
    left: int
    free: int
    """The cards of the table that nothing covers."""
    next_card: int
    """The talon's cards from this one on are still to come in this pass."""
    price: int
    """The sum of the prices of the cards that are left."""
    slacks: int
    """As in `Shortages`."""
    redeals: int
    """Where cards pair, how many redeals are used."""
    top: int
    """Where cards go to one pile, its top card."""


class RemovalBoard(Board[Remains]):
    """If `masked`, a step is one move, and no unseen card is played.

    If not, the board is the solver's. A step then draws until a card can go and takes it, and a
    position is left out if it is short of helpers, or was reached before with fewer draws.
    """

    def __init__(
        self, traits: Traits, leaving: Leaving, start: Position, weights: Weights, *, masked: bool
    ) -> None:
        self.traits, self.weights, self._masked = traits, weights, masked
        self.leaving = leaving
        self._places = places = Places(leaving, start, masked=masked)
        self._must_go = places.every if traits.ending.clears_the_rest else places.columns
        self._prices = [
            weights.card + (weights.depth + weights.depth_squared * depth) * depth
            for depth in (places.under[card].bit_count() for card in range(len(places.piles)))
        ]
        self._prices += [weights.talon] * places.talon.bit_count()
        self._soonest: dict[int, int] = {}

    def _cost_of_the_unseen(self, free: int, left: int, helpers: Sequence[int]) -> int:
        """The cost of the cards that are still covered, and of those that would be of no use."""
        unseen, useful = self._places.unseen, 0
        if not unseen:
            return 0
        for card in members(free & ~unseen):
            useful |= helpers[card]
        covered = unseen & left & self._places.table & ~free
        idle = unseen & ~useful
        return self.weights.unknown * covered.bit_count() + self.weights.idle * idle.bit_count()

    @override
    def at(self, position: Position) -> Self:
        return type(self)(self.traits, self.leaving, position, self.weights, masked=self._masked)

    @override
    def is_won(self, state: Remains) -> bool:
        return not state.left & self._must_go

    @override
    def cards_in_play(self, state: Remains) -> int:
        return state.left.bit_count()

    @override
    def effort(self) -> Effort:
        return _EFFORT

    @override
    def footprint(self, positions: int) -> int:
        return positions * _POSITION_BYTES

    @override
    def forget(self) -> None:
        self.start_over()

    @override
    def start_over(self) -> None:
        self._soonest = {}
