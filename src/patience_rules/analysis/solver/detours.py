"""Checking a line of play, and cutting the detours out of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Final

from patience_rules.model import Move, Pile, Position
from patience_rules.model.changes import STOCK, pile_of
from patience_rules.model.fields import MoveFields, PileIdFields
from patience_rules.model.move import shared_move
from patience_rules.rules import IllegalMoveError, Outcome
from patience_rules.rules.engine.referee import Referee

_LONGEST_DETOUR: Final = 60  # moves; longer ones are rare, and slow to try


class Line:
    """Moves from a start, up to the first that is refused, and the positions that they pass."""

    def __init__(self, referee: Referee, start: Position, moves: Iterable[Move]) -> None:
        self._referee = referee
        self.moves: list[Move] = []
        self.positions = [start]
        """One more than there are moves."""
        self.is_whole = True
        """Whether no move was refused."""
        try:
            for move in moves:
                self.positions.append(referee.apply(self.positions[-1], move))
                self.moves.append(move)
        except IllegalMoveError:
            self.is_whole = False

    def wins(self) -> bool:
        """Whether each move is legal while the game is on, and the last one wins it."""
        referee = self._referee
        # Only a variant's own methods can allow a move in a game that is over.
        for position in self.positions[:-1] if referee.book.overruling else ():
            if referee.outcome(position) != Outcome.PLAYING:
                return False
        return self.is_whole and referee.outcome(self.positions[-1]) == Outcome.WON

    def cut_detours(self, interrupted: Callable[[], object]) -> None:
        """Keep cards from stopping where they need not. The line still ends in the same position.

        Where cards go from A to B and later from B to C, they are sent straight to C, or left alone
        if C is A. A cut is kept only if replaying it arrives at the same position.
        """
        # A stretch that could not be cut is tried again only once a cut has changed it.
        tried: dict[int, list[Position]] = {}
        length = -1
        while length != len(self.moves):
            length = len(self.moves)
            for first in range(length - 2, -1, -1):
                if interrupted():
                    return
                last = self._next_move_of_same_cards(first)
                if last is not None:
                    stretch = self.positions[first : last + 2]
                    if tried.get(id(stretch[0])) != stretch:
                        tried[id(stretch[0])] = stretch
                        self._cut(first, last)

    def _cut(self, first: int, last: int) -> None:
        moves, positions = self.moves, self.positions
        for moves_instead in _shortcuts(moves[first], moves[first + 1 : last], moves[last]):
            shortcut = Line(self._referee, positions[first], moves_instead)
            if shortcut.is_whole and shortcut.positions[-1] == positions[last + 1]:
                moves[first : last + 1] = shortcut.moves
                positions[first : last + 2] = shortcut.positions
                return

    def _next_move_of_same_cards(self, first: int) -> int | None:
        moves, positions = self.moves, self.positions
        if first >= len(moves):
            return None
        move: MoveFields = moves[first]
        if move.source.kind is STOCK and move == Move.DRAW:
            return None
        stop, count = move.target, move.count
        below = len(pile_of(positions[first], stop).cards)
        for later in range(first + 1, min(first + _LONGEST_DETOUR, len(moves))):
            move = moves[later]
            if _is_same(move.source, stop):
                left = len(pile_of(positions[later], stop).cards) - move.count
                if left <= below:
                    return later if left == below and move.count == count else None
        return None

    def without_idle_passes(self) -> list[Move]:
        """The moves, less any draws that only bring the stock and the waste back as they were."""
        kept: list[Move] = []
        start = self.positions[0]
        since: dict[tuple[Pile, Pile], int] = {(start.stock, start.waste): 0}
        for move, position in zip(self.moves, self.positions[1:], strict=True):
            kept.append(move)
            first = since.setdefault((position.stock, position.waste), len(kept))
            if move == Move.DRAW and position.stock and first < len(kept):
                kept[first:] = [each for each in kept[first:] if each != Move.DRAW]
                since = {piles: at for piles, at in since.items() if at <= first}
        return kept


def _shortcuts(there: Move, between: list[Move], onward: Move) -> Iterator[list[Move]]:
    """The cards wait where they were, or go on at once; what was built on them follows them."""
    origin, stop, goal = there.source, there.target, onward.target
    if _is_same(origin, goal):
        yield _redirect(between, stop, origin)
    else:
        direct = shared_move(origin, goal, there.count)
        yield [*_redirect(between, stop, origin), direct]
        yield [direct, *_redirect(between, stop, goal)]


def _redirect(moves: list[Move], old: PileIdFields, new: PileIdFields) -> list[Move]:
    redirected = moves.copy()
    move: MoveFields
    for at, move in enumerate(moves):
        if _is_same(move.source, old):
            redirected[at] = shared_move(new, move.target, move.count)
        elif _is_same(move.target, old):
            redirected[at] = shared_move(move.source, new, move.count)
    return redirected


def _is_same(one: PileIdFields, other: PileIdFields) -> bool:
    return one.index == other.index and one.kind is other.kind
