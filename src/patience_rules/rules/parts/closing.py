"""Places whose cards close their gaps."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, final

import attrs

from patience_rules.model import Effect, PileId, Position
from patience_rules.rules.checks import require_choice
from patience_rules.rules.facts import from_stock
from patience_rules.rules.parts.loops.places import GapCloser
from patience_rules.rules.refusal import Reason, Refusal, refuse
from patience_rules.rules.rulebook import (
    REMEMBERED_VARIANTS,
    Drawing,
    Following,
    Part,
    Rulebook,
)

if TYPE_CHECKING:
    from patience_rules.translator import Translator


_NO_GAP = refuse(Reason.NO_GAP, PileId.STOCK)


@lru_cache(maxsize=REMEMBERED_VARIANTS // 8)
def _closer(book: Rulebook, towards: str) -> GapCloser:
    if towards == "first":
        return GapCloser(book, [[*range(book.columns)]])
    lines: dict[float, list[int]] = {}
    for index, (x, _) in sorted(enumerate(book.shape.places), key=lambda each: each[1][1]):
        lines.setdefault(x, []).append(index)
    return GapCloser(book, [*lines.values()])


@final
@attrs.frozen
class CloseUp(Drawing):
    """The cards of a shape's places close their gaps, and the stock fills those that are left.

    For `draw`, as in Monte Carlo, or for `afterwards`.
    """

    towards: Literal["first", "top"] = "first"
    """Towards `t1`, from row to row, or each card straight up."""

    needs_a_stock, rearranges = False, True

    def __attrs_post_init__(self) -> None:
        require_choice("towards", self.towards, ("first", "top"))

    def for_hook(self, hook: str) -> Part:
        return self if hook == "draw" else _ClosesAtOnce(self)

    def misfit(self, book: Rulebook) -> str | None:
        if not book.shape.holds_one or book.shape.covers:
            return "closes up places, which must not overlap: declare shape=Shape.grid(5, 5)"
        return None

    def refuse_draw(self, book: Rulebook, position: Position) -> Refusal | None:
        if position.stock.cards:
            return _NO_GAP if all([pile.cards for pile in position.tableau]) else None  # noqa: C419
        return None if _closer(book, self.towards).has_a_gap_to_close(position) else _NO_GAP

    def draw(self, book: Rulebook, position: Position) -> tuple[Effect, ...]:
        closing, empty = _closer(book, self.towards).close(position)
        filling = from_stock(position, empty) if empty else ()
        return filling if closing is None else (closing, *filling)

    def _how(self, book: Rulebook, say: Translator) -> Iterator[str]:
        if self.towards == "first":
            yield say("The cards move towards the first place, in order, from row to row.")
        else:
            yield say("The cards move straight up.")
        if book.has_stock:
            yield say("The stock then fills the empty places, from the first, while it lasts.")

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        yield say("A draw closes the gaps.")
        yield from self._how(book, say)

    def conditions(self, book: Rulebook, say: Translator) -> Iterator[str]:
        yield say("You may draw whenever that would change something.")


@attrs.frozen
class _ClosesAtOnce(Following):
    """`CloseUp`, declared for `afterwards`."""

    closing: CloseUp

    def afterwards(self, book: Rulebook, position: Position) -> tuple[Effect, ...]:
        return () if self.closing.refuse_draw(book, position) else self.closing.draw(book, position)

    def misfit(self, book: Rulebook) -> str | None:
        return self.closing.misfit(book)

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        yield say("A gap is closed at once.")
        yield from self.closing._how(book, say)
