"""Ranks moves without looking at a hidden card."""

from __future__ import annotations

from collections.abc import Iterable

from patience_rules.model import Effect, Move, PileId, PileKind, Position
from patience_rules.rules import Variant


def suggest(
    variant: Variant,
    position: Position,
    *,
    source: PileId | None = None,
    count: int | None = None,
) -> tuple[Move, ...]:
    """Rank moves, best first, spending no hint."""
    moves = [
        move
        for move in variant.legal_moves(position)
        if source in (None, move.source) and count in (None, move.count)
    ]
    return tuple(sorted(moves, key=lambda move: _rank(position, move)))


def _rank(position: Position, move: Move) -> tuple[bool, bool, bool]:
    goes_up = move.target.kind is PileKind.FOUNDATION
    return move == Move.DRAW, not goes_up, not position[move.target]


def next_hint(
    variant: Variant, position: Position, way_back: Iterable[tuple[Effect, ...]]
) -> Move | None:
    """The move to hint, or `None`. `way_back` has the effects that undo each earlier move."""
    return next(iter(suggest(variant, position)), None)
