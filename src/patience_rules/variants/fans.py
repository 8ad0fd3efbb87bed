"""Games of the Fan type, most of them with redeals."""

from __future__ import annotations

from typing import ClassVar

from patience_rules import Rank, Rules
from patience_rules.parts import (
    NOTHING,
    AtMost,
    Dealt,
    Down,
    FromBothEnds,
    Groups,
    Only,
    Regather,
    Reshuffle,
    Rotate,
    Shape,
    Suits,
    Up,
    UpOrDown,
    declare,
    titled,
)


@titled(family="Fan")
@declare(shape=Shape.fans(18), builds=Down(), fills_space=Only(Rank.KING))
class Fan(Rules):
    name = "fan"
    column_cards: ClassVar[int | tuple[int, ...]] = (*[3] * 17, 1)
    has_waste = False


@declare(builds=Down(Suits.ANY), fills_space=NOTHING, foundation_takes=Up(Suits.ALTERNATING))
class ScotchPatience(Fan):
    name = "scotch-patience"


@titled("Shamrocks", "Three Card Fan")
@declare(builds=UpOrDown(Suits.ANY), fills_space=NOTHING, veto=AtMost(3))
class Shamrocks(Fan):
    name = "shamrocks"


@titled("La Belle Lucie", "Beautiful Lutecia", "Fair Lucy", "Lovely Lucy", "Midnight Oil")
@declare(fills_space=NOTHING, draw=Reshuffle(2, size=3))
class LaBelleLucie(Fan):
    name = "la-belle-lucie"


@declare(builds=Down(Suits.ANY))
class SuperFlowerGarden(LaBelleLucie):
    name = "super-flower-garden"


@declare(shape=Shape.fans(16, across=4), starts_on_foundation=Only(Rank.ACE))
class Trefoil(LaBelleLucie):
    name = "trefoil"
    column_cards = 3


@titled(family="Fan")
@declare(
    starts_on_foundation=Only(Rank.ACE),
    builds=Down(),
    fills_space=NOTHING,
    draw=Regather(None, size=4),
)
class Cruel(Rules):
    name = "cruel"
    columns = 12
    column_cards = 4
    has_waste = False


@declare(joins=Groups.RUNS, draw=Regather(2, size=4))
class Perseverance(Cruel):
    name = "perseverance"


_ARC = [(at, round(3 - 3 * (at / 7.5 - 1) ** 2, 2)) for at in range(16)]
_WITHIN = {f"f{at + 1}": (6 + at // 2, at % 2) for at in range(8)}


@titled("Crescent", "La Demi-Lune", family="Fan")
@declare(
    shape=Shape(_ARC, at={"stock": (4, 0), **_WITHIN}, fan="down"),
    start=Dealt(starts_foundations=True),
    builds=UpOrDown(wrap=True),
    fills_space=NOTHING,
    foundation_takes=FromBothEnds(),
    draw=Rotate(3),
)
class Crescent(Rules):
    name = "crescent"
    decks = 2
    columns = 16
    column_cards = 6
    has_waste = False
