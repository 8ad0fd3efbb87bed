"""Forty Thieves and its relatives."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar

import attrs
from typing_extensions import override

from patience_rules.model import Card, Effect, Pile, PileId, Position, Rank, Transfer
from patience_rules.rules import Rules


@attrs.frozen(slots=False, kw_only=True)
class FortyThieves(Rules):
    """Build down in suit, a card at a time, and go through the stock once."""

    name = "forty-thieves"
    decks = 2
    columns = 10
    column_cards: ClassVar[int | tuple[int, ...]] = 4

    aces_up: bool = False
    """The aces start on the foundations."""
    alternate_colors: bool = False
    """Columns build in alternating colours."""
    move_runs: bool = False
    """A whole run moves as one."""

    @override
    def starts_on_foundation(self, card: Card) -> bool:
        return self.aces_up and card.rank == Rank.ACE

    @override
    def builds(self, card: Card, onto: Card) -> bool:
        suits_fit = card.color != onto.color if self.alternate_colors else card.suit == onto.suit
        return card.rank + 1 == onto.rank and suits_fit

    @override
    def joins(self, card: Card, onto: Card) -> bool:
        return self.move_runs and self.builds(card, onto)


class Josephine(FortyThieves):
    """Forty Thieves, where a run moves as one."""

    name = "josephine"

    @override
    def joins(self, card: Card, onto: Card) -> bool:
        return self.builds(card, onto)


class Streets(FortyThieves):
    """Forty Thieves, built in alternating colours."""

    name = "streets"

    @override
    def builds(self, card: Card, onto: Card) -> bool:
        return card.rank + 1 == onto.rank and card.color != onto.color


class Maria(Streets):
    """Streets with nine columns."""

    name = "maria"
    columns = 9


class Limited(FortyThieves):
    """Forty Thieves with twelve columns of three."""

    name = "limited"
    columns = 12
    column_cards = 3


class BusyAces(FortyThieves):
    """Forty Thieves with twelve columns of one."""

    name = "busy-aces"
    columns = 12
    column_cards = 1


class FamousFifty(FortyThieves):
    """Forty Thieves with five cards in a column."""

    name = "famous-fifty"
    column_cards = 5


class SixtyThieves(FortyThieves):
    """Forty Thieves with three decks."""

    name = "sixty-thieves"
    decks = 3
    columns = 12
    column_cards = 5


class SanJuanHill(FortyThieves):
    """Forty Thieves, with the aces already up."""

    name = "san-juan-hill"

    @override
    def starts_on_foundation(self, card: Card) -> bool:
        return card.rank == Rank.ACE


class Courtyard(Josephine):
    """Runs move, and an empty column refills at once from the waste, else from the stock."""

    name = "courtyard"
    columns = 12
    column_cards = 1

    @override
    def afterwards(self, position: Position) -> Iterable[Effect]:
        source = PileId.WASTE if position.waste else PileId.STOCK
        if position[source] and not all(position.tableau):
            space = PileId.tableau(position.tableau.index(Pile()))
            return (Transfer(source, space, position[source].cards[-1:]),)
        return super().afterwards(position)


class Deuces(FortyThieves):
    """The foundations run from the twos to the aces, and a king goes on an ace."""

    name = "deuces"
    column_cards = 1
    base_rank = 2

    @override
    def starts_on_foundation(self, card: Card) -> bool:
        return card.rank == self.base_rank or super().starts_on_foundation(card)

    @override
    def builds(self, card: Card, onto: Card) -> bool:
        if (card.rank, onto.rank) == (Rank.KING, Rank.ACE):  # as a queen goes on a king
            card, onto = Card(Rank.QUEEN, card.suit), Card(Rank.KING, onto.suit)
        return super().builds(card, onto)


class Emperor(Streets):
    """Streets with only the top cards face up."""

    name = "emperor"
    face_down = 3


class RankAndFile(Emperor, Josephine):
    """Emperor, where a run moves as one."""

    name = "rank-and-file"


class NumberTen(RankAndFile):
    """Rank and File with two cards face up in each column."""

    name = "number-ten"
    face_down = 2


class Indian(FortyThieves):
    """Build on any other suit, in columns of three with one card face down."""

    name = "indian"
    column_cards = 3
    face_down = 1

    @override
    def builds(self, card: Card, onto: Card) -> bool:
        if self.alternate_colors:
            return super().builds(card, onto)
        return card.rank + 1 == onto.rank and card.suit != onto.suit
