"""How many cards may move as one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from typing import TYPE_CHECKING

from patience_rules.model import Move, Position
from patience_rules.rules.facts import Room
from patience_rules.rules.refusal import Reason, Refusal, refuse
from patience_rules.rules.rulebook import Limiting, Rulebook

if TYPE_CHECKING:
    from patience_rules.translator import Translator


class Limit(Limiting, Enum):
    """For `veto`: how many cards may move as one."""

    CELLS = "cells"
    """One more than there are free cells."""
    CELLS_AND_SPACES = "cells-and-spaces"
    """That, doubled for each empty column other than the target, as in FreeCell."""
    TO_SPACES = "to-spaces"
    """Any number to an empty column, and one anywhere else."""

    @property
    def room(self) -> Room:
        return Room(_MOST[self], is_a_shortcut=self is not Limit.TO_SPACES)

    def veto(self, book: Rulebook, position: Position, move: Move) -> Refusal | None:
        if move.count == 1:
            return None
        to_space = not position[move.target].cards
        free_cells = sum([not pile.cards for pile in position.cells])
        spaces = sum([not pile.cards for pile in position.tableau])
        most = _MOST[self](free_cells, spaces - to_space, to_space)
        if most is None or move.count <= most:
            return None
        if self is Limit.TO_SPACES:
            cards = position[move.source].cards[-move.count :]
            return refuse(Reason.ONLY_TO_A_SPACE, move.target, *cards)
        return refuse(Reason.NO_ROOM, move.source, numbers=(most, move.count))

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        if self is Limit.TO_SPACES:
            yield say("Several cards may be moved together only to an empty column.")
            return
        yield say("The most cards that you can move together is the number of free cells plus one.")
        if self is Limit.CELLS_AND_SPACES:
            yield say("That doubles for each empty column, other than the one that they go to.")


_MOST: dict[Limit, Callable[[int, int, bool], int | None]] = {
    Limit.CELLS: lambda free_cells, spaces, to_space: free_cells + 1,
    Limit.CELLS_AND_SPACES: lambda free_cells, spaces, to_space: (free_cells + 1) << spaces,
    Limit.TO_SPACES: lambda free_cells, spaces, to_space: None if to_space else 1,
}


class NoLimit(Limiting):
    """What `NOTHING` stands for as a veto."""

    room = Room()

    def veto(self, book: Rulebook, position: Position, move: Move) -> None:
        return None

    def sentences(self, book: Rulebook, say: Translator) -> Iterable[str]:
        return ()
