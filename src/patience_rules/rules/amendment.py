"""How a part adds or forbids moves that no table of cards can tell, such as a pair."""

from __future__ import annotations

from typing import Generic, TypeVar

from patience_rules.model import Effect, Move, PileId, Position
from patience_rules.rules.refusal import Refusal

_Book = TypeVar("_Book")


class Amendment(Generic[_Book]):
    """A rule that reads the whole table. By default it changes nothing.

    The referee first lists the moves that cards alone allow, and then lets each amendment change
    that list. So only `amend` decides what is legal, and the `why` methods only find a sentence.
    """

    def amend(self, book: _Book, position: Position, moves: list[Move]) -> list[Move]:
        """The moves, without those that it forbids and with any of its own, each of one card."""
        return moves

    def why_not_lifted(self, book: _Book, position: Position, source: PileId) -> Refusal | None:
        """Why this rule holds down the cards of a pile that is on the table, or `None`."""
        return None

    def why_not_landed(self, book: _Book, position: Position, move: Move) -> Refusal | None:
        """This rule's reason for an illegal move between two piles that are on the table."""
        return None

    def effects(self, book: _Book, position: Position, move: Move) -> tuple[Effect, ...]:
        """What a legal move does, or nothing if its cards simply go to its target."""
        return ()
