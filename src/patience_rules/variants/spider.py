"""Spider and its relatives."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from itertools import combinations
from typing import ClassVar

import attrs
from typing_extensions import override

from patience_rules.errors import VariantError, require_type
from patience_rules.model import (
    Card,
    Effect,
    Pile,
    PileId,
    Position,
    Rank,
    Suit,
    Transfer,
    make_pack,
)
from patience_rules.model.card import RANKS
from patience_rules.model.effects import trusted_transfer
from patience_rules.rules import Reason, Refusal, Rules, Scoring
from patience_rules.rules.refusal import refuse

_SUITS_IN_USE = {1: (Suit.SPADES,), 2: (Suit.HEARTS, Suit.SPADES), 4: tuple(Suit)}
_RUN_ENDING_IN = {Card(Rank.ACE, suit): make_pack((suit,), 1)[::-1] for suit in Suit}
_RUN_LENGTH = len(RANKS)


@cache
def _fill_first(column: int) -> Refusal:
    return refuse(Reason.EMPTY_COLUMN, PileId.tableau(column))


@attrs.frozen(slots=False, kw_only=True)
class Spider(Rules):
    """Build runs of one suit from king to ace, which then leave the table."""

    name = "spider"
    decks = 2
    columns = 10
    column_cards: ClassVar[int | tuple[int, ...]] = (6, 6, 6, 6, 5)
    face_down: ClassVar[int | tuple[int, ...]] = -1
    has_waste = False
    default_scoring = Scoring.COUNTDOWN

    suits: int = attrs.field(default=4)
    """How many suits the pack has: 1, 2 or 4."""

    @suits.validator
    def _check_suits(self, _: object, suits: int) -> None:
        require_type("suits", suits, int)
        if suits not in _SUITS_IN_USE:
            raise VariantError(f"suits must be 1, 2 or 4, not {suits}")

    @property
    @override
    def key(self) -> str:
        """``spider-1``, ``spider-2`` or ``spider-4``. A relative's key has the usual form."""
        return f"{self.name}-{self.suits}" if self.name == Spider.name else super().key

    @property
    @override
    def pack(self) -> tuple[Card, ...]:
        return self._pack_of(_SUITS_IN_USE[self.suits])

    @property
    @override
    def other_packs(self) -> tuple[tuple[Card, ...], ...]:
        """Any choice of suits will do, since other programs choose differently."""
        return tuple(map(self._pack_of, combinations(Suit, self.suits)))

    def _pack_of(self, suits: tuple[Suit, ...]) -> tuple[Card, ...]:
        return make_pack(suits, self.decks * len(Suit) // len(suits))

    @override
    def joins(self, card: Card, onto: Card) -> bool:
        return card.suit == onto.suit and self.builds(card, onto)

    @override
    def foundation_takes(self, index: int, pile: Pile, card: Card) -> bool:
        return False

    @override
    def foundation_holds(self, index: int, cards: tuple[Card, ...]) -> bool:
        return cards in _RUN_ENDING_IN.values() or super().foundation_holds(index, cards)

    @override
    def refuse_draw(self, position: Position) -> Refusal | None:
        if position.stock.cards:
            for pile in position.tableau:
                if not pile.cards:
                    return _fill_first(position.tableau.index(pile))
        return super().refuse_draw(position)

    @override
    def draw(self, position: Position) -> Iterable[Effect]:
        row = position.stock.cards[::-1][: self.columns]
        return [
            trusted_transfer(PileId.STOCK, PileId.tableau(column), (card,))
            for column, card in enumerate(row)
        ]

    @override
    def afterwards(self, position: Position) -> Iterable[Effect]:
        for pile in position.tableau:
            if pile.top not in _RUN_ENDING_IN or len(pile.cards) - pile.hidden < _RUN_LENGTH:
                continue
            run = _RUN_ENDING_IN[pile.top]
            if pile.cards[-_RUN_LENGTH:] == run and not all(position.foundations):
                source = PileId.tableau(position.tableau.index(pile))
                target = PileId.foundation(position.foundations.index(Pile()))
                return (Transfer(source, target, run),)
        return super().afterwards(position)


class RelaxedSpider(Spider):
    """Spider, with a draw allowed while columns are empty."""

    name = "relaxed-spider"

    @override
    def refuse_draw(self, position: Position) -> Refusal | None:
        return Rules.refuse_draw(self, position)


class Spiderette(Spider):
    """Spider with one deck, dealt in a triangle."""

    name = "spiderette"
    decks = 1
    columns = 7
    column_cards: ClassVar[int | tuple[int, ...]] = (1, 2, 3, 4, 5, 6, 7)


class WillOTheWisp(Spiderette):
    """Spiderette with three cards in every column."""

    name = "will-o-the-wisp"
    column_cards = 3


class SimpleSimon(Spider):
    """Spider with one deck, all dealt face up."""

    name = "simple-simon"
    decks = 1
    column_cards = (8, 8, 8, 7, 6, 5, 4, 3, 2, 1)
    face_down = 0
