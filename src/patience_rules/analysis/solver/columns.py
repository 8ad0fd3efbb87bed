"""Columns as shared nodes, so that a move is priced with a few look-ups and additions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TypeAlias

import attrs

from patience_rules.analysis.solver.tables import CARDS, LEVELS, Tables
from patience_rules.model import Move, Pile, PileId

# A position's key is the sum of its columns' keys. With this many bits, the chance that two of
# a million positions share one is below 1e-22.
_KEY_BITS = 116
_SHORT_KEY = (1 << 30) - 1
_COLUMN_BYTES = 400
_POSITION_BYTES = 480
_NO_CARD = len(CARDS)

Shift: TypeAlias = tuple[int, int, int]
"""A source, a target and a number of cards."""
DRAW: Shift = (0, 0, 0)


@attrs.define(eq=False, repr=False, weakref_slot=False)
class Column:
    """A pile of cards: a top card on a shorter column. `Column()` is empty."""

    top: int = _NO_CARD
    height: int = 0
    key: int = 0
    lowest: int = LEVELS
    """The lowest level that it holds."""
    cards: int = 0
    """The set of all its cards."""
    top_card: int = 0
    """The set that holds only `top`."""
    takes: int = 0
    """The set of cards that build on it."""
    any_takes: int = 0
    """The set of cards that build on any of its cards."""
    run: int = 0
    """How many top cards lift as one."""
    run_cards: int = 0
    run_base: int = 0
    """The set that holds only the lowest of them."""
    sequence: int = 0
    """How many top cards build on each other."""
    sequence_cards: int = 0
    under_sequence: int = 0
    """A short key of what lies under them."""
    suited: int = 0
    """How many top cards descend in one suit."""
    cost: int = 0
    likeness: int = 0
    rest: Column = attrs.field(init=False)
    """What is left when the top card goes, with its own top card turned up."""


Price: TypeAlias = Callable[[Column, bool], int]
"""What a column's top card adds to its cost, given whether it lies on a face-down card."""
Likeness: TypeAlias = Callable[[Column], int]
"""What a column adds to the likeness of a position."""


def by_buried_cards(column: Column) -> int:
    """Columns are alike if they differ only in the sequences on top."""
    return column.under_sequence


def by_all_cards(column: Column) -> int:
    """Columns are alike only if they are the same."""
    return column.key & _SHORT_KEY


def all_alike(column: Column) -> int:
    """Any two columns are alike."""
    return 0


class ColumnTree:
    """Makes each column once, however it comes about."""

    def __init__(self, tables: Tables, price: Price, likeness: Likeness, *, seed: int = 0) -> None:
        self.empty = Column()
        self.size = 0
        self._tables = tables
        self._price = price
        self._likeness = likeness
        self._random_bits = Random(seed).getrandbits
        self._made: list[dict[Column, Column]] = [{} for _ in CARDS]
        self._shifted: dict[tuple[Column, Column, int], tuple[Column, Column]] = {}

    def column(self, pile: Pile) -> Column:
        """The column that holds a pile, whose top card must be face up."""
        column = self.empty
        for place, card in enumerate(self._tables.numbered(pile.cards)):
            if 0 < place <= pile.hidden:
                column = self._grow(column, card, covers_hidden=True)
            else:
                column = self.put(column, card)
        return column

    def put(self, column: Column, card: int) -> Column:
        """`column` with one more card."""
        made = self._made[card]
        grown = made.get(column)
        if grown is None:
            grown = made[column] = self._grow(column, card, covers_hidden=False)
        return grown

    def shift(self, source: Column, target: Column, count: int) -> tuple[Column, Column]:
        """The two columns after `count` cards go from one to the other."""
        if count == 1:
            return source.rest, self.put(target, source.top)
        shifted = self._shifted.get((source, target, count))
        if shifted is None:
            self.size += 1
            rest, grown = self.shift(source.rest, target, count - 1)
            shifted = self._shifted[source, target, count] = rest, self.put(grown, source.top)
        return shifted

    def _grow(self, rest: Column, card: int, *, covers_hidden: bool) -> Column:
        self.size += 1
        bit, level, under = 1 << card, card % LEVELS, rest.key & _SHORT_KEY
        column = Column(
            card,
            rest.height + 1,
            self._random_bits(_KEY_BITS),
            level if level < rest.lowest else rest.lowest,
            rest.cards | bit,
            bit,
            self._tables.builds_on[card],
        )
        column.rest, column.any_takes = rest, rest.any_takes | column.takes
        column.run = column.sequence = column.suited = 1
        column.run_cards = column.run_base = column.sequence_cards = bit
        column.under_sequence = under
        if rest.height and not covers_hidden:
            if self._tables.joins_on[rest.top] & bit:
                column.run, column.run_cards = rest.run + 1, rest.run_cards | bit
                column.run_base = rest.run_base
            if rest.takes & bit:
                column.sequence = rest.sequence + 1
                column.sequence_cards = rest.sequence_cards | bit
                column.under_sequence = rest.under_sequence
            if rest.top == card + 1 and level + 1 < LEVELS:
                column.suited = rest.suited + 1
        column.cost = rest.cost + self._price(column, covers_hidden)
        column.likeness = self._likeness(column)
        return column


def footprint_of(positions: int, columns: int, nodes: int) -> int:
    """An upper estimate of the bytes for positions of so many columns, and their tree's nodes."""
    return positions * (_POSITION_BYTES + 8 * columns) + nodes * _COLUMN_BYTES


def totals(columns: Iterable[Column]) -> tuple[int, int]:
    """The cost and the likeness of some columns together."""
    cost = likeness = 0
    for column in columns:
        cost += column.cost
        likeness += column.likeness
    return cost, likeness


def empty_places(columns: Sequence[Column]) -> list[int]:
    """The indexes of the empty columns."""
    return [place for place, column in enumerate(columns) if not column.height]


def column_moves(shifts: Iterable[Shift]) -> list[Move]:
    """Shifts between columns, as a player's moves."""
    return [
        Move(PileId.tableau(source), PileId.tableau(target), count)
        for source, target, count in shifts
    ]
