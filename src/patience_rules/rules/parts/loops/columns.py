"""Looks along a row of piles."""

from __future__ import annotations

from patience_rules.model import Move
from patience_rules.model.fields import MoveFields, PileFields
from patience_rules.model.pile_id import TABLEAU


def first_to_turn(row: tuple[PileFields, ...]) -> int | None:
    """The index of the first pile whose top card is face down."""
    for pile in row:
        if pile.top is None and pile.cards:
            return [each is pile for each in row].index(True)
    return None


def with_a_run_in_sight(row: tuple[PileFields, ...], length: int) -> list[int]:
    """The piles whose top `length` cards are face up, and end a rank above where they began."""
    return [
        index
        for index, pile in enumerate(row)
        if len(pile.cards) - pile.hidden >= length
        and pile.cards[-length].rank % length + 1 == pile.cards[-1].rank
    ]


def within_height(moves: list[Move], columns: tuple[PileFields, ...], most: int) -> list[Move]:
    """The moves that leave no more than `most` cards in the column that they go to."""
    kept = []
    for move in moves:
        made: MoveFields = move
        target = made.target
        if target.kind is not TABLEAU or len(columns[target.index].cards) + made.count <= most:
            kept.append(move)
    return kept
