"""Further relatives of Forty Thieves, which also take its three easements."""

from __future__ import annotations

from typing import ClassVar

from patience_rules import PileKind
from patience_rules.parts import (
    Dealt,
    Refill,
    ToWaste,
    declare,
    titled,
)
from patience_rules.variants.forty_thieves import FortyThieves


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
