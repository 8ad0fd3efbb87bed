"""Places whose cards close their gaps."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import compress
from operator import is_not, not_
from typing import TYPE_CHECKING, Literal, final

import attrs

from patience_rules.model import Card, Effect, PileId, Position
from patience_rules.model.effects import trusted_rearrange
from patience_rules.model.pile_id import TABLEAU, places
from patience_rules.rules.checks import require_choice
from patience_rules.rules.facts import from_stock
from patience_rules.rules.refusal import Reason, Refusal, refuse
from patience_rules.rules.rulebook import Drawing, Following, Part, Rulebook, Shaping

if TYPE_CHECKING:
    from patience_rules.translator import Translator


_Places = list[tuple[Card, ...]]
_NO_GAP = refuse(Reason.NO_GAP, PileId.STOCK)


@lru_cache(maxsize=64)
def _files(shape: Shaping) -> list[list[int]]:
    """The places that lie straight under each other."""
    lines: dict[float, list[int]] = {}
    for index, (x, _) in sorted(enumerate(shape.places), key=lambda each: each[1][1]):
        lines.setdefault(x, []).append(index)
    return [*lines.values()]


@final
@attrs.frozen
class CloseUp(Drawing):
    """The cards of a shape's places close their gaps, and the stock fills those that are left.

    For `draw`, as in Monte Carlo, or for `afterwards`.
    """

    towards: Literal["first", "top"] = "first"
    """Towards `t1`, from row to row, or each card straight up."""

    needs_a_stock = False

    def __attrs_post_init__(self) -> None:
        require_choice("towards", self.towards, ("first", "top"))

    def for_hook(self, hook: str) -> Part:
        return self if hook == "draw" else _ClosesAtOnce(self)

    def misfit(self, book: Rulebook) -> str | None:
        if not book.shape.holds_one or book.shape.covers:
            return "closes up places, which must not overlap: declare shape=Shape.grid(5, 5)"
        return None

    def _closed(self, book: Rulebook, held: _Places) -> _Places:
        """The cards of each place once they have closed up."""
        if self.towards == "first":
            filled = [*filter(None, held)]
            return filled + [()] * (len(held) - len(filled))
        closed: _Places = [()] * len(held)
        for line in _files(book.shape):
            for index, cards in zip(line, filter(None, map(held.__getitem__, line)), strict=False):
                closed[index] = cards
        return closed

    def refuse_draw(self, book: Rulebook, position: Position) -> Refusal | None:
        held = [pile.cards for pile in position.tableau]
        would_change = () in held and (position.stock.cards or held != self._closed(book, held))
        return None if would_change else _NO_GAP

    def draw(self, book: Rulebook, position: Position) -> tuple[Effect, ...]:
        row, before = places(TABLEAU, book.columns), [pile.cards for pile in position.tableau]
        after = self._closed(book, before)
        closing: tuple[Effect, ...] = ()
        if before != after:
            moved = [*map(is_not, before, after)]
            old, new = tuple(compress(before, moved)), tuple(compress(after, moved))
            closing = (trusted_rearrange(tuple(compress(row, moved)), old, new, "close-up"),)
        if not position.stock.cards:
            return closing
        return closing + from_stock(position, [*compress(row, map(not_, after))])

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
        return self.closing.draw(book, position)

    def misfit(self, book: Rulebook) -> str | None:
        return self.closing.misfit(book)

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        yield say("A gap is closed at once.")
        yield from self.closing._how(book, say)
