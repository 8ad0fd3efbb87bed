"""Piles as a search wants them: each is made once, and knows its cost, its key and its moves."""

from __future__ import annotations

from functools import cached_property

from patience_rules.analysis.hints.weights import weights_for
from patience_rules.analysis.traits import Link, traits_of
from patience_rules.model import Card, Pile, Rank
from patience_rules.model.card import DECK, RANKS
from patience_rules.rules import Variant

_PRIME = 2**61 - 1
_ODD_NUMBER = 0x9E3779B97F4A7C15
_NUMBER = {card: number for number, card in enumerate(DECK, start=1)}
_COLUMN, _WASTE, _CELL, _FOUNDATION = range(100, 104)  # clear of the cards' numbers


def scramble(key: int, number: int) -> int:
    """A new key from a key and a number. Unlike `hash`, it is the same in every process."""
    return (key + (number + 1) * _ODD_NUMBER) ** 3 % _PRIME


class Stack:
    """The face-up cards of a pile, linked to the stack that is one card shorter."""

    def __init__(
        self, under: Stack | None, cards: tuple[Card, ...], hidden: int, cost: int, key: int
    ) -> None:
        self.under = under
        self.cards = cards
        self.hidden = hidden
        self.cost = cost
        self.key = key
        self.top = cards[-1] if cards else None
        self.is_empty = not (cards or hidden)
        self.turns = bool(hidden and not cards)
        """Whether a face-down card is uncovered."""
        self.run = 1
        """How many of the top cards are a run."""
        self.liftable = min(len(cards), 1)
        """How many of the top cards can be lifted together."""
        self.takes: tuple[Card, ...] = ()
        self.remainder: Stack | None = None
        """What is left, if the top cards are a complete run that leaves the table."""

    @cached_property
    def lifts(self) -> list[tuple[Card, tuple[Card, ...], Stack, bool]]:
        """Each group that can be lifted: its lowest card, its cards, the rest, and if it splits."""
        lifts = []
        rest = self
        for count in range(1, self.liftable + 1):
            rest = rest.under or rest
            cards = self.cards[-count:]
            lifts.append((cards[0], cards, rest.remainder or rest, count < self.liftable))
        return lifts


class Stacks:
    """Makes the stacks of one search."""

    def __init__(self, variant: Variant) -> None:
        self._traits = traits_of(variant)
        self.weights = weights_for(variant)
        # A stack never points to a taller one, so all are freed without the cycle collector.
        self._taller: dict[tuple[Stack, Card], Stack] = {}
        self._topped: dict[tuple[Stack, tuple[Card, ...]], Stack] = {}
        self._columns: dict[tuple[tuple[Card, ...], int], Stack] = {}
        self._wastes: dict[tuple[Card, ...], Stack] = {
            (): Stack(None, (), 0, 0, scramble(0, _WASTE))
        }

    def column(self, pile: Pile) -> Stack:
        """The stack for a column."""
        cards, hidden = pile.face_up, pile.hidden
        if stack := self._columns.get((cards, hidden)):
            return stack
        if not (stack := self._columns.get(((), hidden))):
            cost = self.weights.column + self.weights.hidden * (hidden - 1) if hidden else 0
            stack = Stack(None, (), hidden, cost, scramble(hidden, _COLUMN))
            self._columns[(), hidden] = stack
        for card in cards:
            stack = self._taller.get((stack, card)) or self._add(stack, card)
        self._columns[cards, hidden] = stack
        return stack

    def put(self, stack: Stack, cards: tuple[Card, ...]) -> Stack:
        """A column with `cards` put on it, and any complete run gone."""
        if grown := self._topped.get((stack, cards)):
            return grown
        grown = stack
        for card in cards:
            grown = self._taller.get((grown, card)) or self._add(grown, card)
        grown = self._topped[stack, cards] = grown.remainder or grown
        return grown

    def _add(self, under: Stack, card: Card) -> Stack:
        traits, onto = self._traits, under.top
        cost = self.weights.in_column(traits, card, under.cards, under.hidden, under.run)
        key = scramble(under.key, _NUMBER[card])
        stack = Stack(under, (*under.cards, card), under.hidden, under.cost + cost, key)
        self._taller[under, card] = stack
        stack.takes = traits.builders[card]
        if onto is not None:
            if traits.link(card, onto) is Link.RUN:
                stack.run += under.run
            if card in traits.joiners[onto]:
                stack.liftable += under.liftable
        if traits.gathers_runs and card.rank == Rank.ACE:
            stack.remainder = _without_complete_run(stack, card)
        return stack

    def waste(self, pile: Pile) -> Stack:
        """The stack for the waste."""
        if stack := self._wastes.get(pile.cards):
            return stack
        stack = self._wastes[()]
        for card in pile.cards:
            if (stack, card) not in self._taller:
                cost = stack.cost + self.weights.in_waste(self._traits, card, stack.cards)
                key = scramble(stack.key, _NUMBER[card])
                self._taller[stack, card] = Stack(stack, (*stack.cards, card), 0, cost, key)
            stack = self._taller[stack, card]
        self._wastes[pile.cards] = stack
        return stack


def cell_key(pile: Pile) -> int:
    """The key of a cell that holds a card."""
    return scramble(_NUMBER[pile.cards[-1]], _CELL)


def foundation_key(pile: Pile) -> int:
    """The key of a foundation that holds cards. Only the top one can matter."""
    return scramble(_NUMBER[pile.cards[-1]], _FOUNDATION + len(pile.cards))


def _without_complete_run(stack: Stack, ace: Card) -> Stack | None:
    rest = stack
    for rank in RANKS:
        card = rest.top
        if card is None or rest.under is None or (card.rank, card.suit) != (rank, ace.suit):
            return None
        rest = rest.under
    return rest.remainder or rest
