"""Play a game, at a prompt or from a pipe."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from patience_rules import Game, Outcome, PatienceError
from patience_rules.cli.arguments import add_game_arguments, has_deal_option, new_game, read_key
from patience_rules.cli.commands import QUIT, carry_out, split_commands
from patience_rules.cli.save_file import SaveFile
from patience_rules.cli.table import show_table
from patience_rules.cli.terminal import complain, heading, standing
from patience_rules.cli.typed_lines import piped_lines, prompted_lines

NAME = "play"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the game, and the file to keep it in."""
    add_game_arguments(parser, required=False)
    parser.add_argument(
        "--save",
        metavar="FILE",
        help="keep the game in FILE as it is played; if FILE exists, resume it (KEY is optional)",
    )


def run(arguments: argparse.Namespace) -> int:
    """Play until the input ends. From a pipe, the status is 1 if anything was refused."""
    file = None if arguments.save is None else SaveFile(arguments.save)
    at_prompt = sys.stdin.isatty()
    game = _opening_game(arguments, None if file is None else file.game)
    session = _Session(game, file, numbers_lines=not at_prompt)
    print(f"{heading(session.game)}\n{show_table(session.game)}\n{standing(session.game)}")
    shown = session.game.position
    for lines in prompted_lines() if at_prompt else piped_lines():
        if not session.take(lines):
            break
        if at_prompt and session.game.position != shown:
            shown = session.game.position
            print(f"\n{show_table(session.game)}")
            if session.game.outcome is Outcome.WON:
                break
    if session.game.position != shown:
        print(f"\n{show_table(session.game)}")
    print(f"{session.game.outcome}: {standing(session.game)}")
    return int((session.refused and not at_prompt) or (file is not None and file.has_moved))


class _Session:
    """A game being played, and the file that keeps it.

    A reply waits until its move is in the file, so however the command ends, nothing that it has
    answered is lost. Lines that came together share one write.
    """

    def __init__(self, game: Game, file: SaveFile | None, *, numbers_lines: bool) -> None:
        self.game, self.refused = game, False
        self._file, self._numbers_lines, self._line_number = file, numbers_lines, 0
        self._replies: list[Callable[[], None]] = []
        self._settle()

    def take(self, lines: list[str]) -> bool:
        """Carry out the lines, keep the game, and reply. False if one says to quit."""
        try:
            return all(map(self._take_line, lines))
        finally:
            self._settle()

    def _take_line(self, line: str) -> bool:
        self._line_number += 1
        try:
            for command in split_commands(line):
                if command == QUIT:
                    return False
                self.game, reply = carry_out(self.game, command)
                self._reply(partial(print, reply, flush=True))
        except PatienceError as error:
            self.refused = True
            where = f"line {self._line_number}: " if self._numbers_lines else ""
            self._reply(partial(complain, f"{where}{error}"))
        return True

    def _reply(self, say: Callable[[], None]) -> None:
        if self._file is None:
            say()
        else:
            self._replies.append(say)

    def _settle(self) -> None:
        if self._file is not None:
            self._file.keep(self.game)
        replies, self._replies = self._replies, []
        for say in replies:
            say()


def _opening_game(arguments: argparse.Namespace, saved: Game | None) -> Game:
    if arguments.key is None and arguments.save is not None and saved is None:
        state = "is empty" if Path(arguments.save).exists() else "does not exist"
        raise PatienceError(f"{arguments.save} {state}: to start it, name a game to play")
    if arguments.key is None and (has_deal_option(arguments) or saved is None):
        raise PatienceError("name a game to play, such as spider-1, or a --save FILE that exists")
    if saved is None:
        return new_game(arguments)
    if arguments.key is not None:
        asked = new_game(arguments)
        names_a_deal = has_deal_option(arguments) or isinstance(read_key(arguments.key), Game)
        is_alike = (type(asked.variant), asked.variant.key) == (
            type(saved.variant),
            saved.variant.key,
        )
        if not is_alike or (names_a_deal and asked.start != saved.start):
            raise PatienceError(
                f"{arguments.save} holds another game ({heading(saved)}): "
                "give --save alone to resume it, or choose another file"
            )
    return saved
