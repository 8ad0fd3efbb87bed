"""The positions that wait to be expanded."""

from __future__ import annotations

from heapq import heappop, heappush
from typing import Final

# An entry is cost * _NUMBERS - number, so the cheapest position is first, and then the newest.
_NUMBERS: Final = 1 << 24
_LIKENESSES: Final = 1 << 40  # a leader is entry * _LIKENESSES + likeness


class Frontier:
    """A queue by cost, in which taking a position makes all that look like it dearer.

    Otherwise the countless small variations on the best position would crowd out all the others.
    """

    def __init__(self, look_alike_cost: int) -> None:
        self._step = look_alike_cost * _NUMBERS
        self._groups: dict[int, list[int]] = {}
        self._surcharges: dict[int, int] = {}
        # The best entry of each group with its surcharge, among entries that are out of date.
        self._leaders: list[int] = []

    def __bool__(self) -> bool:
        """Whether a position may be left. It is false once `take` has given `None`."""
        return bool(self._leaders)

    def add(self, number: int, cost: int, likeness: int) -> None:
        """Let the position `number` wait. A likeness has at most 40 bits."""
        entry = cost * _NUMBERS - number
        group = self._groups.get(likeness)
        if group is None:
            self._groups[likeness] = [entry]
        else:
            heappush(group, entry)
            if group[0] != entry:
                return
            entry += self._surcharges.get(likeness, 0)
        heappush(self._leaders, entry * _LIKENESSES + likeness)

    def take(self) -> int | None:
        """Remove the best position and give its number, or `None` if none is left."""
        while self._leaders:
            entry, likeness = divmod(heappop(self._leaders), _LIKENESSES)
            group, surcharge = self._groups[likeness], self._surcharges.get(likeness, 0)
            if group and group[0] + surcharge == entry:
                heappop(group)
                surcharge = self._surcharges[likeness] = surcharge + self._step
                if group:
                    heappush(self._leaders, (group[0] + surcharge) * _LIKENESSES + likeness)
                return -entry % _NUMBERS
        return None
