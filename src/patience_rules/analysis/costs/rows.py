"""The cost of rows that are sorted by way of their gaps. There, a card's neighbours count."""

from __future__ import annotations

from collections.abc import Sequence

from patience_rules.analysis.costs.weights import Weights
from patience_rules.model import Card, Pile, Rank
from patience_rules.model.card import DECK
from patience_rules.rules.rulebook import Rulebook

_NEXT: dict[Card | None, Card] = {
    card: Card(card.rank + 1, card.suit) for card in DECK if card.rank < Rank.KING
}


class RowCosts:
    """Prices each row once."""

    def __init__(self, book: Rulebook, weights: Weights) -> None:
        self._rows, self._base_rank, self._weights = book.shape.rows, book.base_rank, weights
        self._known: dict[tuple[Card | None, ...], tuple[int, int]] = {}

    def of(self, places: Sequence[Pile]) -> tuple[int, int]:
        """The cost of all the rows, and how many cards have yet to be put in order."""
        cost = unsorted = 0
        for row in self._rows:
            cards = tuple([places[at].top for at in row])
            known = self._known.get(cards)
            if known is None:
                known = self._known[cards] = self._of_row(cards)
            cost, unsorted = cost + known[0], unsorted + known[1]
        return cost, unsorted

    def _of_row(self, cards: tuple[Card | None, ...]) -> tuple[int, int]:
        weights, cost, unsorted, is_in_order = self._weights, 0, 0, True
        for at, card in enumerate(cards):
            wanted = _NEXT.get(cards[at - 1]) if at else None
            if card is None:
                cost += weights.dead_gap * (0 < at < len(cards) - 1 and wanted is None)
                is_in_order = False
                continue
            distance = abs(card.rank - self._base_rank - at)
            follows = card is wanted if at else not distance
            is_in_order = is_in_order and follows
            if not is_in_order:
                cost += weights.card + weights.misfit * (not follows) + weights.gap * distance
                cost += weights.earliness * (Rank.KING - card.rank)
                unsorted += 1
        return cost, unsorted
