"""What the rest of the library asks of a game."""

from __future__ import annotations

from enum import StrEnum
from typing import Protocol, runtime_checkable

from patience_rules.model import Card, Deal, Effect, Move, Position
from patience_rules.rules.refusal import Refusal
from patience_rules.rules.scoring import Scoring


class Outcome(StrEnum):
    """How a game stands. It is lost only when it is not won and no move is legal."""

    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


def outcome_from(*, is_won: bool, can_move: bool) -> Outcome:
    """How a game stands, given these two facts."""
    return Outcome.WON if is_won else Outcome.PLAYING if can_move else Outcome.LOST


@runtime_checkable
class Variant(Protocol):
    """The rules of one game, as pure functions of a position. This protocol never grows."""

    @property
    def key(self) -> str:
        """The game's name and options, such as ``spider-1``. Saves refer to it."""
        ...

    @property
    def pack(self) -> tuple[Card, ...]:
        """The unshuffled cards."""
        ...

    @property
    def scoring(self) -> Scoring:
        """The default scoring of a `Game`."""
        ...

    def start(self, deal: Deal) -> Position:
        """Lay a deal out."""
        ...

    def legal_moves(self, position: Position) -> tuple[Move, ...]:
        """Every move that `check` allows, in a fixed order."""
        ...

    def check(self, position: Position, move: Move) -> Refusal | None:
        """Why a move is illegal, or `None`. It answers for any move, and reveals no hidden card."""
        ...

    def effects(self, position: Position, move: Move) -> tuple[Effect, ...]:
        """What a legal move does, in order, with all that follows by itself."""
        ...

    def apply(self, position: Position, move: Move) -> Position:
        """The position after a move and its effects. An illegal move raises `IllegalMoveError`."""
        ...

    def outcome(self, position: Position) -> Outcome:
        """Whether the game is won, lost or still being played."""
        ...
