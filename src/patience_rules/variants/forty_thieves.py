"""Forty Thieves and its closest relatives, which take its three easements."""

from __future__ import annotations

from typing import ClassVar

import attrs

from patience_rules import PileKind, Rank, Rules
from patience_rules.parts import (
    NOTHING,
    Dealt,
    Down,
    Groups,
    Only,
    Refill,
    Suits,
    ToWaste,
    declare,
    titled,
)


@titled(
    "Forty Thieves",
    "Le Cadran",
    "Napoleon at St. Helena",
    "Roosevelt at San Juan",
    family="Forty Thieves",
    sv="De fyrtio rövarna",
)
@declare(
    starts_on_foundation=lambda game: Only(Rank.ACE) if game.aces_up else NOTHING,
    builds=lambda game: Down(Suits.ALTERNATING if game.alternate_colors else Suits.SAME),
    joins=lambda game: Groups.RUNS if game.move_runs else Groups.ONE,
)
@attrs.frozen(slots=False, kw_only=True)
class FortyThieves(Rules):
    """Build down in suit, a card at a time, and go through the stock once."""

    name = "forty-thieves"
    decks = 2
    columns = 10
    column_cards: ClassVar[int | tuple[int, ...]] = 4

    aces_up: bool = False
    """The aces start on the foundations."""
    alternate_colors: bool = False
    """Columns build in alternating colours."""
    move_runs: bool = False
    """A whole run moves as one."""


@titled("Josephine", "Forty Bandits", "Pack of Thieves")
@declare(joins=Groups.RUNS)
class Josephine(FortyThieves):
    """Forty Thieves, where a run moves as one."""

    name = "josephine"


@declare(builds=Down(Suits.ALTERNATING))
class Streets(FortyThieves):
    """Forty Thieves, built in alternating colours."""

    name = "streets"


@titled("Maria", "Maria Luisa", "Thirty-Six Card Tableau")
class Maria(Streets):
    """Streets with nine columns."""

    name = "maria"
    columns = 9


class Limited(FortyThieves):
    name = "limited"
    columns = 12
    column_cards: ClassVar[int | tuple[int, ...]] = 3


class BusyAces(FortyThieves):
    name = "busy-aces"
    columns = 12
    column_cards: ClassVar[int | tuple[int, ...]] = 1


class FamousFifty(FortyThieves):
    name = "famous-fifty"
    column_cards: ClassVar[int | tuple[int, ...]] = 5


class SixtyThieves(FortyThieves):
    name = "sixty-thieves"
    decks = 3
    columns = 12
    column_cards: ClassVar[int | tuple[int, ...]] = 5


@titled("San Juan Hill", "Kettle Hill")
@declare(starts_on_foundation=Only(Rank.ACE))
class SanJuanHill(FortyThieves):
    name = "san-juan-hill"


@declare(afterwards=Refill(PileKind.WASTE))
class Courtyard(Josephine):
    name = "courtyard"
    columns = 12
    column_cards: ClassVar[int | tuple[int, ...]] = 1


@titled("Deuces", "Les Deux", "Twos")
@declare(
    starts_on_foundation=lambda game: Only(Rank.ACE if game.aces_up else game.base_rank),
    builds=lambda game: Down(Suits.ALTERNATING if game.alternate_colors else Suits.SAME, wrap=True),
)
class Deuces(FortyThieves):
    name = "deuces"
    column_cards: ClassVar[int | tuple[int, ...]] = 1
    base_rank = Rank.TWO


@titled("Emperor", "Deauville")
class Emperor(Streets):
    name = "emperor"
    face_down: ClassVar[int | tuple[int, ...]] = 3


@titled("Rank and File", "Dress Parade")
class RankAndFile(Emperor, Josephine):
    name = "rank-and-file"


class NumberTen(RankAndFile):
    name = "number-ten"
    face_down: ClassVar[int | tuple[int, ...]] = 2


@declare(builds=lambda game: Down(Suits.ALTERNATING if game.alternate_colors else Suits.OTHER))
class Indian(FortyThieves):
    name = "indian"
    column_cards: ClassVar[int | tuple[int, ...]] = 3
    face_down: ClassVar[int | tuple[int, ...]] = 1


@declare(draw=ToWaste(passes=2))
class FortyAndEight(FortyThieves):
    name = "forty-and-eight"
    columns = 8


class Carnation(FortyThieves):
    name = "carnation"
    decks = 4
    columns = 16
    column_cards: ClassVar[int | tuple[int, ...]] = 3


class Delivery(FortyThieves):
    name = "delivery"
    decks = 4
    columns = 12
    column_cards: ClassVar[int | tuple[int, ...]] = 3


class EightyThieves(FortyThieves):
    name = "eighty-thieves"
    decks = 4
    column_cards: ClassVar[int | tuple[int, ...]] = 8


class Express(FortyThieves):
    name = "express"
    decks = 3
    columns = 14
    column_cards: ClassVar[int | tuple[int, ...]] = 3


@titled("Thirty-Nine Steps")
class ThirtyNineSteps(FortyThieves):
    name = "thirty-nine-steps"
    columns = 13
    column_cards: ClassVar[int | tuple[int, ...]] = 3


class WaningMoon(FortyThieves):
    name = "waning-moon"
    columns = 13


@declare(start=Dealt(cells=(1,) * 3))
class Squadron(FortyThieves):
    name = "squadron"
    cells = 3


@titled("Corona", "Round Dozen")
@declare(afterwards=Refill(PileKind.WASTE))
class Corona(FortyThieves):
    name = "corona"
    columns = 12
    column_cards: ClassVar[int | tuple[int, ...]] = 3
