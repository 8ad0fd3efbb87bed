"""Places whose cards close their gaps."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal, final

import attrs

from patience_rules.model import Effect, PileId, Position
from patience_rules.model.effects import trusted_rearrange
from patience_rules.model.pile_id import TABLEAU, places
from patience_rules.rules.checks import require_choice
from patience_rules.rules.facts import from_stock
from patience_rules.rules.refusal import Reason, Refusal, refuse
from patience_rules.rules.rulebook import Drawing, Following, Part, Rulebook

if TYPE_CHECKING:
    from patience_rules.translator import Translator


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

    def _lines(self, book: Rulebook) -> Sequence[Sequence[int]]:
        if self.towards == "first":
            return [range(book.columns)]
        lines: dict[float, list[int]] = {}
        for index, (x, _) in enumerate(book.shape.places):
            lines.setdefault(x, []).append(index)
        return [*lines.values()]

    def refuse_draw(self, book: Rulebook, position: Position) -> Refusal | None:
        is_full = [bool(pile.cards) for pile in position.tableau]
        if position.stock.cards and not all(is_full):
            return None
        for line in self._lines(book):
            filled = [is_full[index] for index in line]
            if not all(filled[: sum(filled)]):
                return None
        return refuse(Reason.NO_GAP, PileId.STOCK)

    def draw(self, book: Rulebook, position: Position) -> tuple[Effect, ...]:
        before = [pile.cards for pile in position.tableau]
        after = before.copy()
        for line in self._lines(book):
            cards = [before[index] for index in line if before[index]]
            for index, held in zip(line, cards + [()] * (len(line) - len(cards)), strict=True):
                after[index] = held
        row = places(TABLEAU, len(before))
        changed = [index for index, cards in enumerate(before) if cards is not after[index]]
        piles, old, new = (tuple([it[index] for index in changed]) for it in (row, before, after))
        closing = (trusted_rearrange(piles, old, new, "close-up"),) if changed else ()  # type: ignore[arg-type]
        if not position.stock.cards:
            return closing
        return closing + from_stock(position, [it for it in row if not after[it.index]])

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
