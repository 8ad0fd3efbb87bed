"""What the solver answers."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from typing import final

import attrs

from patience_rules.errors import PatienceError, plain_int, require_int, require_type
from patience_rules.model import Move


class Verdict(StrEnum):
    """Whether a position can be won by a player who knows every card."""

    WON = "won"
    """It can: the moves were replayed under the variant's own rules."""
    LOST = "lost"
    """It cannot: a complete search found no win."""
    UNKNOWN = "unknown"
    """The search ran out of budget, or was cancelled."""


def _as_moves(moves: Iterable[Move]) -> tuple[Move, ...]:
    copy = tuple(moves)
    for move in copy:
        require_type("each move", move, Move)
    return copy


@final
@attrs.frozen(repr=False)
class Solution:
    """The result of one search. It is true if it holds a win."""

    verdict: Verdict
    """What the search found out."""
    moves: tuple[Move, ...] = attrs.field(default=(), converter=_as_moves)
    """The moves that win. It is empty unless the verdict is `WON`."""
    nodes: int = attrs.field(default=0, converter=plain_int)
    """How many positions the search looked at."""

    def __attrs_post_init__(self) -> None:
        require_type("a verdict", self.verdict, Verdict)
        require_int("a number of nodes", self.nodes, 0)
        if self.moves and self.verdict is not Verdict.WON:
            raise PatienceError(f"a solution that is {self.verdict} cannot have moves")

    def __bool__(self) -> bool:
        return self.verdict is Verdict.WON

    def __repr__(self) -> str:
        return f"<Solution {self.verdict}: {len(self.moves)} moves, {self.nodes} nodes>"
