"""What the search asks of a game."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import NamedTuple, Protocol, TypeAlias, TypeVar

from patience_rules.model import Move

State = TypeVar("State")
Key = TypeVar("Key", bound=Hashable)
Step = TypeVar("Step")

Child: TypeAlias = tuple[int, Key, int, int, Step]
"""A position that is not built yet: its cost, key, stage and likeness, and the step to it.

A lower cost is more promising. Equal keys mean equal prospects. A stage counts the draws left.
A likeness is a number shared by positions that differ only in ways that seldom matter.
"""


class Plan(NamedTuple):
    """How a search shares its effort among the stages."""

    width: int
    """How many positions a sweep expands in each stage."""
    last_width: int
    """How many it expands once the stock is empty."""
    look_alike: int
    """The cost of each earlier expansion of a position with the same likeness."""
    jitter: int
    """The most that chance adds to a cost, once the search has had to start afresh."""
    restarts: bool
    """Whether each sweep starts afresh and wider, or goes on with the same queues."""


class Space(Protocol[State, Key, Step]):
    """The positions that can be reached from one start, in a form that suits a search."""

    @property
    def plan(self) -> Plan:
        """How to search it."""
        ...

    @property
    def is_complete(self) -> bool:
        """Whether it holds a win whenever the game does, so that exhausting it proves a loss."""
        ...

    def start(self) -> tuple[State, Key, int]:
        """Forget all that was cached, and give the first state, its key and its stage."""
        ...

    def children(self, state: State) -> Iterable[Child[Key, Step]]:
        """The positions one step away."""
        ...

    def enter(self, state: State, child: Child[Key, Step]) -> State:
        """Build one of the children of `state`."""
        ...

    def is_won(self, state: State) -> bool:
        """Whether the game is won."""
        ...

    def moves(self, state: State, step: Step) -> Iterable[Move]:
        """A step, as the moves that a player makes."""
        ...

    def footprint(self, positions: int) -> int:
        """An upper estimate of the bytes in use when the search remembers so many positions."""
        ...
