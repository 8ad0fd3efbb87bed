"""Piles as shared nodes, so that a move is priced with a few look-ups and additions."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from patience_rules.analysis.card_sets import CARDS, LEVELS, NUMBER, UNKNOWN
from patience_rules.analysis.traits import Traits
from patience_rules.model import Card, Pile

# A position's key is the sum of its piles' keys. With this many bits, the chance that two of a
# million positions share one is below 1e-22.
_PRIME: Final = (1 << 127) - 1
_STRIDE: Final = 0x6A09E667F3BCC908B2FB1366EA957D3E
_SHORT_KEY: Final = (1 << 30) - 1
_ON_HIDDEN: Final = len(CARDS)


def scramble(key: int, number: int) -> int:
    """A new key from a key and a number. Unlike `hash`, it is the same on every machine."""
    mixed = key + (number + 1) * _STRIDE
    return mixed * mixed % _PRIME


_IN_A_RUN: Final = [scramble(_PRIME // 3, card) for card in CARDS]


class Stack:
    """A pile of cards: a top card on a shorter stack. Sets of cards are as in `card_sets`."""

    __slots__ = (
        *("top", "top_card", "rest", "height", "key", "cost", "likeness", "cards", "lowest"),
        *("takes", "run", "sequence", "bond", "reach", "cuts", "left"),
    )
    top: int
    top_card: int
    """The set that holds only `top`. It is empty for an unseen card."""
    rest: Stack
    """What is left when the top card goes, with its own top card turned up."""
    height: int
    key: int
    cost: int
    likeness: int
    """A short key of what lies under the top sequence."""
    cards: int
    lowest: int
    """The lowest level that it holds."""
    takes: int
    """The set of cards that build on it."""
    run: int
    """How many top cards lift as one."""
    sequence: int
    """How many top cards build on each other."""
    bond: int
    """How many top cards are bonded to each other."""
    reach: int
    """The set of cards that may be the bottom of a moving group."""
    cuts: int
    """Those of them that are not bonded to the card under them."""
    left: Stack | None
    """What remains, if the top cards are a finished run that leaves."""


EMPTY: Final = Stack()
EMPTY.top, EMPTY.lowest, EMPTY.rest, EMPTY.left = UNKNOWN, LEVELS, EMPTY, None
EMPTY.top_card = EMPTY.height = EMPTY.key = EMPTY.cost = EMPTY.likeness = EMPTY.cards = 0
EMPTY.takes = EMPTY.run = EMPTY.sequence = EMPTY.bond = EMPTY.reach = EMPTY.cuts = 0


class Stacks:
    """Makes each stack of one kind of pile once, however it comes about."""

    def __init__(
        self,
        traits: Traits,
        price: Callable[[Stack, bool], int],
        salt: int,
        *,
        are_columns: bool = False,
        have_likeness: bool = True,
        pools_runs: bool = False,
    ) -> None:
        self.size = 0
        self._price = price
        self._are_columns, self._pools_runs = are_columns, pools_runs
        self._short_key = _SHORT_KEY if have_likeness else 0
        self._levels, self._builds_on = traits.levels, traits.builds_on
        self._joins_on, self._bonds_on = traits.joins_on, traits.bonds_on
        self._reaches_sequences = not traits.gathers
        self._parts_sets = bool(traits.group_rule and traits.group_rule.keeps_sets_apart)
        self._runs_leave = traits.runs is not None
        self._salt = 2 * len(CARDS) * salt
        self._made: list[dict[Stack, Stack]] = [{} for _ in range(2 * len(CARDS))]
        self._shifted: dict[tuple[Stack, Stack, int], tuple[Stack, Stack]] = {}
        self._read: dict[tuple[tuple[Card, ...], int], Stack] = {}

    def read(self, pile: Pile, *, masked: bool) -> Stack:
        """The stack for a pile. If `masked`, its face-down cards are unknown."""
        known = self._read.get((pile.cards, pile.hidden))
        if known is not None:
            return known
        cards = [NUMBER[card] for card in pile.cards]
        if masked:
            cards[: pile.hidden] = [UNKNOWN] * pile.hidden
        elif cards and pile.top is None:
            cards.append(UNKNOWN)  # so that a card which has not turned is in the way
        stack = EMPTY
        for place, card in enumerate(cards):
            if 0 < place <= pile.hidden:
                made = self._made[card + _ON_HIDDEN]
                if stack not in made:
                    made[stack] = self._grow(stack, card, True)
                stack = made[stack]
            else:
                stack = self.put(stack, card)
        self.size += 1
        self._read[pile.cards, pile.hidden] = stack
        return stack

    def put(self, stack: Stack, card: int) -> Stack:
        """`stack` with one more card."""
        made = self._made[card]
        grown = made.get(stack)
        if grown is None:
            grown = made[stack] = self._grow(stack, card, False)
        return grown

    def shift(self, source: Stack, target: Stack, count: int) -> tuple[Stack, Stack]:
        """The two stacks after `count` cards go from one to the other."""
        if count == 1:
            return source.rest, self.put(target, source.top)
        shifted = self._shifted.get((source, target, count))
        if shifted is None:
            self.size += 1
            cards, rest, grown = [], source, target
            for _ in range(count):
                cards.append(rest.top)
                rest = rest.rest
            for card in reversed(cards):
                grown = self._made[card].get(grown) or self.put(grown, card)
            shifted = self._shifted[source, target, count] = rest, grown
        return shifted

    def _grow(self, rest: Stack, card: int, covers_hidden: bool) -> Stack:
        self.size += 1
        bit, level = 0 if card == UNKNOWN else 1 << card, self._levels[card]
        stack = Stack()
        stack.top, stack.rest, stack.height, stack.left = card, rest, rest.height + 1, None
        stack.key = scramble(rest.key, self._salt + card + (_ON_HIDDEN if covers_hidden else 0))
        stack.cards = rest.cards | bit
        stack.lowest = level if level < rest.lowest else rest.lowest
        stack.takes = self._builds_on[card]
        stack.run = stack.sequence = stack.bond = 1
        stack.top_card = stack.reach = stack.cuts = bit
        stack.likeness = (rest.key if self._are_columns else stack.key) & self._short_key
        if self._are_columns and not covers_hidden:
            onto = rest.top
            builds, joins = rest.takes & bit, self._joins_on[onto] & bit
            if builds:
                stack.sequence, stack.likeness = rest.sequence + 1, rest.likeness
            if joins:
                stack.run = rest.run + 1
                if self._parts_sets and _is_pair(stack) != _is_pair(rest):
                    stack.run = 2
            if self._bonds_on[onto] & bit:
                stack.bond, stack.cuts = rest.bond + 1, 0
                if self._pools_runs:
                    stack.key = rest.key + _IN_A_RUN[card]
                if self._runs_leave and stack.bond >= LEVELS:
                    stack.left = _without_run(stack)
            if joins or (builds and self._reaches_sequences):
                stack.reach |= rest.reach
                stack.cuts |= rest.cuts
        stack.cost = rest.cost + self._price(stack, covers_hidden)
        return stack


def lifted(stack: Stack, count: int) -> Stack:
    """The stack whose top card is the bottom one of a moving group."""
    for _ in range(count - 1):
        stack = stack.rest
    return stack


def _is_pair(stack: Stack) -> bool:
    return stack.top % LEVELS == stack.rest.top % LEVELS


def _without_run(stack: Stack) -> Stack:
    for _ in range(LEVELS):
        stack = stack.rest
    return stack.left or stack
