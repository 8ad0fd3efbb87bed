"""What the solver, the hints and dead ends ask of a board."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Final, Generic, NamedTuple, Self, TypeAlias, TypeVar

from patience_rules.analysis.costs.weights import Weights
from patience_rules.analysis.traits import Traits
from patience_rules.model import Move, Position

Step: TypeAlias = tuple[int, int, int]
"""One or more moves that a search takes together. Only its board knows what the numbers mean."""
DRAW: Final[Step] = (0, 0, 0)
WORK_TO_LIST_STEPS: Final = 4
"""Searches count their *work* in steps looked at. To list a position's steps costs so many."""

Child: TypeAlias = tuple[int, int, int, int, Step]
"""A position that is not built yet: its cost, key, stage and likeness, and the step to it.

Only positions of one *stage* are fit to be compared. Those that differ in ways that seldom matter
share a *likeness*.
"""


class Node:
    """A position in a search. Each board adds its own account of the cards."""

    __slots__ = ("cost", "has_turned", "key")
    cost: int
    """Lower is more promising."""
    key: int
    """Equal keys mean equal prospects."""
    has_turned: bool
    """Whether an unseen card has come to show."""


class Effort(NamedTuple):
    """About how many steps one hint may look at. These keep a hint within a blink."""

    usual: int
    while_stuck: int
    """For as long as it has found no way forward."""


N = TypeVar("N", bound=Node)


class Board(ABC, Generic[N]):
    """A quick model of a game, from one position on."""

    traits: Traits
    weights: Weights

    @abstractmethod
    def start(self) -> N:
        """The position that the search starts from."""

    @abstractmethod
    def at(self, position: Position) -> Self:
        """The board from another position. It may be this one, which has then left its start."""

    @abstractmethod
    def children(self, state: N, toll: int) -> list[Child]:
        """Where each step leads, with `toll` added to its cost."""

    @abstractmethod
    def choices(self, state: N, *, forces: bool = True) -> list[Child]:
        """Where each move but the draw leads. If it `forces`, a safe move is the only one."""

    @abstractmethod
    def enter(self, state: N, child: Child, toll: int) -> N | None:
        """Build one of the children of `state`, unless it proves to be illegal or needless."""

    @abstractmethod
    def moves(self, state: N, step: Step) -> list[Move]:
        """A step, as the moves that a player makes."""

    def length(self, state: N, step: Step) -> tuple[int, int]:
        """How many moves a step is, and how many of those are redeals."""
        return len(self.moves(state, step)), 0

    @abstractmethod
    def is_won(self, state: N) -> bool:
        """Whether the goal is met."""

    @abstractmethod
    def may_draw(self, state: N) -> bool:
        """Whether a draw is legal."""

    @abstractmethod
    def cards_in_play(self, state: N) -> int:
        """How many cards have yet to leave the table, or to be put in order in their rows."""

    @abstractmethod
    def effort(self) -> Effort:
        """How far a hint may look from the start."""

    @abstractmethod
    def footprint(self, positions: int) -> int:
        """An upper estimate of the bytes in use when a search remembers so many positions."""

    @abstractmethod
    def forget(self) -> None:
        """Start again with nothing remembered."""

    def start_over(self) -> None:
        """Forget which positions were reached, but keep what has been worked out."""

    # The rest matter only where cards move about.

    def keys_of(self, earlier: Iterable[Position]) -> set[int]:
        """The keys of those earlier positions to which some moves could lead back."""
        return set()

    def landmarks(self, line: Iterable[Position]) -> list[tuple[int, int]]:
        """The key and the stage of each position of a line of play from the start."""
        return []

    def parts_a_run(self, state: N, step: Step) -> bool:
        """Whether a step lifts only some of the bonded cards on top of a column."""
        return False

    def spaces(self, state: N) -> int:
        """How many columns are empty."""
        return 0

    def may_need_fills(self, state: N) -> bool:
        """Whether there are cards to draw, and a space that could stand in their way."""
        return False

    def fills(self, state: N) -> list[Child]:
        """Where each step leads that leaves a space fewer."""
        return []
