"""Counts ranks, to see early that a game such as Golf is lost.

Where a foundation goes up or down, each card of the columns needs a card of a neighbouring rank to
go on, and no card serves twice. That is a card of the columns, one of the stock, or the top of a
foundation. And a chain of such cards must start with one of the last two.
"""

from __future__ import annotations

from functools import lru_cache

from patience_rules.analysis.board.stacks import EMPTY, Stack
from patience_rules.analysis.board.state import State
from patience_rules.analysis.traits import LEVELS
from patience_rules.model.card import DECK

_BITS = 8  # counts of the ranks are packed in one number, a byte for each
MOST_OF_A_RANK = (1 << _BITS) - 1
_ONE_OF = [1 << _BITS * (card.rank - 1) for card in DECK]


class Neighbours:
    """The test, for positions with cards only in the columns, the stock and the foundations."""

    def __init__(self, *, wraps: bool) -> None:
        self._wraps = wraps
        self._in_pile: dict[Stack, int] = {EMPTY: 0}

    def are_too_few(self, state: State) -> bool:
        """Whether the columns can never be cleared."""
        starters = sum([_ONE_OF[card] for card in state.stock.cards])
        for pile in state.foundations.piles:
            if not pile.cards:
                return False
            starters += 1 << _BITS * (pile.cards[-1].rank - 1)
        return not _suffice(sum(map(self._count, state.piles)), starters, self._wraps)

    def _count(self, pile: Stack) -> int:
        known = self._in_pile.get(pile)
        if known is None:
            known = self._in_pile[pile] = self._count(pile.rest) + _ONE_OF[pile.top]
        return known


@lru_cache(maxsize=1 << 14)
def _suffice(waiting: int, starters: int, wraps: bool) -> bool:
    # Without wrapping, a rank that nobody has stands between the king and the ace.
    size = LEVELS + (not wraps)
    needs, starts = waiting.to_bytes(size, "little"), starters.to_bytes(size, "little")
    hosts = (waiting + starters).to_bytes(size, "little")
    return _are_reached(needs, starts) and all(
        any(_are_matched(needs, hosts, first, lent) for lent in range(needs[first] + 1))
        for first in ([0] if wraps else [0, 1])
    )


def _are_reached(needs: bytes, starts: bytes) -> bool:
    size = len(needs)
    reached, fresh = set[int](), [rank for rank in range(size) if starts[rank]]
    for rank in fresh:
        for beside in ((rank - 1) % size, (rank + 1) % size):
            if needs[beside] and beside not in reached:
                reached.add(beside)
                fresh.append(beside)
    return len(reached) == size - needs.count(0)


def _are_matched(needs: bytes, hosts: bytes, first: int, lent: int) -> bool:
    """Go round by every second rank. Each takes hosts from below, and then from above.

    The first takes `lent` from below, which the last must leave over.
    """
    size, rank, left = len(needs), first, lent
    while True:
        left = hosts[(rank + 1) % size] - max(0, needs[rank] - left)
        rank = (rank + 2) % size
        if left < 0 or rank == first:
            return left >= lent
