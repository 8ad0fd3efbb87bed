"""A line of places in which a card jumps onto an earlier one, as in Accordion."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, final

import attrs

from patience_rules.errors import VariantError
from patience_rules.model import Effect, Move, PileId, Position
from patience_rules.model.pile_id import TABLEAU
from patience_rules.model.position_text import MAX_PILES_OF_A_KIND
from patience_rules.model.trusted import trusted_transfer
from patience_rules.rules.amendment import Amendment
from patience_rules.rules.checks import require_int
from patience_rules.rules.parts.loops.places import JumpFinder
from patience_rules.rules.refusal import Reason, Refusal, refuse
from patience_rules.rules.rulebook import REMEMBERED_VARIANTS, Extending, Rulebook

if TYPE_CHECKING:
    from patience_rules.translator import Translator

_DISCARDS = PileId.foundation(0)
_finder = lru_cache(maxsize=REMEMBERED_VARIANTS // 8)(JumpFinder)


def _as_distances(distances: Iterable[int]) -> tuple[int, ...]:
    distances = [*distances]
    for each in distances:
        require_int("each distance", each, 1, MAX_PILES_OF_A_KIND)
    if not distances:
        raise VariantError("a jump needs a distance, as in Jumps((1, 3))")
    return tuple(sorted({*map(int, distances)}))


@final
@attrs.frozen
class Jumps(Extending, Amendment[Rulebook]):
    """For `extra_moves`: a card takes the place of an earlier one of its suit or its rank.

    The card that lay there is removed.
    """

    distances: tuple[int, ...] = attrs.field(converter=_as_distances)
    """How many places earlier that card may lie."""

    def extra_moves(self, book: Rulebook, position: Position) -> list[Move]:
        return _finder(book, self.distances).moves(position)

    def misfit(self, book: Rulebook) -> str | None:
        if not book.shape.holds_one or book.shape.covers:
            return "jumps between places, which must not overlap: declare shape=Shape.grid(13, 4)"
        if not book.founding.removes:
            return "removes the card that is jumped on: declare foundation_takes=Discards()"
        return None

    @property
    def amendment(self) -> Amendment[Rulebook]:
        return self

    def amend(self, book: Rulebook, position: Position, moves: list[Move]) -> list[Move]:
        return moves + self.extra_moves(book, position)

    def effects(self, book: Rulebook, position: Position, move: Move) -> tuple[Effect, ...]:
        source, target, piles = move.source, move.target, position.tableau
        if not (source.kind is target.kind is TABLEAU and piles[target.index].cards):
            return ()
        return (
            trusted_transfer(target, _DISCARDS, piles[target.index].cards, True),
            trusted_transfer(source, target, piles[source.index].cards),
        )

    def why_not_landed(self, book: Rulebook, position: Position, move: Move) -> Refusal | None:
        if move.target.kind is not TABLEAU or not position[move.target]:
            return None
        return refuse(Reason.NOT_A_TARGET, move.target, *position[move.source].cards[-1:])

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        yield say(
            "The places make one line. A card may move onto an earlier card of its suit or its "
            "rank, which is then removed."
        )
        yield say(
            "It may go back by any of these numbers of places: {numbers}.",
            numbers=say.listed(self.distances),
        )
