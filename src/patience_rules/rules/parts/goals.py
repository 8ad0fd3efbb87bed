"""When a game is won."""

from __future__ import annotations

from enum import Enum

from patience_rules.model import Position, Suit, make_pack
from patience_rules.rules.base import Rules

_RISING = frozenset(make_pack((suit,), 1) for suit in Suit)
_FALLING = frozenset(cards[::-1] for cards in _RISING)


class Goal(Enum):
    """For `is_won`."""

    ALL_UP = "all-up"
    """Every card is on a foundation."""
    CLEAR_COLUMNS = "clear-columns"
    """The columns are empty."""
    SUITS_DOWN = "suits-down"
    """The cards in play are all in columns, each a whole suit, face up, from king to ace."""
    SUITS_UP = "suits-up"
    """The same, from ace to king."""

    def _is_won(self, rules: Rules, position: Position) -> bool:
        if self is Goal.ALL_UP:
            return Rules.is_won(rules, position)
        runs = _FALLING if self is Goal.SUITS_DOWN else _RISING
        for pile in position.tableau:
            if pile.cards and (self is Goal.CLEAR_COLUMNS or pile.hidden or pile.cards not in runs):
                return False
        elsewhere = (position.stock, position.waste, *position.cells, *position.reserves)
        return self is Goal.CLEAR_COLUMNS or not any(elsewhere)
