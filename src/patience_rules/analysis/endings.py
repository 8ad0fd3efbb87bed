"""What tells a finish from a puzzle, and one finish from a better one."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from math import inf

from patience_rules.analysis.card_sets import NUMBER
from patience_rules.analysis.traits import Traits
from patience_rules.model import Move, Position
from patience_rules.model.card import DECK
from patience_rules.rules.engine.referee import Referee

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


def count_redeals(referee: Referee, position: Position, line: Iterable[Move]) -> int:
    """How many draws of a line are made with an empty stock."""
    redeals = 0
    for move in line:
        redeals += move == Move.DRAW and not position.stock
        position = referee.apply(position, move)
    return redeals
