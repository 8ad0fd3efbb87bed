"""The search space of Forty Thieves and its relatives."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeAlias

from patience_rules.analysis.solver.columns import (
    DRAW,
    Column,
    ColumnTree,
    Shift,
    by_all_cards,
    column_moves,
    empty_places,
    footprint_of,
    totals,
)
from patience_rules.analysis.solver.foundations import Foundations, FoundationStates, needs_of
from patience_rules.analysis.solver.space import Child
from patience_rules.analysis.solver.tables import tables_of
from patience_rules.analysis.solver.thieves_costs import weights_for
from patience_rules.model import Move, PileId, Position
from patience_rules.rules import Rules

_WASTE = -1  # as a source: it is the last of the piles
_UP = -2  # as a target

# The cost, key, cards in stock and likeness; whether only the waste may move; the columns and
# then the waste; and the foundations.
# The key leaves out the foundations, which hold whatever is nowhere else. Being a sum, it also
# leaves out the order of the columns, which no rule of this family looks at.
_State: TypeAlias = tuple[int, int, int, int, bool, list[Column], Foundations]
_Child: TypeAlias = Child[int, Shift]


class ThievesSpace:
    """Plays safe cards up at once, and moves a sequence through empty columns as one step.

    Unless it `is_complete`, it never splits a sequence to fill an empty column, and after a draw
    it leaves the columns alone, since their moves could as well have come before it.
    """

    def __init__(self, rules: Rules, position: Position, *, is_complete: bool) -> None:
        self.is_complete = is_complete
        self._position = position
        self._tables = tables_of(rules, rules.base_rank)
        self._weights = weights_for(self._tables)
        self._needs = needs_of(rules, self._tables, position)
        self._stock = self._tables.numbered(position.stock.cards)
        self._goals = list(range(len(position.tableau)))
        self._sources = [*self._goals, _WASTE]
        self.plan, self._move_cost = self._weights.plan, self._weights.move

    def start(self) -> tuple[_State, int, int]:
        weights = self._weights
        self._columns = ColumnTree(self._tables, weights.columns.price, weights.column_likeness)
        self._wastes = ColumnTree(self._tables, weights.waste.price, by_all_cards, seed=1)
        self._foundations = FoundationStates(self._tables)
        piles = [self._columns.column(pile) for pile in self._position.tableau]
        piles.append(self._wastes.column(self._position.waste))
        stage = len(self._stock)
        key, (cost, likeness) = sum(pile.key for pile in piles) + stage, totals(piles)
        foundations = self._foundations.needing(self._needs)
        return (cost, key, stage, likeness, False, piles, foundations), key, stage

    def children(self, state: _State) -> list[_Child]:
        cost, key, stage, likeness, waste_only, piles, foundations = state
        cost += self._move_cost
        children: list[_Child] = []
        for step in self._steps(piles, foundations, waste_only):
            origin, goal, count = step
            source = piles[origin]
            if goal == _UP:
                rest = source.rest
                cost_change, key_change = rest.cost - source.cost, rest.key - source.key
                look = likeness + rest.likeness - source.likeness
            else:
                target = piles[goal]
                rest, grown = self._columns.shift(source, target, count)
                cost_change = rest.cost - source.cost + grown.cost - target.cost
                key_change = rest.key - source.key + grown.key - target.key
                look = likeness + rest.likeness - source.likeness + grown.likeness - target.likeness
            children.append((cost + cost_change, key + key_change, stage, look, step))
            if goal == _UP and source.top_card & foundations.safe:
                return children[-1:]
        if stage:
            waste = piles[_WASTE]
            grown = self._wastes.put(waste, self._stock[stage - 1])
            key += grown.key - waste.key - 1
            likeness += grown.likeness - waste.likeness
            children.append((cost - waste.cost + grown.cost, key, stage - 1, likeness, DRAW))
        return children

    def _steps(
        self, piles: list[Column], foundations: Foundations, waste_only: bool
    ) -> list[Shift]:
        """Every step but the draw, or a safe play alone. One empty column stands for all."""
        columns, wanted = piles[:_WASTE], 0
        for column in columns:
            wanted |= column.takes
        goes_up, spaces = foundations.takes, columns.count(self._columns.empty)
        playable, one_by_one = wanted | goes_up, 1 << spaces
        steps: list[Shift] = []
        for source in (_WASTE,) if waste_only else self._sources:
            pile = piles[source]
            if not pile.sequence_cards & playable:
                continue
            if pile.top_card & goes_up:
                if pile.top_card & foundations.safe:
                    return [(source, _UP, 1)]
                steps.append((source, _UP, 1))
            most = 1 if source == _WASTE else pile.sequence
            if most > one_by_one:
                most = pile.run if pile.run > one_by_one else one_by_one
            for count in range(1, most + 1):
                if (card := pile.top_card) & wanted:
                    for goal in self._goals:
                        if piles[goal].takes & card and goal != source:
                            steps.append((source, goal, count))
                pile = pile.rest
        if spaces:
            steps += self._steps_to_space(piles, [] if waste_only else columns, spaces)
        return steps

    def _steps_to_space(
        self, piles: list[Column], sources: list[Column], spaces: int
    ) -> list[Shift]:
        space, one_by_one = piles.index(self._columns.empty), 1 << (spaces - 1)
        steps = [(_WASTE, space, 1)] if piles[_WASTE].height else []
        for source, column in enumerate(sources):
            count = column.sequence
            if count < column.height and (count <= one_by_one or count <= column.run):
                steps.append((source, space, count))
            if self.is_complete:
                most = min(count - 1, max(column.run, one_by_one))
                steps += [(source, space, part) for part in range(1, most + 1)]
        return steps

    def enter(self, state: _State, child: _Child) -> _State:
        cost, key, stage, likeness, (source, target, count) = child
        piles, foundations = state[-2].copy(), state[-1]
        if not count:
            piles[_WASTE] = self._wastes.put(piles[_WASTE], self._stock[stage])
        elif target == _UP:
            foundations = self._foundations.after(foundations, piles[source].top)
            piles[source] = piles[source].rest
        else:
            piles[source], piles[target] = self._columns.shift(piles[source], piles[target], count)
        waste_only = not count and stage > 0 and not self.is_complete
        return cost, key, stage, likeness, waste_only, piles, foundations

    def is_won(self, state: _State) -> bool:
        return not state[1] and not state[2] and not any(pile.height for pile in state[-2])

    def moves(self, state: _State, step: Shift) -> list[Move]:
        (source, target, count), piles, foundations = step, state[-2], state[-1]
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
