"""Which cards may move where. This is the one place that decides it.

The parts are asked beforehand, so that the inner loops call none of them. `lanes` explains the
integers called takers. The loops here are the library's hottest, so they call little.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from patience_rules.model import Card, Move, Pile, PileId, PileKind, Position
from patience_rules.model.card import DECK, RANKS
from patience_rules.model.changes import CELL, FOUNDATION, TABLEAU, WASTE
from patience_rules.model.fields import MoveFields, PileFields, PositionFields
from patience_rules.model.pile_id import RESERVE, places
from patience_rules.model.position import pile_at
from patience_rules.rules.engine.foundation_takers import FoundationTakers
from patience_rules.rules.engine.lanes import column_takers, lane_of_each, lanes_for
from patience_rules.rules.engine.move_lists import MoveLists
from patience_rules.rules.rulebook import Rulebook


class Lister:
    """Lists the moves that a rulebook allows, apart from its draw, its goal and an unread veto."""

    def __init__(self, book: Rulebook) -> None:
        self._book = book
        columns, cells = places(TABLEAU, book.columns), places(CELL, book.cells)
        above = places(FOUNDATION, len(book.plan.foundations))
        is_shut = book.founding.facts(book).takes_nothing
        lanes = self._lanes = lanes_for((*columns, *(() if is_shut else above), *cells))

        # What each pile takes. Where a card alone cannot tell, each move to a space is asked about.
        filling = book.filling
        self._doubts_spaces = not filling.goes_by_bottom_card or _minds_the_source(book)
        self._admitted: dict[int, int] | None = {} if filling.sees_the_table else None
        fillers = self._fillers = frozenset(
            card
            for card in DECK
            if not filling.goes_by_bottom_card or filling.fills_space(book, (card,))
        )
        builders = tuple(book.builds_on[onto] for onto in DECK)
        self._column_takers = column_takers(lanes, fillers, builders)
        self._cell_takers = [(cell.index, lanes.taking(cell, DECK)) for cell in cells]
        self._foundations = FoundationTakers(book, lanes)

        # What moves together.
        self._joins_on = book.joins_on if any(book.joins_on.values()) else None
        self._group_rule = book.joining.group_rule
        self._most = (room := book.limiting.room) and room.most
        joins_all = all(len(cards) == len(DECK) for cards in book.joins_on.values())
        self._lifts_all = joins_all and not (self._group_rule or self._most)

        # The moves themselves.
        self._from_columns = self._moves_from(columns)
        self._all_columns = [*range(book.columns)]
        self._from_waste = self._moves_from([PileId.WASTE])[0] if book.has_waste else None
        self._from_cells = self._moves_from(cells)
        self._from_reserves: tuple[MoveLists, ...] = ()
        self._from_foundations = self._moves_from(above if book.foundation_returns else ())
        self._always_returns = not book.founding.has_dealt_base
        self._one_more = lanes.any_pile + 1  # what a further card adds to the key of a list
        self._has_others = bool(cells or self._from_foundations)
        self._lane_of = lane_of_each(lanes, tuple(book.joins_on[onto] for onto in DECK))
        self._last: tuple[PositionFields, int, list[Move], tuple[Move, ...]]
        self._last = Position([Pile()]), 0, [], ()

    def _moves_from(self, sources: Iterable[PileId]) -> tuple[MoveLists, ...]:
        return tuple(MoveLists.shared(source, self._lanes.targets) for source in sources)

    def moves(self, position: Position) -> list[Move]:
        """The moves from the columns, the waste, the cells, the reserves and the foundations."""
        table: PositionFields = position
        last, takers, from_columns, from_others = self._last
        if (  # a draw mostly leaves these as they were
            last.tableau is not table.tableau
            or last.foundations is not table.foundations
            or last.cells is not table.cells
            or last.reserves is not table.reserves
        ):
            takers, from_columns = self._read_columns(position, self._all_columns)
            has_others = self._has_others or bool(table.reserves)
            from_others = self._from_others(position, takers) if has_others else ()
            self._last = table, takers, from_columns, from_others
        moves = from_columns.copy()
        if (card := table.waste.top) is not None and self._from_waste is not None:
            lane = self._lane_of[card]
            if targets := takers & lane.whole:
                moves += self._from_waste[targets >> lane.start]
        if from_others:
            moves += from_others
        return self._that_fill(position, moves) if self._doubts_spaces else moves

    def allows(self, position: Position, move: Move) -> bool:
        """Whether `moves` has this move. For one from a column, it lists only that column's."""
        asked: MoveFields = move
        if asked.source.kind is not TABLEAU:
            return _is_among(asked, self.moves(position))
        index = asked.source.index
        _, moves = self._read_columns(position, self._all_columns[index : index + 1])
        return _is_among(asked, self._that_fill(position, moves) if self._doubts_spaces else moves)

    def _from_others(self, position: Position, takers: int) -> tuple[Move, ...]:
        """The moves from the cells, the reserves and the foundations."""
        table: PositionFields = position
        lane_of = self._lane_of
        piles, sources = table.cells, self._from_cells
        if table.reserves:
            piles += table.reserves
            sources += self._reserves(position)
        if self._from_foundations and (self._always_returns or self._book.may_return(position)):
            piles += table.foundations
            sources += self._from_foundations
        moves: tuple[Move, ...] = ()
        index = 0
        for pile in piles:
            card = pile.top
            if card is not None and (targets := takers & lane_of[card].whole):
                moves += sources[index][targets >> lane_of[card].start]
            index += 1  # noqa: SIM113
        return moves

    def _read_columns(self, position: Position, sources: list[int]) -> tuple[int, list[Move]]:
        """Which piles take which cards, and the moves from the columns among `sources`."""
        table: PositionFields = position
        tableau, takers = table.tableau, self._foundations.takers(position)
        spaces = to_spaces = free_cells = 0
        for index, takes in self._column_takers:
            pile = tableau[index]
            if pile.top is not None:
                takers |= takes[pile.top]
            elif not pile.cards:
                to_spaces |= takes[None]
                spaces += 1
        if spaces:
            takers |= to_spaces if self._admitted is None else to_spaces & self._by_base(position)
        if table.cells:
            for index, any_card in self._cell_takers:
                if not table.cells[index].cards:
                    takers |= any_card
                    free_cells += 1

        lane_of, from_columns, joins = self._lane_of, self._from_columns, self._joins_on is not None
        # Where any group moves, the piles are long and few of their cards have a place to go.
        wanted = self._wanted(tableau) if self._lifts_all and len(sources) > 1 else None
        moves: list[Move] = []
        for index in sources:
            pile = tableau[index]
            card = pile.top
            if card is None:
                continue
            lane = lane_of[card]
            if targets := takers & lane.whole:
                moves += from_columns[index][targets >> lane.start]
            if not joins:
                continue
            cards = pile.cards
            row, lowest = len(cards) - 2, pile.hidden
            if wanted is not None:
                key = 0
                for card in cards[-2 : lowest - len(cards) - 1 : -1]:
                    key += self._one_more
                    if card in wanted:
                        lane = lane_of[card]
                        moves += from_columns[index][key | (takers & lane.columns) >> lane.start]
                continue
            sizes: range | None = None
            while row >= lowest:  # the walk of `_group_sizes`, with a look at each card on the way
                under = lane_of[cards[row]]
                if not under.joiners & lane.bit:
                    break
                lane = under
                if targets := takers & lane.columns:
                    count = len(cards) - row
                    if self._group_rule is not None:
                        if sizes is None:
                            sizes = self._group_rule.sizes(position.tableau[index])
                        targets *= count in sizes
                    if most := self._most:
                        empty = targets & to_spaces
                        if count > (most(free_cells, spaces, False) or count):
                            targets = empty
                        if empty and count > (most(free_cells, spaces - 1, True) or count):
                            targets -= empty
                    key = (count - 1) * self._one_more
                    moves += from_columns[index][key | targets >> lane.start]
                row -= 1
        return takers, moves

    def _group_sizes(self, pile: Pile) -> Sequence[int]:
        """How many of a column's top cards, from two up, may be lifted together."""
        cards, joins_on, longest = pile.cards, self._joins_on, 1
        face_up = len(cards) - pile.hidden
        while longest < face_up and joins_on and cards[-longest] in joins_on[cards[-longest - 1]]:
            longest += 1
        if longest == 1:
            return ()
        if self._group_rule is None:
            return range(2, longest + 1)
        return [count for count in self._group_rule.sizes(pile) if count <= longest]

    def _counts(self, position: Position, kind: PileKind, pile: Pile) -> Sequence[int]:
        """How many cards may be picked up from a pile of this kind."""
        if pile.top is None:
            return ()
        if kind is TABLEAU:
            return (1, *self._group_sizes(pile)) if self._joins_on else (1,)
        if kind is FOUNDATION:
            return (1,) if self._book.may_return(position) else ()
        return (1,) if kind is not WASTE or self._book.has_waste else ()

    def may_lift(self, position: Position, source: PileId, count: int) -> bool:
        """Whether the top `count` cards of `source` may be picked up."""
        pile = pile_at(position, source)
        return pile is not None and count in self._counts(position, source.kind, pile)

    def lifts(self, position: Position) -> list[tuple[PileId, int]]:
        """Each source and count that may be picked up, in the order of the notation."""
        rows = (
            (WASTE, (position.waste,)),
            (FOUNDATION, position.foundations),
            (CELL, position.cells),
            (RESERVE, position.reserves),
            (TABLEAU, position.tableau),
        )
        return [
            (place, count)
            for kind, row in rows
            for place, pile in zip(places(kind, len(row)), row, strict=True)
            if pile.top is not None
            for count in self._counts(position, kind, pile)
        ]

    def _reserves(self, position: Position) -> tuple[MoveLists, ...]:
        """Only a position says how many there are, since `start` may be written by hand."""
        sources, count = self._from_reserves, len(position.reserves)
        if len(sources) != count:
            sources = self._from_reserves = self._moves_from(places(RESERVE, count))
        return sources

    def _wanted(self, tableau: tuple[PileFields, ...]) -> set[Card]:
        """The cards that some column may take."""
        wanted: set[Card] = set()
        builds_on = self._book.builds_on
        for pile in tableau:
            wanted |= self._fillers if pile.top is None else builds_on[pile.top]
        return wanted

    def _by_base(self, position: Position) -> int:
        """The whole lanes of the cards that a space admits from some pile, given the base."""
        known, base = self._admitted or {}, self._book.base_rank_in(position)
        if base not in known:
            admits = self._book.filling.admits
            cards = [card for card in DECK if any(admits(card, kind, base) for kind in PileKind)]
            lanes = sum([self._lane_of[card].whole for card in cards])
            known = self._admitted = known | {base: lanes}
        return known[base]

    def _that_fill(self, position: Position, moves: list[Move]) -> list[Move]:
        """The moves, without those to a space that does not take their cards."""
        columns = position.tableau
        if all([pile.cards for pile in columns]):  # noqa: C419
            return moves
        base_rank = self._book.base_rank_in(position)
        return [
            move
            for move in moves
            if move.target.kind is not TABLEAU
            or columns[move.target.index].cards
            or self._book.fills(
                position[move.source].cards[-move.count :], move.source.kind, base_rank
            )
        ]


def _is_among(move: MoveFields, moves: list[Move]) -> bool:
    """As ``move in moves``, with fewer calls."""
    source, target = move.source, move.target
    other: MoveFields
    for other in moves:
        is_near = other.target.index == target.index and other.source.index == source.index
        if is_near and (other is move or other == move):
            return True
    return False


def _minds_the_source(book: Rulebook) -> bool:
    """Whether a space admits some card from one kind of pile, and not from another."""
    admits = book.filling.admits
    return book.filling.sees_the_table and any(
        len({admits(card, kind, base) for kind in PileKind}) > 1 for card in DECK for base in RANKS
    )
