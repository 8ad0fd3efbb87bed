"""Scores that follow from the order in which the places of a shape were cleared."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from patience_rules.model import Effect, Move, Position, Transfer
from patience_rules.model.pile_id import FOUNDATION
from patience_rules.rules.rulebook import Shaping

PAIR_POINTS = 5
ROW_POINTS = (25, 50, 75, 100, 150, 250, 500)
"""From the bottom row up. The last number holds for any further row."""
PEAK_POINTS = (500, 1_000, 5_000)
"""In the order that the peaks are cleared, in the same way."""


class _Play(NamedTuple):
    """A move that put cards on a foundation."""

    streak: int
    """How many such moves there have been since the last draw, this one included."""
    before: Position
    after: Position

    def clears(self, places: Iterable[int]) -> bool:
        piles = [(self.before.tableau[at], self.after.tableau[at]) for at in places]
        return any(was for was, _ in piles) and not any(left for _, left in piles)


def formula_points(
    formula: str, shape: Shaping, start: Position, made: Iterable[tuple[Move, tuple[Effect, ...]]]
) -> int:
    """What the moves, each given with its effects, have earned by one of `Scoring`'s formulas."""
    return sum(_FORMULAS[formula](shape, play) for play in _plays(start, made))


def _plays(position: Position, made: Iterable[tuple[Move, tuple[Effect, ...]]]) -> Iterator[_Play]:
    streak = 0
    for move, effects in made:
        before, position = position, position.after(effects)
        if move == Move.DRAW:
            streak = 0
        elif any(isinstance(it, Transfer) and it.target.kind is FOUNDATION for it in effects):
            streak += 1
            yield _Play(streak, before, position)


def _peaks(shape: Shaping) -> list[int]:
    """The places that are covered, and that cover none."""
    covering = {at for covers in shape.covers for at in covers}
    return [at for at, covers in enumerate(shape.covers) if covers and at not in covering]


def _three_peaks(shape: Shaping, play: _Play) -> int:
    peaks = _peaks(shape)
    factor = 1 << sum(not play.after.tableau[at] for at in peaks)
    for_the_peak = 5 * factor * any(play.clears([at]) for at in peaks)
    if not play.clears(range(len(play.after.tableau))):
        return for_the_peak + (factor << (play.streak - 1) // 4)
    if play.streak == 1:
        return for_the_peak
    return for_the_peak + (factor << (play.streak - 2) // 4) + 10 * len(play.after.stock)


def _streaks(shape: Shaping, play: _Play) -> int:
    peaks = _peaks(shape)
    gone = sum(not play.before.tableau[at] for at in peaks)
    for_the_peak = PEAK_POINTS[: gone + 1][-1] * any(play.clears([at]) for at in peaks)
    return 100 * (2 * play.streak - 1) + for_the_peak


def _rows(shape: Shaping, play: _Play) -> int:
    cleared = (height for height, row in enumerate(shape.rows[::-1]) if play.clears(row))
    return PAIR_POINTS + sum(ROW_POINTS[: height + 1][-1] for height in cleared)


_FORMULAS: dict[str, Callable[[Shaping, _Play], int]] = {
    "three-peaks": _three_peaks,
    "streaks": _streaks,
    "rows": _rows,
}
