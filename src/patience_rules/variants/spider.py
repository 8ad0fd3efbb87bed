"""Spider and its closest relatives, which can be played with one, two or four suits."""

from __future__ import annotations

from functools import cache
from itertools import combinations
from typing import ClassVar, SupportsIndex

import attrs
from typing_extensions import override

from patience_rules import Card, Rank, Rules, Scoring, Suit, VariantError
from patience_rules.parts import (
    NOTHING,
    Down,
    Groups,
    Rows,
    RunsLeave,
    Suits,
    ToWaste,
    declare,
    titled,
)

_SUITS_IN_USE = {1: (Suit.SPADES,), 2: (Suit.HEARTS, Suit.SPADES), 4: tuple(Suit)}


def _check_suits(_variant: object, _field: object, suits: int) -> None:
    if isinstance(suits, bool) or not isinstance(suits, SupportsIndex):
        raise TypeError(f"suits must be int, not {type(suits).__name__}")
    if suits not in _SUITS_IN_USE:
        raise VariantError(f"suits must be 1, 2 or 4, not {suits}")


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

    suits: int = attrs.field(default=4, validator=_check_suits)
    """How many suits the pack has: 1, 2 or 4."""

    @property
    @override
    def key(self) -> str:
        """``spider-1``, ``spider-2`` or ``spider-4``. A relative's key has the usual form."""
        return f"{self.name}-{self.suits}" if self.name == Spider.name else super().key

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


@titled("Open Spider", "Beetle")
class OpenSpider(Spider):
    name = "open-spider"
    face_down: ClassVar[int | tuple[int, ...]] = 0


@titled("Black Widow", "Scarab")
@declare(joins=Groups.RUNS)
class BlackWidow(Spider):
    name = "black-widow"


@declare(joins=Down(Suits.COLOR))
class Tarantula(Spider):
    name = "tarantula"


@declare(builds=Down(Suits.ANY, or_equal=True), joins=Groups.SUIT_RUNS_OR_SETS)
class Arachnida(Spider):
    name = "arachnida"


@declare(builds=Down(Suits.SAME, or_equal=True))
class Harvestman(Arachnida):
    name = "harvestman"


@declare(joins=Groups.RUNS)
class BabySpiderette(Spiderette):
    name = "baby-spiderette"


@titled("Big Spider", "Spiderwort")
class BigSpider(Spider):
    name = "big-spider"
    decks = 3
    columns = 13
    column_cards: ClassVar[int | tuple[int, ...]] = 6


@titled("Big Spider (1 Suit)", sv="Big Spider (1 färg)")
@attrs.frozen(slots=False, kw_only=True)
class BigSpider1Suit(BigSpider):
    name = "big-spider-1-suit"

    suits: int = attrs.field(default=1, validator=_check_suits)


@titled("Big Spider (2 Suits)", sv="Big Spider (2 färger)")
@attrs.frozen(slots=False, kw_only=True)
class BigSpider2Suits(BigSpider):
    name = "big-spider-2-suits"

    suits: int = attrs.field(default=2, validator=_check_suits)


@titled("Spider (4 Decks)", sv="Harpan (4 lekar)")
class Spider4Decks(BigSpider):
    name = "spider-4-decks"
    decks = 4


class Astrocyte(RelaxedSpider):
    name = "astrocyte"
    columns = 8
    column_cards: ClassVar[int | tuple[int, ...]] = 8
    cells = 4


@titled("Grandmother's Game")
class GrandmothersGame(RelaxedSpider):
    name = "grandmothers-game"
    column_cards: ClassVar[int | tuple[int, ...]] = 6
    face_down: ClassVar[int | tuple[int, ...]] = 0


@titled("Spider Web", "Sea Spider")
class SpiderWeb(RelaxedSpider):
    name = "spider-web"
    decks = 1
    columns = 7
    column_cards: ClassVar[int | tuple[int, ...]] = (4, 4, 4, 3)
    face_down: ClassVar[int | tuple[int, ...]] = 0
    cells = 1


@titled("Mrs. Mop")
class MrsMop(Spider):
    name = "mrs-mop"
    columns = 13
    column_cards: ClassVar[int | tuple[int, ...]] = 8
    face_down: ClassVar[int | tuple[int, ...]] = 0


class SimonJester(SimpleSimon):
    name = "simon-jester"
    decks = 2
    columns = 14
    column_cards: ClassVar[int | tuple[int, ...]] = (13, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1)


@titled("Grounds for a Divorce", "Scheidungsgrund")
@declare(
    builds=Down(Suits.ANY, wrap=True), draw=Rows(spaces="skip"), afterwards=RunsLeave(wrap=True)
)
class GroundsForADivorce(Spider):
    name = "grounds-for-a-divorce"
    column_cards: ClassVar[int | tuple[int, ...]] = 5
    face_down: ClassVar[int | tuple[int, ...]] = 0


class BigDivorce(GroundsForADivorce):
    name = "big-divorce"
    decks = 3
    columns = 13
    column_cards: ClassVar[int | tuple[int, ...]] = 6
    face_down: ClassVar[int | tuple[int, ...]] = -1


class VeryBigDivorce(BigDivorce):
    name = "very-big-divorce"
    decks = 4
    columns = 12


class York(GroundsForADivorce):
    name = "york"
    columns = 12
    column_cards: ClassVar[int | tuple[int, ...]] = (8, 8, 9, 9, 9, 9, 9, 9, 9, 9, 8)


class BigYork(York):
    name = "big-york"
    decks = 3
    columns = 14
    column_cards: ClassVar[int | tuple[int, ...]] = (
        12,
        11,
        11,
        11,
        11,
        11,
        11,
        11,
        11,
        11,
        11,
        11,
        11,
        12,
    )


@declare(draw=ToWaste())
class Brush(Spider):
    name = "brush"
    column_cards: ClassVar[int | tuple[int, ...]] = 4
    face_down: ClassVar[int | tuple[int, ...]] = 0
    has_waste = True


@declare(joins=Groups.RUNS)
class Rachel(Brush):
    name = "rachel"
    decks = 1
    columns = 6
    column_cards: ClassVar[int | tuple[int, ...]] = 1
