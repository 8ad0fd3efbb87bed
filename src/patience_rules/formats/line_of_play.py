"""A line of play from text.

Standard notation does not say whether it leaves out the automatic moves, nor always how many cards
go into a space. So every reading is followed at once, until the moves rule it out.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache, reduce
from typing import NamedTuple

from patience_rules.errors import FormatError, NotationError, PatienceError, quoted, require_type
from patience_rules.formats.files import MAX_LINE, as_text, content_lines
from patience_rules.formats.foreign.fc_solve_output import FcSolveOutput
from patience_rules.formats.foreign.standard_moves import (
    HOME,
    StandardMove,
    automatic_moves,
    meanings,
)
from patience_rules.formats.move_words import (
    Word,
    has_standard,
    is_title,
    require_move,
    split_moves,
)
from patience_rules.model import Move, Position, Transfer
from patience_rules.model.pile_id import FOUNDATION
from patience_rules.play.typed_move import judge
from patience_rules.rules import IllegalMoveError, Outcome, Refusal, Variant
from patience_rules.rules.engine.referee import Referee
from patience_rules.variants.registry import referee_for

MAX_STEPS_IN_DOUBT = 20_000


def parse_moves(variant: Variant | str, position: Position, text: str | bytes) -> tuple[Move, ...]:
    """Read a line of play from `position`, in our notation or the standard FreeCell one.

    The result has every move, the automatic ones that a standard text leaves out included. A word
    that is no move raises `NotationError`, and an illegal move `IllegalMoveError`. Either names
    the move, its number and the cause. Bytes may be UTF-8 or UTF-16.
    """
    referee = referee_for(variant)
    require_type("a position", position, Position)
    text = as_text(text)
    if len(text) > MAX_LINE:
        raise NotationError(f"a line of play must be at most {MAX_LINE:,} characters")
    words = _words_of(text, position, among_standard=False)
    if has_standard(words):
        words = _words_of(text, position, among_standard=True)
    for number, word in enumerate(words, start=1):  # a typo is found before any move is played
        _require_word(number, word)
    line = LineOfPlay(referee, position)
    line.extend(words)
    return (*line.settled, *line.unsettled(is_over=True))


def _words_of(text: str, table: Position, *, among_standard: bool) -> list[Word]:
    words: list[Word] = []
    titles, output = [], FcSolveOutput()
    for _, line in content_lines(text):
        rest = output.moves_in(line)
        if isinstance(rest, StandardMove):
            words.append(rest)
        elif words or not is_title(rest, table):
            words += split_moves(rest, table, among_standard=among_standard)
        else:
            titles.append(rest)
    # With no move under it, prose is no title, and reading it gives the error.
    return words or [word for title in titles[:1] for word in split_moves(title, table)]


def _require_word(number: int, word: Word) -> None:
    if isinstance(word, str):
        with _named(f"move {number}"):
            require_move(word)


@contextmanager
def _named(move: str, note: str = "") -> Iterator[None]:
    try:
        yield
    except PatienceError as error:
        error.args = (f"{move}: {error}{note if isinstance(error, IllegalMoveError) else ''}",)
        raise


class _Reading(NamedTuple):
    """One way to take the words so far."""

    position: Position
    moves: tuple[Move, ...] = ()
    """Those after the ones that every reading has."""
    adds_automatic_moves: bool = False
    has_guessed_a_count: bool = False
    runs_gone: int = 0
    """How many finished runs have left by themselves, which fc-solve has yet to write as moves."""


class LineOfPlay:
    """The readings of a text that is given piece by piece, likeliest first."""

    def __init__(self, referee: Referee, position: Position) -> None:
        self.settled: list[Move] = []
        """The moves that no later word can change."""
        self._referee = referee
        self._readings = [_Reading(position)]
        self._number = self._steps_in_doubt = 0
        self._is_standard = self._counts_are_written = False
        self._stops_as_written: int | None = None
        # A long line mostly goes round in circles, so the latest steps are worth keeping.
        self._steps = lru_cache(maxsize=256)(self._find_steps)

    def unsettled(self, *, is_over: bool) -> tuple[Move, ...]:
        """The rest of the likeliest reading. Once the text is over, that is one that wins."""
        outcome = self._referee.outcome
        wins = (it for it in self._readings if is_over and outcome(it.position) is Outcome.WON)
        return next(wins, self._readings[0]).moves

    def extend(self, words: Iterable[Word]) -> None:
        """Read on. After an error, the line is as it was before the word that is named."""
        words = list(words)
        if any(isinstance(word, StandardMove) and word.size for word in words):
            self._counts_are_written = True
            sure = [reading for reading in self._readings if not reading.has_guessed_a_count]
            self._readings = sure or self._readings
        for word in words:
            self._number += 1
            _require_word(self._number, word)
            text = word if isinstance(word, str) else word.text
            with _named(f"move {self._number}, {quoted(text)}", self._other_fault()):
                self._add(word)
            if all(it.adds_automatic_moves or it.has_guessed_a_count for it in self._readings):
                self._stops_as_written = self._stops_as_written or self._number

    def _other_fault(self) -> str:
        """An error is that of the reading that got furthest, but the mistake may be earlier."""
        if (first := self._stops_as_written) is None:
            return ""
        return f" With no automatic moves or counts filled in, the line stops at move {first}."

    def _add(self, word: Word) -> None:
        readings = self._readings
        if isinstance(word, StandardMove) and not self._is_standard:
            # Some programs make the automatic moves before the first move too.
            automatic = readings[0]._replace(adds_automatic_moves=True)
            readings = [*readings, automatic, self._with_automatic_moves(automatic)]
        following: dict[tuple[object, ...], _Reading] = {}
        errors = []
        for reading in readings:
            try:
                for it in self._steps(reading, word, self._counts_are_written):
                    following.setdefault((it.position, it.adds_automatic_moves, it.runs_gone), it)
            except IllegalMoveError as error:
                errors.append(error)
        if not following:
            raise errors[0]
        self._steps_in_doubt += len(following)
        if self._steps_in_doubt > MAX_STEPS_IN_DOUBT:
            raise FormatError(
                f"the moves can be read in so many ways that it takes more steps than the limit, "
                f"{MAX_STEPS_IN_DOUBT:,}: write the counts, as in 26v4, and every move"
            )
        self._is_standard |= isinstance(word, StandardMove)
        self._settle(list(following.values()))

    def _settle(self, readings: list[_Reading]) -> None:
        shared = 0
        for moves in zip(*(reading.moves for reading in readings), strict=False):
            if any(move != moves[0] for move in moves):
                break
            shared += 1
        self.settled += readings[0].moves[:shared]
        self._readings = [reading._replace(moves=reading.moves[shared:]) for reading in readings]
        if not any(reading.moves for reading in self._readings):
            self._steps_in_doubt = 0

    def _find_steps(
        self, reading: _Reading, word: Word, counts_are_written: bool
    ) -> tuple[_Reading, ...]:
        return tuple(self._after(reading, word, counts_are_written))

    def _after(self, reading: _Reading, word: Word, are_written: bool) -> Iterator[_Reading]:
        if isinstance(word, str):
            verdict = judge(self._referee, reading.position, word)
            if isinstance(verdict, Refusal):
                raise IllegalMoveError(verdict)
            yield self._played(reading, verdict)
            return
        if reading.runs_gone and all(target == HOME for _, target in word.routes):
            yield reading._replace(runs_gone=reading.runs_gone - 1)
            return
        position = reading.position
        for move, steps in meanings(self._referee, position, word, counts_are_written=are_written):
            after = reduce(self._played, steps, reading)
            if move.count > 1 and word.size is None and not position[move.target]:
                after = after._replace(has_guessed_a_count=True)
            yield self._with_automatic_moves(after) if reading.adds_automatic_moves else after

    def _played(self, reading: _Reading, move: Move) -> _Reading:
        position, effects = self._referee.advance(reading.position, move)
        gone = sum(
            type(effect) is Transfer and effect.target.kind is FOUNDATION and len(effect.cards) > 1
            for effect in effects[1:]
        )
        return reading._replace(
            position=position, moves=(*reading.moves, move), runs_gone=reading.runs_gone + gone
        )

    def _with_automatic_moves(self, reading: _Reading) -> _Reading:
        moves, position = automatic_moves(self._referee, reading.position)
        return reading._replace(position=position, moves=(*reading.moves, *moves))
