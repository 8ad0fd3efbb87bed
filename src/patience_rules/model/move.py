"""A player's move."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import ClassVar, final

import attrs

from patience_rules.errors import NotationError, quoted, require_int, require_type
from patience_rules.model.card import INVISIBLE
from patience_rules.model.fields import MoveFields
from patience_rules.model.pile_id import KIND_BY_LETTER, ROW_LETTERS, STOCK, PileId, PileKind

_PILE = rf"[{ROW_LETTERS}] ?[0-9]+|stock|waste|s|w"
_ARROW = r" ?(?:[-\u2010-\u2015\u2212]{1,2}>?|=?>|\u2192|,) ?| to | "
# A bare number is a column. It needs the arrow, or "t16" and the card "2c" would be moves.
_NO_ARROW = r"(?=[a-z])"
_MOVE = (
    rf"(?:({_PILE})(?:{_ARROW}|{_NO_ARROW})|([0-9]+)(?:{_ARROW}))"
    rf"(?:({_PILE}|f|c)|([0-9]+))(?: ?[x\u00d7] ?([0-9]+))?"
)
_LONGEST = 100


def _as_source(place: PileId) -> PileId:
    require_type("a move's source", place, PileId)
    return place


def _as_target(place: PileId) -> PileId:
    require_type("a move's target", place, PileId)
    return place


def _as_count(count: int) -> int:
    return require_int("a move's count", count, 1)


@final
@attrs.frozen(repr=False, cache_hash=True)
class Move(MoveFields):
    """The top `count` cards of one pile going to another. It need not be legal."""

    DRAW: ClassVar[Move]
    """The one move of the stock, whatever a draw does in the game."""

    source: PileId = attrs.field(converter=_as_source)
    """Where the cards come from."""
    target: PileId = attrs.field(converter=_as_target)
    """Where they go."""
    count: int = attrs.field(default=1, converter=_as_count)
    """How many cards move."""

    @classmethod
    def parse(cls, text: str) -> Move:
        """Read a move such as ``t1-t6``, ``T1 -> T6 x3``, ``w-f2`` or ``draw``."""
        move, open_kind = read_move(text)
        if open_kind is not None:
            raise NotationError(
                f"{quoted(text)} does not say which {open_kind}: write {move}, "
                "or pass the text to Game.play, which picks one"
            )
        return move

    def __str__(self) -> str:
        if self.source.kind is STOCK and self == Move.DRAW:
            return "draw"
        return f"{self.source}-{self.target}" + (f"x{self.count}" if self.count > 1 else "")

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"


Move.DRAW = Move(PileId.STOCK, PileId.WASTE)
shared_move = lru_cache(maxsize=50_000)(Move)
"""Makes a move once, which saves both time and memory."""


def read_move(text: str) -> tuple[Move, PileKind | None]:
    """Read a move. For ``t2-f``, give the move to the first such pile, and the kind left open."""
    require_type("a move's text", text, str)
    if len(text) > _LONGEST:
        raise NotationError(f"{quoted(text)} is too long to be a move")
    return _read_short_move(text)


@lru_cache(maxsize=4096)
def _read_short_move(text: str) -> tuple[Move, PileKind | None]:
    words = " ".join(text.translate(INVISIBLE).lower().split())
    if words == "draw":
        return Move.DRAW, None
    match = re.fullmatch(_MOVE, words)
    if match is None:
        raise NotationError(
            f"{quoted(text)} is not a move: write one like t1-t6, t1-t6x3, w-t3, t2-f1 or draw"
        )
    source, target, count = match[1] or f"t{match[2]}", match[3] or f"t{match[4]}", match[5] or 1
    if int(count) == 0:
        raise NotationError(f"{quoted(text)} moves no card: the count must be at least 1")
    open_kind = KIND_BY_LETTER[target] if target in ("f", "c") else None
    target_id = PileId(open_kind) if open_kind else PileId.parse(target)
    return Move(PileId.parse(source), target_id, int(count)), open_kind
