"""Finds the pairs that can be removed."""

from __future__ import annotations

from patience_rules.model import Card, Move, PileId
from patience_rules.model.card import DECK
from patience_rules.model.fields import PositionFields
from patience_rules.model.pile_id import CELL, RESERVE, TABLEAU, places
from patience_rules.rules.facts import Pairing
from patience_rules.rules.rulebook import Rulebook


class PairFinder:
    """Lists the pairs of free cards in one game. A set of cards has a bit for each."""

    def __init__(self, book: Rulebook, pairing: Pairing) -> None:
        own = {card: 1 << index for index, card in enumerate(DECK)}
        self._bits: dict[Card, tuple[int, int]] = {
            card: (own[card], sum([own[other] for other in pairing.partners[card]]))
            for card in DECK
        }
        self._covers: list[tuple[int, ...]] = [*book.shape.covers] or [()] * book.columns
        self._has_waste = bool(book.has_waste)
        self._touching = [*book.shape.touching(book.columns)] if pairing.neighbours else None
        self._names = places(TABLEAU, book.columns) + places(CELL, book.cells)
        self._moves: dict[int, tuple[Move, Move]] = {}

    def pairs(self, table: PositionFields) -> list[Move]:
        """Each pair both ways, in the order of its later pile, but those that must touch first."""
        columns, bits = table.tableau, self._bits
        piles = columns + table.cells + table.reserves
        if self._has_waste:
            piles += (table.waste,)
        # Each free card and its partners, by its pile.
        cards, partners = [0] * len(piles), [0] * len(piles)
        first, size = len(columns) if self._touching is not None else 0, len(columns)
        free: list[int] = []
        found: list[Move] = []
        wanted, one = 0, -1
        for pile in piles:
            one += 1
            if (card := pile.top) is None:
                continue
            for over in self._covers[one] if one < size else ():
                if columns[over].cards:
                    break
            else:
                own, others = bits[card]
                if wanted & own and one >= first:
                    for other in free:
                        if cards[other] & others:
                            found += self._both_ways(other, one, len(piles))
                cards[one], partners[one] = own, others
                wanted |= others
                free.append(one)
        if self._touching is None:
            return found
        beside: list[Move] = []
        for one, other in self._touching:
            if partners[one] & cards[other]:
                beside += self._both_ways(one, other, len(piles))
        return beside + found

    def _both_ways(self, one: int, other: int, piles: int) -> tuple[Move, Move]:
        key = (piles << 16 | one) << 16 | other
        moves = self._moves.get(key)
        if moves is None:
            reserves = piles - len(self._names) - self._has_waste
            names = (*self._names, *places(RESERVE, reserves), PileId.WASTE)
            moves = Move(names[one], names[other]), Move(names[other], names[one])
            self._moves[key] = moves
        return moves
