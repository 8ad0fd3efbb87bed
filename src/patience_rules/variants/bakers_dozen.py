"""Games of the Baker's Dozen type."""

from __future__ import annotations

from typing import ClassVar

from patience_rules import Card, Rank, Rules
from patience_rules.parts import ANYTHING, NOTHING, Dealt, Down, Suits, declare, explained, titled


@explained(
    "Each king is then moved to the bottom of its column.",
    sv="Därefter läggs varje kung underst i sin kolumn.",
)
def _sink_kings(cards: tuple[Card, ...]) -> list[Card]:
    dealt, columns = list(cards), len(cards) // 4
    for place, card in enumerate(cards):
        if card.rank == Rank.KING:
            under = range(place % columns, place, columns)
            lowest = next((at for at in under if dealt[at].rank != Rank.KING), place)
            dealt[lowest], dealt[place] = card, dealt[lowest]
    return dealt


@titled("Baker's Dozen", family="Baker's Dozen")
@declare(start=Dealt(arrange=_sink_kings), fills_space=NOTHING)
class BakersDozen(Rules):
    name = "bakers-dozen"
    columns = 13
    column_cards: ClassVar[int | tuple[int, ...]] = 4
    has_waste = False


@declare(start=Dealt(), builds=Down(Suits.ALTERNATING), fills_space=ANYTHING)
class CastlesInSpain(BakersDozen):
    name = "castles-in-spain"
    face_down: ClassVar[int | tuple[int, ...]] = -1
