"""Finds the cards that can fill a gap."""

from __future__ import annotations

from itertools import pairwise
from typing import Final

from patience_rules.model import Card, Move, Rank
from patience_rules.model.card import DECK
from patience_rules.model.fields import PositionFields
from patience_rules.model.move import shared_move
from patience_rules.model.pile_id import TABLEAU, places
from patience_rules.rules.rulebook import Rulebook

NEXT: Final[dict[Card | None, Card]] = {
    card: Card(card.rank + 1, card.suit) for card in DECK if card.rank < Rank.KING
}
"""The card that follows each in its suit."""


class GapFinder:
    """Lists the moves to the gaps of one game."""

    def __init__(self, book: Rulebook) -> None:
        self.lefts = {index: left for row in book.shape.rows for left, index in pairwise(row)}
        """For each place that begins no row, the one before it."""
        self._bases, self._names = [*dict.fromkeys(book.bases)], places(TABLEAU, book.columns)

    def moves(self, table: PositionFields) -> list[Move]:
        """The moves, in the order of their sources."""
        piles, names = table.tableau, self._names
        wanted: dict[Card | None, list[int]] = {}
        for gap, pile in enumerate(piles):
            if pile.top is None:
                left = self.lefts.get(gap)
                for card in self._bases if left is None else [NEXT.get(piles[left].top)]:
                    if card is not None:
                        wanted.setdefault(card, []).append(gap)
        moves: list[Move] = []
        for source, pile in enumerate(piles):
            if pile.top in wanted:
                for gap in wanted[pile.top]:
                    moves.append(shared_move(names[source], names[gap]))
        return moves
