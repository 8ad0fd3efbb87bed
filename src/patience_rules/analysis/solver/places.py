"""A position of Forty Thieves or its like, as a bit for each card that has yet to move.

A card is *freed* once it has left the place where it was dealt or drawn. Each card that is not
freed at the start has a *place*, which is one bit: first the *ring*, which is the waste and the
stock in the order of the draws, and then the columns. A state is the set of places that are left.
The stock stands just after its last freed card, and the cards that are left before that are the
waste. A card's *host* is the next higher card of its suit, and its *twin* is the other copy.
"""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from typing import Final

from patience_rules.analysis.card_sets import LEVELS, NUMBER, members
from patience_rules.analysis.solver.room import NO_LEVEL, TWO_OF_EACH, piles_needed
from patience_rules.analysis.traits import Traits
from patience_rules.model import Card, PileKind, Position
from patience_rules.model.card import DECK
from patience_rules.rules.facts import ALL_UP, Route

SUITS: Final = range(len(DECK) // LEVELS)
REMEMBERED: Final = 1 << 16
_LANE: Final = 8  # bits for a number of columns; an integer has one for each depth of the waste


def has_places(traits: Traits, position: Position) -> bool:
    """Whether two decks are built down in suit, with one pass through the stock and no more room.

    The variant must be one that the board reads in full.
    """
    levels = traits.levels
    return (
        traits.foundation.rises_in_suit
        and (traits.route, traits.ending) == (Route(PileKind.WASTE), ALL_UP)
        and len(position.foundations) == 2 * len(SUITS)
        and not (traits.refill or traits.runs or position.cells or position.reserves)
        and all(
            card // LEVELS == host // LEVELS and levels[card] + 1 == levels[host]
            for host in range(len(DECK))
            for card in members(traits.builds_on[host] | traits.joins_on[host])
        )
        and Counter(position.cards) == Counter(DECK * 2)
        and all(
            traits.book.foundation_holds(at, pile.cards)
            for at, pile in enumerate(position.foundations)
        )
    )


class Places:
    """Which card lies in each place. A card is its suit times 13, plus its level."""

    def __init__(self, traits: Traits, position: Position) -> None:
        def numbered(cards: tuple[Card, ...]) -> list[int]:
            return [NUMBER[c] // LEVELS * LEVELS + traits.levels[NUMBER[c]] for c in cards]

        self.card_at: dict[int, int] = {}
        self.twin_under: dict[int, int] = {}
        """For each place, that of its twin if this lies lower in the same column or the ring."""
        self.ring = self._add(numbered(position.waste.cards + position.stock.cards[::-1]), 1)
        self._first_waste = (1 << len(position.waste)) - 1
        self.columns: list[int] = []
        bottom = self.ring + 1 << 1  # after a gap, so that no top card has a place above it
        for pile in position.tableau:
            self.columns.append(self._add(numbered(pile.cards), bottom))
            bottom <<= len(pile) + 1
        self.bottoms = sum(column & -column for column in self.columns)
        self.start = sum(self.card_at)
        self.on_its_host = sum(
            place
            for place, card in self.card_at.items()
            if place > self.ring and self.card_at.get(place >> 1) == card + 1
            if (card + 1) % LEVELS
        )
        self.of_card = [0] * len(DECK)
        for place, card in self.card_at.items():
            self.of_card[card] |= place
        self.of_suit = [sum(self.of_card[s * LEVELS : (s + 1) * LEVELS]) for s in SUITS]
        self.up = numbered(tuple(card for pile in position.foundations for card in pile.cards))
        """The cards on the foundations."""

    def _add(self, cards: list[int], bottom: int) -> int:
        for at, card in enumerate(cards):
            first = cards.index(card)
            self.card_at[bottom << at] = card
            self.twin_under[bottom << at] = bottom << first if first < at else 0
        return (bottom << len(cards)) - bottom

    def tops(self, left: int) -> int:
        """The places of the cards on top of what is left of the columns."""
        return left & ~(left >> 1 | self.ring)

    def waste(self, left: int) -> int:
        """The places of the cards in the waste."""
        return left & ((1 << (self.ring & ~left).bit_length()) - 1 | self._first_waste)

    def tally(self, places: int) -> int:
        """How many of these places hold a card of each level. See `room`."""
        return sum([1 << 2 * (self.card_at[1 << at] % LEVELS) for at in members(places)])


class Digging:
    """How many columns it takes to dig each card out of the waste.

    When a card's turn comes, all above it are freed and all below it are not. The stock is freed
    up to some card, and no further. A card that is covered in a column may or may not have come.

    A card of the ring may have changed places with a freed twin under it.
    """

    def __init__(self, places: Places) -> None:
        self._places = places
        self._each_depth = sum(1 << _LANE * at for at in range(places.ring.bit_length() + 1))
        self._overflow = self._each_depth << _LANE - 1
        self._headroom = self._overflow - self._each_depth * (len(places.columns) + 1)
        self._of_suit = lru_cache(REMEMBERED)(self._count)
        self._piles_needed = lru_cache(REMEMBERED)(piles_needed)

    def is_deadlocked(self, left: int, waste: int) -> bool:
        """Whether some card of the waste has too few columns, however far the stock is drawn."""
        places, count = self._places, self._of_suit
        unseen = left & (left >> 1 | places.ring)
        a, b, c, d = places.of_suit
        piles = [
            count(0, unseen & a, waste & a, 0),
            count(1, unseen & b, waste & b, 0),
            count(2, unseen & c, waste & c, 0),
            count(3, unseen & d, waste & d, 0),
        ]
        stuck = sum(piles, self._headroom) & self._overflow
        stock, undrawn = left & places.ring & ~waste, 0
        while stuck and (place := 1 << (stock ^ undrawn).bit_length() >> 1):
            undrawn |= place
            number = places.card_at[place] // LEVELS
            suit = places.of_suit[number]
            piles[number] = count(number, unseen & suit, waste & suit, undrawn & suit)
            stuck &= sum(piles, self._headroom)
        return bool(stuck)

    def _count(self, number: int, unseen: int, waste: int, undrawn: int) -> int:
        """For each depth, the columns that one suit takes up when the card there leaves."""
        places, needed = self._places, self._piles_needed
        drawn = unseen & places.ring & ~undrawn
        # Under such a twin both cards are present, and above it only one of them is sure to be.
        twins = 0
        for at in members(drawn):
            twins |= places.twin_under[1 << at] & ~unseen
        buried = places.tally(waste | undrawn)
        present = TWO_OF_EACH - buried - places.tally(unseen & ~places.ring)
        for at in members(twins):
            if not places.of_card[places.card_at[1 << at]] & waste:
                present -= places.tally(1 << at)
        need = needed(present, buried, NO_LEVEL)
        piles = need * self._each_depth
        for at in reversed(members(waste | twins)):
            place = 1 << at
            level = places.card_at[place] % LEVELS
            unit, may_swap = 1 << 2 * level, places.twin_under[place] & twins
            buried -= unit if place & waste else 0
            if not may_swap:
                present += unit
                if place & waste:
                    piles += needed(present, buried, level) - need << _LANE * at
            after = needed(present, buried, NO_LEVEL)
            piles += (after - need) * (self._each_depth & (1 << _LANE * at) - 1)
            need = after
        return piles
