"""Lists that games share, so that adding to one costs the same however long it is."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, TypeAlias

from patience_rules.model import Effect, Move

Action: TypeAlias = Move | Literal["undo", "redo", "hint"]

# Plain tuples, newest first: they are small, and Python frees a long chain without recursion.
Log: TypeAlias = "tuple[Action, Log] | None"
Steps: TypeAlias = "tuple[Move, tuple[Effect, ...], Steps] | None"


def actions_in(log: Log) -> tuple[Action, ...]:
    """The actions of a log, oldest first."""
    actions = []
    while log is not None:
        action, log = log
        actions.append(action)
    return tuple(reversed(actions))


def newest_first(steps: Steps) -> Iterator[tuple[Move, tuple[Effect, ...]]]:
    """Each move with its effects."""
    while steps is not None:
        move, effects, steps = steps
        yield move, effects
