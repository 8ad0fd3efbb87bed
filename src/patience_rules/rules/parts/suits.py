"""How the suit and the rank of a card must stand to those of the card under it."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING

from patience_rules.model import Card, Suit
from patience_rules.model.card import RANKS

if TYPE_CHECKING:
    from patience_rules.translator import Translator

_NEXT_IN_CYCLE = {
    Suit.SPADES: Suit.HEARTS,
    Suit.HEARTS: Suit.CLUBS,
    Suit.CLUBS: Suit.DIAMONDS,
    Suit.DIAMONDS: Suit.SPADES,
}


class Suits(Enum):
    """How a card's suit must stand to that of the card under it."""

    SAME = "same"
    COLOR = "color"
    """The same colour."""
    ALTERNATING = "alternating"
    """The other colour."""
    OTHER = "other"
    """Any suit but the same."""
    ANY = "any"
    CYCLE = "cycle"
    """A heart on a spade, a club on a heart, a diamond on a club, and a spade on a diamond."""

    def _fit(self, card: Card, onto: Card) -> bool:
        match self:
            case Suits.SAME:
                return card.suit is onto.suit
            case Suits.COLOR:
                return card.color is onto.color
            case Suits.ALTERNATING:
                return card.color is not onto.color
            case Suits.OTHER:
                return card.suit is not onto.suit
            case Suits.CYCLE:
                return card.suit is _NEXT_IN_CYCLE[onto.suit]
            case Suits.ANY:
                return True

    def _manner(self, say: Translator) -> str:
        """The words that follow "built down"."""
        return {
            Suits.SAME: say("in suit"),
            Suits.COLOR: say("with red on red and black on black"),
            Suits.ALTERNATING: say("in alternating colours"),
            Suits.OTHER: say("in any suit but the same"),
            Suits.ANY: say("regardless of suit"),
            Suits.CYCLE: say("in the order spades, hearts, clubs, diamonds, and round again"),
        }[self]


def is_next(card: Card, onto: Card, step: int, *, wrap: bool) -> bool:
    """Whether `card` is `step` ranks from `onto`."""
    gap = card.rank - onto.rank - step
    return not (gap % len(RANKS) if wrap else gap)
