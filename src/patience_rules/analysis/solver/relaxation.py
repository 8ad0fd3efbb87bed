"""Proves deals of Forty Thieves and its like lost, by searching an easier game.

A card is *freed* once it has left the place where it was dealt or drawn. In the easier game, freed
cards rearrange at no cost and may come back from the foundations, as long as each has a place: a
foundation, an emptied column, or a *host*, the next higher card of its suit, which must be freed
or on top of what is left of a dealt column. Any real line frees the cards in an order that this
allows. So if no order frees them all, the deal is lost. An order that does proves nothing.

Each card that is not freed at the start has a *place*, which is one bit: first the waste and the
stock, in the order of the draws, and then the columns. A state is the set of places that are left.
The stock stands just after its last freed card, and the cards that are left before that are the
waste.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush

from patience_rules.analysis.solver.budget import Budget
from patience_rules.analysis.solver.room import (
    NO_LEVEL,
    count,
    has_all_below,
    piles_needed,
    spaces_needed,
)
from patience_rules.analysis.solver.sweep import Search
from patience_rules.analysis.traits import LEVELS, NUMBER, Traits, members
from patience_rules.model import Card, PileKind, Position
from patience_rules.model.card import DECK
from patience_rules.rules.facts import ALL_UP, Route

_SUITS = range(len(DECK) // LEVELS)
_STATE_BYTES = 100
_WAITING_BYTES = 200
_REMEMBERED = 1 << 16
_PAUSE_INTERVAL = 200
_WASTE_SURCHARGE = 2
_LANE = 8  # bits for a number of columns, in an integer that holds one for each depth of the waste


def can_be_relaxed(traits: Traits, position: Position) -> bool:
    """Whether every move of a variant that the board reads in full is one of the easier game's."""
    levels = traits.levels
    return (
        traits.foundation.rises_in_suit
        and (traits.route, traits.ending) == (Route(PileKind.WASTE), ALL_UP)
        and len(position.foundations) == 2 * len(_SUITS)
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


class _Suit:
    """The tallies of a suit's freed cards and of those on top of columns, and what follows."""

    __slots__ = (
        "asked",
        "fit",
        "forced",
        "forced_over_twin",
        "freed",
        "need",
        "tops",
        "wanted",
        "wanted_over_twin",
    )

    def __init__(self, freed: int, tops: int) -> None:
        self.freed, self.tops = freed, tops
        self.need = spaces_needed(freed, tops, NO_LEVEL)
        self.fit = self.asked = 0
        """The places whose cards need no further column, of those that were asked about."""
        self.forced = self.forced_over_twin = 0
        """The places whose cards have a home that no other card could use."""
        self.wanted = self.wanted_over_twin = 0
        """The places in the stock whose cards will host a card that nothing else can."""


class _EasierGame:
    """The easier game of one position. A state comes with a list of its four suits."""

    def __init__(self, traits: Traits, position: Position) -> None:
        def numbered(cards: tuple[Card, ...]) -> list[int]:
            return [NUMBER[c] // LEVELS * LEVELS + traits.levels[NUMBER[c]] for c in cards]

        self._cards = numbered(position.waste.cards + position.stock.cards[::-1])
        self._ring = (1 << len(self._cards)) - 1
        self._first_waste = (1 << len(position.waste)) - 1
        self._twin_under = {1 << at: self._twin(at, 0) for at in range(len(self._cards))}
        self._bottoms = self._always_forced = 0
        self._spaces = len(position.tableau)
        for pile in position.tableau:
            self._add_column(numbered(pile.cards))
        self.start = sum(self._twin_under)
        self._over_twin = sum(place for place, twin in self._twin_under.items() if twin)
        self._card_at = {place: self._cards[place.bit_length() - 1] for place in self._twin_under}
        self._places = [0] * len(DECK)
        for place, card in self._card_at.items():
            self._places[card] |= place
        self._of_suit = [sum(self._places[s * LEVELS : (s + 1) * LEVELS]) for s in _SUITS]

        self._suit = lru_cache(_REMEMBERED)(self._make_suit)
        self._piles = lru_cache(_REMEMBERED)(self._count_piles)
        self._piles_needed = lru_cache(_REMEMBERED)(piles_needed)
        self._each_depth = sum(1 << _LANE * at for at in range(self._ring.bit_length()))
        self._overflow = self._each_depth << _LANE - 1
        self._headroom = self._overflow - self._each_depth * (self._spaces + 1)
        freed = numbered(tuple(card for pile in position.foundations for card in pile.cards))
        tops = [self._card_at[1 << at] for at in members(self._tops(self.start))]
        self.first_suits = [self._suit(s, _tally(freed, s), _tally(tops, s)) for s in _SUITS]

    def _twin(self, at: int, bottom: int) -> int:
        first = self._cards.index(self._cards[at], bottom)
        return 1 << first if first < at else 0

    def _add_column(self, cards: list[int]) -> None:
        bottom = len(self._cards) + 1
        self._cards += [NO_LEVEL, *cards]  # a gap, so that a column's top has no place above it
        self._bottoms |= 1 << bottom
        for at, card in enumerate(cards, bottom):
            self._twin_under[1 << at] = self._twin(at, bottom)
            lies_on_its_host = self._cards[at - 1] == card + 1 and (card + 1) % LEVELS
            if at == bottom or lies_on_its_host:
                self._always_forced |= 1 << at

    def _tops(self, left: int) -> int:
        return left & ~(left >> 1 | self._ring)

    def waste(self, left: int) -> int:
        """The places of the cards in the waste."""
        return left & ((1 << (self._ring & ~left).bit_length()) - 1 | self._first_waste)

    def _make_suit(self, number: int, freed: int, tops: int) -> _Suit:
        suit = _Suit(freed, tops)
        suit.forced = self._always_forced
        for level in range(LEVELS):
            if places := self._places[number * LEVELS + level]:
                hosts = 2 if has_all_below(freed, level) else count(freed + tops, level + 1)
                guests = count(freed << 2, level)
                suit.forced |= places * (hosts == 2)
                suit.forced_over_twin |= places * (hosts == 1)
                suit.wanted |= places * (guests == 2)
                suit.wanted_over_twin |= places * (guests == 1)
        return suit

    def _free(self, place: int, suits: list[_Suit]) -> None:
        number, level = divmod(self._card_at[place], LEVELS)
        suit, unit = suits[number], 1 << 2 * level
        if place & self._ring:
            suits[number] = self._suit(number, suit.freed + unit, suit.tops)
            return
        suits[number] = self._suit(number, suit.freed + unit, suit.tops - unit)
        if not place & self._bottoms:
            number, level = divmod(self._card_at[place >> 1], LEVELS)
            suit = suits[number]
            suits[number] = self._suit(number, suit.freed, suit.tops + (1 << 2 * level))

    def _fitting(self, places: int, left: int, suits: list[_Suit]) -> int:
        """Those of the places whose cards can be freed. No card needs more than one column."""
        a, b, c, d = suits
        if a.need + b.need + c.need + d.need + (left & self._bottoms).bit_count() < self._spaces:
            return places
        while unknown := places & ~(a.asked | b.asked | c.asked | d.asked):
            place = unknown & -unknown
            number, level = divmod(self._card_at[place], LEVELS)
            suit, unit = suits[number], 1 << 2 * level
            if place & self._ring:
                need = spaces_needed(suit.freed + unit, suit.tops, level)
            else:  # the card that it uncovers cannot be its own host
                need = self._suit(number, suit.freed + unit, suit.tops - unit).need
            suit.asked |= place
            suit.fit |= place * (need <= suit.need)
        return places & (a.fit | b.fit | c.fit | d.fit)

    def _is_forced(self, place: int, left: int, suits: list[_Suit]) -> bool:
        """Whether it can never hurt to free a card of the stock as soon as it tops the waste."""
        suit = suits[self._card_at[place] // LEVELS]
        forced, wanted = suit.forced, suit.wanted
        if left & self._twin_under[place]:
            forced, wanted = forced | suit.forced_over_twin, wanted | suit.wanted_over_twin
        return bool(place & forced or (place & wanted and self._fitting(place, left, suits)))

    def settle(self, left: int, suits: list[_Suit]) -> int:
        """Free every card that it can never hurt to free, and give the places that are left."""
        while True:
            a, b, c, d = suits
            over_twin = (
                a.forced_over_twin | b.forced_over_twin | c.forced_over_twin | d.forced_over_twin
            )
            forced = a.forced | b.forced | c.forced | d.forced | over_twin & self._over_twin
            if place := self._tops(left) & forced:
                place &= -place
            else:
                place = 1 << self.waste(left).bit_length() >> 1
                if not (place and self._is_forced(place, left, suits)):
                    return left
            left ^= place
            self._free(place, suits)

    def _count_piles(self, present: int, waste: int) -> int:
        """For each depth of the waste, the columns that a suit takes up when that card leaves."""
        places = members(waste)
        levels = [self._cards[at] % LEVELS for at in places]
        buried = sum([1 << 2 * level for level in levels])
        need = self._piles_needed(present, buried, NO_LEVEL)
        piles = need * self._each_depth
        for at, level in zip(reversed(places), reversed(levels), strict=True):
            present, buried = present + (1 << 2 * level), buried - (1 << 2 * level)
            after = self._piles_needed(present, buried, NO_LEVEL)
            piles += self._piles_needed(present, buried, level) - need << _LANE * at
            piles += (after - need) * (self._each_depth & (1 << _LANE * at) - 1)
            need = after
        return piles

    def is_deadlocked(self, left: int, suits: list[_Suit]) -> bool:
        """Whether some card of the waste can never get out.

        When its turn comes, all above it are freed and all below it are not.
        """
        waste, piles = self.waste(left), self._headroom
        for suit, places in zip(suits, self._of_suit):  # noqa: B905
            piles += self._piles(suit.freed + suit.tops, waste & places)
        return bool(piles & self._overflow)

    def children(self, left: int, suits: list[_Suit]) -> Iterator[tuple[int, list[_Suit]]]:
        """The states after one more card is freed, not yet settled."""
        waste = self.waste(left)
        stock = left & self._ring & ~waste
        places = self._tops(left) | 1 << waste.bit_length() >> 1 | stock
        places = self._fitting(places, left, suits)
        while places:
            place = places & -places
            places ^= place
            after = suits.copy()
            self._free(place, after)
            if place & stock and self.is_deadlocked(left ^ place, after):
                places &= ~stock  # more cards on the same waste can only make it worse
                continue
            yield left ^ place, after
            if place & stock and self._is_forced(place, left, suits):
                places &= ~stock  # any line that draws past it can free it on the way


def _tally(cards: list[int], suit: int) -> int:
    return sum(1 << 2 * (card % LEVELS) for card in cards if card // LEVELS == suit)


def refute(traits: Traits, position: Position, budget: Budget, *, max_bytes: int) -> Search:
    """End with `None` if the easier game is lost, and with no moves if that cannot be shown.

    Any order gives the same proof. To find a win soon, this one tries few cards first, and a
    short waste.
    """
    game = _EasierGame(traits, position)
    suits = game.first_suits
    start = game.settle(game.start, suits)
    waiting, seen = [(0, start, suits)], {start}
    while waiting:
        _, left, suits = heappop(waiting)
        budget.spend()
        if not left or len(seen) * _STATE_BYTES + len(waiting) * _WAITING_BYTES > max_bytes:
            return []
        if budget.nodes % _PAUSE_INTERVAL == 0:
            yield
        for unsettled, after in game.children(left, suits):
            if unsettled not in seen and (child := game.settle(unsettled, after)) not in seen:
                seen.add(child)
                if not game.is_deadlocked(child, after):
                    cost = child.bit_count() + _WASTE_SURCHARGE * game.waste(child).bit_count()
                    heappush(waiting, (cost, child, after))
    return None
