"""Tells whether a restored game goes on from one that was dealt."""

from __future__ import annotations

from patience_rules.errors import HistoryError, quoted
from patience_rules.play.game import Game, record_of


def require_same_deal(game: Game, dealt: Game) -> None:
    """Refuse a game of the same rules whose scoring, seed or start is not that of `dealt`."""
    for name in ("scoring", "seed", "start"):
        if getattr(game, name) != getattr(dealt, name):
            raise HistoryError(f"its {name} is not that of the game that was dealt")


def require_continuation(game: Game, dealt: Game) -> None:
    """Refuse a game of the same deal that play could not have led to from `dealt`."""
    actions, microseconds = record_of(game)
    known, known_microseconds = record_of(dealt)
    for number, action in enumerate(known, start=1):
        if actions[number - 1 : number] != (action,):
            raise HistoryError(
                f"its log lacks action {number} of the game that was dealt, {quoted(str(action))}"
            )
    if microseconds < known_microseconds:
        raise HistoryError(
            f"its time, {game.elapsed} s, is less than that of the game that was dealt, "
            f"{dealt.elapsed} s"
        )
