"""When a game is won."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from typing import TYPE_CHECKING

from patience_rules.model import Position, Suit, make_pack
from patience_rules.rules.base import Rules

if TYPE_CHECKING:
    from patience_rules.translator import Translator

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
        if self is _ALL_UP:
            return Rules.is_won(rules, position)
        runs = _FALLING if self is _SUITS_DOWN else _RISING
        for pile in position.tableau:
            if pile.cards and (self is _CLEAR_COLUMNS or pile.hidden or pile.cards not in runs):
                return False
        elsewhere = (position.stock, position.waste, *position.cells, *position.reserves)
        return self is _CLEAR_COLUMNS or not any(elsewhere)

    def _tell_is_won(self, rules: Rules, say: Translator) -> Iterator[str]:
        match self:
            case Goal.ALL_UP:
                yield say("You win when every card is on a foundation.")
            case Goal.CLEAR_COLUMNS:
                yield say("You win when the columns are empty.")
            case Goal.SUITS_DOWN:
                yield say(
                    "You win when all the cards in play lie face up in columns that are each "
                    "one whole suit, from the king down to the ace."
                )
            case Goal.SUITS_UP:
                yield say(
                    "You win when all the cards in play lie face up in columns that are each "
                    "one whole suit, from the ace up to the king."
                )


# Looking a member up on an enum is slow in Python 3.11.
_ALL_UP, _CLEAR_COLUMNS, _SUITS_DOWN = Goal.ALL_UP, Goal.CLEAR_COLUMNS, Goal.SUITS_DOWN
