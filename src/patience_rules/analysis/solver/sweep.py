"""Best-first search with a queue for each stage of the stock.

One queue would never draw, since a draw makes any position look worse. So positions compete only
within their stage, and a sweep expands the best few of each stage in turn.
"""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Callable, Generator
from functools import partial
from random import Random
from typing import Final, Generic, TypeAlias

from patience_rules.analysis.board.protocol import Board, Child, N
from patience_rules.analysis.solver.budget import Budget
from patience_rules.analysis.solver.frontier import Frontier
from patience_rules.model import Move

_MEMORY_INTERVAL: Final = 64  # expansions between two estimates of the memory in use
_START: Final = -1

Search: TypeAlias = Generator[None, None, list[Move] | None]
"""It pauses now and then, and ends with the winning moves, or `None` if there are none."""


def search(board: Board[N], budget: Budget, *, max_bytes: int) -> Search:
    """Search a board, and start afresh whenever the memory is full. Raises `OutOfBudgetError`."""
    noise = None
    while True:
        attempt = _Attempt(board, budget, noise, max_bytes)
        while not attempt.is_over:
            yield from attempt.sweep()
        if attempt.line is not None or attempt.is_exhausted:
            return attempt.line
        # Noise keeps a later attempt from making the first one's mistakes again.
        noise = noise or partial(Random(0).randrange, max(board.weights) // 4 + 1)
        del attempt  # before the next one grows
        board.forget()


class _Attempt(Generic[N]):
    """A search from the start, until it wins, runs dry or fills its memory."""

    def __init__(
        self, board: Board[N], budget: Budget, noise: Callable[[], int] | None, max_bytes: int
    ) -> None:
        self.line: list[Move] | None = None
        self.is_full = False
        self._board, self._budget, self._noise, self._max_bytes = board, budget, noise, max_bytes
        self._toll = board.weights.move
        start = board.start()
        self._seen = {start.key: None}  # unlike a set, this is never scanned by the collector
        self._queues: dict[int, Frontier] = defaultdict(partial(Frontier, board.weights.look_alike))
        # Positions go by number, which spares the garbage collector a web of references.
        self._children: list[Child] = []
        self._parents = array("l")
        self._states: dict[int, N] = {}
        self._expand(_START, start)

    @property
    def is_exhausted(self) -> bool:
        return not any(self._queues.values())

    @property
    def is_over(self) -> bool:
        return self.line is not None or self.is_full or self.is_exhausted

    def sweep(self) -> Generator[None, None, None]:
        """Expand the best positions of each stage, from the fullest stock to the empty one."""
        enter, weights, toll = self._board.enter, self._board.weights, self._toll
        states, children, parents = self._states, self._children, self._parents
        stage = max(self._queues, default=-1)
        while stage >= 0:
            take = self._queues[stage].take
            for _ in range(weights.width if stage else weights.last_width):
                if self.is_full or self.line is not None or (number := take()) is None:
                    break
                if (state := enter(states[parents[number]], children[number], toll)) is not None:
                    self._expand(number, state)
            stage -= 1
            yield

    def _expand(self, number: int, state: N) -> None:
        board, seen, children = self._board, self._seen, self._children
        self._budget.spend()
        self._states[number] = state
        if board.is_won(state):
            self.line = self._line_to(number)
            return
        noise, queues = self._noise, self._queues
        for child in board.children(state, self._toll):
            cost, key, stage, likeness, _ = child
            if key not in seen:
                seen[key] = None
                if noise is not None:
                    cost += noise()
                queues[stage].add(len(children), cost, likeness)
                children.append(child)
                self._parents.append(number)
        if len(self._states) % _MEMORY_INTERVAL == 0:
            self.is_full = board.footprint(len(seen)) > self._max_bytes

    def _line_to(self, number: int) -> list[Move]:
        line: list[Move] = []
        while number != _START:
            (_, _, _, _, step), number = self._children[number], self._parents[number]
            line[:0] = self._board.moves(self._states[number], step)
        return line
