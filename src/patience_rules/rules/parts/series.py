"""Foundations that each have a series of their own, or that follow the one before."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING, final

import attrs

from patience_rules.errors import VariantError, plain_int, plain_number, require_type
from patience_rules.model import Card, Move, Pile, PileKind, Position, Rank
from patience_rules.model.card import RANKS
from patience_rules.model.pile_id import FOUNDATION
from patience_rules.model.position_text import MAX_PILES_OF_A_KIND
from patience_rules.rules.amendment import Amendment
from patience_rules.rules.checks import require_int
from patience_rules.rules.rulebook import Founding, Rulebook

if TYPE_CHECKING:
    from patience_rules.translator import Translator

_LAP = len(RANKS)


def _rank_or_card(first: int | Card) -> int | Card:
    return plain_number(first)


@final
@attrs.frozen(slots=False)
class Series:
    """What one foundation takes, for `Steps`. It passes from king to ace, or back."""

    first: int | Card = attrs.field(converter=_rank_or_card)
    """The rank that it starts with, in any suit. Given a card, it is built in that card's suit."""
    last: int = attrs.field(default=Rank.KING, converter=plain_int)
    """The rank that it ends with."""
    step: int = attrs.field(default=1, converter=plain_int, kw_only=True)
    """How many ranks each card is above the one before. Below 0, the ranks fall."""
    laps: int = attrs.field(default=1, converter=plain_int, kw_only=True)
    """How many times it goes from `first` to `last`."""

    def __attrs_post_init__(self) -> None:
        require_type("the first of a series", self.first, int, Card)
        require_int("the first rank", self._first_rank, Rank.ACE, Rank.KING)
        require_int("the last rank", self.last, Rank.ACE, Rank.KING)
        require_int("the step", self.step, 1 - _LAP, _LAP - 1)
        require_int("laps", self.laps, 1, MAX_PILES_OF_A_KIND)
        if not self.step:
            raise VariantError("a series needs a step other than 0")

    @property
    def _first_rank(self) -> int:
        return self.first.rank if isinstance(self.first, Card) else self.first

    @cached_property
    def _ranks(self) -> list[int]:
        lap = [(self._first_rank - 1 + count * self.step) % _LAP + 1 for count in range(_LAP)]
        return lap[: lap.index(self.last) + 1] * self.laps

    @property
    def _goes_round(self) -> bool:
        return self._first_rank + self._ranks.index(self.last) * self.step != self.last

    def _takes(self, pile: Pile, card: Card) -> bool:
        fits = not isinstance(self.first, Card) or card.suit is self.first.suit
        return fits and [card.rank] == self._ranks[len(pile.cards) : len(pile.cards) + 1]

    def _tell(self, numbers: list[int], say: Translator) -> Iterator[str]:
        """The sentences for the foundations that have this series."""
        first = self.first
        start = say.the_card(first) if isinstance(first, Card) else say.a_rank(first)
        if len(self._ranks) == 1:
            yield say.plural(
                "Foundation {numbers} holds only {card}.",
                "Foundations {numbers} each hold only {card}.",
                len(numbers),
                numbers=say.listed(numbers),
                card=start,
            )
            return
        suits = say("in suit") if isinstance(first, Card) else say("regardless of suit")
        how = say("up {suits}", suits=suits) if self.step > 0 else say("down {suits}", suits=suits)
        if abs(self.step) > 1:
            how = say("{how} in steps of {number}", how=how, number=say.number(abs(self.step)))
        if self.laps > 1:
            how = say.plural("{how}, once", "{how}, {n} times over,", self.laps, how=how)
        yield say.plural(
            "Foundation {numbers} is built {how} from {first} to {last}.",
            "Foundations {numbers} are each built {how} from {first} to {last}.",
            len(numbers),
            numbers=say.listed(numbers),
            how=how,
            first=start,
            last=say.a_rank(self.last),
        )


@final
@attrs.frozen(init=False)
class Steps(Founding):
    """For `foundation_takes`: there is a foundation for each `Series`, as in Calculation."""

    series: tuple[Series, ...]
    """That of `f1`, `f2` and so on."""

    def __init__(self, *series: Series) -> None:
        require_int("the number of series", len(series), 1, MAX_PILES_OF_A_KIND)
        for each in series:
            require_type("each of the steps", each, Series)
        self.__attrs_init__(series)

    def completed(self, book: Rulebook) -> Rulebook:
        return attrs.evolve(book, foundations=len(self.series))

    def foundation_takes(self, book: Rulebook, index: int, pile: Pile, card: Card) -> bool:
        return self.series[index]._takes(pile, card)

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        for series, same in groupby(enumerate(self.series, start=1), key=lambda each: each[1]):
            yield from series._tell([number for number, _ in same], say)
        if any(each._goes_round for each in self.series):
            yield say("The count goes round between the king and the ace.")


@final
@attrs.frozen
class FollowTheLeader(Founding, Amendment[Rulebook]):
    """For `foundation_takes`: each takes one suit, in the ranks that the one before it holds.

    The first takes its suit in any order, and each starts from the dealt rank, as in Osmosis.
    """

    has_dealt_base = True

    def foundation_takes(self, book: Rulebook, index: int, pile: Pile, card: Card) -> bool:
        return not pile.cards or card.suit is pile.cards[0].suit

    def misfit(self, book: Rulebook) -> str | None:
        if not any(book.dealing.cards_for(PileKind.FOUNDATION)):
            return "has no card on its first foundation: declare start=Dealt(to_foundation=1)"
        return None

    @property
    def amendment(self) -> Amendment[Rulebook]:
        return self

    def amend(self, book: Rulebook, position: Position, moves: list[Move]) -> list[Move]:
        return [move for move in moves if self._follows(position, move)]

    def _follows(self, position: Position, move: Move) -> bool:
        if move.target.kind is not FOUNDATION or not move.target.index:
            return True
        rank, leader = (
            position[move.source].cards[-1].rank,
            position.foundations[move.target.index - 1],
        )
        return any(card.rank == rank for card in leader.cards)

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        yield say(
            "Each holds one suit, and they are started in turn, each with a card of the rank "
            "that was dealt to the first."
        )
        yield say(
            "The first takes the cards of its suit in any order. Each other one takes a card "
            "only if the foundation before it holds that rank."
        )
