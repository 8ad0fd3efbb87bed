"""Best-first search with a queue for each stage of the stock.

One queue would never draw, since a draw makes any position look worse. So positions compete only
within their stage, and a sweep expands the best few of each stage in turn.
"""

from __future__ import annotations

from collections import defaultdict
from heapq import heappop, heappush
from random import Random
from typing import Generic

from patience_rules.analysis.solver.budget import Budget
from patience_rules.analysis.solver.space import Child, Key, Space, State, Step
from patience_rules.model import Move

MAX_BYTES = 380_000_000
_JITTER = 60  # in units of cost: about one badly placed card


def search(space: Space[State, Key, Step], budget: Budget) -> list[Move] | None:
    """Winning moves, or `None` if the space holds none. Raises `OutOfBudgetError`."""
    scale, overflows = 1, 0
    while True:
        attempt = _Attempt(space, budget, overflows)
        attempt.sweep(scale)
        while not (space.plan.restarts or attempt.is_over):
            attempt.sweep(scale)
        if attempt.line is not None or attempt.is_exhausted:
            return attempt.line
        if attempt.is_full:
            scale, overflows = 1, overflows + 1
        else:
            scale *= 2
        del attempt  # before the next one grows


class _Attempt(Generic[State, Key, Step]):
    """A search from the start, until it wins, runs dry or fills its memory."""

    def __init__(self, space: Space[State, Key, Step], budget: Budget, overflows: int) -> None:
        self.line: list[Move] | None = None
        self.is_full = False
        self._space = space
        self._budget = budget
        # After an overflow, noise keeps this attempt from being a copy of the last.
        self._noise = Random(overflows).random if overflows else None
        state, key, stage = space.start()
        self._seen = {key}
        self._queues: defaultdict[int, list[tuple[int, int, int, Child[Key, Step]]]]
        self._queues = defaultdict(list)
        self._look_alikes: dict[int, int] = {}
        # Parents are numbers and not references, so the garbage collector can skip the queues.
        self._states: list[State] = []
        self._origins: list[tuple[int, Step]] = []
        self._first_stage = stage
        self._expand(state)

    @property
    def is_exhausted(self) -> bool:
        return not any(self._queues.values())

    @property
    def is_over(self) -> bool:
        return self.line is not None or self.is_full or self.is_exhausted

    def sweep(self, scale: int) -> None:
        """Expand the best positions of each stage, from the fullest stock to the empty one."""
        space, plan, states = self._space, self._space.plan, self._states
        for stage in range(max([self._first_stage, *self._queues]), -1, -1):
            queue = self._queues[stage]
            for _ in range(scale * (plan.width if stage else plan.last_width)):
                if not queue:
                    break
                _, _, parent, child = heappop(queue)
                self._origins.append((parent, child[3]))
                self._expand(space.enter(states[parent], child))
                if self.line is not None or self.is_full:
                    return

    def _expand(self, state: State) -> None:
        space, seen, queues = self._space, self._seen, self._queues
        self._budget.spend()
        number = len(self._states)
        self._states.append(state)
        if space.is_won(state):
            self.line = self._line_to(number)
            return
        likeness = space.likeness(state)
        earlier = self._look_alikes.get(likeness, 0)
        self._look_alikes[likeness] = earlier + 1
        penalty = earlier * space.plan.look_alike
        if self._noise is not None:
            penalty += int(self._noise() * _JITTER)
        for child in space.children(state):
            cost, key, stage, _ = child
            if key not in seen:
                seen.add(key)
                heappush(queues[stage], (cost + penalty, -len(seen), number, child))
        self.is_full = space.footprint(len(seen)) > MAX_BYTES

    def _line_to(self, number: int) -> list[Move]:
        line: list[Move] = []
        while number:
            number, step = self._origins[number - 1]
            line[:0] = self._space.moves(self._states[number], step)
        return line
