"""The search space of Forty Thieves and its relatives."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeAlias

from patience_rules.analysis.solver.columns import (
    DRAW,
    Column,
    ColumnTree,
    Shift,
    column_moves,
    empty_places,
    footprint_of,
)
from patience_rules.analysis.solver.foundations import Foundations, FoundationStates, needs_of
from patience_rules.analysis.solver.space import Child
from patience_rules.analysis.solver.tables import tables_of
from patience_rules.analysis.solver.thieves_costs import weights_for
from patience_rules.model import Move, PileId, Position
from patience_rules.rules import Rules

_WASTE = -1  # as a source: it is the last of the piles
_UP = -2  # as a target

# The cost, the key, the cards in stock, the columns and then the waste, and the foundations.
# The key leaves out the foundations, which hold whatever is nowhere else. Being a sum, it also
# leaves out the order of the columns, which no rule of this family looks at.
_State: TypeAlias = tuple[int, int, int, list[Column], Foundations]
_Child: TypeAlias = Child[int, Shift]


class ThievesSpace:
    """Plays safe cards up at once, and moves a sequence through empty columns as one step.

    Unless it `is_complete`, it never splits a sequence to fill an empty column.
    """

    def __init__(self, rules: Rules, position: Position, *, is_complete: bool) -> None:
        self.is_complete = is_complete
        self._position = position
        self._tables = tables_of(rules, rules.base_rank)
        self._weights = weights_for(self._tables)
        self._needs = needs_of(rules, self._tables, position)
        self._stock = self._tables.numbered(position.stock.cards)
        self.plan = self._weights.plan

    def start(self) -> tuple[_State, int, int]:
        self._columns = ColumnTree(self._tables, self._weights.in_column)
        self._wastes = ColumnTree(self._tables, self._weights.in_waste, seed=1)
        self._foundations = FoundationStates(self._tables)
        piles = [self._columns.column(pile) for pile in self._position.tableau]
        piles.append(self._wastes.column(self._position.waste))
        stage = len(self._stock)
        cost, key = sum(pile.cost for pile in piles), sum(pile.key for pile in piles) + stage
        return (cost, key, stage, piles, self._foundations.needing(self._needs)), key, stage

    def children(self, state: _State) -> list[_Child]:
        cost, key, stage, piles, (_, goes_up, safe) = state
        cost += self._weights.move
        children: list[_Child] = []
        *columns, waste = piles
        for source, pile in enumerate(piles):
            if goes_up >> pile.top & 1:
                rest, step = pile.rest, (_WASTE if pile is waste else source, _UP, 1)
                child = (cost - pile.cost + rest.cost, key - pile.key + rest.key, stage, step)
                if safe >> pile.top & 1:
                    return [child]
                children.append(child)

        shift = self._columns.shift
        for step in self._shifts(columns, waste):
            source, target = piles[step[0]], piles[step[1]]
            rest, grown = shift(source, target, step[2])
            children.append(
                (
                    cost - source.cost - target.cost + rest.cost + grown.cost,
                    key - source.key - target.key + rest.key + grown.key,
                    stage,
                    step,
                )
            )
        if stage:
            grown = self._wastes.put(waste, self._stock[stage - 1])
            key += grown.key - waste.key - 1
            children.append((cost - waste.cost + grown.cost, key, stage - 1, DRAW))
        return children

    def _shifts(self, columns: list[Column], waste: Column) -> list[Shift]:
        """The steps onto columns. One empty column stands for all."""
        wanted = spaces = 0
        for column in columns:
            wanted |= column.takes
            if not column.height:
                spaces += 1
        shifts: list[Shift] = []
        if wanted >> waste.top & 1:
            shifts += [(_WASTE, to, 1) for to, _ in _takers(columns, waste.top)]
        for source, column in enumerate(columns):
            if column.sequence_cards & wanted:
                part = column
                for count in range(1, max(column.run, min(column.sequence, 1 << spaces)) + 1):
                    if wanted >> part.top & 1:
                        shifts += [
                            (source, to, count)
                            for to, _ in _takers(columns, part.top)
                            if to != source
                        ]
                    part = part.rest
        if spaces:
            space = columns.index(self._columns.empty)
            if waste.height:
                shifts.append((_WASTE, space, 1))
            for source, column in enumerate(columns):
                most = min(max(column.run, 1 << (spaces - 1)), column.height - 1)
                if self.is_complete:
                    counts = range(1, min(most, column.sequence) + 1)
                    shifts += [(source, space, count) for count in counts]
                elif 0 < column.sequence <= most:
                    shifts.append((source, space, column.sequence))
        return shifts

    def enter(self, state: _State, child: _Child) -> _State:
        cost, key, stage, (source, target, count) = child
        piles, foundations = state[3].copy(), state[4]
        if not count:
            piles[_WASTE] = self._wastes.put(piles[_WASTE], self._stock[stage])
        elif target == _UP:
            foundations = self._foundations.after(foundations, piles[source].top)
            piles[source] = piles[source].rest
        else:
            piles[source], piles[target] = self._columns.shift(piles[source], piles[target], count)
        return cost, key, stage, piles, foundations

    def is_won(self, state: _State) -> bool:
        return not state[2] and not state[1] and not any(pile.height for pile in state[3])

    def likeness(self, state: _State) -> int:
        _, _, likeness, piles, _ = state
        for pile in piles:
            likeness += pile.under_sequence
        return likeness + piles[_WASTE].key

    def moves(self, state: _State, step: Shift) -> list[Move]:
        (source, target, count), piles, foundations = step, state[3], state[4]
        if not count:
            return [Move.DRAW]
        origin = PileId.WASTE if source == _WASTE else PileId.tableau(source)
        if target == _UP:
            return [Move(origin, PileId.foundation(foundations.needs.index(piles[source].top)))]
        if count <= piles[source].run:
            return [Move(origin, PileId.tableau(target), count)]
        spaces = [place for place in empty_places(piles[:_WASTE]) if place != target]
        return column_moves(_one_by_one(source, target, count, spaces))

    def footprint(self, positions: int) -> int:
        nodes = self._columns.size + self._wastes.size + len(self._foundations.known)
        return footprint_of(positions, len(self._position.tableau), nodes)


def _takers(columns: list[Column], card: int) -> list[tuple[int, Column]]:
    bit = 1 << card
    return [(place, column) for place, column in enumerate(columns) if column.takes & bit]


def _one_by_one(source: int, target: int, count: int, spaces: list[int]) -> Iterator[Shift]:
    """Move a sequence a card at a time. Each empty column doubles how many cards it can have."""
    if count == 1:
        yield source, target, 1
        return
    space, *others = spaces
    parked = max(1, count - (1 << len(others)))
    yield from _one_by_one(source, space, parked, others)
    yield from _one_by_one(source, target, count - parked, others)
    yield from _one_by_one(space, target, parked, others)
