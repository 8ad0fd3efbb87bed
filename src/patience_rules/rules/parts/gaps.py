"""Rows of places in which a gap takes the next card of its row, as in Montana."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, final

import attrs

from patience_rules.errors import require_type
from patience_rules.model import Card, Move, Pile, Position, Rank
from patience_rules.model.deal import shuffled_order
from patience_rules.model.pile_id import TABLEAU
from patience_rules.rules.amendment import Amendment
from patience_rules.rules.parts.loops.gaps import NEXT, GapFinder
from patience_rules.rules.parts.redeals import Columns, Redeal, shuffle_seed
from patience_rules.rules.refusal import Reason, Refusal, refuse
from patience_rules.rules.rulebook import REMEMBERED_VARIANTS, Filling, Rulebook, Winning

if TYPE_CHECKING:
    from patience_rules.translator import Translator

_finder = lru_cache(maxsize=REMEMBERED_VARIANTS // 8)(GapFinder)


def _needs_rows(book: Rulebook) -> str | None:
    if not book.shape.holds_one or book.shape.covers:
        return "has gaps in rows, which must not overlap: declare shape=Shape.grid(13, 4)"
    return None


def _in_order(book: Rulebook, columns: Sequence[Pile], row: Sequence[int]) -> int:
    """How many cards a row begins with that rise in suit from the base rank."""
    card, count = columns[row[0]].top, 0
    if card is not None and card.rank == book.base_rank:
        while count < len(row) and card is not None and columns[row[count]].top is card:
            card, count = NEXT.get(card), count + 1
    return count


@final
@attrs.frozen
class Gaps(Filling, Amendment[Rulebook]):
    """For `fills_space`: a gap takes the card that follows, in suit, the one to its left.

    A gap that begins a row takes any card of the class's `base_rank`.
    """

    goes_by_bottom_card = True

    def fills_space(self, book: Rulebook, cards: tuple[Card, ...]) -> bool:
        return False

    def misfit(self, book: Rulebook) -> str | None:
        if not (_needs_rows(book) or book.dealing.leaves_a_gap(book)):
            return (
                "has no gap to fill: declare start=Dealt(removes=Rank.ACE) with "
                "foundation_takes=Discards(), or put a 0 in column_cards"
            )
        return _needs_rows(book)

    @property
    def amendment(self) -> Amendment[Rulebook]:
        return self

    def amend(self, book: Rulebook, position: Position, moves: list[Move]) -> list[Move]:
        return moves + _finder(book).moves(position)

    def why_not_landed(self, book: Rulebook, position: Position, move: Move) -> Refusal | None:
        gap, columns = move.target, position.tableau
        if gap.kind is not TABLEAU:
            return None
        if columns[gap.index]:
            return refuse(Reason.PILE_FULL, gap, *position[move.source].cards[-1:])
        left = _finder(book).lefts.get(gap.index)
        wanted = None if left is None else NEXT.get(columns[left].top)
        return wanted and refuse(Reason.TAKES_ONLY, gap, wanted)

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        yield say(
            "An empty place is a gap. It takes the card that is of the same suit as the card to "
            "its left, and one rank higher. After a king or another gap, it takes nothing."
        )
        yield say("A gap that begins a row takes {card}.", card=say.a_rank(book.base_rank))


@final
@attrs.frozen
class ReshuffleRows(Redeal):
    """For `draw`: each row keeps the cards that are in order, and the rest are shuffled."""

    gaps_anywhere: bool = attrs.field(default=False, kw_only=True)
    """Whether the gaps fall at random, in place of just after the cards that each row keeps."""

    shuffles = True

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        require_type("gaps_anywhere", self.gaps_anywhere, bool)

    def misfit(self, book: Rulebook) -> str | None:
        return _needs_rows(book) or super().misfit(book)

    def _columns_after(self, book: Rulebook, position: Position) -> Columns:
        columns = [pile.cards for pile in position.tableau]
        unkept = [row[_in_order(book, position.tableau, row) :] for row in book.shape.rows]
        opened = [index for row in unkept for index in row]
        held = [columns[index] for index in opened]
        if not self.gaps_anywhere:
            held = [cards for cards in held if cards]
            gaps = [row[0] for row in unkept if row][: len(opened) - len(held)]
            opened = [*(index for index in opened if index not in gaps), *gaps]
        shuffled = [held[at] for at in shuffled_order(shuffle_seed(position), len(held))]
        shuffled += [()] * (len(opened) - len(held))
        for index, cards in zip(opened, shuffled, strict=True):
            columns[index] = cards
        return columns

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        yield say(
            "A draw is a redeal. Each row keeps the cards that rise in suit from {card} in its "
            "first place, and all the others are shuffled and dealt again.",
            card=say.a_rank(book.base_rank),
        )
        if self.gaps_anywhere:
            yield say("The gaps fall anywhere among them.")
        else:
            yield say("Each row gets its gap just after the cards that it keeps.")


@final
@attrs.frozen
class RowsInOrder(Winning):
    """For `is_won`: each row rises in one suit, from `base_rank` in its first place to the king."""

    sorts_rows = True

    def misfit(self, book: Rulebook) -> str | None:
        whole, shortest = Rank.KING - book.base_rank + 1, min(map(len, book.shape.rows), default=0)
        if not _needs_rows(book) and shortest < whole:
            return f"needs {whole} places in each row, but has {shortest}: as in Shape.grid(13, 4)"
        return _needs_rows(book)

    def is_won(self, book: Rulebook, position: Position) -> bool:
        whole = Rank.KING - book.base_rank + 1
        for row in book.shape.rows:  # noqa: SIM110
            if _in_order(book, position.tableau, row) != whole:
                return False
        return True

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        yield say(
            "You win when each row rises in one suit, from {card} in its first place to the king.",
            card=say.a_rank(book.base_rank),
        )
