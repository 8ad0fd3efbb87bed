"""Makes a winning line fit to be watched."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import accumulate

from patience_rules.analysis.board.choice import guessing_board
from patience_rules.analysis.board.shortcuts import guessed
from patience_rules.analysis.costs.weights import Weights, weights_for
from patience_rules.analysis.solver.beam import Beam
from patience_rules.analysis.solver.detours import Line
from patience_rules.analysis.traits import traits_of
from patience_rules.model import Move, Position
from patience_rules.rules.engine.referee import Referee

THOROUGH = 200_000
"""The work that a short line may take. It is about a second."""
_MOST_HINTS = 50
"""On a slow board, it may take no more work than so many hints."""
_POINTS_FOR_A_MOVE = 4
"""A line may be a move longer for every so many points that this saves on redeals."""
_WIDENING = 4


class Shortener:
    """Keeps the best winning line from one position. Each line is replayed before it is kept."""

    def __init__(self, referee: Referee, start: Position, stops: Callable[[], bool]) -> None:
        self._referee, self._start, self._stops = referee, start, stops
        self._redeal_moves = referee.book.variant.scoring.redeal_cost // _POINTS_FOR_A_MOVE
        self.line: list[Move] = []
        """It is empty until a line has won."""
        self.lengths = [0]
        """The line's length at each of its positions, with a surcharge for each redeal."""
        self._positions = [start]
        self._redeals: list[bool] = []

    def offer(self, line: Sequence[Move]) -> None:
        """Keep a line that wins, without its detours."""
        referee, start = self._referee, self._start
        played = Line(referee, start, line)
        played.cut_detours(self._stops)
        is_kept = self._keeps(played) or self._keeps(played := Line(referee, start, line))
        if is_kept and any(self._redeals):
            self._keeps(Line(referee, start, played.without_idle_passes()))

    def _keeps(self, line: Line) -> bool:
        if not line.wins():
            return False
        self.line, self._positions = line.moves, line.positions
        made = zip(self.line, self._positions, strict=False)
        self._redeals = [move == Move.DRAW and not before.stock for move, before in made]
        charges = (1 + self._redeal_moves * each for each in self._redeals)
        self.lengths = list(accumulate(charges, initial=0))
        return True

    def save_redeals(self) -> None:
        """A quick look for a better order in which to take the stock's cards."""
        if any(self._redeals):
            self.search(0)

    def search(self, most_work: int, weights: Weights | None = None) -> None:
        """Search ever more widely, for as long as the work allows, and at least once."""
        traits = traits_of(self._referee.book, self._start)
        shortcuts = guessed(traits, self._start)._replace(spares_draws=True)
        weights = weights or weights_for(traits, "short")
        board = guessing_board(self._referee, traits, self._start, weights, shortcuts)
        left, width = min(most_work, _MOST_HINTS * board.effort().usual), 1
        while not self._stops():
            beam = Beam(board, self._positions, self.lengths, self._redeal_moves)
            if line := beam.search(width, self._stops):
                self.offer(line)
            left -= beam.work
            affordable = width * left // beam.work
            if affordable <= width or width > beam.work:
                return
            # The last search takes all that is left.
            width = affordable if affordable < _WIDENING**2 * width else _WIDENING * width
