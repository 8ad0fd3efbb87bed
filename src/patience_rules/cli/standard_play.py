"""Playing moves in the standard notation as they arrive."""

from __future__ import annotations

from collections.abc import Iterator

from patience_rules import Game, Move
from patience_rules.cli.commands import reply_to
from patience_rules.cli.terminal import counted
from patience_rules.formats.line_of_play import LineOfPlay
from patience_rules.rules.any_variant import referee_of


class StandardPlay:
    """Keeps a game at the likeliest reading of an unbroken line of standard moves."""

    def __init__(self, game: Game) -> None:
        self.line = LineOfPlay(referee_of(game.variant), game.position)
        self._settled = 0
        self._in_doubt: list[tuple[Move, Game]] = []
        self._before_doubt = game

    def catch_up(self, *, is_over: bool) -> Iterator[tuple[Game, str]]:
        """Each game on the way to that reading, and the reply to print."""
        newly_settled = self.line.settled[self._settled :]
        wanted = [*newly_settled, *self.line.unsettled(is_over=is_over)]
        made = self._in_doubt
        kept = 0
        while kept < min(len(made), len(wanted)) and made[kept][0] == wanted[kept]:
            kept += 1
        game = made[kept - 1][1] if kept else self._before_doubt
        if kept < len(made):
            yield game, f"going back {counted(len(made) - kept, 'move')}, to fit what follows"
        del made[kept:]
        for move in wanted[kept:]:
            game = game.play(move)
            made.append((move, game))
            yield game, reply_to(str(move), game)
        if newly_settled:
            self._settled += len(newly_settled)
            self._before_doubt = made[len(newly_settled) - 1][1]
            del made[: len(newly_settled)]
