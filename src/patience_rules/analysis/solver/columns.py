"""Columns as shared nodes, so that a move is priced with a few look-ups and additions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TypeAlias

from patience_rules.analysis.solver.tables import CARDS, LEVELS, Tables
from patience_rules.model import Move, Pile, PileId

# A position's key is the sum of its columns' keys. With this many bits, the chance that two of
# a million positions share one is below 1e-22.
_KEY_BITS = 116
_COLUMN_BYTES = 400
_POSITION_BYTES = 480
_NO_CARD = len(CARDS)

Shift: TypeAlias = tuple[int, int, int]
"""A source, a target and a number of cards."""
DRAW: Shift = (0, 0, 0)


class Column:
    """A pile of cards: a top card on a shorter column. `Column()` is empty."""

    __slots__ = (
        "cards",
        "cost",
        "height",
        "key",
        "lowest",
        "rest",
        "run",
        "run_cards",
        "sequence",
        "sequence_cards",
        "suited",
        "takes",
        "top",
        "under_run",
        "under_sequence",
    )

    rest: Column
    """What is left when the top card goes, with its own top card turned up."""

    def __init__(self) -> None:
        self.top = _NO_CARD
        self.height = self.cost = self.key = 0
        self.lowest = LEVELS
        # Sets: the cards that it holds, and those that build on it.
        self.cards = self.takes = 0
        # The top cards that lift as one: how many, which, and the key of what lies under them.
        self.run = self.run_cards = self.under_run = 0
        # The same for the top cards that build on each other.
        self.sequence = self.sequence_cards = self.under_sequence = 0
        # How many top cards descend in one suit.
        self.suited = 0


Price: TypeAlias = Callable[[Column, int, bool], int]
"""The cost of a card on a column, given also whether that column's top card is face down."""


class ColumnTree:
    """Makes each column once, however it comes about."""

    def __init__(self, tables: Tables, price: Price, *, seed: int = 0) -> None:
        self.empty = Column()
        self.size = 0
        self._tables = tables
        self._price = price
        self._random_bits = Random(seed).getrandbits
        self._made: list[dict[Column, Column]] = [{} for _ in CARDS]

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
        lifted = []
        for _ in range(count):
            lifted.append(source.top)
            source = source.rest
        for card in reversed(lifted):
            target = self.put(target, card)
        return source, target

    def _grow(self, rest: Column, card: int, *, covers_hidden: bool) -> Column:
        self.size += 1
        column, bit, level = Column(), 1 << card, card % LEVELS
        column.top, column.rest, column.height = card, rest, rest.height + 1
        column.cost = rest.cost + self._price(rest, card, covers_hidden)
        column.key = self._random_bits(_KEY_BITS)
        column.lowest = min(rest.lowest, level)
        column.cards, column.takes = rest.cards | bit, self._tables.builds_on[card]
        column.run = column.sequence = column.suited = 1
        column.run_cards = column.sequence_cards = bit
        column.under_run = column.under_sequence = rest.key
        if covers_hidden or not rest.height:
            return column
        if self._tables.joins_on[rest.top] & bit:
            column.run, column.run_cards = rest.run + 1, rest.run_cards | bit
            column.under_run = rest.under_run
        if rest.takes & bit:
            column.sequence, column.sequence_cards = rest.sequence + 1, rest.sequence_cards | bit
            column.under_sequence = rest.under_sequence
        if rest.top == card + 1 and level + 1 < LEVELS:
            column.suited = rest.suited + 1
        return column


def footprint_of(positions: int, columns: int, nodes: int) -> int:
    """An upper estimate of the bytes for positions of so many columns, and their tree's nodes."""
    return positions * (_POSITION_BYTES + 8 * columns) + nodes * _COLUMN_BYTES


def empty_places(columns: Sequence[Column]) -> list[int]:
    """The indexes of the empty columns."""
    return [place for place, column in enumerate(columns) if not column.height]


def column_moves(shifts: Iterable[Shift]) -> list[Move]:
    """Shifts between columns, as a player's moves."""
    return [
        Move(PileId.tableau(source), PileId.tableau(target), count)
        for source, target, count in shifts
    ]
