"""Spider and its closest relatives, which can be played with one, two or four suits."""

from __future__ import annotations

from functools import cache
from itertools import combinations
from typing import ClassVar

import attrs
from typing_extensions import override

from patience_rules import Card, Rank, Rules, Scoring, Suit
from patience_rules.parts import (
    NOTHING,
    Groups,
    Rows,
    RunsLeave,
    declare,
    option,
    titled,
)

_SUITS_IN_USE = {1: (Suit.SPADES,), 2: (Suit.HEARTS, Suit.SPADES), 4: tuple(Suit)}


@cache
def _pack_of(suits: tuple[Suit, ...], decks: int) -> tuple[Card, ...]:
    return tuple(Card(rank, suit) for suit in suits for rank in Rank) * (4 * decks // len(suits))


@titled(family="Spider", sv="Harpan")
@declare(joins=Groups.SUIT_RUNS, foundation_takes=NOTHING)
@declare(draw=Rows(spaces="refuse"), afterwards=RunsLeave())
@attrs.frozen(slots=False, kw_only=True)
class Spider(Rules):
    """Build runs of one suit from king to ace, which then leave the table."""

    name = "spider"
    decks = 2
    columns = 10
    column_cards: ClassVar[int | tuple[int, ...]] = (6, 6, 6, 6, 5)
    face_down: ClassVar[int | tuple[int, ...]] = -1
    has_waste = False
    default_scoring = Scoring.COUNTDOWN

    suits: int = option(4, "Suits", choices=(1, 2, 4), sv="Färger")
    """How many suits the pack has: 1, 2 or 4."""

    @property
    @override
    def key(self) -> str:
        """``spider-1``, ``spider-2`` or ``spider-4``. A relative's key has the usual form."""
        key = super().key
        if self.name != Spider.name:
            return key
        return key.replace(f"+suits-{self.suits}", "").replace(self.name, f"spider-{self.suits}", 1)

    @property
    @override
    def pack(self) -> tuple[Card, ...]:
        return _pack_of(_SUITS_IN_USE[self.suits], self.decks)

    @property
    @override
    def other_packs(self) -> tuple[tuple[Card, ...], ...]:
        """Any choice of suits will do, since other programs choose differently."""
        return tuple(_pack_of(suits, self.decks) for suits in combinations(Suit, self.suits))


@declare(draw=Rows())
class RelaxedSpider(Spider):
    name = "relaxed-spider"


class Spiderette(Spider):
    name = "spiderette"
    decks = 1
    columns = 7
    column_cards: ClassVar[int | tuple[int, ...]] = (1, 2, 3, 4, 5, 6, 7)


@titled("Will o' the Wisp")
class WillOTheWisp(Spiderette):
    name = "will-o-the-wisp"
    column_cards: ClassVar[int | tuple[int, ...]] = 3


class SimpleSimon(Spider):
    name = "simple-simon"
    decks = 1
    column_cards: ClassVar[int | tuple[int, ...]] = (8, 8, 8, 7, 6, 5, 4, 3, 2, 1)
    face_down: ClassVar[int | tuple[int, ...]] = 0
