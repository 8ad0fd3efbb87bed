"""Games of the Montana type, in which rows are sorted by way of their gaps."""

from __future__ import annotations

from typing import ClassVar

import attrs

from patience_rules import Card, Deal, Pile, Position, Rank, Rules, Scoring
from patience_rules.parts import (
    Dealt,
    Discards,
    Gaps,
    ReshuffleRows,
    RowsInOrder,
    Shape,
    declare,
    explained,
    titled,
)


@titled(family="Montana")
@declare(fills_space=Gaps(), draw=ReshuffleRows(2), is_won=RowsInOrder())
class _Rows(Rules):
    has_waste = False
    default_scoring = Scoring()


@titled("Montana", "Gaps", "Vacancies")
@declare(shape=Shape.grid(13, 4), start=Dealt(removes=Rank.ACE), foundation_takes=Discards())
class Montana(_Rows):
    name = "montana"
    base_rank = Rank.TWO


@titled("Spaces", "Addiction")
@declare(draw=ReshuffleRows(2, gaps_anywhere=True))
class Spaces(Montana):
    name = "spaces"


@titled("Blue Moon", "Rangoon")
@declare(shape=Shape.grid(14, 4))
class BlueMoon(_Rows):
    name = "blue-moon"
    column_cards: ClassVar[int | tuple[int, ...]] = (0, *[1] * 13) * 4
    foundations = 0

    @explained(
        "They are dealt face up in four rows of 14 places, but not to the first of each row. "
        "The aces then move to those, in the order in which they lay.",
        sv="De läggs med framsidan upp i fyra rader med 14 platser, men inte på radernas första. "
        "Dit flyttas sedan essen, i den ordning som de låg.",
    )
    def start(self, deal: Deal) -> Position:
        dealt = super().start(deal)
        aces = [pile for pile in dealt.tableau if pile.top and pile.top.rank == Rank.ACE]
        places = [Pile() if pile in aces else pile for pile in dealt.tableau]
        places[::14] = aces
        return attrs.evolve(dealt, tableau=places)


@explained(
    "The rows begin with the aces of clubs, spades, hearts and diamonds.",
    sv="Raderna börjar med klöver, spader, hjärter och ruter ess.",
)
def _aces_begin_the_rows(cards: tuple[Card, ...]) -> list[Card]:
    dealt = [card for card in cards if card.rank != Rank.ACE]
    for row, suit in enumerate("CSHD"):
        dealt.insert(13 * row, Card.parse(f"A{suit}"))
    return dealt


@declare(start=Dealt(arrange=_aces_begin_the_rows))
class RedMoon(BlueMoon):
    name = "red-moon"
    column_cards = (1, 0, *[1] * 12) * 4
