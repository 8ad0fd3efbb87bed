"""When a game is won."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from typing import TYPE_CHECKING

import attrs

from patience_rules.model import Position
from patience_rules.rules.facts import Ending
from patience_rules.rules.rulebook import HouseRule, Rulebook, Winning

if TYPE_CHECKING:
    from patience_rules.translator import Translator


class Goal(Winning, Enum):
    """For `is_won`."""

    ALL_UP = "all-up"
    """Every card is on a foundation."""
    CLEAR_COLUMNS = "clear-columns"
    """The columns are empty."""
    SUITS_DOWN = "suits-down"
    """The cards in play are all in columns, each a whole suit, face up, from king to ace."""
    SUITS_UP = "suits-up"
    """The same, from ace to king."""

    @property
    def ending(self) -> Ending:
        return _ENDINGS[self]

    def is_won(self, book: Rulebook, position: Position) -> bool:
        return self.ending.is_met(position)

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        match self:
            case Goal.ALL_UP if book.founding.removes:
                yield say("You win when every card is removed.")
            case Goal.ALL_UP:
                yield say("You win when every card is on a foundation.")
            case Goal.CLEAR_COLUMNS if book.shape.holds_one:
                yield say("You win when all the places are empty.")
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

    def house_rules(self, book: Rulebook) -> Iterator[HouseRule]:
        if book.founding.pairing and book.shape.covers and not self.ending.suit_step:
            yield HouseRule(
                "all-cards",
                self is Goal.ALL_UP,
                (False, True),
                change=lambda book, is_on: attrs.evolve(
                    book, winning=Goal.ALL_UP if is_on else Goal.CLEAR_COLUMNS
                ),
                title=lambda say: say("Removing every card to win"),
                label=lambda say, is_on: (
                    say("every card must go") if is_on else say("only the places must be cleared")
                ),
            )


_ENDINGS = {
    Goal.ALL_UP: Ending(),
    Goal.CLEAR_COLUMNS: Ending(clears_the_rest=False),
    Goal.SUITS_DOWN: Ending(suit_step=-1),
    Goal.SUITS_UP: Ending(suit_step=1),
}
