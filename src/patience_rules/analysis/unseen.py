"""Keeps analysis from looking at a card that the player cannot see."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

import attrs

from patience_rules.errors import require_type
from patience_rules.model import Effect, Flip, Pile, PileKind, Position, Transfer
from patience_rules.model.card import DECK

_PLACE_IN_DECK = {card: place for place, card in enumerate(DECK)}


def as_seen(position: Position) -> Position:
    """Sort the face-down and stock cards among their places.

    Positions that look alike come out equal, so whatever starts from here cannot peek.
    """
    require_type("a position", position, Position)
    piles = (position.stock, *position.tableau)
    unseen = [card for pile in piles for card in pile.cards[: pile.hidden]]
    in_order = iter(sorted(unseen, key=_PLACE_IN_DECK.__getitem__))
    stock, *tableau = [
        Pile((*islice(in_order, pile.hidden), *pile.face_up), pile.hidden) if pile.hidden else pile
        for pile in piles
    ]
    return attrs.evolve(position, tableau=tuple(tableau), stock=stock)


def first_reveal(effects: Sequence[Effect]) -> int | None:
    """The index of the first effect that shows an unseen card. What follows is a guess."""
    for index, effect in enumerate(effects):
        if isinstance(effect, Transfer):
            if effect.source.kind is PileKind.STOCK:
                return index
        elif isinstance(effect, Flip) and effect.face_up:
            return index
    return None
