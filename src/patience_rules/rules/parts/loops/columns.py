"""Looks along a row of piles, for the parts that follow a move."""

from __future__ import annotations

from patience_rules.model.fields import PileFields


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
