"""One integer that says which piles take which cards.

Each of the 52 cards has a *lane* in it, with a bit for each pile. A pile adds its bit to the lanes
of the cards that it takes, in one ``|``, and a card reads its lane, in one shift, to find all its
targets. Such an integer is called *takers*.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from patience_rules.model import Card, PileId
from patience_rules.model.card import DECK
from patience_rules.model.pile_id import TABLEAU
from patience_rules.rules.rulebook import REMEMBERED_VARIANTS


class Lanes:
    """Where each card and each pile has its bits. The columns are the first targets."""

    def __init__(self, targets: tuple[PileId, ...]) -> None:
        self.targets = targets
        self.any_pile = (1 << len(targets)) - 1
        self.any_column = (1 << sum(place.kind is TABLEAU for place in targets)) - 1
        self.start = {card: index * len(targets) for index, card in enumerate(DECK)}

    def taking(self, target: PileId, cards: Iterable[Card]) -> int:
        """The takers in which one pile takes these cards."""
        return sum(1 << self.start[card] for card in cards) << self.targets.index(target)


class Lane:
    """All that the lister needs to know of one card, so that it looks the card up only once."""

    __slots__ = ("bit", "columns", "joiners", "start", "whole")

    def __init__(self, lanes: Lanes, card: Card, joiners: frozenset[Card]) -> None:
        self.start = lanes.start[card]
        self.whole = lanes.any_pile << self.start
        self.columns = lanes.any_column << self.start
        self.bit = 1 << DECK.index(card)
        self.joiners = sum([1 << DECK.index(other) for other in joiners])
        """The bits of the cards that may be lifted with this one."""


@lru_cache(maxsize=REMEMBERED_VARIANTS)
def lane_of_each(lanes: Lanes, joiners: tuple[frozenset[Card], ...]) -> dict[Card, Lane]:
    """Each card's lane. `joiners` has, for each card of the deck, the cards that join it."""
    return {card: Lane(lanes, card, each) for card, each in zip(DECK, joiners, strict=True)}


lanes_for = lru_cache(maxsize=REMEMBERED_VARIANTS)(Lanes)


@lru_cache(maxsize=REMEMBERED_VARIANTS)
def column_takers(
    lanes: Lanes, fillers: frozenset[Card], builders: tuple[frozenset[Card], ...]
) -> list[tuple[int, dict[Card | None, int]]]:
    """Each column's index, and its takers by its top card, or by `None` when it is empty.

    `builders` has, for each card of the deck, the cards that go on it.
    """
    if not (lanes.any_column and (fillers or any(builders))):
        return []
    taken = zip((None, *DECK), (fillers, *builders), strict=True)
    first = {top: lanes.taking(lanes.targets[0], cards) for top, cards in taken}
    return [
        (index, {top: takers << index for top, takers in first.items()})
        for index in range(lanes.any_column.bit_length())
    ]
