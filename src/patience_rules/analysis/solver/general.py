"""The search space of any variant, through the protocol alone."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from zlib import crc32

from patience_rules.analysis.solver.budget import Budget
from patience_rules.analysis.solver.space import Child, Plan
from patience_rules.errors import IllegalMoveError
from patience_rules.model import Card, Move, Position
from patience_rules.model.card import DECK
from patience_rules.rules import Outcome, Variant

# Any variant's cards are likely to be wanted on the foundations, low ones first.
_CARD = 60
_COLUMN = 150
_FACE_DOWN = 30
_BREAK = 70
_OTHER_SUIT = 20
_OVER_LOWER = 40
_IN_CELL = 160
_IN_WASTE = 180
_WASTE_RANK = 15
_MOVE = 3
_REARRANGED = 1000  # the same piles in other places: it may differ, so it is put off, not dropped

_LETTERS = {card: chr(ord("A") + index) for index, card in enumerate(DECK)}
_REMEMBERED_PILES = 4096

_State = tuple[Position, int]  # and how many moves led to it


class GeneralSpace:
    """Tries every legal move, and knows a position by all that it holds."""

    plan = Plan(width=10, last_width=80, look_alike=_REARRANGED, jitter=_CARD, restarts=False)
    is_complete = True

    def __init__(
        self, variant: Variant, position: Position, budget: Budget, *, sort_columns: bool = False
    ) -> None:
        """Pass `sort_columns` only if their order cannot matter once the stock is empty."""
        self._variant = variant
        self._position = position
        self._budget = budget
        self._sort_columns = sort_columns
        self._bytes_each = 1000 + 10 * len(position.cards) + 10 * len(position.piles)
        self._letters = lru_cache(_REMEMBERED_PILES)(_letters)
        self._column_cost = lru_cache(_REMEMBERED_PILES)(_column_cost)
        self._waste_cost = lru_cache(_REMEMBERED_PILES)(_waste_cost)

    def start(self) -> tuple[_State, str, int]:
        return (self._position, 0), "".join(self._words(self._position)), len(self._position.stock)

    def children(self, state: _State) -> Iterator[Child[str, Move]]:
        position, depth = state
        if self._variant.outcome(position) == Outcome.LOST:
            return
        for move in self._variant.legal_moves(position):
            self._budget.spend()  # unlike in a tuned search, a child has to be built to be priced
            try:
                child = self._variant.apply(position, move)
            except IllegalMoveError:
                continue  # a subclass may tighten `check` and leave the list alone
            words, cost = self._words(child), self._cost(child) + _MOVE * depth
            likeness = crc32("".join(sorted(words)).encode())
            yield cost, "".join(words), len(child.stock), likeness, move

    def enter(self, state: _State, child: Child[str, Move]) -> _State:
        return self._variant.apply(state[0], child[-1]), state[1] + 1

    def is_won(self, state: _State) -> bool:
        return self._variant.outcome(state[0]) == Outcome.WON

    def moves(self, state: _State, step: Move) -> tuple[Move]:
        return (step,)

    def footprint(self, positions: int) -> int:
        return positions * self._bytes_each

    def _words(self, position: Position) -> list[str]:
        """A word for each pile. Together they are the position's key."""
        letters = self._letters
        words = [letters(pile.cards, pile.hidden) for pile in position.tableau]
        if self._sort_columns and not position.stock:
            words.sort()
        others = (position.stock, position.waste, *position.cells, *position.foundations)
        words += [letters(pile.cards, pile.hidden) for pile in position.reserves]
        return [*words, *[letters(pile.cards, 0) for pile in others], str(position.redeals)]

    def _cost(self, position: Position) -> int:
        return (
            sum([self._column_cost(pile.cards, pile.hidden) for pile in position.tableau])
            + self._waste_cost(position.waste.cards)
            + _IN_CELL * sum(map(len, position.cells))
        )


def _letters(cards: tuple[Card, ...], hidden: int) -> str:
    return f"{hidden or ''}{''.join([_LETTERS[card] for card in cards])} "


def _column_cost(cards: tuple[Card, ...], hidden: int) -> int:
    if not cards:
        return 0
    cost = _COLUMN + _CARD * len(cards) + _FACE_DOWN * hidden
    under, lowest = cards[0], cards[0].rank
    for card in cards[1:]:
        if card.rank + 1 != under.rank:
            cost += _BREAK
        elif card.suit is not under.suit:
            cost += _OTHER_SUIT
        if card.rank > lowest:
            cost += _OVER_LOWER
        under, lowest = card, min(lowest, card.rank)
    return cost


def _waste_cost(cards: tuple[Card, ...]) -> int:
    return sum([_IN_WASTE + _WASTE_RANK * (13 - card.rank) for card in cards])
