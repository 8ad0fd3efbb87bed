"""Games of the Raglan type."""

from __future__ import annotations

from typing import ClassVar

from patience_rules import Rank, Rules
from patience_rules.parts import (
    BELOW_BASE,
    DEALT_RANK,
    Dealt,
    Down,
    Groups,
    Only,
    Suits,
    ToReserves,
    Up,
    declare,
    titled,
)


@titled("King Albert", "Idiot's Delight", family="Raglan")
@declare(start=Dealt(reserves=(1,) * 7), builds=Down(Suits.ALTERNATING))
class KingAlbert(Rules):
    name = "king-albert"
    columns = 9
    column_cards: ClassVar[int | tuple[int, ...]] = (1, 2, 3, 4, 5, 6, 7, 8, 9)
    has_waste = False


@declare(start=Dealt(reserves=(1,) * 6), starts_on_foundation=Only(Rank.ACE))
class Raglan(KingAlbert):
    name = "raglan"
    column_cards: ClassVar[int | tuple[int, ...]] = (1, 2, 3, 4, 5, 6, 7)


@titled("Flower Garden", "Le Parterre", "The Bouquet", "The Garden")
@declare(start=Dealt(reserves=(1,) * 16), builds=Down(Suits.ANY))
class FlowerGarden(KingAlbert):
    name = "flower-garden"
    columns = 6
    column_cards: ClassVar[int | tuple[int, ...]] = 6


@declare(
    start=Dealt(reserves=(1,) * 7, to_foundation=1),
    builds=Down(Suits.ALTERNATING, wrap=True),
    joins=Groups.RUNS,
    fills_space=Only(BELOW_BASE),
    foundation_takes=Up(base=DEALT_RANK),
    draw=ToReserves(),
)
class AgnesBernauer(KingAlbert):
    name = "agnes-bernauer"
    columns = 7
    column_cards: ClassVar[int | tuple[int, ...]] = (1, 2, 3, 4, 5, 6, 7)
