"""The name of a place on the table."""

from __future__ import annotations

import re
from enum import StrEnum
from functools import lru_cache
from typing import ClassVar, final

import attrs

from patience_rules.errors import (
    NotationError,
    PatienceError,
    plain_int,
    quoted,
    require_int,
    require_type,
)
from patience_rules.model.fields import PileIdFields


class PileKind(StrEnum):
    """What a pile is for. More kinds may be added."""

    TABLEAU = "tableau"
    FOUNDATION = "foundation"
    CELL = "cell"
    STOCK = "stock"
    WASTE = "waste"
    RESERVE = "reserve"


# Looking a member up on an enum is slow in Python 3.11, so the inner loops use these.
TABLEAU, FOUNDATION, CELL, STOCK, WASTE, RESERVE = PileKind

ROWS = {FOUNDATION: "foundations", CELL: "cells", RESERVE: "reserves", TABLEAU: "tableau"}
"""The kinds that a table may have many of, in the order of the notation, and their fields."""
FLIPPING = (TABLEAU, RESERVE)
"""The kinds that may hold face-down cards under face-up ones."""
ROW_LETTERS = "".join(kind[0] for kind in ROWS)

KIND_BY_LETTER = {kind[0]: kind for kind in PileKind}
_NAME = re.compile(rf"([{ROW_LETTERS}]) ?([0-9]{{1,20}})|(s)(?:tock)?|(w)(?:aste)?")


def _as_kind(kind: PileKind | str) -> PileKind:
    require_type("a pile's kind", kind, str)
    try:
        return PileKind(kind)
    except ValueError:
        raise PatienceError(
            f"a pile's kind must be one of {', '.join(PileKind)}, not {quoted(kind)}"
        ) from None


def _as_index(index: int) -> int:
    require_type("a pile's index", index, int)
    return plain_int(index)


@final
@attrs.frozen(repr=False, cache_hash=True)
class PileId(PileIdFields):
    """A place on the table. Indexes count from 0 in code, and from 1 in notation."""

    STOCK: ClassVar[PileId]
    WASTE: ClassVar[PileId]

    kind: PileKind = attrs.field(converter=_as_kind)
    """What the pile is for."""
    index: int = attrs.field(default=0, converter=_as_index)
    """Which pile of that kind. It is 0 for the stock and the waste."""

    def __attrs_post_init__(self) -> None:
        only_one = self.kind in (STOCK, WASTE)
        require_int(f"a {self.kind} pile's index", self.index, 0, 0 if only_one else None)

    @staticmethod
    def tableau(index: int) -> PileId:
        """The column at `index`."""
        return _shared(TABLEAU, plain_int(index))

    @staticmethod
    def foundation(index: int) -> PileId:
        """The foundation at `index`."""
        return _shared(FOUNDATION, plain_int(index))

    @staticmethod
    def cell(index: int) -> PileId:
        """The cell at `index`."""
        return _shared(CELL, plain_int(index))

    @staticmethod
    def reserve(index: int) -> PileId:
        """The reserve at `index`."""
        return _shared(RESERVE, plain_int(index))

    @property
    def label(self) -> str:
        """The pile's name in a sentence: ``column 4``, ``the waste``."""
        if self.kind in (STOCK, WASTE):
            return f"the {self.kind}"
        return f"{'column' if self.kind is TABLEAU else self.kind} {self.index + 1}"

    @classmethod
    def parse(cls, text: str) -> PileId:
        """Read ``t1``, ``f1``, ``c1``, ``r1``, ``w`` (or ``waste``) or ``s`` (or ``stock``)."""
        require_type("a pile's name", text, str)
        match = _NAME.fullmatch(" ".join(text.lower().split()))
        if match is None:
            raise NotationError(
                f"{quoted(text)} is not a pile: write t1, f1, c1, r1, stock or waste"
            )
        number = int(match[2] or 1)
        if number == 0:
            raise NotationError(f"{quoted(text)} is not a pile: piles count from 1")
        return _shared(KIND_BY_LETTER[match[0][0]], number - 1)

    def __str__(self) -> str:
        return self.kind[0] if self.kind in (STOCK, WASTE) else f"{self.kind[0]}{self.index + 1}"

    def __repr__(self) -> str:
        return f"PileId.parse('{self}')"


_shared = lru_cache(maxsize=1024, typed=True)(PileId)
PileId.STOCK = _shared(STOCK, 0)
PileId.WASTE = _shared(WASTE, 0)


@lru_cache(maxsize=1024)
def places(kind: PileKind, count: int) -> tuple[PileId, ...]:
    """The first `count` places of a kind."""
    return tuple(_shared(kind, index) for index in range(count))


def as_place(place: PileId | str) -> PileId:
    """The place itself, given either it or its name."""
    require_type("a place", place, PileId, str)
    return PileId.parse(place) if isinstance(place, str) else place
