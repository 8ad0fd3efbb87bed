"""Counts that show early when the cards that are left cannot all go.

Each card that must go needs a *helper*: its partner, or the card that it follows on a foundation.
No card helps twice. So any set of cards must be no larger than the set of all that could help them,
and the difference is its *slack*. The slack of a few hundred sets is kept in one integer, a byte
for each, so that a move changes them all by one addition.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Final

from patience_rules.analysis.card_sets import members
from patience_rules.analysis.costs.weights import Weights

_NO_SLACK: Final = 128
MOST_CARDS: Final = 120
"""With more, a slack might not fit in its byte."""
_MOST_SETS: Final = 200
_AS_BYTES: Final = bytes.maketrans(b"01", b"\0\1")


class Shortages:
    """The slacks of some sets. Any choice of sets is sound, and these are the likeliest to fail."""

    def __init__(
        self, needy: int, helpers: Sequence[int], out_of_reach: Sequence[int], weights: Weights
    ) -> None:
        """Each card of `needy` needs one of its `helpers`, but none that is `out_of_reach`."""
        kinds: dict[int, int] = {}
        for card in members(needy):
            kinds[helpers[card]] = kinds.get(helpers[card], 0) | 1 << card
        sets = [*islice(_rivals(kinds), _MOST_SETS)]
        for all_helpers, cards in kinds.items():
            sets += islice(_hampered(cards, all_helpers, out_of_reach), _MOST_SETS // len(kinds))
        self.needs = _by_card([cards for cards, _ in sets], len(helpers))
        """For each card, what its need takes from the slacks."""
        self.helps = _by_card([helping for _, helping in sets], len(helpers))
        """For each card, what it adds to the slacks as a helper."""
        self.enough = self._bytes_of(_NO_SLACK, len(sets))
        """The slacks of an empty table. All its bits are set in slacks that show no shortage."""
        self._one = self._bytes_of(1, len(sets))
        self._weights = weights

    @staticmethod
    def _bytes_of(value: int, count: int) -> int:
        return int.from_bytes(bytes([value]) * count)

    def slacks(self, needy: int, helping: int) -> int:
        """The slacks when these cards are left."""
        helped = sum([self.helps[card] for card in members(helping)])
        return self.enough + helped - sum([self.needs[card] for card in members(needy)])

    def cost(self, slacks: int) -> int:
        """What the sets with little slack cost."""
        enough, one, weights = self.enough, self._one, self._weights
        cost = weights.shortage * (enough & ~slacks).bit_count() if weights.shortage else 0
        slacks -= one
        cost += weights.no_slack * (enough & ~slacks).bit_count()
        slacks -= one
        cost += weights.slack_of_one * (enough & ~slacks).bit_count()
        return cost + weights.slack_of_two * (enough & ~(slacks - one)).bit_count()


def _rivals(kinds: dict[int, int]) -> Iterator[tuple[int, int]]:
    """The unions of kinds that are linked by shared helpers, smallest first, with their helpers."""
    sets = [(cards, helping) for helping, cards in kinds.items()]
    known = {cards for cards, _ in sets}
    for cards, helping in sets:
        yield cards, helping
        for others_helping, others in kinds.items():
            if others_helping & helping and cards | others not in known:
                known.add(cards | others)
                sets.append((cards | others, helping | others_helping))


def _hampered(kind: int, helpers: int, out_of_reach: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The sets within a kind for which some helper is out of reach, with their other helpers."""
    sets = [(0, helpers)]
    for cards, barred in sets:
        for card in members(kind >> cards.bit_length() << cards.bit_length()):
            if both := barred & out_of_reach[card]:
                sets.append((cards | 1 << card, both))
                yield cards | 1 << card, helpers ^ both


def _by_card(sets: Sequence[int], cards: int) -> list[int]:
    """For each card, an integer with a byte for each set, which is 1 if the card is in it."""
    digits = "".join([f"{each:0{cards}b}" for each in sets]).encode().translate(_AS_BYTES)
    return [int.from_bytes(digits[cards - 1 - card :: cards], "little") for card in range(cards)]
