"""Makes a game again from its log, and tells whether a log goes on from a game."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

import attrs

from patience_rules.errors import HistoryError, PatienceError, quoted
from patience_rules.model import Move
from patience_rules.play.game import Game, record_of
from patience_rules.play.history import JOINED_MARK

# A hint is only counted, never worked out again, so a save does not depend on how hints are found.
_LAST_ACTIONS: dict[Move | str, Callable[[Game], Game]] = {
    "undo": Game.undo,
    "redo": Game.redo,
    "hint": Game._spend_hint,
}
# Only the last action's effects are ever seen, and those of a series take long to list.
_EARLIER_ACTIONS = _LAST_ACTIONS | {
    "undo": partial(Game._undo, lists_effects=False),
    "redo": partial(Game._redo, lists_effects=False),
}


def replay(game: Game, actions: Sequence[Move | str], microseconds: int) -> Game:
    """Do again what a record says, through the rules. An error names the action."""
    for number, action in enumerate(actions, start=1):
        specials = _LAST_ACTIONS if number == len(actions) else _EARLIER_ACTIONS
        try:
            if special := specials.get(action):
                game = special(game)
            elif isinstance(action, str) and action.startswith(JOINED_MARK):
                game = game._play_joined(action.removeprefix(JOINED_MARK))
            else:
                game = game.play(action)
        except PatienceError as error:
            raise HistoryError(f"action {number}, {quoted(str(action))}: {error}") from error
    return attrs.evolve(game, microseconds=microseconds)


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
