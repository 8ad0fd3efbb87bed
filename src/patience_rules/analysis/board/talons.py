"""The stock and the waste as one ring, in games where the stock comes round."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from typing import Final

from patience_rules.analysis.board.prices import Prices
from patience_rules.analysis.board.stacks import EMPTY, Stacks, scramble
from patience_rules.analysis.card_sets import NUMBER
from patience_rules.model import Position

_TALON, _POINTER, _REDEALS = 3 * 10**6, 4 * 10**6, 6 * 10**6


class Offer:
    """A card of a talon that draws can bring to the top of the waste, and what taking it does."""

    __slots__ = ("card", "cost_change", "draws", "key_change", "place", "redeals", "toll")
    card: int
    place: int
    draws: int
    """How many draws bring it up. A redeal is one of them."""
    redeals: int
    key_change: int
    cost_change: int
    toll: int
    """The part of `cost_change` that is paid for the draws."""


class Talon:
    """A stock and a waste that is turned over. The cards keep their order, and only leave."""

    __slots__ = ("cost", "ids", "key", "offered", "offers", "redeals_left")

    def __init__(self, ids: tuple[int, ...], redeals_left: int, key: int, cost: int) -> None:
        self.ids, self.key, self.cost = ids, key, cost
        self.redeals_left = redeals_left
        """It is 0 where redeals are endless, since nothing counts them."""
        self.offers: list[Offer] = []
        """In the order of their cards, so that a search cannot tell the order of the stock."""
        self.offered = 0


class Talons:
    """Makes each talon once.

    Drawing changes nothing but where the waste ends, and a redeal brings that back to the start.
    So the draws can all be left until a card is wanted, and a step is to take any card that they
    can bring up, the first time that they do. Two talons have one key if they offer the same now
    and after any taking.
    """

    def __init__(
        self, start: Position, count: int, prices: Prices, wastes: Stacks, *, is_endless: bool
    ) -> None:
        self._cards, self._count, self._is_endless = _ring(start), count, is_endless
        self._prices, self._weights, self._wastes = prices.in_talon, prices.weights, wastes
        # Where every card is always on offer, only which cards are left can matter.
        places = range(len(self._cards))
        names = self._cards if count == 1 and is_endless else places
        self._keys = [scramble(_TALON, name) for name in names]
        self._pointer_keys = [scramble(_POINTER, at) for at in range(len(places) + 1)]
        self._redeal_key = scramble(_REDEALS, 0)
        self._made: dict[tuple[tuple[int, ...], int, int], Talon] = {}

    def __len__(self) -> int:
        return len(self._made) * (1 + len(self._cards) // (2 * self._count))

    def read(self, position: Position, redeals_left: int) -> Talon:
        """The talon of a position that has the cards of the first, or some of them."""
        ids = [-1]
        for card in _ring(position):
            ids.append(self._cards.index(card, ids[-1] + 1))
        redeals_left = 0 if self._is_endless else redeals_left
        return self._talon(tuple(ids[1:]), len(position.waste), redeals_left)

    def without(self, talon: Talon, offer: Offer) -> Talon:
        """The talon once an offer is taken."""
        ids = talon.ids[: offer.place] + talon.ids[offer.place + 1 :]
        return self._talon(ids, offer.place, max(0, talon.redeals_left - offer.redeals))

    def _key_of_the_pass(self, in_waste: int, size: int, redeals_left: int) -> int:
        if not self._is_endless:
            return self._pointer_keys[in_waste] + redeals_left * self._redeal_key
        is_as_at_the_start = in_waste % self._count == 0 or in_waste == size
        return 0 if is_as_at_the_start else self._pointer_keys[in_waste]

    def _burial_costs(self, cards: Sequence[int]) -> list[int]:
        """For each size of the last waste, what its cards cost more than they do in the stock."""
        wastes = accumulate(cards, self._wastes.put, initial=EMPTY)
        prices = accumulate([self._prices[card] for card in cards], initial=0)
        return [waste.cost - price for waste, price in zip(wastes, prices, strict=True)]

    def _talon(self, ids: tuple[int, ...], in_waste: int, redeals_left: int) -> Talon:
        known = self._made.get((ids, in_waste, redeals_left))
        if known is not None:
            return known
        keys, prices, size, step = self._keys, self._prices, len(ids), self._count
        cards = [self._cards[each] for each in ids]
        burials = [] if self._is_endless or redeals_left > 1 else self._burial_costs(cards)
        buried = burials[in_waste] if burials and not redeals_left else 0
        here = self._key_of_the_pass(in_waste, size, redeals_left)
        key, cost = sum([keys[each] for each in ids]), sum([prices[card] for card in cards])
        talon = Talon(ids, redeals_left, key + here, cost + buried)
        self._made[ids, in_waste, redeals_left] = talon

        ends = [*range(in_waste, size, step), size]
        in_this_pass, offered = len(ends), {0}
        if self._is_endless or redeals_left:
            ends += range(0, size, step)
        for draws, end in enumerate(ends):
            if end in offered:
                continue
            offered.add(end)
            offer = Offer()
            offer.card, offer.place, offer.draws = cards[end - 1], end - 1, draws
            offer.redeals = int(draws >= in_this_pass)
            left = redeals_left - offer.redeals
            there = self._key_of_the_pass(end - 1, size - 1, left)
            offer.key_change = there - here - keys[ids[end - 1]]
            offer.toll = self._weights.drawn * draws + self._weights.redeal * offer.redeals
            offer.cost_change = offer.toll - prices[offer.card] - buried
            if burials and not left:
                offer.cost_change += burials[end - 1]
            talon.offers.append(offer)
            talon.offered |= 1 << offer.card
        talon.offers.sort(key=_card_of)
        return talon


def _ring(position: Position) -> list[int]:
    return [NUMBER[card] for card in (*position.waste.cards, *position.stock.cards[::-1])]


def _card_of(offer: Offer) -> int:
    return offer.card


NO_TALON: Final = Talon((), 0, 0, 0)
