"""Cutting a typed line into moves, in our notation or the standard one."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import count
from typing import TypeAlias

from patience_rules.errors import NotationError
from patience_rules.formats.foreign.standard_moves import StandardMove, read_standard
from patience_rules.model import Position
from patience_rules.model.card import INVISIBLE
from patience_rules.model.move import read_move
from patience_rules.model.position import pile_at
from patience_rules.variants.built_in import built_in_keys

Word: TypeAlias = str | StandardMove
_MOST_WORDS_IN_A_MOVE = 7  # t 1 -> t 6 x 3
_MOST_STANDARD_COLUMNS = 24  # among more places, 22 is surely meant for t22, and not for t2-t2
_LONGEST_TITLE = 1_000
_WORD = re.compile(r"[^\s,;]+[,;]*|[,;]+")
_PROSE = re.compile(r"\W*[^\W\d]{3}")
_QUOTES_AND_EMPHASIS = str.maketrans("", "", '"\u201c\u201d`*')
_BULLET = re.compile(r"\A\s*[-+\u2013\u2014\u2022\u00b7\u25e6\u25aa]\s+(?:\[[ x]\]\s+)?(?=\S)")
_LIST_NUMBER = re.compile(r"(?<!\S)(?:(?:move|step) |\()?([0-9]{1,6})[.):][\s,;]+(?=\S)")
_REMARK = re.compile(r"\([^()]*+\)|\[[^][]*+\]")
_PUNCTUATION = re.compile(r"[.:!?](?!\S)|[()]")
_NUMBERED = ("deal", "game", "hand", "seed", "number", r"no\.?", "solution (?:for|of|to)")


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
    text = line.partition("#")[0].translate(INVISIBLE).translate(_QUOTES_AND_EMPHASIS).lower()
    text = _REMARK.sub(lambda remark: " " if _is_prose(remark[0]) else remark[0], text)
    return _WORD.findall(_without_list_numbers(_BULLET.sub("", text)))


def _is_prose(text: str) -> bool:
    return any(_PROSE.match(word) and not _is_ours(word) for word in re.findall(r"[\w-]+", text))


def _without_list_numbers(text: str) -> str:
    """Take off the number that starts a line, and any that count on from it."""
    first = _LIST_NUMBER.match(text := text.lstrip())
    if first is None:
        return text
    due = count(int(first[1]))
    return _LIST_NUMBER.sub(lambda it: " " if int(it[1]) == next(due) else it[0], text)


def _bare(word: str) -> str:
    return word.rstrip(",;") or word


def _join_into_moves(words: list[str], table: Position, among_standard: bool) -> Iterator[Word]:
    at = 0
    while at < len(words):
        ours = _longest_of_ours(tuple(words[at : at + _MOST_WORDS_IN_A_MOVE]))
        text, standard = _bare(" ".join(ours)), read_standard(_bare(words[at]))
        if len(table.tableau) > _MOST_STANDARD_COLUMNS:
            standard = None
        if len(ours) == 2 and (standard or _is_ours(_bare(ours[0]))):
            second = _bare(ours[1])
            is_standard = read_standard(second) is not None
            if (is_standard and among_standard) or (
                (is_standard or second.isdigit()) and not _is_on_the_table(text, table)
            ):
                ours = ours[:1]
        yield standard if standard and len(ours) == 1 else _bare(" ".join(ours))
        at += len(ours)


@lru_cache(maxsize=1024)
def _longest_of_ours(words: tuple[str, ...]) -> tuple[str, ...]:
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
    """Whether a line above the moves is prose, with no move, mistyped move or command in it."""
    words = split_moves(line, table) if len(line) <= _LONGEST_TITLE else []
    prose = [word for word in words if isinstance(word, str) and _PROSE.match(word)]
    if not prose or get_close_matches(prose[0], ["draw", "stock", "waste", *commands], cutoff=0.75):
        return False
    if len(words) == 1 and line.strip().isalpha() and line.islower():
        return False
    text = _moves_by_chance().sub("title", " ".join(line.lower().split()))
    return not any(
        (isinstance(word, StandardMove) or _is_ours(word)) and _is_on_the_table(word, table)
        for word in split_moves(_PUNCTUATION.sub(" ", text), table)
    )


@cache
def _moves_by_chance() -> re.Pattern[str]:
    """The parts of a title that look like moves: "Deal 24", "Golf 24", "52 moves" or "draw 3"."""
    games = {re.findall("[a-z]+", key)[-1] for key in built_in_keys()}
    names = "|".join([*_NUMBERED, *sorted(games)])
    return re.compile(
        rf"\b(?:{names}) [0-9]+\b|^[0-9]+ moves(?! \w)|(?<=\W)[0-9]+ moves\b"
        r"|(?<=\W)draw (?:[13]|one|three)\b|(?<=[a-z] )(?:ad|ah|am|an|be|ed)\b"
    )
