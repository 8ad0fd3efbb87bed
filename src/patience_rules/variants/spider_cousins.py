"""Games of the Spider type that have no choice of suits."""

from __future__ import annotations

from typing import ClassVar

from typing_extensions import override

from patience_rules import Card, Rank, Rules, Scoring, Suit
from patience_rules.parts import (
    ANYTHING,
    NOTHING,
    Dealt,
    Down,
    FromBothEnds,
    Goal,
    Groups,
    Limit,
    Only,
    Rows,
    RunsLeave,
    Suits,
    Up,
    UpOrDown,
    declare,
    explained,
    titled,
)


@titled(family="Spider")
@declare(
    joins=Groups.SUIT_RUNS,
    foundation_takes=NOTHING,
    draw=Rows(spaces="refuse"),
    afterwards=RunsLeave(),
)
class ChineseSpider(Rules):
    name = "chinese-spider"
    decks = 4
    columns = 12
    column_cards: ClassVar[int | tuple[int, ...]] = 6
    face_down: ClassVar[int | tuple[int, ...]] = -1
    has_waste = False
    default_scoring = Scoring.COUNTDOWN

    @property
    @explained(
        "The diamonds are left out of each deck.",
        sv="Alla ruter har tagits bort ur lekarna.",
    )
    @override
    def pack(self) -> tuple[Card, ...]:
        return tuple(card for card in super().pack if card.suit is not Suit.DIAMONDS)


class Spider3x3(ChineseSpider):
    name = "spider-3x3"
    decks = 3
    columns = 13
    column_cards: ClassVar[int | tuple[int, ...]] = 5


@titled(family="Spider")
@declare(
    joins=Down(Suits.ALTERNATING),
    foundation_takes=NOTHING,
    draw=Rows(spaces="refuse"),
    afterwards=RunsLeave(Suits.ALTERNATING),
)
class FairMaids(Rules):
    name = "fair-maids"
    columns = 7
    column_cards: ClassVar[int | tuple[int, ...]] = 4
    face_down: ClassVar[int | tuple[int, ...]] = -1
    has_waste = False
    default_scoring = Scoring.COUNTDOWN


@titled(family="Spider")
@declare(
    builds=Down(Suits.ALTERNATING),
    joins=Groups.RUNS,
    foundation_takes=NOTHING,
    veto=Limit.CELLS_AND_SPACES,
    afterwards=RunsLeave(Suits.ALTERNATING),
)
class Spidercells(Rules):
    name = "spidercells"
    columns = 8
    column_cards: ClassVar[int | tuple[int, ...]] = (7, 7, 7, 7, 6)
    cells = 4
    has_waste = False
    default_scoring = Scoring.COUNTDOWN


@titled("Fred's Spider", family="Spider")
@declare(joins=Groups.SUIT_RUNS, draw=Rows())
class FredsSpider(Rules):
    name = "freds-spider"
    decks = 2
    columns = 10
    column_cards: ClassVar[int | tuple[int, ...]] = 5
    has_waste = False
    default_scoring = Scoring.COUNTDOWN


@titled("Fred's Spider (3 Decks)", sv="Fred's Spider (3 lekar)")
class FredsSpider3Decks(FredsSpider):
    name = "freds-spider-3-decks"
    decks = 3
    columns = 13


@declare(draw=Rows(spaces="skip"))
class Incompatibility(FredsSpider):
    name = "incompatibility"


@declare(fills_space=Only(Rank.KING))
class Spidike(FredsSpider):
    name = "spidike"
    decks = 1
    columns = 7
    column_cards: ClassVar[int | tuple[int, ...]] = (1, 2, 3, 4, 5, 6, 7)


@titled(family="Spider")
@declare(
    start=Dealt(cells=(1,) * 8),
    builds=UpOrDown(Suits.SAME),
    foundation_takes=FromBothEnds(),
    draw=Rows(4),
)
class Cicely(Rules):
    name = "cicely"
    decks = 2
    columns = 8
    column_cards: ClassVar[int | tuple[int, ...]] = 4
    cells = 8
    has_waste = False
    default_scoring = Scoring.COUNTDOWN


@titled(family="Spider")
@declare(
    builds=Down(Suits.SAME, or_equal=True),
    joins=Groups.SUIT_RUNS_OR_SETS,
    fills_space=Only(Rank.KING),
    foundation_takes=NOTHING,
    is_won=Goal.SUITS_DOWN,
)
class CurdsAndWhey(Rules):
    name = "curds-and-whey"
    columns = 13
    column_cards: ClassVar[int | tuple[int, ...]] = 4
    foundations = 0
    has_waste = False
    default_scoring = Scoring.COUNTDOWN


class MissMuffet(CurdsAndWhey):
    name = "miss-muffet"
    columns = 10
    column_cards: ClassVar[int | tuple[int, ...]] = (6, 5, 5, 5, 5, 5, 5, 5, 5, 6)


@declare(fills_space=ANYTHING)
class Nordic(MissMuffet):
    name = "nordic"


@titled(family="Spider")
@declare(
    builds=Down(Suits.SAME, gaps=True),
    joins=Down(Suits.SAME),
    foundation_takes=NOTHING,
    draw=Rows(),
    is_won=Goal.SUITS_DOWN,
)
class AutumnLeaves(Rules):
    name = "autumn-leaves"
    columns = 6
    column_cards: ClassVar[int | tuple[int, ...]] = (4, 4, 3, 3, 4)
    face_down: ClassVar[int | tuple[int, ...]] = -1
    foundations = 0
    has_waste = False
    default_scoring = Scoring.COUNTDOWN


@titled(family="Spider")
@declare(
    builds=Up(Suits.SAME),
    joins=Groups.ANY,
    fills_space=Only(Rank.ACE),
    foundation_takes=NOTHING,
    draw=Rows(),
    is_won=Goal.SUITS_UP,
)
class DaddyLonglegs(Rules):
    name = "daddy-longlegs"
    columns = 4
    foundations = 0
    has_waste = False
    default_scoring = Scoring.COUNTDOWN
