"""What the rest of the library asks about moves, for any variant."""

from __future__ import annotations

from abc import ABC, abstractmethod

from patience_rules.model import Effect, Move, PileId, Position
from patience_rules.rules.refusal import Refusal
from patience_rules.rules.rulebook import Rulebook
from patience_rules.rules.variant import Outcome


class Referee(ABC):
    """Lists, checks and makes the moves of one variant. Its answers agree with each other."""

    def __init__(self, book: Rulebook) -> None:
        self.book = book

    @abstractmethod
    def legal_moves(self, position: Position) -> tuple[Move, ...]:
        """Every legal move."""

    @abstractmethod
    def check(self, position: Position, move: Move) -> Refusal | None:
        """Why a move is illegal, or `None`."""

    @abstractmethod
    def advance(self, position: Position, move: Move) -> tuple[Position, tuple[Effect, ...]]:
        """The next position and the effects that lead there, or else `IllegalMoveError`."""

    @abstractmethod
    def outcome(self, position: Position) -> Outcome:
        """Whether the game is won, lost or still being played."""

    @abstractmethod
    def lifts(self, position: Position) -> list[tuple[PileId, int]]:
        """Each source and count that may be picked up, in the order of the notation."""

    @abstractmethod
    def check_lift(self, position: Position, source: PileId, count: int) -> Refusal | None:
        """Why the top `count` cards of `source` are not among the `lifts`, or `None`."""

    def apply(self, position: Position, move: Move) -> Position:
        """The position after a move."""
        position, _ = self.advance(position, move)
        return position

    def targets(self, position: Position, source: PileId, count: int) -> tuple[PileId, ...]:
        """Where the top `count` cards of `source` may land."""
        return tuple(
            move.target
            for move in self.legal_moves(position)
            if (move.source, move.count) == (source, count) and move != Move.DRAW
        )
