"""The steps by which `Dealt` lays out more than the columns."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial

import attrs

from patience_rules.errors import VariantError
from patience_rules.model import Card, Pile, Position
from patience_rules.model.card import as_cards
from patience_rules.rules.deal_plan import require_pack
from patience_rules.rules.rulebook import Rulebook


def arranged(book: Rulebook, given: Iterable[Card]) -> tuple[Card, ...]:
    """What an author's `arrange` gave, which must be the pack."""
    if not isinstance(given, Iterable):
        raise VariantError(
            f"the arrange of {type(book.variant).__name__} gives {given!r}: "
            "it must return the cards in their new order"
        )
    cards = as_cards(given)
    require_pack("what arrange gives", cards, book.pack, book.name)
    return cards


def without_the_rank(start: Position, rank: int) -> Position:
    """The start with the cards of a rank taken from their places to the foundation."""
    gone = [card for pile in start.tableau for card in pile.cards if card.rank == rank]
    places = [Pile() if set(pile.cards) & set(gone) else pile for pile in start.tableau]
    return attrs.evolve(start, tableau=places, foundations=[Pile(gone)])


def with_first_cards(book: Rulebook, cards: Sequence[Card]) -> tuple[list[Pile], list[Card]]:
    """The foundations with a card each, and the cards that are left."""
    piles, left = list(book.plan.foundations), [it for it in cards if it not in book.plan.placed]
    for index, pile in enumerate(piles):
        if not pile:
            takes = partial(book.founding.foundation_takes, book, index, pile)
            if (card := next(filter(takes, left), None)) is None:
                name = type(book.variant).__name__
                raise VariantError(f"{name} has no card left to start foundation {index + 1} with")
            left.remove(card)
            piles[index] = Pile([card])
    return piles, left


def not_taken(book: Rulebook, card: Card, *, is_the_first: bool) -> VariantError:
    """The error for a card that is dealt to the foundations and fits none."""
    if is_the_first and not book.founding.has_dealt_base:
        advice = "for a dealt base, declare foundation_takes=Up(base=DEALT_RANK)"
    else:
        advice = "lower to_foundation, or use arrange to pick cards that fit"
    name = type(book.variant).__name__
    return VariantError(f"{name} deals {card} to the foundations, but none takes it: {advice}")


class Dealer:
    """A deal in progress."""

    def __init__(self, book: Rulebook, start: Position) -> None:
        self._book = book
        self.columns = list(start.tableau)
        self.foundations = list(start.foundations)
        self.stock = list(start.stock.cards)

    def take(self, count: int) -> list[Card]:
        return [self.stock.pop() for _ in range(min(count, len(self.stock)))]

    def play_up(self, card: Card) -> bool:
        book = self._book
        may_start = not book.founding.has_dealt_base or all(
            pile.cards[0].rank == card.rank for pile in self.foundations if pile
        )
        for index, pile in enumerate(self.foundations):
            if (pile or may_start) and book.founding.foundation_takes(book, index, pile, card):
                self.foundations[index] = Pile((*pile.cards, card))
                return True
        return False

    def deal_columns_again(self, cards: Sequence[Card], plays_up: str) -> None:
        plan = self._book.plan
        self.stock = [card for card in reversed(cards) if card not in plan.placed]
        columns: list[list[Card]] = [[] for _ in plan.depths]
        for row in range(max(plan.depths, default=0)):
            for column, depth in zip(columns, plan.depths, strict=True):
                if row < depth:
                    column += self._next_for_a_column(plays_up)
            while plays_up == "after-row" and self._play_up_the_leftmost(columns):
                pass
        self.columns = [
            Pile(column, max(0, min(hidden, len(column) - 1)))
            for column, hidden in zip(columns, plan.hidden, strict=True)
        ]

    def _next_for_a_column(self, plays_up: str) -> list[Card]:
        while (cards := self.take(1)) and plays_up != "after-row" and self.play_up(cards[0]):
            if plays_up == "skip":
                return []
        return cards

    def _play_up_the_leftmost(self, columns: list[list[Card]]) -> bool:
        for column in columns:
            if column and self.play_up(column[-1]):
                column.pop()
                return True
        return False
