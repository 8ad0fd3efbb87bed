"""Further relatives of Spider, which can also be played with one, two or four suits."""

from __future__ import annotations

from typing import ClassVar

import attrs

from patience_rules.parts import (
    Down,
    Groups,
    Rows,
    RunsLeave,
    Suits,
    ToWaste,
    declare,
    option,
    titled,
)
from patience_rules.variants.spider import (
    RelaxedSpider,
    SimpleSimon,
    Spider,
    Spiderette,
)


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

    suits: int = option(1, "Suits", choices=(1, 2, 4), sv="Färger")


@titled("Big Spider (2 Suits)", sv="Big Spider (2 färger)")
@attrs.frozen(slots=False, kw_only=True)
class BigSpider2Suits(BigSpider):
    name = "big-spider-2-suits"

    suits: int = option(2, "Suits", choices=(1, 2, 4), sv="Färger")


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
