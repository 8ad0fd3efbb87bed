"""Games of the Baker's Dozen type."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar

from patience_rules import Card, Rank, Rules
from patience_rules.parts import (
    ANYTHING,
    NOTHING,
    Dealt,
    Down,
    Suits,
    ToReserves,
    Up,
    declare,
    explained,
    titled,
)

_KINGS_SINK = explained(
    "Each king is then moved to the bottom of its column.",
    sv="Därefter läggs varje kung underst i sin kolumn.",
)


def _sink_kings(*, rows: int, columns: int = 0) -> Callable[[tuple[Card, ...]], list[Card]]:
    """By default there are as many columns as the pack fills."""

    @_KINGS_SINK
    def arrange(cards: tuple[Card, ...]) -> list[Card]:
        dealt, step = list(cards), columns or len(cards) // rows
        for place, card in enumerate(cards[: step * rows]):
            if card.rank == Rank.KING:
                under = range(place % step, place, step)
                lowest = next((at for at in under if dealt[at].rank != Rank.KING), place)
                dealt[lowest], dealt[place] = card, dealt[lowest]
        return dealt

    return arrange


@titled("Baker's Dozen", family="Baker's Dozen")
@declare(start=Dealt(arrange=_sink_kings(rows=4)), fills_space=NOTHING)
class BakersDozen(Rules):
    name = "bakers-dozen"
    columns = 13
    column_cards: ClassVar[int | tuple[int, ...]] = 4
    has_waste = False


@declare(start=Dealt(), builds=Down(Suits.ALTERNATING), fills_space=ANYTHING)
class CastlesInSpain(BakersDozen):
    name = "castles-in-spain"
    face_down: ClassVar[int | tuple[int, ...]] = -1


@titled(family="Fan")
@declare(
    start=Dealt(reserves=(0, 0, 0), arrange=_sink_kings(rows=3, columns=8)),
    fills_space=NOTHING,
    foundation_takes=Up(Suits.ANY),
    draw=ToReserves(),
)
class Bristol(Rules):
    name = "bristol"
    columns = 8
    column_cards = 3
    has_waste = False
