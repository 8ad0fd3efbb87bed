"""Best-first search with a queue for each stage of the stock.

One queue would never draw, since a draw makes any position look worse. So positions compete only
within their stage, and a sweep expands the best few of each stage in turn.
"""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Generic

from patience_rules.analysis.solver.budget import Budget
from patience_rules.analysis.solver.frontier import Frontier
from patience_rules.analysis.solver.space import Child, Key, Space, State, Step
from patience_rules.model import Move

MAX_BYTES = 380_000_000
_MEMORY_INTERVAL = 64  # expansions between two estimates of the memory in use
_GROWTH = 1.3
_START = -1


def search(space: Space[State, Key, Step], budget: Budget) -> list[Move] | None:
    """Winning moves, or `None` if the space holds none. Raises `OutOfBudgetError`."""
    scale, noise = 1.0, None
    while True:
        attempt = _Attempt(space, budget, noise)
        attempt.sweep(scale)
        while not (space.plan.restarts or attempt.is_over):
            attempt.sweep(scale)
        if attempt.line is not None or attempt.is_exhausted:
            return attempt.line
        scale = 1.0 if attempt.is_full else scale * _GROWTH
        # Noise keeps a later attempt from making the first one's mistakes again.
        noise = noise or Random(0).random
        del attempt  # before the next one grows


class _Attempt(Generic[State, Key, Step]):
    """A search from the start, until it wins, runs dry or fills its memory."""

    def __init__(
        self, space: Space[State, Key, Step], budget: Budget, noise: Callable[[], float] | None
    ) -> None:
        self.line: list[Move] | None = None
        self.is_full = False
        self._space = space
        self._budget = budget
        self._noise = noise
        start, key, self._first_stage = space.start()
        self._seen = {key: None}  # unlike a set, this is never scanned by the garbage collector
        self._queues: dict[int, Frontier] = defaultdict(partial(Frontier, space.plan.look_alike))
        # Positions go by number, which spares the garbage collector a web of references.
        self._children: list[Child[Key, Step]] = []
        self._parents = array("l")
        self._states: dict[int, State] = {}
        self._expand(_START, start)

    @property
    def is_exhausted(self) -> bool:
        return not any(self._queues.values())

    @property
    def is_over(self) -> bool:
        return self.line is not None or self.is_full or self.is_exhausted

    def sweep(self, scale: float) -> None:
        """Expand the best positions of each stage, from the fullest stock to the empty one."""
        enter, plan = self._space.enter, self._space.plan
        states, children, parents = self._states, self._children, self._parents
        for stage in range(max([self._first_stage, *self._queues]), -1, -1):
            take = self._queues[stage].take
            for _ in range(int(scale * (plan.width if stage else plan.last_width))):
                if self.is_full or self.line is not None or (number := take()) is None:
                    break
                self._expand(number, enter(states[parents[number]], children[number]))

    def _expand(self, number: int, state: State) -> None:
        space, seen, children = self._space, self._seen, self._children
        self._budget.spend()
        self._states[number] = state
        if space.is_won(state):
            self.line = self._line_to(number)
            return
        noise, queues = self._noise, self._queues
        for child in space.children(state):
            cost, key, stage, likeness, _ = child
            if key not in seen:
                seen[key] = None
                if noise is not None:
                    cost += int(noise() * space.plan.jitter)
                queues[stage].add(len(children), cost, likeness)
                children.append(child)
                self._parents.append(number)
        if len(self._states) % _MEMORY_INTERVAL == 0:
            self.is_full = space.footprint(len(seen)) > MAX_BYTES

    def _line_to(self, number: int) -> list[Move]:
        line: list[Move] = []
        while number != _START:
            step, number = self._children[number][-1], self._parents[number]
            line[:0] = self._space.moves(self._states[number], step)
        return line
