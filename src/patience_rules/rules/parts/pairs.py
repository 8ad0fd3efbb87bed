"""Cards that leave play, in pairs or alone. They all lie on one foundation."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Literal, cast, final

import attrs

from patience_rules.errors import plain_number, require_type
from patience_rules.model import Card, Effect, Move, Pile, PileId, Position, Rank
from patience_rules.model.card import DECK
from patience_rules.model.changes import pile_of
from patience_rules.model.move import shared_move
from patience_rules.model.pile_id import FOUNDATION, STOCK, TABLEAU
from patience_rules.model.trusted import trusted_transfer
from patience_rules.rules.amendment import Amendment
from patience_rules.rules.checks import require_choice, require_int
from patience_rules.rules.explained import explanation
from patience_rules.rules.facts import FoundationFacts, Pairing
from patience_rules.rules.parts.loops.pairs import PairFinder
from patience_rules.rules.refusal import Reason, Refusal, refuse
from patience_rules.rules.rulebook import REMEMBERED_VARIANTS, Founding, HouseRule, Rulebook

if TYPE_CHECKING:
    from patience_rules.translator import Translator

_DISCARDS = PileId.foundation(0)


class _Removing(Founding):
    """One foundation, which holds whatever has left play."""

    removes = True

    def completed(self, book: Rulebook) -> Rulebook:
        return attrs.evolve(book, foundations=1) if book.foundations is None else book

    def misfit(self, book: Rulebook) -> str | None:
        if book.foundations != 1:
            return "removes cards, which needs one foundation for them: set foundations = 1"
        if book.foundation_returns:
            return "removes cards, which cannot come back: set foundation_returns = False"
        return None


@final
@attrs.frozen
class Discards(_Removing):
    """For `foundation_takes`, where only a def removes cards, such as one for `extra_moves`."""

    def foundation_takes(self, book: Rulebook, index: int, pile: Pile, card: Card) -> bool:
        return False

    def facts(self, book: Rulebook) -> FoundationFacts:
        return FoundationFacts(is_regular=True, takes_nothing=True, in_any_order=True)

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        yield say("Cards that are removed lie on the foundation.")


_Match = int | Literal["rank", "suit"] | Callable[[Card, Card], bool]


def _plain_match(match: _Match) -> _Match:
    return plain_number(match)


@final
@attrs.frozen(slots=False)
class Pairs(_Removing, Amendment[Rulebook]):
    """For `foundation_takes`: two free cards leave in one move, from either of them to the other.

    Unless the class says otherwise, nothing is then built, and no space is filled.
    """

    match: _Match = attrs.field(converter=_plain_match)
    """What the two ranks add up to, ``"rank"`` or ``"suit"`` for two alike, or a test of two cards.

    A card whose rank is the sum leaves alone, as a king does with 13.
    """
    neighbours: bool = attrs.field(default=False, kw_only=True)
    """Whether two cards of the tableau must touch, by a side or a corner."""
    overlap: bool = attrs.field(default=False, kw_only=True)
    """Whether a card may pair with the one card that still covers it."""

    idle_hooks = ("builds", "fills_space")

    def __attrs_post_init__(self) -> None:
        if isinstance(self.match, int):
            require_int("the sum of a pair", self.match, 2, 2 * Rank.KING)
        elif not callable(self.match):
            require_choice("what a pair shares", self.match, ("rank", "suit"))
        require_type("neighbours", self.neighbours, bool)
        require_type("overlap", self.overlap, bool)

    def _fits(self, card: Card, other: Card) -> bool:
        if callable(self.match):
            return bool(self.match(card, other) or self.match(other, card))
        if isinstance(self.match, int):
            return card.rank + other.rank == self.match
        return card.rank == other.rank if self.match == "rank" else card.suit is other.suit

    @cached_property
    def pairing(self) -> Pairing:
        partners = {card: frozenset(it for it in DECK if self._fits(card, it)) for card in DECK}
        return Pairing(partners, self.neighbours, self.overlap)

    def foundation_takes(self, book: Rulebook, index: int, pile: Pile, card: Card) -> bool:
        return card.rank == self.match

    def facts(self, book: Rulebook) -> FoundationFacts:
        takes_nothing = not any(card.rank == self.match for card in DECK)
        return FoundationFacts(is_regular=True, takes_nothing=takes_nothing, in_any_order=True)

    @property
    def amendment(self) -> Amendment[Rulebook]:
        return self

    def amend(self, book: Rulebook, position: Position, moves: list[Move]) -> list[Move]:
        found = _finder(book).pairs(position)
        if self.overlap:
            found += self._with_last_covers(book, position)
        if found and moves and any(move.target.kind is TABLEAU for move in moves):
            moves = [move for move in moves if move not in found]  # a pair is never just built on
        return moves + found

    def _reaches(self, book: Rulebook, source: PileId, target: PileId) -> bool:
        if self.neighbours and source.kind is target.kind is TABLEAU:
            return book.shape.touches(source.index, target.index)
        return True

    def _with_last_covers(self, book: Rulebook, position: Position) -> Iterator[Move]:
        columns = position.tableau
        for index, covers in enumerate(book.shape.covers):
            left = [at for at in covers if columns[at].cards]
            if len(left) == 1 and not book.shape.is_covered(columns, left[0]):
                one, other = PileId.tableau(index), PileId.tableau(left[0])
                if self._are_a_pair(position, Move(one, other)):
                    yield from (shared_move(one, other), shared_move(other, one))

    def _are_a_pair(self, position: Position, move: Move) -> bool:
        card, other = position[move.source].top, position[move.target].top
        return bool(card and other in self.pairing.partners[card] and move.count == 1)

    def effects(self, book: Rulebook, position: Position, move: Move) -> tuple[Effect, ...]:
        source, target = move.source, move.target
        card, other = pile_of(position, source).top, pile_of(position, target).top
        if card is None or other is None or target.kind is FOUNDATION or move.count > 1:
            return ()
        if other not in self.pairing.partners[card] or not self._reaches(book, source, target):
            return ()  # the card is only built on the other
        return (
            trusted_transfer(source, _DISCARDS, (card,), True),
            trusted_transfer(target, _DISCARDS, (other,), True),
        )

    def why_not_landed(self, book: Rulebook, position: Position, move: Move) -> Refusal | None:
        card, other = position[move.source].top, position[move.target].top
        if not (card and other and move.count == 1) or move.target.kind in (FOUNDATION, STOCK):
            return None
        is_a_pair = self._are_a_pair(position, move)
        return refuse(Reason.TOO_FAR if is_a_pair else Reason.NOT_A_PAIR, move.target, card, other)

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        match = self.match
        if callable(match):
            own = explanation(match, book.variant, say)
            yield own or say("This game has a rule of its own for which cards make a pair.")
        elif isinstance(match, int):
            yield say("Two cards make a pair if their values add up to {total}.", total=match)
            yield say("An ace counts 1, a jack 11, a queen 12 and a king 13.")
        elif match == "rank":
            yield say("Two cards of the same rank make a pair.")
        else:
            yield say("Two cards of the same suit make a pair.")
        if self.neighbours:
            yield say("They must lie next to each other, by a side or a corner.")
        yield say(
            "To remove a pair to the foundation, move one of its cards onto the other. "
            "Both must be free to play."
        )
        if self.overlap:
            yield say("A card may also pair with the one card that still covers it.")
        if isinstance(match, int) and match <= Rank.KING:
            yield say("{card} is removed alone.", card=say.a_rank(match))

    def house_rules(self, book: Rulebook) -> Iterator[HouseRule]:
        if book.shape.covers:
            yield HouseRule(
                "overlap",
                self.overlap,
                (False, True),
                change=lambda book, is_on: book.changing("founding", overlap=is_on),
                title=lambda say: say("Pairing a card with its last cover"),
                label=lambda say, is_on: (
                    say("pairs may overlap") if is_on else say("pairs may not overlap")
                ),
            )


@lru_cache(maxsize=REMEMBERED_VARIANTS // 8)
def _finder(book: Rulebook) -> PairFinder:
    return PairFinder(book, cast("Pairing", book.founding.pairing))
