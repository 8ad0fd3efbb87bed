"""How a game is scored."""

from __future__ import annotations

from typing import ClassVar, final

import attrs

from patience_rules.errors import plain_int, require_int
from patience_rules.model import Position
from patience_rules.model.card import RANKS

_LARGEST = 10**9


@final
@attrs.frozen(kw_only=True)
class Scoring:
    """The points of a game, and its budget of hints.

    A score depends only on the position and the number of moves, so no cycle can raise it.
    """

    COUNTDOWN: ClassVar[Scoring]
    """500, less a point for each move. Three free hints."""
    WINDOWS: ClassVar[Scoring]
    """As `COUNTDOWN`, with 100 for each finished run."""
    FOUNDATIONS: ClassVar[Scoring]
    """A point for each card on a foundation. No limit on hints."""

    start: int = 0
    """The score before the first move."""
    move_cost: int = 0
    """What each move, draw, undo and redo costs."""
    card_points: int = 0
    """What each card on a foundation is worth."""
    run_bonus: int = 0
    """What each foundation with all thirteen ranks is worth."""
    free_hints: int | None = None
    """How many hints a deal has, or `None` for no limit."""

    def __attrs_post_init__(self) -> None:
        self._keep_int("start", -_LARGEST)
        for name in ("move_cost", "card_points", "run_bonus"):
            self._keep_int(name, 0)
        if self.free_hints is not None:
            self._keep_int("free_hints", 0)

    def _keep_int(self, name: str, lowest: int) -> None:
        object.__setattr__(self, name, require_int(name, getattr(self, name), lowest, _LARGEST))

    def score(self, position: Position, move_count: int) -> int:
        """The score of `position` after `move_count` moves. It has no floor."""
        sizes = [len(pile) for pile in position.foundations]
        runs = sum(size >= len(RANKS) for size in sizes)
        earned = self.card_points * sum(sizes) + self.run_bonus * runs
        return self.start + earned - self.move_cost * plain_int(move_count)


Scoring.COUNTDOWN = Scoring(start=500, move_cost=1, free_hints=3)
Scoring.WINDOWS = attrs.evolve(Scoring.COUNTDOWN, run_bonus=100)
Scoring.FOUNDATIONS = Scoring(card_points=1)
