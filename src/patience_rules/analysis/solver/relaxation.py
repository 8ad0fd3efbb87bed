"""Proves deals of Forty Thieves and its like lost, by searching an easier game.

In the easier game, freed cards rearrange at no cost and may come back from the foundations, as long
as each has somewhere to lie: a foundation, an emptied column, or a host, which must be freed or on
top of what is left of a dealt column. Any real line frees the cards in an order that this allows.
So if no order frees them all, the deal is lost. An order that does proves nothing.

Where twins are both in the ring and only one has somewhere to lie, it may be either, and each such
choice would double the search. So it is always the first, and the choice is put off: to dig under
the second, the two may *swap*, which frees the second and puts the first back in the waste.

`places` explains the other terms.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from typing import Final

from patience_rules.analysis.card_sets import LEVELS
from patience_rules.analysis.solver.budget import Budget
from patience_rules.analysis.solver.places import REMEMBERED, Digging, Places
from patience_rules.analysis.solver.room import (
    NO_LEVEL,
    TWO_OF_EACH,
    count,
    has_all_below,
    spaces_needed,
)
from patience_rules.analysis.solver.sweep import Search
from patience_rules.analysis.traits import Traits
from patience_rules.model import Position

_STATE_BYTES: Final = 100
_WAITING_BYTES: Final = 200
_PAUSE_INTERVAL: Final = 200
_WASTE_SURCHARGE: Final = 2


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

    def __init__(self, places: Places) -> None:
        self._places, self._card_at, self._twin_under = places, places.card_at, places.twin_under
        self._ring, self._bottoms, self._spaces = places.ring, places.bottoms, len(places.columns)
        self._tops, self.waste = places.tops, places.waste
        self._over_twin = sum(place for place, twin in places.twin_under.items() if twin)
        self._before_twin = sum(places.twin_under.values()) & places.ring
        self.is_deadlocked = lru_cache(REMEMBERED)(Digging(places).is_deadlocked)
        self._suit = lru_cache(REMEMBERED)(self._make_suit)
        tops = places.tops(places.start)
        self.first_suits = [
            self._suit(number, TWO_OF_EACH - places.tally(suit), places.tally(suit & tops))
            for number, suit in enumerate(places.of_suit)
        ]

    def _make_suit(self, number: int, freed: int, tops: int) -> _Suit:
        suit = _Suit(freed, tops)
        suit.forced = self._bottoms | self._places.on_its_host
        for level in range(LEVELS):
            if places := self._places.of_card[number * LEVELS + level]:
                hosts = 2 if has_all_below(freed, level) else count(freed + tops, level + 1)
                guests = count(freed << 2, level)
                first = 0 if count(freed, level) else places & self._before_twin
                suit.forced |= places if hosts == 2 else first * hosts
                suit.forced_over_twin |= places * (hosts == 1)
                suit.wanted |= places if guests == 2 else first * guests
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

    def children(self, left: int, suits: list[_Suit]) -> Iterator[tuple[int, list[_Suit]]]:
        """The states after one more card is freed, not yet settled."""
        waste = self.waste(left)
        stock, top = left & self._ring & ~waste, 1 << waste.bit_length() >> 1
        fitting = self._fitting(self._tops(left) | top | stock, left, suits)
        while fitting:
            place = fitting & -fitting
            fitting ^= place
            child, after = left ^ place, suits.copy()
            self._free(place, after)
            if place & stock and self.is_deadlocked(child, self.waste(child)):
                if not self._twin_under[place] & ~left:
                    fitting &= ~stock  # more cards on the same waste can only make it worse
                continue
            yield child, after
            if place & stock and self._is_forced(place, left, suits):
                fitting &= ~stock  # any line that draws past it can free it on the way
        while top and (twin := self._twin_under[top] & ~left):
            left, waste = left ^ top ^ twin, waste ^ top ^ twin
            top = 1 << waste.bit_length() >> 1
            if self._fitting(top, left, suits):
                after = suits.copy()
                self._free(top, after)
                yield left ^ top, after


def refute(traits: Traits, position: Position, budget: Budget, *, max_bytes: int) -> Search:
    """End with `None` if the easier game is lost, and with no moves if that cannot be shown.

    Any order gives the same proof. To find a win soon, this one tries few cards first, and a
    short waste.
    """
    places = Places(traits, position)
    game = _EasierGame(places)
    suits = game.first_suits
    start = game.settle(places.start, suits)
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
                if not game.is_deadlocked(child, waste := game.waste(child)):
                    cost = child.bit_count() + _WASTE_SURCHARGE * waste.bit_count()
                    heappush(waiting, (cost, child, after))
    return None
