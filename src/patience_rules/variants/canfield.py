"""Games of the Canfield type."""

from __future__ import annotations

from patience_rules import PileKind, Rank, Rules
from patience_rules.parts import (
    DEALT_RANK,
    NOTHING,
    Dealt,
    Down,
    Groups,
    Only,
    Refill,
    Suits,
    ToWaste,
    Up,
    declare,
    titled,
)


@titled(family="Canfield")
@declare(
    start=Dealt(reserves=(13,), to_foundation=1),
    builds=Down(Suits.ALTERNATING, wrap=True),
    joins=Groups.ONE_OR_WHOLE,
    foundation_takes=Up(base=DEALT_RANK),
    draw=ToWaste(3, passes=None),
    afterwards=Refill(PileKind.RESERVE),
)
class Canfield(Rules):
    name = "canfield"
    columns = 4


@declare(start=Dealt(reserves=(13,), open_reserves=True, to_foundation=1), afterwards=NOTHING)
class SuperiorCanfield(Canfield):
    name = "superior-canfield"


class DoubleCanfield(Canfield):
    name = "double-canfield"
    decks = 2
    columns = 5


@declare(builds=Down(Suits.ANY, wrap=True), draw=ToWaste())
class Rainbow(Canfield):
    name = "rainbow"


@titled("Storehouse", "Provisions", "Straight Up", "The Reserve", "Thirteen Up")
@declare(
    start=Dealt(reserves=(13,)),
    starts_on_foundation=Only(Rank.TWO),
    builds=Down(Suits.SAME, wrap=True),
    foundation_takes=Up(),
    draw=ToWaste(passes=3),
)
class Storehouse(Canfield):
    name = "storehouse"
    base_rank = Rank.TWO


@declare(
    start=Dealt(reserves=(20,), open_reserves=True, to_foundation=1),
    builds=Down(Suits.SAME, wrap=True),
    draw=ToWaste(passes=2),
)
class AmericanToad(Canfield):
    name = "american-toad"
    decks = 2
    columns = 8
