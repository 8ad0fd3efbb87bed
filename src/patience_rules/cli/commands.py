"""What a player can type in the play command."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from functools import reduce

from patience_rules import Game, Move, NotationError, Outcome, dead_end, finishing_moves, safe_moves
from patience_rules.cli.table import show_table
from patience_rules.cli.terminal import counted, standing
from patience_rules.model.move import read_move

_HELP = """\
t1-t6     move the top card of column 1 to column 6 (or: t1 t6, 1-6)
t1-t6x3   move three cards
w-t3      move the top card of the waste
t2-f      move a card to a foundation (t2-c: to a cell)
draw, d   draw from the stock
undo, u   take a move back; redo makes it again
hint      get a move worth making
moves     list the legal moves
auto      make the safe moves, or finish a game that is plainly won
show      show the table
restart   begin the same deal again
quit      stop"""
QUIT = "quit"
_SHORT_FORMS = {"d": "draw", "u": "undo", "?": "help", "q": QUIT, "exit": QUIT}
_MOST_WORDS_IN_A_MOVE = 7  # t 1 -> t 6 x 3
_WORD = re.compile(r"[^\s,;]+[,;]*|[,;]+")


def split_commands(line: str) -> list[str]:
    """The commands on a line, or an error before any is carried out.

    A move may have spaces in it, so the longest reading wins.
    """
    words = _WORD.findall(line.partition("#")[0].lower())
    commands, at = [], 0
    while at < len(words):
        command, length = _first_command(words[at : at + _MOST_WORDS_IN_A_MOVE])
        commands.append(command)
        at += length
    return commands


def _first_command(words: list[str]) -> tuple[str, int]:
    for length in range(len(words), 1, -1):
        text = " ".join(words[:length]).rstrip(",;")
        with suppress(NotationError):
            read_move(text)
            return text, length
    word = words[0].rstrip(",;") or words[0]
    word = _SHORT_FORMS.get(word, word)
    if word not in (*_QUESTIONS, *_ACTIONS, "hint", "auto", QUIT):
        read_move(word)
    return word, 1


def carry_out(game: Game, command: str) -> tuple[Game, str]:
    """The game after a command, and the reply to print."""
    if command in _QUESTIONS:
        return game, _QUESTIONS[command](game)
    if command == "hint":
        return _hint(game)
    if command == "auto":
        return _auto(game)
    game = _ACTIONS[command](game) if command in _ACTIONS else game.play(command)
    return game, _reply(command, game)


def _reply(what: str, game: Game) -> str:
    ending = {Outcome.WON: ". You have won!", Outcome.LOST: ". No move is left."}
    return f"{what}: {standing(game)}{ending.get(game.outcome, '')}"


def _hint(game: Game) -> tuple[Game, str]:
    game, move = game.hint()
    if move is None:
        return game, f"hint: none is worth giving. {dead_end(game.variant, game.position).message}"
    left = "" if game.hints_left is None else f" ({counted(game.hints_left, 'hint')} left)"
    return game, f"hint: {move}{left}"


def _auto(game: Game) -> tuple[Game, str]:
    made: list[Move] = []
    variant, position = game.variant, game.position
    while moves := finishing_moves(variant, position) or safe_moves(variant, position):
        position = reduce(variant.apply, moves, position)
        made += moves
    game = game.play_all(made)
    return game, _reply(" ".join(map(str, made)), game) if made else "auto: no move is surely safe"


_QUESTIONS: dict[str, Callable[[Game], str]] = {
    "help": lambda game: _HELP,
    "show": lambda game: show_table(game),
    "moves": lambda game: " ".join(map(str, game.legal_moves())) or "no move is legal",
}
_ACTIONS: dict[str, Callable[[Game], Game]] = {
    "undo": Game.undo,
    "redo": Game.redo,
    "restart": Game.restart,
}
