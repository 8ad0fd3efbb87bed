"""A position in a search, and the steps between positions."""

from __future__ import annotations

from typing import TypeAlias

from patience_rules.analysis.board.foundations import Foundations
from patience_rules.analysis.board.stacks import Stack
from patience_rules.analysis.board.stocks import Stock, Talon
from patience_rules.model import Position

Step: TypeAlias = tuple[int, int, int]
"""A source, a target and a number of cards.

A pile is its index in `State.piles`, and a foundation is ``~index``. From the `TALON`, the number
says which of its offers is taken.
"""
DRAW: Step = (0, 0, 0)
TALON = 1 << 20

Child: TypeAlias = tuple[int, int, int, int, Step]
"""A position that is not built yet: its cost, key, stage and likeness, and the step to it."""


class State:
    """A position. It is changed only while it is being built."""

    __slots__ = (
        *("cost", "key", "stage", "likeness", "piles", "foundations", "stock", "talon"),
        *("has_just_drawn", "has_turned", "position", "tolls"),
    )
    cost: int
    """Lower is more promising."""
    key: int
    """Equal keys mean equal prospects."""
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
        self.has_just_drawn = False
        self.has_turned = False
        """Whether an unseen card has come to show."""
        self.position: Position | None = None
        """The position itself, where the referee has to be asked."""


def parts_a_run(state: State, step: Step) -> bool:
    """Whether a step lifts only some of the bonded cards on top of a column."""
    source, target, count = step
    return target >= 0 and 0 <= source < len(state.piles) and 0 < count < state.piles[source].bond
