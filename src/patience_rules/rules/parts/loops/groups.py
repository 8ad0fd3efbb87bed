"""Walks down a column, for the parts that judge a group as a whole."""

from __future__ import annotations

from patience_rules.model.fields import PileFields


def run_or_set(pile: PileFields) -> range:
    """The sizes of the groups that are all of one rank, or have no two neighbours of one rank."""
    cards = pile.cards
    row = len(cards) - 2
    rank = cards[row].rank
    is_set = cards[-1].rank == rank
    while row > pile.hidden:
        under = cards[row - 1].rank
        if (under == rank) != is_set:
            break
        rank, row = under, row - 1
    return range(2, len(cards) - row + 1)
