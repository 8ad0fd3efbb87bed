"""Games of the Gypsy type."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar

from typing_extensions import override

from patience_rules import Effect, PileId, PileKind, Position, Rank, Rules, Transfer
from patience_rules.parts import (
    DEALT_RANK,
    NOTHING,
    Dealt,
    Down,
    Groups,
    Only,
    Refill,
    Rows,
    Suits,
    Up,
    declare,
    explained,
    titled,
)


@titled("Gypsy", "Double Easthaven", "Normandy", family="Gypsy")
@declare(builds=Down(Suits.ALTERNATING), joins=Groups.RUNS, draw=Rows())
class Gypsy(Rules):
    name = "gypsy"
    decks = 2
    columns = 8
    column_cards: ClassVar[int | tuple[int, ...]] = 3
    face_down: ClassVar[int | tuple[int, ...]] = -1
    foundation_returns = True
    has_waste = False


class Easthaven(Gypsy):
    name = "easthaven"
    decks = 1
    columns = 7


@declare(fills_space=Only(Rank.KING))
class Irmgard(Gypsy):
    name = "irmgard"
    columns = 9
    column_cards: ClassVar[int | tuple[int, ...]] = (1, 2, 3, 4, 5, 4, 3, 2, 1)

    @explained(
        "A draw deals one card face up on each column, empty or not. The last row is short,"
        " and goes on the middle columns.",
        sv="När du drar delas ett uppvänt kort ut till varje kolumn, även de tomma. "
        "Sista raden är kortare och läggs på de mittersta kolumnerna.",
    )
    @override
    def draw(self, position: Position) -> Iterable[Effect]:
        row = position.stock.cards[::-1][: self.columns]
        first = (self.columns - len(row)) // 2
        return [
            Transfer(PileId.STOCK, PileId.tableau(column), [card])
            for column, card in enumerate(row, start=first)
        ]


@declare(builds=Down(Suits.SAME), afterwards=Refill(PileKind.STOCK))
class Blockade(Gypsy):
    name = "blockade"
    columns = 12
    column_cards: ClassVar[int | tuple[int, ...]] = 1


@declare(
    start=Dealt(to_foundation=1),
    builds=Down(Suits.COLOR, wrap=True),
    fills_space=NOTHING,
    foundation_takes=Up(base=DEALT_RANK),
)
class AgnesSorel(Gypsy):
    name = "agnes-sorel"
    decks = 1
    columns = 7
    column_cards: ClassVar[int | tuple[int, ...]] = (1, 2, 3, 4, 5, 6, 7)
    face_down: ClassVar[int | tuple[int, ...]] = 0
    foundation_returns = False
