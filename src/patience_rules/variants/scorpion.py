"""Games of the Spider type in which any face-up cards move together."""

from __future__ import annotations

from typing import ClassVar

from patience_rules import PileKind, Rank, Rules, Scoring
from patience_rules.parts import (
    ANYTHING,
    NOTHING,
    Dealt,
    Down,
    Goal,
    Groups,
    Only,
    Refill,
    Rows,
    RunsLeave,
    Suits,
    declare,
    titled,
)


@titled(family="Spider")
@declare(
    builds=Down(Suits.SAME),
    joins=Groups.ANY,
    fills_space=Only(Rank.KING),
    foundation_takes=NOTHING,
    draw=Rows(),
    afterwards=RunsLeave(),
)
class Scorpion(Rules):
    name = "scorpion"
    columns = 7
    column_cards: ClassVar[int | tuple[int, ...]] = 7
    face_down: ClassVar[int | tuple[int, ...]] = (3, 3, 3, 3, 0)
    has_waste = False
    default_scoring = Scoring.COUNTDOWN


@titled("Scorpion II")
class ScorpionII(Scorpion):
    name = "scorpion-ii"
    face_down: ClassVar[int | tuple[int, ...]] = (3, 3, 3, 0)


@declare(fills_space=ANYTHING)
class Wasp(Scorpion):
    name = "wasp"


@titled("Wasp II")
class WaspII(Wasp):
    name = "wasp-ii"
    face_down: ClassVar[int | tuple[int, ...]] = (3, 3, 3, 0)


@declare(builds=Down(Suits.ALTERNATING), afterwards=RunsLeave(Suits.ALTERNATING))
class ScorpionTail(Scorpion):
    name = "scorpion-tail"


class ScorpionHead(Scorpion):
    name = "scorpion-head"
    column_cards: ClassVar[int | tuple[int, ...]] = (8, 8, 8, 7)
    face_down: ClassVar[int | tuple[int, ...]] = (0, 0, 0, 4)
    cells = 4


class DoubleScorpion(Scorpion):
    name = "double-scorpion"
    decks = 2
    columns = 10
    column_cards: ClassVar[int | tuple[int, ...]] = 10
    face_down: ClassVar[int | tuple[int, ...]] = (4, 4, 4, 4, 4, 0)


class TripleScorpion(Scorpion):
    name = "triple-scorpion"
    decks = 3
    columns = 13
    column_cards: ClassVar[int | tuple[int, ...]] = 12
    face_down: ClassVar[int | tuple[int, ...]] = (5, 5, 5, 5, 5, 0)


@declare(start=Dealt(reserves=(1, 1)))
class ThreeBlindMice(Scorpion):
    name = "three-blind-mice"
    columns = 10
    column_cards: ClassVar[int | tuple[int, ...]] = 5
    face_down: ClassVar[int | tuple[int, ...]] = (0, 0, 0, 0, 0, 0, 0, 3)


@titled("Farmer's Wife")
@declare(builds=Down(Suits.ALTERNATING), afterwards=RunsLeave(Suits.ALTERNATING))
class FarmersWife(ThreeBlindMice):
    name = "farmers-wife"


@declare(start=Dealt(cells=(1, 1)))
class HowTheyRun(ThreeBlindMice):
    name = "how-they-run"
    cells = 2


@titled("Russian Spider", "Ukrainian Solitaire")
class RussianSpider(Scorpion):
    name = "russian-spider"
    column_cards: ClassVar[int | tuple[int, ...]] = (1, 6, 7, 8, 9, 10, 11)
    face_down: ClassVar[int | tuple[int, ...]] = -5


class DoubleRussianSpider(RussianSpider):
    name = "double-russian-spider"
    decks = 2
    columns = 10
    column_cards: ClassVar[int | tuple[int, ...]] = (6, 7, 8, 9, 10, 11, 12, 13, 14)
    face_down: ClassVar[int | tuple[int, ...]] = -6


@titled("Kiev", "Kyiv")
class Kiev(Wasp):
    name = "kiev"
    column_cards: ClassVar[int | tuple[int, ...]] = 4
    face_down: ClassVar[int | tuple[int, ...]] = -1


@titled("Dnieper", "Dnipro")
@declare(builds=Down(Suits.SAME, wrap=True))
class Dnieper(Kiev):
    name = "dnieper"


class Sevastopol(Kiev):
    name = "sevastopol"
    column_cards: ClassVar[int | tuple[int, ...]] = (3, 4, 3, 4, 3, 4, 3)


@declare(
    start=Dealt(reserves=(1,) * 3),
    builds=Down(Suits.SAME, wrap=True),
    afterwards=NOTHING,
    is_won=Goal.SUITS_DOWN,
)
class Applegate(Scorpion):
    name = "applegate"
    face_down: ClassVar[int | tuple[int, ...]] = (0, 2)
    foundations = 0


@declare(
    start=Dealt(), builds=Down(Suits.SAME), draw=NOTHING, afterwards=Refill(PileKind.STOCK, count=3)
)
class Chelicera(Applegate):
    name = "chelicera"
    column_cards: ClassVar[int | tuple[int, ...]] = (4, 4, 4, 4, 7)
    face_down: ClassVar[int | tuple[int, ...]] = 0
