"""The stock, as a pile that is drawn from."""

from __future__ import annotations

from functools import reduce
from typing import Final

from patience_rules.analysis.board.stacks import scramble

_STOCK: Final = 2 * 10**6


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
