"""Games of the Yukon type."""

from __future__ import annotations

from typing import ClassVar

from patience_rules import Rank, Rules
from patience_rules.parts import Down, Groups, Only, Suits, UpOrDown, declare, titled


@titled(family="Yukon")
@declare(builds=Down(Suits.ALTERNATING), joins=Groups.ANY, fills_space=Only(Rank.KING))
class Yukon(Rules):
    name = "yukon"
    columns = 7
    column_cards: ClassVar[int | tuple[int, ...]] = (1, 6, 7, 8, 9, 10, 11)
    face_down: ClassVar[int | tuple[int, ...]] = -5
    has_waste = False


class DoubleYukon(Yukon):
    name = "double-yukon"
    decks = 2
    columns = 10
    column_cards: ClassVar[int | tuple[int, ...]] = (6, 7, 8, 9, 10, 11, 12, 13, 14)
    face_down: ClassVar[int | tuple[int, ...]] = -6


@declare(builds=Down(Suits.SAME))
class RussianSolitaire(Yukon):
    name = "russian-solitaire"


@declare(builds=Down(Suits.SAME))
class DoubleRussianSolitaire(DoubleYukon):
    name = "double-russian-solitaire"


@declare(builds=UpOrDown(Suits.SAME))
class Alaska(Yukon):
    name = "alaska"


class AustralianPatience(RussianSolitaire):
    name = "australian-patience"
    column_cards: ClassVar[int | tuple[int, ...]] = 4
    face_down: ClassVar[int | tuple[int, ...]] = 0
    has_waste = True
