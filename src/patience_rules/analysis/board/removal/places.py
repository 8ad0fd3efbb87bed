"""The cards of a position, each with a bit of its own, and which of them cover which."""

from __future__ import annotations

from typing import Final

from patience_rules.analysis.card_sets import members
from patience_rules.analysis.leaving import Leaving
from patience_rules.model import Card, PileId, PileKind, Position

_ON_THE_TABLE: Final = (PileKind.TABLEAU, PileKind.RESERVE)


class Places:
    """A card is its index here, and a set of cards is an integer with a bit for each.

    The cards of the columns and reserves come first, and then those of the *talon*: the waste from
    the bottom up, the hand, and the stock in the order in which it is drawn.
    """

    def __init__(self, leaving: Leaving, position: Position, *, masked: bool) -> None:
        cards: list[Card] = []
        self.piles: list[PileId] = []
        """Where each card of the table lies."""
        self.covers: list[int] = []
        """For each card of the table, the set that lies right on it."""
        self.columns = self.face_down = 0
        in_pile: dict[PileId, int] = {}
        for place, pile in position.piles.items():
            if place.kind in _ON_THE_TABLE and pile and place != leaving.hand:
                first = len(cards)
                cards += pile.cards
                self.piles += [place] * len(pile)
                self.covers += [*(2 << at for at in range(first, len(cards) - 1)), 0]
                in_pile[place] = (1 << len(cards)) - (1 << first)
                self.columns |= in_pile[place] * (place.kind is PileKind.TABLEAU)
                self.face_down |= (1 << pile.hidden) - 1 << first
        for index, covers in enumerate(leaving.covers):
            for card in members(in_pile.get(PileId.tableau(index), 0)):
                self.covers[card] |= sum(in_pile.get(PileId.tableau(each), 0) for each in covers)
        self.table = (1 << len(cards)) - 1

        cards += position.waste.cards
        self.waste_ends = len(cards)
        cards += position[leaving.hand].cards if leaving.hand else ()
        self.face_down |= (1 << len(position.stock)) - 1 << len(cards)
        self.unseen = self.face_down if masked else 0
        cards += position.stock.cards[::-1]
        self.cards = cards
        self._among: dict[frozenset[Card], int] = {}
        self.every = (1 << len(cards)) - 1
        self.talon = self.every ^ self.table

        self.beneath: list[list[int]] = [[] for _ in cards]
        """For each card, those that it lies right on."""
        for card, covering in enumerate(self.covers):
            for cover in members(covering):
                self.beneath[cover].append(card)
        self.under = [self._all_under(card) for card in range(len(cards))]
        """For each card, the set that cannot leave before it."""

    def _all_under(self, card: int) -> int:
        under, waiting = 0, [card]
        for each in waiting:
            for lower in self.beneath[each]:
                if not under >> lower & 1:
                    under |= 1 << lower
                    waiting.append(lower)
        return under

    def free(self) -> int:
        """The cards of the table that nothing covers at the start."""
        return sum([1 << card for card, covering in enumerate(self.covers) if not covering])

    def freed_by(self, card: int, left: int) -> int:
        """The cards that the going of `card` has freed, if those of `left` remain."""
        freed = 0
        for lower in self.beneath[card]:
            if not self.covers[lower] & left:
                freed |= 1 << lower
        return freed & left

    def among(self, cards: frozenset[Card]) -> int:
        """The set of those that are one of `cards`."""
        if cards not in self._among:
            self._among[cards] = sum([1 << at for at, it in enumerate(self.cards) if it in cards])
        return self._among[cards]
