"""What fc-solve and its sibling black-hole-solitaire print: their sentences, and all around."""

from __future__ import annotations

import re

from patience_rules.errors import FormatError, quoted
from patience_rules.formats.foreign.standard_moves import HOME, StandardMove
from patience_rules.model import PileId

_CHATTER = re.compile(
    r"[-=]{4,}|this game is solveable\.|total number of states checked is \d+\."
    r"|this scan generated \d+ states\.|solved!|iteration: \d+|\[(?:start|end) board\]"
    r"|info: card moved is \w+|at most \d+ cards could be played\."
)
_TABLE = re.compile(r"(?:foundations|freecells|talon)?:(?: .*)?")
_DRAWN_TABLE = re.compile(r"(?:\w+ )*h-\w+ c-\w+ d-\w+ s-\w+")
_NO_SOLUTION = {
    "i could not solve this game.": "fc-solve",
    "iterations count exceeded.": "fc-solve",
    "unsolved!": "black-hole-solitaire",
    "exceeded max_iters_limit !": "black-hole-solitaire",
}
_PLACE = r"(stack|freecell) ([0-9]{1,2})"
_SENTENCE = re.compile(
    rf"move (?:(?:a|([1-9][0-9]?)) cards? from|the sequence on top of) {_PLACE} "
    rf"to (?:{_PLACE}|the foundations)"
)
_ASK_FOR_MOVES = "fc-solve printed tables: to get just its moves, run it with -m -snx"


class FcSolveOutput:
    """Takes the lines of a text in turn, and knows those that are a solver's own."""

    def __init__(self) -> None:
        self._has_begun = self._has_moves = False
        self._tables = 0

    def moves_in(self, line: str) -> str | StandardMove:
        """The move in a sentence, or what is left of the line to read.

        If the line shows that the solver has no moves to give, that is a `FormatError`.
        """
        words = " ".join(line.lower().split())
        if words in _NO_SOLUTION:
            raise FormatError(f"{_NO_SOLUTION[words]} found no solution: {quoted(line.strip())}")
        if _CHATTER.fullmatch(words):
            self._has_begun = True
            return ""
        if self._has_begun and _DRAWN_TABLE.fullmatch(words):
            raise FormatError(_ASK_FOR_MOVES)
        if self._has_begun and _TABLE.fullmatch(words):
            self._tables += words.startswith("foundations")
            if self._tables > 1 and not self._has_moves:
                raise FormatError(_ASK_FOR_MOVES)
            return ""
        self._has_moves |= bool(words)
        if words == "deal talon":
            return "draw"
        if match := _SENTENCE.fullmatch(words):
            target = _numbered_pile(match[4], match[5]) if match[4] else HOME
            route = _numbered_pile(match[2], match[3]), target
            return StandardMove(line.strip(), (route,), int(match[1] or 1))
        return words.removeprefix("move: ") if words.startswith("move: ") else line


def _numbered_pile(kind: str, index: str) -> PileId:
    return (PileId.tableau if kind == "stack" else PileId.cell)(int(index))
