"""Which cards the foundations take, asked of the part once for each state that it tells apart."""

from __future__ import annotations

from typing import Final

from patience_rules.model import PileId, Position
from patience_rules.model.card import RANKS
from patience_rules.model.fields import PileFields, PositionFields
from patience_rules.model.pile_id import FOUNDATION
from patience_rules.rules.engine.lanes import Lanes
from patience_rules.rules.rulebook import Rulebook

_REMEMBERED_FOR_EACH: Final = 256
_LAP: Final = len(RANKS)


class FoundationTakers:
    """Keeps each answer under all that it may depend on.

    That is the whole pile, unless the part vouches that it reads only the top card and how many
    laps the pile has gone. For an empty pile, it is the dealt base.
    """

    def __init__(self, book: Rulebook, lanes: Lanes) -> None:
        self._book, self._lanes = book, lanes
        self._has_dealt_base = book.founding.has_dealt_base
        self._reads_whole_piles = not book.founding.facts(book).is_regular
        self._known: list[tuple[int, dict[object, int]]] = [
            (place.index, {}) for place in lanes.targets if place.kind is FOUNDATION
        ]
        self._last: tuple[tuple[PileFields, ...], int] = ((), 0)

    def takers(self, position: Position) -> int:
        """What all the foundations take."""
        table: PositionFields = position
        foundations, takers = self._last
        if foundations is table.foundations:  # most moves leave them as they were
            return takers
        foundations, takers = table.foundations, 0
        is_set = self._has_dealt_base and any(foundations)
        base = self._book.base_rank_in(position) if is_set else None
        for index, known in self._known:
            cards = foundations[index].cards
            if not cards:
                key: object = base
            elif self._reads_whole_piles:
                key = cards
            else:
                key = cards[-1] if len(cards) < _LAP else (cards[-1], len(cards) // _LAP)
            answer = known.get(key)
            if answer is None:
                if len(known) >= _REMEMBERED_FOR_EACH:
                    known.clear()
                taken = self._book.taken_by(index, position.foundations[index], base)
                answer = known[key] = self._lanes.taking(PileId.foundation(index), taken)
            takers |= answer
        self._last = foundations, takers
        return takers
