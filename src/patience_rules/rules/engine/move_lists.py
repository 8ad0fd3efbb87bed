"""The moves from one pile to a set of others, made once and shared by all games with such piles."""

from __future__ import annotations

from typing import ClassVar
from weakref import WeakValueDictionary

from patience_rules.model import Move, PileId
from patience_rules.model.move import shared_move
from patience_rules.model.pile_id import FOUNDATION

# For all games together, so that a server's memory has a bound. Each takes about 200 bytes.
_MOST_REMEMBERED = 200_000


class MoveLists(dict[int, tuple[Move, ...]]):
    """The moves from a source. A key has a bit for each target, and above those, count - 1."""

    _all: ClassVar[WeakValueDictionary[object, MoveLists]] = WeakValueDictionary()
    _remembered: ClassVar[int] = 0

    def __init__(self, source: PileId, targets: tuple[PileId, ...]) -> None:
        self._source, self._targets = source, targets

    @classmethod
    def shared(cls, source: PileId, targets: tuple[PileId, ...]) -> MoveLists:
        """The one that every game with these piles uses."""
        return cls._all.setdefault((source, targets), cls(source, targets))

    def __missing__(self, key: int) -> tuple[Move, ...]:
        MoveLists._remembered += 1
        if MoveLists._remembered > _MOST_REMEMBERED:
            MoveLists._remembered = 0
            for reference in MoveLists._all.valuerefs():
                if lists := reference():
                    lists.clear()
        moves = self[key] = self._make(key)
        return moves

    def _make(self, key: int) -> tuple[Move, ...]:
        more_cards, bits = divmod(key, 1 << len(self._targets))
        if bits.bit_count() == 1:
            source, target = self._source, self._targets[bits.bit_length() - 1]
            goes_nowhere = target == source or source.kind is target.kind is FOUNDATION
            return () if goes_nowhere else (shared_move(source, target, more_cards + 1),)
        moves: tuple[Move, ...] = ()
        key -= bits
        while first := bits & -bits:
            moves += self[key | first]
            bits -= first
        return moves
