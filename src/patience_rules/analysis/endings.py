"""What tells a finish from a puzzle, and what a finish earns."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import inf

from patience_rules.analysis.traits import NUMBER, Traits
from patience_rules.model import Move, PileId, PileKind, Position
from patience_rules.model.card import DECK
from patience_rules.rules import Variant

_FEW_SIDE_MOVES = 4
_MOST_CARDS_OUT_OF_SEQUENCE = len(DECK) // 2


def most_side_moves(traits: Traits, position: Position) -> float:
    """How many moves of a finish may go elsewhere than to a foundation.

    Where runs are gathered in the columns, all moves do, so the table has to look sorted instead.
    """
    if not traits.gathers:
        return _FEW_SIDE_MOVES
    out_of_sequence = sum(
        not traits.builds_on[NUMBER[under]] >> NUMBER[card] & 1
        for column in position.tableau
        for under, card in pairwise(column.face_up)
    )
    return inf if out_of_sequence <= _MOST_CARDS_OUT_OF_SEQUENCE else 0


def count_redeals(variant: Variant, position: Position, line: Iterable[Move]) -> int:
    """How many draws of a line are made with an empty stock."""
    redeals = 0
    for move in line:
        redeals += move == Move.DRAW and not position.stock
        position = variant.apply(position, move)
    return redeals


def with_waste_points(variant: Variant, position: Position, line: Iterable[Move]) -> Iterator[Move]:
    """The line, with the waste's cards built on a column on their way up, where that scores."""
    scoring = variant.scoring
    for move in line:
        after = variant.apply(position, move)
        goes_up = move.source == PileId.WASTE and move.target.kind is PileKind.FOUNDATION
        if goes_up and scoring.waste_points > scoring.move_cost:
            yield from _by_way_of_a_column(variant, position, move, after)
        else:
            yield move
        position = after


def _by_way_of_a_column(
    variant: Variant, position: Position, move: Move, after: Position
) -> tuple[Move, ...]:
    for down in variant.legal_moves(position):
        column = down.target
        if down.source == move.source and column.kind is PileKind.TABLEAU and position[column]:
            built, up = variant.apply(position, down), Move(column, move.target)
            if variant.check(built, up) is None and variant.apply(built, up) == after:
                return down, up
    return (move,)
