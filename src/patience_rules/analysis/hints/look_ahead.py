"""The search behind a hint: find the best place to stop, within a budget, and head for it.

Following its first moves does not go in a circle, even with no memory of earlier positions. A line
is valued at the cost of its end plus a toll for each move, and lines are tried in that same order.
So after the first move the rest of the line is found again, with no more work, and is one toll
cheaper. A value that falls with every move cannot come back to where it was.
"""

from __future__ import annotations

from collections.abc import Iterable
from heapq import heappop, heappush
from typing import Generic

from patience_rules.analysis.hints.board import Board, Play, Standing, State, Step
from patience_rules.model import Move, Position

_WORK_TO_LIST_STEPS = 4  # in units of the work of one step

# A line's value is a tier, then its cost with tolls. A line that ends stuck has a tier above
# these two, and the higher the more cards it leaves in play.
_Value = tuple[int, int]
_WON, _OPEN, _STUCK = range(3)


class LookAhead(Generic[State, Play]):
    """Searches from one position, and never enters one that looks like any of `barred`."""

    def __init__(
        self, board: Board[State, Play], position: Position, barred: Iterable[Position] = ()
    ) -> None:
        self._board = board
        self._start, self._cost, self._key = board.enter(position)
        self._barred = {board.enter(earlier)[-1] for earlier in barred}

    def best_move(self, *, share: int = 1) -> Move | None:
        """The first move of the best line, or `None` if it is best to draw or to give up.

        It spends the board's budget divided by `share`.
        """
        board, work = self._board, 0
        no_progress = _STUCK + board.cards_in_play(self._start)
        state, key, paid = self._start, self._key, 0
        best, best_first = self._stop_at(state, self._cost, paid)
        least_paid = dict.fromkeys([key, *self._barred], 0)
        charged: set[int] = set()
        waiting: list[tuple[int, int, int, State, Step[Play], Step[Play]]] = []
        first: Step[Play] | None = None
        while best[0] != _WON:
            steps = board.steps(state)
            if key not in charged:  # a cheaper way to a known position must not use up the budget
                charged.add(key)
                work += (len(steps) + _WORK_TO_LIST_STEPS) * share
            for step in steps:
                cost, key, toll, _ = step
                toll += paid
                if toll < least_paid.get(key, toll + 1):
                    least_paid[key] = toll
                    heappush(waiting, (cost + toll, key, toll, state, step, first or step))
            while waiting and waiting[0][2] > least_paid[waiting[0][1]]:
                heappop(waiting)
            if not waiting:
                if best[0] >= no_progress:
                    return None  # every line was tried, and tidying up would lead nowhere
                break
            total, key, paid, parent, step, first = heappop(waiting)
            state = board.after(parent, step)
            value = self._stop_at(state, total - paid, paid, to_beat=best)[0]
            if value < best:
                best, best_first = value, first
            if work >= (board.budget if best[0] < no_progress else board.budget_while_stuck):
                break
        return None if best_first is None else board.move(best_first[-1])

    def plain_gains(self) -> list[Move]:
        """The moves that are a gain by themselves, with nothing to follow, best first."""
        board, start = self._board, self._start
        as_it_is = self._stop_at(start, self._cost, 0)[0]
        gains = []
        for step in board.steps(start):
            cost, _, toll, play = step
            if cost + toll < self._cost:
                value = self._stop_at(board.after(start, step), cost, toll, to_beat=as_it_is)[0]
                if value < as_it_is:
                    gains.append((value, board.move(play)))
        return [move for _, move in sorted(gains, key=lambda gain: gain[0])]

    def _stop_at(
        self, state: State, cost: int, paid: int, *, to_beat: _Value | None = None
    ) -> tuple[_Value, Step[Play] | None]:
        """The value of ending a line at `state`, and the first fill that the draw then needs.

        Filling columns only makes a position worse, so a search would put it off for ever.
        Instead it is part of stopping: the cheapest fill is made, until the draw is legal.
        """
        board = self._board
        total = unfilled = cost + paid
        filled, first = state, None
        while (standing := board.standing(filled)) is Standing.MUST_FILL:
            if to_beat is not None and (_OPEN, total) >= to_beat:
                return to_beat, None
            fills = [s for s in board.steps(filled, filling=True) if s[1] not in self._barred]
            if not fills:
                break
            step = min(fills, key=lambda fill: fill[:2])
            total += max(step[0] - cost, 0) + step[2]
            filled, cost, first = board.after(filled, step), step[0], first or step
        if standing is Standing.WON:
            return (_WON, total), first
        if standing is Standing.CROWDED:
            return (_OPEN, total + board.weights.crowded), first
        if standing is Standing.OPEN:
            return (_OPEN, total), first
        return (_STUCK + board.cards_in_play(state), unfilled), None
