"""The lister for a game in which some part amends the moves."""

from __future__ import annotations

from collections.abc import Iterable

from patience_rules.model import Move, PileId, Position
from patience_rules.model.changes import pile_of
from patience_rules.model.fields import MoveFields, PositionFields
from patience_rules.rules.engine.lister import Lister
from patience_rules.rules.rulebook import Rulebook


class AmendedLister(Lister):
    """Lists what the cards alone allow, and hands that to each amendment in turn."""

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self._amendments = book.amendments
        is_shut = book.founding.facts(book).takes_nothing or not book.plan.foundations
        self._cards_allow_a_move = bool(not is_shut or book.cells or self._column_takers)
        self._last_listed: tuple[Position | None, frozenset[Move]] = None, frozenset()

    def moves(self, position: Position) -> list[Move]:
        moves = super().moves(position) if self._cards_allow_a_move else []
        for amendment in self._amendments:
            moves = amendment.amend(self._book, position, moves)
        return moves

    def allows(self, position: Position, move: Move) -> bool:
        return move in self._listed(position)

    def _listed(self, position: Position) -> frozenset[Move]:
        """The moves, kept for a caller that asks about one after another."""
        listed_at, moves = self._last_listed
        if listed_at is not position:
            moves = frozenset(self.moves(position))
            self._last_listed = position, moves
        return moves

    def may_lift(self, position: Position, source: PileId, count: int) -> bool:
        return super().may_lift(position, source, count) and (source, count) in self.lifts(position)

    def lifts(self, position: Position) -> list[tuple[PileId, int]]:
        """Cards that are held down may be picked up only if they can land, as in a pair."""
        book, can_land = self._book, {(move.source, move.count) for move in self._listed(position)}
        return [
            (source, count)
            for source, count in super().lifts(position)
            if (source, count) in can_land
            or not any(each.why_not_lifted(book, position, source) for each in self._amendments)
        ]


def impossible_among(table: PositionFields, moves: Iterable[object]) -> list[object]:
    """Whatever is not a move of one face-up card to another pile of the table."""
    found: list[object] = []
    for move in moves:
        if not (isinstance(move, MoveFields) and _is_possible(table, move)):
            found.append(move)
    return found


def _is_possible(table: PositionFields, move: MoveFields) -> bool:
    source, target = move.source, move.target
    try:
        pile_of(table, target)
        is_shown = pile_of(table, source).top is not None
    except (IndexError, OverflowError):
        return False
    is_another = source.index != target.index or source.kind is not target.kind
    return is_shown and is_another and move.count == 1


def without_repeats(moves: list[Move]) -> list[Move]:
    """Each move once. Moves are slow to hash, so this first looks for two that could be equal."""
    indexes: set[int] = set()
    move: MoveFields
    for move in moves:
        indexes.add(move.source.index << 16 | move.target.index)
    return moves if len(indexes) == len(moves) else [*dict.fromkeys(moves)]
