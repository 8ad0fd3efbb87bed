"""A position on the building board."""

from __future__ import annotations

from typing import Final

from patience_rules.analysis.board.foundations import Foundations
from patience_rules.analysis.board.protocol import Node, Step
from patience_rules.analysis.board.stacks import Stack
from patience_rules.analysis.board.stocks import Stock
from patience_rules.analysis.board.talons import Talon
from patience_rules.model import Position

TALON: Final = 1 << 20
"""A step here is a source, a target and a number of cards.

A pile is its index in `State.piles`, and a foundation is ``~index``. From the `TALON`, the number
says which of its offers is taken.
"""


class State(Node):
    """A position. It is changed only while it is being built."""

    __slots__ = (
        *("stage", "likeness", "piles", "foundations", "stock", "talon"),
        *("position", "tolls"),
    )
    stage: int
    """How much drawing is left. Only positions of one stage are fit to be compared."""
    likeness: int
    """A number shared by positions that differ only in ways that seldom matter."""

    def __init__(
        self, piles: list[Stack], foundations: Foundations, stock: Stock, talon: Talon
    ) -> None:
        self.piles = piles
        """The columns, the cells, the reserves, and last the waste."""
        self.foundations = foundations
        self.stock = stock
        self.talon = talon
        """The stock and the waste together, where that shortcut is taken. They are then empty."""
        self.tolls = 0
        """How much of the cost was paid for the steps that led here."""
        self.has_turned = False
        self.position: Position | None = None
        """The position itself, where the referee has to be asked."""


def parts_a_run(state: State, step: Step) -> bool:
    """Whether a step lifts only some of the bonded cards on top of a column."""
    source, target, count = step
    return target >= 0 and 0 <= source < len(state.piles) and 0 < count < state.piles[source].bond
