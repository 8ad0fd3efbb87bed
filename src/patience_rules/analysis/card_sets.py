"""Cards as numbers, and sets of cards as integers with a bit for each.

A card's number is its place in `DECK`.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from patience_rules.model import Card
from patience_rules.model.card import DECK

LEVELS: Final = 13
UNKNOWN: Final = 52
"""The number of every card that the player has not seen."""
CARDS: Final = range(UNKNOWN + 1)
EVERY_CARD: Final = (1 << UNKNOWN) - 1
NUMBER: Final = {card: number for number, card in enumerate(DECK)}


def card_set(cards: Iterable[Card]) -> int:
    """The set that holds `cards`."""
    return sum({1 << NUMBER[card] for card in cards})


def members(cards: int) -> list[int]:
    """The numbers in a set."""
    numbers = []
    while cards:
        numbers.append(cards.bit_length() - 1)
        cards ^= 1 << numbers[-1]
    return numbers[::-1]
