"""A variant's hooks as tables over numbered cards.

A card's number is 13 times its suit, plus its level: how many cards go to a foundation before it.
A set of cards is an integer with a bit for each number.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from patience_rules.analysis.traits import traits_of
from patience_rules.model import Card
from patience_rules.model.card import DECK, RANKS
from patience_rules.rules import Rules

LEVELS = len(RANKS)
CARDS = range(len(DECK))


class Tables(NamedTuple):
    """What goes on what."""

    numbers: dict[Card, int]
    builds_on: tuple[int, ...]
    """For each card, the set of cards that may be put on it."""
    joins_on: tuple[int, ...]
    """For each card, the set of cards that may be lifted with it."""

    def numbered(self, cards: Iterable[Card]) -> list[int]:
        return [self.numbers[card] for card in cards]


@lru_cache(maxsize=32)
def tables_of(rules: Rules, base_rank: int) -> Tables:
    """Number the cards from `base_rank` upward, and restate the variant's traits over them."""
    deck = sorted(DECK, key=lambda card: (card.suit, (card.rank - base_rank) % LEVELS))
    numbers, traits = dict(zip(deck, CARDS, strict=True)), traits_of(rules)

    def table(cards_on: Mapping[Card, tuple[Card, ...]]) -> tuple[int, ...]:
        return tuple(card_set(numbers[card] for card in cards_on[onto]) for onto in deck)

    return Tables(numbers, table(traits.builders), table(traits.joiners))


def card_set(cards: Iterable[int]) -> int:
    """The set that holds `cards`, which must all differ."""
    return sum(1 << card for card in cards)


LOWER_IN_SUIT = tuple(card_set(range(card - card % LEVELS, card)) for card in CARDS)
"""For each card, the set of cards that go to its foundation before it."""
