"""Moves that are refused for their size, their target's height, or the kinds of their piles."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from typing import TYPE_CHECKING, final

import attrs

from patience_rules.errors import VariantError, plain_int, require_type
from patience_rules.model import Move, PileKind, Position
from patience_rules.model.pile_id import CELL, FOUNDATION, STOCK, TABLEAU
from patience_rules.rules.checks import require_int
from patience_rules.rules.facts import Bans, Room
from patience_rules.rules.parts.loops.columns import within_height
from patience_rules.rules.refusal import Reason, Refusal, refuse
from patience_rules.rules.rulebook import Extending, Limiting, Rulebook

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


@final
@attrs.frozen
class AtMost(Limiting):
    """For `veto`: the player may not make a column higher than this, as in Shamrocks."""

    cards: int = attrs.field(converter=plain_int)
    """The most cards in a column."""

    def __attrs_post_init__(self) -> None:
        require_int("the most cards in a column", self.cards, 1)

    @property
    def bans(self) -> Bans:
        return Bans(height=self.cards)

    def allowed(self, book: Rulebook, position: Position, moves: list[Move]) -> list[Move]:
        return within_height(moves, position.tableau, self.cards)

    def veto(self, book: Rulebook, position: Position, move: Move) -> Refusal | None:
        if self.allowed(book, position, [move]):
            return None
        return refuse(Reason.PILE_FULL, move.target, *position[move.source].cards[-move.count :])

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        yield say.plural(
            "A column holds at most one card.", "A column holds at most {n} cards.", self.cards
        )


@final
@attrs.frozen
class Never(Limiting):
    """For `veto`: no card goes from a pile of one kind to a pile of another, as in Calculation."""

    source: PileKind
    """Any kind but the stock."""
    target: PileKind
    """The columns, the cells or the foundations."""

    def __attrs_post_init__(self) -> None:
        require_type("the source", self.source, PileKind)
        require_type("the target", self.target, PileKind)
        if self.source is STOCK or self.target not in (TABLEAU, CELL, FOUNDATION):
            raise VariantError(f"no player moves a card from {self.source} to {self.target} anyway")

    @property
    def bans(self) -> Bans:
        return Bans(between=(self.source, self.target))

    def allowed(self, book: Rulebook, position: Position, moves: list[Move]) -> list[Move]:
        source, target = self.source, self.target
        return [it for it in moves if it.source.kind is not source or it.target.kind is not target]

    def veto(self, book: Rulebook, position: Position, move: Move) -> Refusal | None:
        if self.allowed(book, position, [move]):
            return None
        return refuse(Reason.NOT_A_TARGET, move.target, *position[move.source].cards[-move.count :])

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        source, target = say.a_pile(self.source), say.a_pile(self.target)
        yield say("No card may go from {source} to {target}.", source=source, target=target)


class NoExtraMoves(Extending):
    """What `NOTHING` stands for as `extra_moves`."""

    def extra_moves(self, book: Rulebook, position: Position) -> Iterable[Move]:
        return ()

    def sentences(self, book: Rulebook, say: Translator) -> Iterable[str]:
        return ()


class NoLimit(Limiting):
    """What `NOTHING` stands for as a veto."""

    room = Room()

    def veto(self, book: Rulebook, position: Position, move: Move) -> None:
        return None

    def sentences(self, book: Rulebook, say: Translator) -> Iterable[str]:
        return ()
