"""A game on one pile with no stock, played from its last card to its first.

It can be won just when the game itself can. A deal whose trouble lies at the bottom of its columns
takes long to decide forwards, and is decided at once backwards.
"""

from __future__ import annotations

import attrs

from patience_rules.analysis.traits import EVERY_CARD, UNKNOWN, Traits
from patience_rules.model import Move, Pile, Position


def backwards(traits: Traits, position: Position) -> tuple[Traits, Position] | None:
    """The reversed game, where there is one. The foundation's top card is its last column."""
    follows, top = traits.follows_on, position.foundations[0].cards[-1:]
    if follows is None or position.stock or position.reserves or any(traits.covers):
        return None
    if not top and follows[UNKNOWN] != EVERY_CARD:
        return None
    cards, columns = range(UNKNOWN), range(len(position.tableau))
    precedes = [sum((follows[host] >> card & 1) << host for host in cards) for card in cards]
    return (
        attrs.evolve(
            traits, follows_on=(*precedes, EVERY_CARD), covers=(*(() for _ in columns), (*columns,))
        ),
        Position(
            [*(Pile(pile.cards[::-1]) for pile in position.tableau), Pile(top)],
            foundations=[Pile()],
        ),
    )


def forwards(line: list[Move], position: Position) -> list[Move]:
    """A win of the reversed game as a win of `position`."""
    return [move for move in reversed(line) if move.source.index < len(position.tableau)]
