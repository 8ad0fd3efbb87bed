"""Foundations that rise in suit: which cards they take, and which can go up without harm."""

from __future__ import annotations

from typing import NamedTuple

from patience_rules.analysis.solver.tables import LEVELS, Tables
from patience_rules.model import Position
from patience_rules.rules import Rules


class Foundations(NamedTuple):
    """One state of the foundations."""

    needs: tuple[int | None, ...]
    """The card that each takes next, or `None` if it is full."""
    takes: int
    """Those cards, as a set."""
    safe: int
    """The ones that can go up at once without turning a win into a loss."""


def needs_of(rules: Rules, tables: Tables, position: Position) -> tuple[int | None, ...]:
    """The card that each foundation takes next."""
    needs: list[int | None] = [None] * len(position.foundations)
    for index, pile in enumerate(position.foundations):
        for card, number in tables.numbers.items():
            if rules.foundation_takes(index, pile, card):
                needs[index] = number
    return tuple(needs)


class FoundationStates:
    """Works out each state of the foundations once."""

    def __init__(self, tables: Tables) -> None:
        self.known: dict[tuple[int | None, ...], Foundations] = {}
        self._builds_on = tables.builds_on

    def needing(self, needs: tuple[int | None, ...]) -> Foundations:
        """The state in which the foundations need these cards."""
        state = self.known.get(needs)
        if state is None:
            state = self.known[needs] = self._work_out(needs)
        return state

    def after(self, foundations: Foundations, card: int) -> Foundations:
        """The state once `card` is on the first foundation that takes it."""
        needs = list(foundations.needs)
        needs[needs.index(card)] = card + 1 if (card + 1) % LEVELS else None
        return self.needing(tuple(needs))

    def _work_out(self, needs: tuple[int | None, ...]) -> Foundations:
        """A card is safe if all its copies can go up now, and so can whatever builds on it.

        A winning line that keeps such a card down still wins with it up: any card that would be
        put on it goes up instead, and so on for the cards that would be put on those.
        """
        cards = {card for card in needs if card is not None}
        takes = waiting = 0
        for card in cards:
            takes |= 1 << card
            end_of_suit = card - card % LEVELS + LEVELS
            waiting |= (1 << end_of_suit) - (2 << card)
        unsafe = waiting
        while needed := [
            card for card in cards if not unsafe >> card & 1 and self._builds_on[card] & unsafe
        ]:
            unsafe |= 1 << needed[0]
        return Foundations(needs, takes, takes & ~unsafe)
