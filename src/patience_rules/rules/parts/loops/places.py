"""Walks along a line of places."""

from __future__ import annotations

from operator import itemgetter

from patience_rules.model import Card, Move, PileId, Rearrange
from patience_rules.model.card import DECK
from patience_rules.model.fields import PositionFields
from patience_rules.model.pile_id import TABLEAU, places
from patience_rules.model.trusted import trusted_rearrange
from patience_rules.rules.rulebook import Rulebook


class JumpFinder:
    """Lists the jumps of one game: moves onto an earlier card of the same suit or rank."""

    def __init__(self, book: Rulebook, distances: tuple[int, ...]) -> None:
        names = places(TABLEAU, book.columns)
        jumps = [
            (index, index - back, Move(name, names[index - back]))
            for index, name in enumerate(names)
            for back in sorted(distances, reverse=True)
            if back <= index
        ]
        self._among_the_first: list[list[tuple[int, int, Move]]] = [
            [jump for jump in jumps if jump[0] < count] for count in range(len(names) + 1)
        ]
        # A bit for the suit and one for the rank, so that two cards are alike if they share one.
        self._marks: dict[Card | None, int] = {
            card: 1 << index // 13 | 16 << index % 13 for index, card in enumerate(DECK)
        }
        self._marks[None] = 0

    def moves(self, table: PositionFields) -> list[Move]:
        """The jumps, in the order of their sources."""
        of = self._marks
        marks = [of[pile.top] for pile in table.tableau]
        cards = len(marks) - marks.count(0)
        jumps = self._among_the_first[-1 if any(marks[cards:]) else cards]  # most lines close up
        return [move for index, onto, move in jumps if marks[index] & marks[onto]]


class GapCloser:
    """Moves the cards of each line of places towards its start."""

    def __init__(self, book: Rulebook, lines: list[list[int]]) -> None:
        self._lines, self._names = lines, places(TABLEAU, book.columns)

    def has_a_gap_to_close(self, table: PositionFields) -> bool:
        """Whether some card lies after an empty place."""
        piles = table.tableau
        for line in self._lines:
            is_open = False
            for index in line:
                if not piles[index].cards:
                    is_open = True
                elif is_open:
                    return True
        return False

    def close(self, table: PositionFields) -> tuple[Rearrange | None, list[PileId]]:
        """The effect that closes the gaps, if any, and the places for the stock to fill."""
        before = [pile.cards for pile in table.tableau]
        after: list[tuple[Card, ...]] = [()] * len(before)
        for line in self._lines:
            filled = 0
            for index in line:
                if cards := before[index]:
                    after[line[filled]] = cards
                    filled += 1
        names = self._names
        to_fill = after if table.stock.cards else []
        empty = [names[at] for at, cards in enumerate(to_fill) if not cards]
        moved = [at for at in range(len(before)) if before[at] is not after[at]]
        if not moved:
            return None, empty
        pick = itemgetter(*moved)  # at least two, so it gives a tuple
        return trusted_rearrange(pick(names), pick(before), pick(after), "close-up"), empty
