"""Play a game, at a prompt or from a pipe."""

from __future__ import annotations

import argparse
import io
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from patience_rules import Game, Outcome, PatienceError, load, save
from patience_rules.cli.arguments import add_game_arguments, has_deal_option, new_game, read_key
from patience_rules.cli.commands import QUIT, carry_out, split_commands
from patience_rules.cli.table import show_table
from patience_rules.cli.terminal import complain, heading, standing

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
    session = _Session(_opening_game(arguments), arguments.save)
    at_prompt = sys.stdin.isatty()
    print(f"{heading(session.game)}\n{show_table(session.game.position)}\n{standing(session.game)}")
    shown = session.game.position
    for number, line in enumerate(_prompted_lines() if at_prompt else _piped_lines(), start=1):
        if not session.take(line, "" if at_prompt else f"line {number}: "):
            break
        if at_prompt and session.game.position != shown:
            shown = session.game.position
            print(f"\n{show_table(shown)}")
            if session.game.outcome is Outcome.WON:
                break
    if session.game.position != shown:
        print(f"\n{show_table(session.game.position)}")
    print(f"{session.game.outcome}: {standing(session.game)}")
    return int(session.refused and not at_prompt)


class _Session:
    """A game being played, and the file that keeps it."""

    def __init__(self, game: Game, path: str | None) -> None:
        self.game, self.refused = game, False
        self._path = path
        if path is not None and not Path(path).exists():
            save(game, path)

    def take(self, line: str, where: str) -> bool:
        """Carry out a line, up to its first mistake. False if it says to quit."""
        before = self.game
        try:
            for command in split_commands(line):
                if command == QUIT:
                    return False
                self.game, reply = carry_out(self.game, command)
                print(reply, flush=True)
        except PatienceError as error:
            self.refused = True
            complain(f"{where}{error}")
        finally:
            if self._path is not None and self.game is not before:
                save(self.game, self._path)
        return True


def _opening_game(arguments: argparse.Namespace) -> Game:
    resumes = arguments.save is not None and Path(arguments.save).exists()
    if arguments.key is None and arguments.save is not None and not resumes:
        raise PatienceError(f"{arguments.save} does not exist: to start it, name a game to play")
    if arguments.key is None and (has_deal_option(arguments) or not resumes):
        raise PatienceError("name a game to play, such as spider-1, or a --save FILE that exists")
    if not resumes:
        return new_game(arguments)
    saved = load(arguments.save)
    if arguments.key is not None:
        asked = new_game(arguments)
        names_a_deal = has_deal_option(arguments) or isinstance(read_key(arguments.key), Game)
        if asked.variant.key != saved.variant.key or (names_a_deal and asked.start != saved.start):
            raise PatienceError(
                f"{arguments.save} holds another game ({heading(saved)}): "
                "give --save alone to resume it, or choose another file"
            )
    return saved


def _prompted_lines() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401 - gives input() line editing and history
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    print("Type a move such as t1-t6, or help.")
    while True:
        try:
            yield input("> ")
        except EOFError:
            print()
            return


def _piped_lines() -> Iterator[str]:
    sys.stdout.flush()
    if isinstance(sys.stdin, io.TextIOWrapper) and isinstance(sys.stdin.buffer, io.BufferedReader):
        encoding = json.detect_encoding(sys.stdin.buffer.peek(4))
        sys.stdin.reconfigure(encoding=encoding, errors="replace", newline=None)
    return iter(sys.stdin)
