"""A variant's hooks as tables, so that listing moves calls no hook in its inner loop.

One integer says which piles take which cards. Each of the 52 cards has a lane in it, with a bit
for each pile. A pile adds its bit to the lanes of the cards that it takes, in one ``|``, and a
card reads its lane, in one shift, to find all its targets.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING

from patience_rules.model import Card, Move, Pile, PileId, Position
from patience_rules.model.card import DECK
from patience_rules.model.pile_id import FOUNDATION

if TYPE_CHECKING:
    from patience_rules.rules.description import Description

_REMEMBERED = 2048
_MovesTo = Callable[[int, int], tuple[Move, ...]]


class MoveTable:
    """Lists the moves that `builds`, `joins` and `foundation_takes` allow."""

    def __init__(self, description: Description, foundations: int) -> None:
        rules = self._rules = description.rules
        self.builds_on, self.joins_on = description.builds_on, description.joins_on
        self.lifts_runs = any(self.joins_on.values())

        columns = [PileId.tableau(index) for index in range(rules.columns)]
        self._cells = [PileId.cell(index) for index in range(rules.cells)]
        self._foundations = [PileId.foundation(index) for index in range(foundations)]
        self._targets = [*columns, *self._foundations, *self._cells]
        self._lane = {card: index * len(self._targets) for index, card in enumerate(DECK)}
        self._any_pile = (1 << len(self._targets)) - 1
        self._any_column = (1 << len(columns)) - 1
        self._any_card = self._lanes(DECK)

        # A def may judge a group by any of its cards, so only a part is asked here.
        is_written = "fills_space" in description.written
        fillers = [card for card in DECK if is_written or rules.fills_space((card,))]
        taken: dict[Card | None, int] = {None: self._lanes(fillers)}  # by top card; None if empty
        taken |= {onto: self._lanes(cards) for onto, cards in self.builds_on.items()}
        self._column_takes = [
            {onto: lanes << bit for onto, lanes in taken.items()} for bit in range(len(columns))
        ]
        self._foundation_takes = lru_cache(_REMEMBERED)(self._ask_foundation)
        self._last_foundations: tuple[tuple[Pile, ...], int] = ((), 0)

        self._moves_from = cache(
            lambda source: lru_cache(_REMEMBERED)(partial(self._make_moves, source))
        )
        self._moves_from_columns = [*map(self._moves_from, columns)]
        self._moves_from_waste = self._moves_from(PileId.WASTE) if rules.has_waste else None
        self._moves_from_cells = [*map(self._moves_from, self._cells)]
        returning = self._foundations if rules.foundation_returns else []
        self._moves_from_foundations = [*map(self._moves_from, returning)]
        self._cell_takes = [self._any_card << self._targets.index(cell) for cell in self._cells]

    def moves(self, position: Position) -> list[Move]:
        """Every move but the draw, before the rules that need the table have had their say."""
        takers = self._takers(position)
        lane, joins_on, any_pile = self._lane, self.joins_on, self._any_pile
        lifts_runs = self.lifts_runs
        moves: list[Move] = []
        for pile, moves_to in zip(position.tableau, self._moves_from_columns):  # noqa: B905
            card = pile.top
            if card is None:
                continue
            if targets := takers >> lane[card] & any_pile:
                moves += moves_to(targets, 1)
            if lifts_runs:
                cards = pile.cards
                row = len(cards) - 2
                while row >= pile.hidden and card in joins_on[cards[row]]:
                    card = cards[row]
                    if targets := takers >> lane[card] & self._any_column:
                        moves += moves_to(targets, len(cards) - row)
                    row -= 1
        if (card := position.waste.top) and self._moves_from_waste:
            moves += self._moves_from_waste(takers >> lane[card] & any_pile, 1)
        if position.cells:
            moves += self._top_moves(position.cells, self._moves_from_cells, takers)
        if reserves := position.reserves:
            sources = map(self._moves_from, map(PileId.reserve, range(len(reserves))))
            moves += self._top_moves(reserves, sources, takers)
        if self._moves_from_foundations:
            moves += self._top_moves(position.foundations, self._moves_from_foundations, takers)
        return moves

    def _top_moves(
        self, piles: tuple[Pile, ...], sources: Iterable[_MovesTo], takers: int
    ) -> list[Move]:
        lane, any_pile = self._lane, self._any_pile
        moves: list[Move] = []
        for pile, moves_to in zip(piles, sources):  # noqa: B905
            if (card := pile.top) and (targets := takers >> lane[card] & any_pile):
                moves += moves_to(targets, 1)
        return moves

    def _takers(self, position: Position) -> int:
        # Most moves leave the foundations as they were.
        foundations, takers = self._last_foundations
        if foundations is not position.foundations:
            takers = 0
            for index, pile in enumerate(position.foundations):
                takers |= self._foundation_takes(index, pile.cards)
            self._last_foundations = position.foundations, takers
        for pile, takes in zip(position.tableau, self._column_takes):  # noqa: B905
            if pile.top is not None or not pile.cards:
                takers |= takes[pile.top]
        if position.cells:
            for pile, lanes in zip(position.cells, self._cell_takes):  # noqa: B905
                if not pile.cards:
                    takers |= lanes
        return takers

    def _lanes(self, cards: Iterable[Card]) -> int:
        return sum(1 << self._lane[card] for card in cards)

    def _ask_foundation(self, index: int, cards: tuple[Card, ...]) -> int:
        pile = Pile(cards)
        taken = (card for card in DECK if self._rules.foundation_takes(index, pile, card))
        return self._lanes(taken) << self._targets.index(self._foundations[index])

    def _make_moves(self, source: PileId, targets: int, count: int) -> tuple[Move, ...]:
        if not targets:
            return ()
        if others := targets & (targets - 1):  # all but the first
            moves_to = self._moves_from(source)
            return moves_to(targets - others, count) + moves_to(others, count)
        target = self._targets[targets.bit_length() - 1]
        if target == source or source.kind is target.kind is FOUNDATION:
            return ()
        return (Move(source, target, count),)
