"""How a game is scored."""

from __future__ import annotations

from typing import ClassVar, Literal, NamedTuple, final

import attrs

from patience_rules.errors import PatienceError, plain_int, require_choice, require_int
from patience_rules.model import Effect, Flip, Position, Rearrange, Recycle
from patience_rules.model.card import RANKS
from patience_rules.model.pile_id import FOUNDATION, TABLEAU, WASTE

_LARGEST = 10**9
FORMULAS = (None, "three-peaks", "streaks", "rows")
"""A share code has a formula's place in this list, so a new one goes last."""
_TALLIED = ("waste_points", "flip_points", "return_cost", "redeal_cost")


@final
@attrs.frozen(kw_only=True)
class Scoring:
    """The points of a game, and its budget of hints.

    An undo takes back all that its move earned, and no cycle of moves raises a preset's score.
    """

    COUNTDOWN: ClassVar[Scoring]
    """500, less a point for each move. Three free hints."""
    WINDOWS: ClassVar[Scoring]
    """As `COUNTDOWN`, with 100 for each finished run."""
    FOUNDATIONS: ClassVar[Scoring]
    """A point for each card on a foundation. No limit on hints."""
    STANDARD: ClassVar[Scoring]
    """Klondike's: 10 for a card up, 5 for one from the waste or turned up, and -100 a redeal."""
    STANDARD_DRAW_3: ClassVar[Scoring]
    """As `STANDARD`, but four passes are free, and each further one costs 20."""
    VEGAS: ClassVar[Scoring]
    """-52, and 5 for each card on a foundation."""
    THREE_PEAKS: ClassVar[Scoring]
    """-52, and points that double with each cleared peak and every fourth card of a streak."""
    STREAKS: ClassVar[Scoring]
    """100, 300, 500 and so on for the cards of a streak. 500, 1,000 and 5,000 for the peaks."""
    ROWS: ClassVar[Scoring]
    """5 for each pair or single card, and from 25 to 500 for each cleared row of a pyramid."""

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
    waste_points: int = 0
    """What a card that goes from the waste to a column earns."""
    flip_points: int = 0
    """What a column's card earns as it turns up."""
    return_cost: int = 0
    """What a card that leaves a foundation costs, besides losing its `card_points`."""
    redeal_cost: int = 0
    """What each redeal costs, after the free ones."""
    free_redeals: int = 0
    """How many redeals cost nothing."""
    formula: Literal["three-peaks", "streaks", "rows"] | None = None
    """The further points of `THREE_PEAKS`, `STREAKS` or `ROWS`."""

    def __attrs_post_init__(self) -> None:
        require_choice("formula", self.formula, FORMULAS)
        self._keep_int("start", -_LARGEST)
        for name in ("move_cost", "card_points", "run_bonus", *_TALLIED, "free_redeals"):
            self._keep_int(name, 0)
        if self.free_hints is not None:
            self._keep_int("free_hints", 0)

    def _keep_int(self, name: str, lowest: int) -> None:
        object.__setattr__(self, name, require_int(name, getattr(self, name), lowest, _LARGEST))

    def _for_a_draw_of(self, count: int) -> Scoring:
        """This scoring with another draw: the standard one prices a redeal by the draw."""
        if self not in (Scoring.STANDARD, Scoring.STANDARD_DRAW_3):
            return self
        return Scoring.STANDARD if count == 1 else Scoring.STANDARD_DRAW_3

    def score(self, position: Position, move_count: int) -> int:
        """The score of `position` after `move_count` moves. It has no floor.

        No position shows the points for the waste, flips, returns and redeals, or those of a
        formula. A scoring that has any of them raises `PatienceError`: ask `Game.score`.
        """
        if needs_a_tally(self) or self.formula:
            raise PatienceError(
                "this scoring depends on the moves that were made, which no position shows: "
                "ask game.score"
            )
        return score_of(self, position, plain_int(move_count), NO_TALLY)


Scoring.COUNTDOWN = Scoring(start=500, move_cost=1, free_hints=3)
Scoring.WINDOWS = attrs.evolve(Scoring.COUNTDOWN, run_bonus=100)
Scoring.FOUNDATIONS = Scoring(card_points=1)
Scoring.STANDARD = Scoring(
    card_points=10, waste_points=5, flip_points=5, return_cost=5, redeal_cost=100
)
Scoring.STANDARD_DRAW_3 = attrs.evolve(Scoring.STANDARD, redeal_cost=20, free_redeals=3)
Scoring.VEGAS = Scoring(start=-52, card_points=5)
Scoring.THREE_PEAKS = Scoring(start=-52, formula="three-peaks")
Scoring.STREAKS = Scoring(formula="streaks")
Scoring.ROWS = Scoring(formula="rows")


class Tally(NamedTuple):
    """What happened on the way to a position, as far as a score can depend on it."""

    from_waste: int = 0
    flips: int = 0
    returns: int = 0
    redeals: int = 0

    def after(self, effects: tuple[Effect, ...], *, undone: bool) -> Tally:
        """The tally once a move with these effects is made, or taken back."""
        from_waste, flips, returns, redeals = self
        sign = -1 if undone else 1
        for effect in effects:
            if isinstance(effect, Recycle):
                redeals += sign
            elif isinstance(effect, Rearrange):
                redeals += sign * (effect.how in ("redeal", "shuffle"))
            elif isinstance(effect, Flip):
                flips += sign * (effect.pile.kind is TABLEAU) * (1 if effect.face_up else -1)
            elif effect.source.kind is FOUNDATION:
                returns += sign * len(effect.cards)
            elif effect.source.kind is WASTE and effect.target.kind is TABLEAU:
                from_waste += sign * len(effect.cards)
        return Tally(from_waste, flips, returns, redeals)


NO_TALLY = Tally()


def score_of(scoring: Scoring, position: Position, move_count: int, tally: Tally) -> int:
    """The score of a game that came to `position` in `move_count` moves, with this tally."""
    earned = scoring.waste_points * tally.from_waste + scoring.flip_points * tally.flips
    for pile in position.foundations:
        if size := len(pile.cards):
            earned += scoring.card_points * size + scoring.run_bonus * (size >= len(RANKS))
    paid = scoring.move_cost * move_count + scoring.return_cost * tally.returns
    paid += scoring.redeal_cost * max(0, tally.redeals - scoring.free_redeals)
    return scoring.start + earned - paid


def needs_a_tally(scoring: Scoring) -> bool:
    """Whether a score depends on more than the position and the number of moves."""
    return any(getattr(scoring, name) for name in _TALLIED)
