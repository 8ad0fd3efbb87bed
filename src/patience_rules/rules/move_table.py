"""A variant's hooks as tables, so that listing moves calls no hook in its inner loop.

`lanes` explains the integers called takers. The loops here are the library's hottest, so they count
by hand and call little.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from patience_rules.model import Card, Move, Pile, PileId, Position
from patience_rules.model.card import DECK
from patience_rules.model.pile_id import CELL, FOUNDATION, RESERVE, TABLEAU, places
from patience_rules.rules.foundation_table import FoundationTable
from patience_rules.rules.lanes import column_takers, lanes_for
from patience_rules.rules.move_lists import MoveLists
from patience_rules.rules.parts.constants import NOTHING
from patience_rules.rules.parts.groups import Limit
from patience_rules.rules.parts.only import BELOW_BASE
from patience_rules.rules.parts.sequences import base_rank_of

if TYPE_CHECKING:
    from patience_rules.rules.description import Description


class MoveTable:
    """Lists the moves that the parts, `builds`, `joins` and `foundation_takes` allow."""

    def __init__(self, description: Description, foundations: int) -> None:
        rules = self._rules = description.rules
        written = description.written
        columns, cells = places(TABLEAU, rules.columns), places(CELL, rules.cells)
        above = places(FOUNDATION, foundations)
        is_shut = description.foundation_takes is NOTHING and "foundation_takes" not in written
        lanes = self._lanes = lanes_for((*columns, *(() if is_shut else above), *cells))

        # What each pile takes. A def may judge a group by any of its cards, so it is not asked.
        self.builds_on = description.builds_on
        self.foundations = FoundationTable(description, lanes)
        self._fillers = frozenset(
            card for card in DECK if "fills_space" in written or rules.fills_space((card,))
        )
        builders = tuple(self.builds_on[onto] for onto in DECK)
        self._column_takers = column_takers(lanes, self._fillers, builders)
        self._cell_takers = [(cell.index, lanes.taking(cell, DECK)) for cell in cells]
        space_rule = description.space_rule
        self._below_base = space_rule if space_rule and space_rule.which is BELOW_BASE else None
        self._admitted_by_base: dict[int, int] = {}

        # What moves together.
        self.joins_on, self._group_rule = description.joins_on, description.group_rule
        self.lifts_runs = any(self.joins_on.values())
        self._joins_if_any = self.joins_on if self.lifts_runs else None
        veto = None if "veto" in written else description.veto
        self._limit = veto if isinstance(veto, Limit) else None
        joins_all = all(len(cards) == len(DECK) for cards in self.joins_on.values())
        self._lifts_all = joins_all and self._group_rule is None and self._limit is None

        # The moves themselves.
        self._from_columns = [*enumerate(self._moves_from(columns))]
        self._from_waste = self._moves_from([PileId.WASTE])[0] if rules.has_waste else None
        self._from_cells = self._moves_from(cells)
        self._from_reserves: tuple[MoveLists, ...] = ()
        self._from_foundations = self._moves_from(above if rules.foundation_returns else ())
        self._one_more = lanes.any_pile + 1  # what a further card adds to the key of a list
        self._last_columns: tuple[Position, int, list[Move]] = Position([Pile()]), 0, []

    def _moves_from(self, sources: Iterable[PileId]) -> tuple[MoveLists, ...]:
        return tuple(MoveLists.shared(source, self._lanes.targets) for source in sources)

    def moves(self, position: Position) -> list[Move]:
        """Every move but the draw, before the referee strikes out what a table cannot hold."""
        last, takers, from_columns = self._last_columns
        if (  # a draw mostly leaves these as they were
            last.tableau is not position.tableau
            or last.foundations is not position.foundations
            or last.cells is not position.cells
        ):
            _, takers, from_columns = self._last_columns = self._read_columns(position)
        moves, lane, any_pile = [*from_columns], self._lanes.start, self._lanes.any_pile

        card = position.waste.top
        if card is not None and self._from_waste is not None:
            moves += self._from_waste[takers >> lane[card] & any_pile]
        piles, sources = position.cells, self._from_cells
        if position.reserves:
            piles += position.reserves
            sources += self._reserves(position)
        if self._from_foundations:
            piles += position.foundations
            sources += self._from_foundations
        if piles:
            index = 0
            for pile in piles:
                card = pile.top
                if card is not None and (targets := takers >> lane[card] & any_pile):
                    moves += sources[index][targets]
                index += 1  # noqa: SIM113
        return moves

    def _read_columns(self, position: Position) -> tuple[Position, int, list[Move]]:
        """The position, which piles take which cards in it, and the moves from its columns."""
        tableau, takers = position.tableau, self.foundations.takers(position)
        spaces = to_spaces = 0
        for index, takes in self._column_takers:
            pile = tableau[index]
            if pile.top is not None:
                takers |= takes[pile.top]
            elif not pile.cards:
                to_spaces |= takes[None]
                spaces += 1
        if spaces:
            takers |= to_spaces & self._admitted(position) if self._below_base else to_spaces
        free_cells = 0
        if position.cells:
            for index, any_card in self._cell_takers:
                if not position.cells[index].cards:
                    takers |= any_card
                    free_cells += 1

        lanes, joins_on = self._lanes, self._joins_if_any
        lane, whole_lane = lanes.start, lanes.whole
        wanted = self._wanted(tableau) if self._lifts_all else None
        moves: list[Move] = []
        for index, lists in self._from_columns:
            pile = tableau[index]
            card = pile.top
            if card is None:
                continue
            if targets := takers & whole_lane[card]:
                moves += lists[targets >> lane[card]]
            if joins_on is None:
                continue
            cards = pile.cards
            row = len(cards) - 2
            if row < pile.hidden or card not in joins_on[cards[row]]:
                continue
            if wanted is not None:  # the same walk, for long piles with nothing to check on the way
                more = 0
                for card in cards[-2 : pile.hidden - len(cards) - 1 : -1]:
                    more += 1  # noqa: SIM113
                    if card in wanted:
                        targets = takers >> lane[card] & lanes.any_column
                        moves += lists[more * self._one_more | targets]
                continue
            sizes = None
            while True:
                card = cards[row]
                if targets := takers >> lane[card] & lanes.any_column:
                    count = len(cards) - row
                    if self._group_rule is not None:
                        sizes = sizes or self._group_rule._sizes(pile)
                        if count not in sizes:
                            targets = 0
                    if self._limit is not None:
                        empty = targets & to_spaces >> lane[card]
                        targets = _with_room(self._limit, count, targets, empty, free_cells, spaces)
                    moves += lists[(count - 1) * self._one_more | targets]
                row -= 1
                if row < pile.hidden or card not in joins_on[cards[row]]:
                    break
        return position, takers, moves

    def group_sizes(self, pile: Pile) -> Sequence[int]:
        """How many of a column's top cards, from two up, may be lifted together."""
        cards, longest = pile.cards, 1
        face_up = len(cards) - pile.hidden
        while longest < face_up and cards[-longest] in self.joins_on[cards[-longest - 1]]:
            longest += 1
        if longest == 1 or self._group_rule is None:
            return range(2, longest + 1)
        return [count for count in self._group_rule._sizes(pile) if count <= longest]

    def _reserves(self, position: Position) -> tuple[MoveLists, ...]:
        """Only a position says how many there are, since `start` may be written by hand."""
        sources, count = self._from_reserves, len(position.reserves)
        if len(sources) != count:
            sources = self._from_reserves = self._moves_from(places(RESERVE, count))
        return sources

    def _admitted(self, position: Position) -> int:
        """The whole lanes of the cards that may fill a space, given the base."""
        rule, base = self._below_base, base_rank_of(self._rules, position)
        if base not in self._admitted_by_base:
            cards = (card for card in DECK if rule and rule._admits(card, TABLEAU, base))
            self._admitted_by_base[base] = sum(self._lanes.whole[card] for card in cards)
        return self._admitted_by_base[base]

    def _wanted(self, tableau: tuple[Pile, ...]) -> set[Card]:
        """The cards that some column takes."""
        wanted: set[Card] = set()
        for pile in tableau:
            if pile.top is not None:
                wanted |= self.builds_on[pile.top]
            elif not pile.cards:
                wanted |= self._fillers
        return wanted


def _with_room(
    limit: Limit, count: int, targets: int, empty: int, free_cells: int, spaces: int
) -> int:
    """Those of the targets that the limit lets `count` cards reach. Some of them are `empty`."""
    if empty and count > (limit._most(free_cells, spaces - 1, to_space=True) or count):
        targets, empty = targets - empty, 0
    return empty if count > (limit._most(free_cells, spaces, to_space=False) or count) else targets
