"""Which cards the foundations take, asked of the hook once for each state that it tells apart."""

from __future__ import annotations

from typing import TYPE_CHECKING

from patience_rules.model import Card, Pile, PileId, Position
from patience_rules.model.card import DECK, RANKS
from patience_rules.model.pile_id import FOUNDATION
from patience_rules.rules.lanes import Lanes
from patience_rules.rules.parts.sequences import base_rank_of

if TYPE_CHECKING:
    from patience_rules.rules.description import Description

_REMEMBERED_FOR_EACH = 256
_LAP = len(RANKS)


class FoundationTable:
    """Keeps each answer under all that it may depend on.

    For a def, that is the pile. A part reads only the top card and how many laps the pile has gone,
    or, when it is empty, the dealt base.
    """

    def __init__(self, description: Description, lanes: Lanes) -> None:
        self._rules, self._base_rule, self._lanes = description.rules, description.base_rule, lanes
        self._reads_whole_piles = "foundation_takes" in description.written
        self._known: list[tuple[int, dict[object, int]]] = [
            (place.index, {}) for place in lanes.targets if place.kind is FOUNDATION
        ]
        self._first_bit = lanes.any_column.bit_length()
        self._last: tuple[tuple[Pile, ...], int] = ((), 0)

    def takes(self, position: Position, index: int, card: Card) -> bool:
        """Whether the foundation at `index` takes `card` on this table."""
        bit = self._lanes.start[card] + self._first_bit + index
        return bool(self._known and self.takers(position) >> bit & 1)

    def takers(self, position: Position) -> int:
        """What all the foundations take."""
        foundations, takers = self._last
        if foundations is position.foundations:  # most moves leave them as they were
            return takers
        foundations, takers = position.foundations, 0
        base = self._base_rule and any(foundations) and base_rank_of(self._rules, position)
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
                answer = known[key] = self._ask(position, index)
            takers |= answer
        self._last = foundations, takers
        return takers

    def _ask(self, position: Position, index: int) -> int:
        rules, pile = self._rules, position.foundations[index]
        taken = [card for card in DECK if rules.foundation_takes(index, pile, card)]
        if self._base_rule is not None and not pile.cards:
            taken = [card for card in taken if self._base_rule._may_start(rules, position, card)]
        return self._lanes.taking(PileId.foundation(index), taken)
