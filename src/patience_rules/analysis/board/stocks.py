"""The stock: as a pile that is drawn from, or with the waste as a ring that comes round."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from patience_rules.analysis.board.stacks import scramble

_STOCK, _TALON, _POINTER = 2 * 10**6, 3 * 10**6, 4 * 10**6


class Stock:
    """The cards left to draw, next card last, and how many redeals are used."""

    __slots__ = ("_rest", "cards", "height", "key", "redeals")

    def __init__(self, cards: tuple[int, ...], redeals: int, key: int) -> None:
        self.cards, self.height, self.redeals = cards, len(cards), redeals
        self.key = key if cards else scramble(_STOCK, redeals)
        self._rest: Stock | None = None

    def rest(self) -> Stock:
        """The stock without its next card."""
        if self._rest is None:
            self._rest = Stock(self.cards[:-1], self.redeals, scramble(self.key, 0))
        return self._rest


def read_stock(cards: tuple[int, ...], redeals: int) -> Stock:
    """The stock that holds these cards."""
    return Stock(cards, redeals, reduce(scramble, cards, _STOCK + redeals))


def turned_over_key(waste_key: int, redeals: int) -> int:
    """The key of the stock that a waste becomes."""
    return scramble(waste_key, _STOCK + redeals)


class Offer:
    """A card of a talon that draws can bring to the top of the waste, and what taking it does."""

    __slots__ = ("card", "cost_change", "draws", "key_change", "place")

    def __init__(
        self, card: int, place: int, draws: int, key_change: int, cost_change: int
    ) -> None:
        self.card, self.place, self.draws = card, place, draws
        self.key_change, self.cost_change = key_change, cost_change


class Talon:
    """A stock and a waste with endless redeals. The cards keep their order, and only leave."""

    __slots__ = ("cost", "ids", "key", "offered", "offers")

    def __init__(self, ids: tuple[int, ...], key: int, cost: int) -> None:
        self.ids, self.key, self.cost = ids, key, cost
        self.offers: list[Offer] = []
        """In the order of their cards, so that a search cannot tell the order of the stock."""
        self.offered = 0


class Talons:
    """Makes each talon once.

    Drawing changes nothing but where the waste ends, and a redeal brings that back to the start.
    So the draws can all be left until a card is wanted, and a step is to take any card that they
    can bring up. Two talons have one key if they offer the same now and after any taking.
    """

    def __init__(self, cards: Sequence[int], count: int, prices: Sequence[int]) -> None:
        self._cards, self._count, self._prices = cards, count, prices
        # With a draw of one every card is on offer, so only which cards are left can matter.
        names = cards if count == 1 else range(len(cards))
        self._keys = [scramble(_TALON, name) for name in names]
        self._made: dict[tuple[tuple[int, ...], int], Talon] = {}

    def __len__(self) -> int:
        return len(self._made) * (1 + len(self._cards) // (2 * self._count))

    def whole(self, in_waste: int) -> Talon:
        """The talon of all the cards."""
        return self._talon(tuple(range(len(self._cards))), in_waste)

    def without(self, talon: Talon, offer: Offer) -> Talon:
        """The talon once an offer is taken."""
        return self._talon(talon.ids[: offer.place] + talon.ids[offer.place + 1 :], offer.place)

    def _pointer_key(self, in_waste: int, size: int) -> int:
        is_as_at_the_start = in_waste % self._count == 0 or in_waste == size
        return 0 if is_as_at_the_start else scramble(_POINTER, in_waste)

    def _talon(self, ids: tuple[int, ...], in_waste: int) -> Talon:
        known = self._made.get((ids, in_waste))
        if known is not None:
            return known
        cards, keys, size, step = self._cards, self._keys, len(ids), self._count
        here = self._pointer_key(in_waste, size)
        cost = sum([self._prices[cards[each]] for each in ids])
        talon = self._made[ids, in_waste] = Talon(
            ids, sum([keys[each] for each in ids]) + here, cost
        )
        ends = [*range(in_waste, size, step), size, *range(0, size, step)]
        for end in sorted(set(ends) - {0}):
            draws, card = ends.index(end), cards[ids[end - 1]]
            key_change = self._pointer_key(end - 1, size - 1) - here - keys[ids[end - 1]]
            talon.offers.append(Offer(card, end - 1, draws, key_change, -self._prices[card]))
            talon.offered |= 1 << card
        talon.offers.sort(key=_card_of)
        return talon


def _card_of(offer: Offer) -> int:
    return offer.card


NO_TALON = Talon((), 0, 0)
