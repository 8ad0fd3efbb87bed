"""What the look-ahead needs of a game."""

from __future__ import annotations

from enum import Enum, auto
from typing import Protocol, TypeAlias, TypeVar

from patience_rules.analysis.hints.weights import Weights
from patience_rules.model import Move, Position

State = TypeVar("State")
Play = TypeVar("Play")

Step: TypeAlias = tuple[int, int, int, Play]
"""A move in a search: the cost and the key that it leads to, its toll, and how to play it."""


class Standing(Enum):
    """How a game would go on if a line ended here."""

    WON = auto()
    OPEN = auto()
    """A card has turned up, or a draw is legal."""
    CROWDED = auto()
    """A draw is legal, but no column is empty to take what it brings."""
    MUST_FILL = auto()
    """The stock has cards, and it may be an empty column that stands in the way of the draw."""
    STUCK = auto()


class Board(Protocol[State, Play]):
    """Positions and their moves, in whatever form is quickest to search."""

    weights: Weights
    budget: int
    """About how many steps one hint may look at."""
    budget_while_stuck: int
    """How many, for as long as it has found no way forward."""

    def enter(self, position: Position) -> tuple[State, int, int]:
        """A position's state, its cost (lower is better), and its key.

        Positions that differ only in unseen cards, or in the order of columns, share a key.
        """
        ...

    def steps(self, state: State, *, filling: bool = False) -> list[Step[Play]]:
        """The moves but the draw. If `filling`, only those from a column to an empty one."""
        ...

    def after(self, state: State, step: Step[Play]) -> State:
        """The state that a step leads to."""
        ...

    def standing(self, state: State) -> Standing:
        """How the game would go on from a state."""
        ...

    def cards_in_play(self, state: State) -> int:
        """How many face-up cards are not on a foundation."""
        ...

    def move(self, play: Play) -> Move:
        """A play in the library's terms."""
        ...
