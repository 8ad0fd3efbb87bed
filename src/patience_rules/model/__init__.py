"""Immutable values and their notation. Nothing here knows a rule."""

from patience_rules.model.card import Card, Color, Rank, Suit, make_pack, show_cards
from patience_rules.model.deal import Deal
from patience_rules.model.effects import Effect, Flip, Rearrange, Recycle, Transfer
from patience_rules.model.move import Move
from patience_rules.model.pile import Pile
from patience_rules.model.pile_id import PileId, PileKind
from patience_rules.model.position import Position

__all__ = [
    "Card",
    "Color",
    "Deal",
    "Effect",
    "Flip",
    "Move",
    "Pile",
    "PileId",
    "PileKind",
    "Position",
    "Rank",
    "Rearrange",
    "Recycle",
    "Suit",
    "Transfer",
    "make_pack",
    "show_cards",
]
