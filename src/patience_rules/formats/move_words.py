"""Cutting a typed line into moves, in our notation or the standard one."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from difflib import get_close_matches
from typing import TypeAlias

from patience_rules.errors import NotationError
from patience_rules.formats.standard_moves import StandardMove, read_standard
from patience_rules.model import Position
from patience_rules.model.card import INVISIBLE
from patience_rules.model.move import read_move
from patience_rules.model.position import pile_at

Word: TypeAlias = str | StandardMove
_MOST_WORDS_IN_A_MOVE = 7  # t 1 -> t 6 x 3
_LONGEST_TITLE = 1_000
_WORD = re.compile(r"[^\s,;]+[,;]*|[,;]+")
_PROSE = re.compile(r"\W*[^\W\d]{3}")
_LIST_NUMBER = re.compile(r"\A\s*[0-9]{1,6}[.)]\s+(?=\S)")


def split_moves(line: str, table: Position, *, among_standard: bool = False) -> list[Word]:
    """The moves on a line. A word that is no move is given as it is, in lower case.

    One of our moves may have spaces in it, so ``c1 f2`` is one move or two. It is two on a line
    that has other standard moves, or if `among_standard` says that the text has.
    """
    words = _words(line)
    moves = list(_join_into_moves(words, table, among_standard))
    if not among_standard and has_standard(moves):
        return list(_join_into_moves(words, table, among_standard=True))
    return moves


def has_standard(words: list[Word]) -> bool:
    """Whether any of the words is in the standard notation."""
    return any(isinstance(word, StandardMove) for word in words)


def require_move(word: str) -> None:
    """Raise `NotationError` for a word that `split_moves` found no move in."""
    try:
        read_move(word)
    except NotationError as error:
        if not re.fullmatch(r"\w\w(v\w*)?", word):
            raise
        raise NotationError(f"{error}; or in standard notation, 26, 3a, ah or 26v4") from None


def _words(line: str) -> list[str]:
    text = line.partition("#")[0].translate(INVISIBLE).lower()
    return _WORD.findall(_LIST_NUMBER.sub("", text))


def _bare(word: str) -> str:
    return word.rstrip(",;") or word


def _join_into_moves(words: list[str], table: Position, among_standard: bool) -> Iterator[Word]:
    at = 0
    while at < len(words):
        ours = _longest_of_ours(words[at : at + _MOST_WORDS_IN_A_MOVE])
        text, standard = _bare(" ".join(ours)), read_standard(_bare(words[at]))
        if len(ours) == 2 and (standard or _is_ours(_bare(ours[0]))):
            second = _bare(ours[1])
            is_standard = read_standard(second) is not None
            if (is_standard and among_standard) or (
                (is_standard or second.isdigit()) and not _is_on_the_table(text, table)
            ):
                ours = ours[:1]
        yield standard if standard and len(ours) == 1 else _bare(" ".join(ours))
        at += len(ours)


def _longest_of_ours(words: list[str]) -> list[str]:
    for length in range(len(words), 1, -1):
        if _is_ours(_bare(" ".join(words[:length]))):
            return words[:length]
    return words[:1]


def _is_ours(text: str) -> bool:
    with suppress(NotationError):
        return bool(read_move(text))
    return False


def _is_on_the_table(word: Word, table: Position) -> bool:
    if isinstance(word, StandardMove):
        routes = word.routes
    else:
        move, _ = read_move(word)
        routes = ((move.source, move.target),)
    return any(all(pile_at(table, place) is not None for place in route) for route in routes)


def is_title(line: str, table: Position, commands: Collection[str] = ()) -> bool:
    """Whether a line above the moves is prose. Anything like a mistyped move or command is not."""
    words = split_moves(line, table) if len(line) <= _LONGEST_TITLE else []
    prose = [word for word in words if isinstance(word, str) and _PROSE.match(word)]
    if not prose or get_close_matches(prose[0], ["draw", "stock", "waste", *commands], cutoff=0.75):
        return False
    if len(words) == 1:
        return not (line.strip().isalpha() and line.islower())
    moves = _moves_among(words, table)
    after_a_label = split_moves(line.partition(":")[2], table)
    if after_a_label and len(_moves_among(after_a_label, table)) == len(after_a_label):
        return False
    # A title may have a move in it by chance, as "Deal 24" and "Klondike, draw 3" do.
    return len(moves) <= len(prose) - moves.count("draw") and all(
        move.isdigit() or move.isalpha() for move in moves
    )


def _moves_among(words: list[Word], table: Position) -> list[str]:
    moves = (word for word in words if isinstance(word, StandardMove) or _is_ours(word))
    return [
        move if isinstance(move, str) else move.text
        for move in moves
        if _is_on_the_table(move, table)
    ]
