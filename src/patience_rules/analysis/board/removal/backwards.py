"""A game on one pile with no stock, played from its last card to its first.

It can be won just when the game itself can. A deal whose trouble lies at the bottom of its columns
takes long to decide forwards, and is decided at once backwards.
"""

from __future__ import annotations

import attrs

from patience_rules.analysis.leaving import Leaving
from patience_rules.model import Card, Move, Pile, Position
from patience_rules.model.card import DECK


def backwards(leaving: Leaving, position: Position) -> tuple[Leaving, Position] | None:
    """The reversed game, where there is one. The foundation's top card is its last column."""
    top, columns = position.foundations[0].cards[-1:], range(len(position.tableau))
    if leaving.pairing or leaving.covers or position.stock or position.reserves:
        return None
    if not top and len(leaving.takes[None]) < len(DECK):
        return None
    takes: dict[Card | None, frozenset[Card]] = {
        card: frozenset(host for host in DECK if card in leaving.takes[host]) for card in DECK
    }
    takes[None] = frozenset(DECK)
    piles = [*(Pile(pile.cards[::-1]) for pile in position.tableau), Pile(top)]
    covers = (*(() for _ in columns), tuple(columns))
    return attrs.evolve(leaving, takes=takes, covers=covers), Position(piles, foundations=[Pile()])


def forwards(line: list[Move], position: Position) -> list[Move]:
    """A win of the reversed game as a win of `position`."""
    return [move for move in reversed(line) if move.source.index < len(position.tableau)]
