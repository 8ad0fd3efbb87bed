"""The search space of Spider and its relatives."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from operator import attrgetter, mul
from typing import TypeAlias

from patience_rules.analysis.solver.columns import (
    DRAW,
    Column,
    ColumnTree,
    Shift,
    by_buried_cards,
    column_moves,
    empty_places,
    footprint_of,
    totals,
)
from patience_rules.analysis.solver.space import Child, Plan
from patience_rules.analysis.solver.tables import LEVELS, tables_of
from patience_rules.analysis.traits import traits_of
from patience_rules.model import Move, Position, Rank
from patience_rules.rules import Rules

# Costs, fitted by playing random deals. Lower is better.
_COLUMN = 182
_COLUMN_LOWNESS = 2  # for each rank that its bottom card is below a king
_IN_SUIT = -5  # for each card of the run that a card extends
_OTHER_SUIT = 156
_BREAK = 54
_BREAK_UPWARD = 22
_DEPTH = 4
_FACE_DOWN = 62
_FINISHED_RUN = -153
_MOVE = 5
_PLAN = Plan(width=40, last_width=160, look_alike=60, jitter=300, restarts=True)  # for one suit

_KEY: Callable[[Column], int] = attrgetter("key")

# The cost, the key, the draws left, the likeness, and the columns.
_State: TypeAlias = tuple[int, int, int, int, list[Column]]
_Child: TypeAlias = Child[int, Shift]


class SpiderSpace:
    """Splits a run only to make a longer one, and fills empty columns as part of a draw."""

    is_complete = False

    def __init__(self, rules: Rules, position: Position) -> None:
        self._position = position
        self._tables = tables_of(rules, Rank.ACE)
        self._fills_spaces = traits_of(rules).fills_before_draw
        stock, columns = self._tables.numbered(position.stock.cards[::-1]), len(position.tableau)
        self._rows = [stock[at : at + columns] for at in range(0, len(stock), columns)][::-1]
        suits = len({card.suit for card in position.cards})
        self.plan = _PLAN._replace(width=_PLAN.width * suits, last_width=_PLAN.last_width * suits)
        # While draws remain, the order of the columns matters, so each key has its own factor.
        self._in_order = list(range(1, columns + 1))
        self._any_order = [1] * columns

    def start(self) -> tuple[_State, int, int]:
        self._tree = ColumnTree(self._tables, self._price, by_buried_cards)
        columns, stage = [self._tree.column(p) for p in self._position.tableau], len(self._rows)
        key, (cost, likeness) = self._key(columns, stage), totals(columns)
        return (cost, key, stage, likeness, columns), key, stage

    def _price(self, column: Column, covers_hidden: bool) -> int:
        under, card = column.rest, column.top
        if not under.height:
            return _COLUMN + _COLUMN_LOWNESS * (LEVELS - 1 - card % LEVELS)
        if column.suited > 1:
            return _IN_SUIT * under.suited
        cost = _DEPTH * under.height
        if column.sequence > 1:
            return cost + _OTHER_SUIT
        upward = card % LEVELS >= under.top % LEVELS
        return cost + _BREAK + _BREAK_UPWARD * upward + _FACE_DOWN * covers_hidden

    def _key(self, columns: list[Column], stage: int) -> int:
        keys = map(_KEY, columns)
        return sum(map(mul, keys, self._in_order) if stage else keys, stage)

    def children(self, state: _State) -> list[_Child]:
        cost, key, stage, likeness, columns = state
        cost += _MOVE
        factors, shift = self._in_order if stage else self._any_order, self._tree.shift
        children: list[_Child] = []
        for step in self._shifts(columns):
            origin, goal, count = step
            source, target = columns[origin], columns[goal]
            rest, grown = shift(source, target, count)
            change = rest.cost - source.cost - target.cost
            if grown.suited == LEVELS:
                grown = _without_run(grown)
                change += _FINISHED_RUN
            moved = (rest.key - source.key) * factors[origin]
            moved += (grown.key - target.key) * factors[goal]
            look = likeness + rest.likeness - source.likeness + grown.likeness - target.likeness
            children.append((cost + change + grown.cost, key + moved, stage, look, step))
        if stage:
            drawn = columns.copy()
            if (extra := self._draw(drawn, stage)) is not None:
                drawn_cost, look = totals(drawn)
                cost += extra + drawn_cost - totals(columns)[0]
                children.append((cost, self._key(drawn, stage - 1), stage - 1, look, DRAW))
        return children

    def _shifts(self, columns: list[Column]) -> list[Shift]:
        """Whole runs onto any card or one empty column, and parts that make a longer run."""
        wanted = tops = 0
        for column in columns:
            wanted |= column.takes
            tops |= column.top_card
        extensions = tops >> 1 & wanted  # the cards that would continue a column in its suit
        space = columns.index(self._tree.empty) if self._tree.empty in columns else None
        shifts: list[Shift] = []
        for source, column in enumerate(columns):
            run, base = column.run, column.run_base
            if space is not None and run < column.height:
                shifts.append((source, space, run))
            if base & wanted:
                for goal, target in enumerate(columns):
                    if target.takes & base and goal != source:
                        shifts.append((source, goal, run))
            if run > 1 and (column.run_cards ^ base) & extensions:
                top = column.top
                for goal, target in enumerate(columns):
                    count = target.top - top
                    if 0 < count < run < target.run + count and _can_extend(target, column, count):
                        shifts.append((source, goal, count))
        return shifts

    def enter(self, state: _State, child: _Child) -> _State:
        cost, key, stage, likeness, step = child
        columns = state[-1].copy()
        if step is DRAW:
            self._draw(columns, stage + 1)
        else:
            self._play(columns, step)
        return cost, key, stage, likeness, columns

    def _play(self, columns: list[Column], step: Shift) -> None:
        source, target, count = step
        columns[source], grown = self._tree.shift(columns[source], columns[target], count)
        columns[target] = _without_run(grown) if grown.suited == LEVELS else grown

    def _draw(self, columns: list[Column], stage: int) -> int | None:
        """Draw in place. Give the cost of the fills and finished runs, or `None` if it cannot."""
        cost, put = 0, self._tree.put
        if self._fills_spaces and self._tree.empty in columns:
            cost += _MOVE * len(list(self._fill_spaces(columns)))
            if self._tree.empty in columns:
                return None
        for place, card in enumerate(self._rows[stage - 1]):
            grown = put(columns[place], card)
            if grown.suited == LEVELS:
                grown = _without_run(grown)
                cost += _FINISHED_RUN
            columns[place] = grown
        return cost

    def _fill_spaces(self, columns: list[Column]) -> Iterator[Shift]:
        """Fill each empty column in place, the cheapest way, and give the shifts."""
        for space in empty_places(columns):
            choices = []
            for source, column in enumerate(columns):
                if column.height > 1:
                    count = column.run if column.run < column.height else 1
                    rest, grown = self._tree.shift(column, self._tree.empty, count)
                    choices.append((rest.cost + grown.cost - column.cost, (source, space, count)))
            if choices:
                _, step = min(choices)
                self._play(columns, step)
                yield step

    def is_won(self, state: _State) -> bool:
        _, key, stage, _, columns = state
        return not key and not stage and not any(column.height for column in columns)

    def moves(self, state: _State, step: Shift) -> list[Move]:
        if step is not DRAW:
            return column_moves([step])
        fills = self._fill_spaces(state[-1].copy()) if self._fills_spaces else ()
        return [*column_moves(fills), Move.DRAW]

    def footprint(self, positions: int) -> int:
        return footprint_of(positions, len(self._any_order), self._tree.size)


def _can_extend(target: Column, source: Column, count: int) -> bool:
    """Whether the top `count` cards of `source` are in one suit, and go on `target`."""
    return count <= source.suited and bool(target.takes >> (source.top + count - 1) & 1)


def _without_run(column: Column) -> Column:
    for _ in range(LEVELS):
        column = column.rest
    return column
