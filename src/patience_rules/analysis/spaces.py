"""Spares a search from trying the same cards in every empty column or cell."""

from __future__ import annotations

from collections.abc import Iterable

from patience_rules.model import Move, PileKind, Position


def is_space(position: Position, move: Move) -> bool:
    """Whether a move goes to an empty column or cell."""
    return move.target.kind in (PileKind.TABLEAU, PileKind.CELL) and not position[move.target]


def one_space_each(position: Position, moves: Iterable[Move]) -> list[Move]:
    """The moves, with each group of cards going only to the first space of a kind that takes it."""
    if all(position.tableau) and all(position.cells):
        return list(moves)
    kept: dict[object, Move] = {}
    for move in moves:
        alike = (move.source, move.count, move.target.kind) if is_space(position, move) else move
        kept.setdefault(alike, move)
    return list(kept.values())
