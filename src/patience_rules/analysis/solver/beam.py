"""Looks for a shorter win, once one is known.

It goes through the game move by move, and keeps only the few cheapest positions that so many moves
can reach. Whichever comes furthest along the known line is kept as well. So the search has
somewhere to go on from when all its own ideas come to nothing.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from typing import Final, Generic, TypeAlias

from patience_rules.analysis.board.protocol import WORK_TO_LIST_STEPS, Board, Child, N, Step
from patience_rules.model import Move, Position

_STAGES_AT_ONCE: Final = 4

_Waiting: TypeAlias = tuple[int, int, Child, int]
"""A position's cost and key, the way to it, and the number of the position before it."""


class Beam(Generic[N]):
    """One search from a board's start. A redeal adds `redeal_moves` to the *length* of a line.

    The `known` positions are those of the line to beat, and `lengths` has its length at each.
    """

    def __init__(
        self, board: Board[N], known: Sequence[Position], lengths: Sequence[int], redeal_moves: int
    ) -> None:
        board.forget()
        self.work = 0
        self._board, self._lengths, self._redeal_moves = board, lengths, redeal_moves
        self._marks = board.landmarks(known)
        self._along = {key: at for at, (key, _) in enumerate(self._marks)}
        self._furthest = 0
        self._states: list[N] = [board.start()]
        self._trail: dict[int, tuple[int, Step]] = {}
        self._soonest = {self._states[0].key: 0}
        self._waiting: dict[int, list[_Waiting]] = defaultdict(list)

    def search(self, width: int, stops: Callable[[], bool]) -> list[Move] | None:
        """A shorter win, if one is found with `width` positions for each length and stage."""
        self._expand(0, 0)
        for length in range(1, self._lengths[-1]):
            if stops():
                break
            for number in self._entered(length, width):
                if self._board.is_won(self._states[number]):
                    return self._line_to(number)
                self._expand(number, length)
        return None

    def _entered(self, length: int, width: int) -> Iterator[int]:
        along, soonest, states = self._along, self._soonest, self._states
        waiting = [each for each in self._waiting.pop(length, ()) if soonest[each[1]] == length]
        waiting.sort(key=itemgetter(0))
        stages, taken = self._stages(length), Counter[int]()
        furthest = max([along.get(key, 0) for _, key, _, _ in waiting], default=0)
        leader = self._marks[furthest][0] if furthest > self._furthest else None
        self._furthest = max(self._furthest, furthest)
        for _, key, child, parent in waiting:
            _, _, stage, _, step = child
            has_room = taken[stage] < width and (stages is None or stage in stages)
            if (has_room or key == leader) and (
                state := self._board.enter(states[parent], child, 0)
            ):
                taken[stage] += 1
                self._trail[len(states)] = parent, step
                states.append(state)
                yield len(states) - 1

    def _stages(self, length: int) -> range | None:
        """To be shorter, a line must be no less far through the stock than the known one."""
        if not self._marks:
            return None
        _, stage = self._marks[max(bisect_left(self._lengths, length), self._furthest)]
        return range(stage, stage - _STAGES_AT_ONCE, -1)

    def _expand(self, number: int, length: int) -> None:
        board, state, soonest = self._board, self._states[number], self._soonest
        children, bound = board.children(state, 0), self._lengths[-1]
        self.work += len(children) + WORK_TO_LIST_STEPS
        for child in children:
            cost, key, _, _, step = child
            if (to_beat := soonest.get(key, bound)) > length + 1:
                moves, redeals = board.length(state, step)
                if (total := length + moves + self._redeal_moves * redeals) < to_beat:
                    soonest[key] = total
                    self._waiting[total].append((cost, key, child, number))

    def _line_to(self, number: int) -> list[Move]:
        line: list[Move] = []
        while number:
            number, step = self._trail[number]
            line[:0] = self._board.moves(self._states[number], step)
        return line
