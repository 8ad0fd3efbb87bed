"""How promising a position of the Forty Thieves family is. Lower is better."""

from __future__ import annotations

from typing import NamedTuple

from patience_rules.analysis.solver.columns import Column
from patience_rules.analysis.solver.space import Plan
from patience_rules.analysis.solver.tables import LEVELS, LOWER_IN_SUIT, Tables


class Weights(NamedTuple):
    """The costs of one kind of game, fitted by playing it."""

    plan: Plan
    move: int
    card: int
    card_earliness: int
    """For each level below the last."""
    column: int
    sequence_over_lower: int
    sequence_over_own_suit: int
    gap: int
    """A card that does not build on the one under it."""
    gap_over_lower: int
    gap_over_own_suit: int
    gap_level: int
    """For each level above the column's lowest."""
    waste: int
    waste_earliness: int
    waste_depth: int
    waste_over_lower: int
    waste_over_own_suit: int

    def in_column(self, under: Column, card: int, covers_hidden: bool) -> int:
        level = card % LEVELS
        cost = self.card + self.card_earliness * (LEVELS - 1 - level)
        if not under.height:
            return cost + self.column
        over_lower, over_own_suit = under.lowest < level, under.cards & LOWER_IN_SUIT[card] != 0
        if under.takes >> card & 1:
            cost += self.sequence_over_lower * over_lower
            return cost + self.sequence_over_own_suit * over_own_suit
        if over_lower:
            cost += self.gap_over_lower + self.gap_level * (level - under.lowest)
        return cost + self.gap + self.gap_over_own_suit * over_own_suit

    def in_waste(self, under: Column, card: int, covers_hidden: bool) -> int:
        level = card % LEVELS
        return (
            self.waste
            + self.waste_earliness * (LEVELS - 1 - level)
            + self.waste_depth * under.height
            + self.waste_over_lower * (under.lowest < level)
            + self.waste_over_own_suit * (under.cards & LOWER_IN_SUIT[card] != 0)
        )


IN_SUIT = Weights(Plan(10, 80, 3, False), 0, 60, -5, 420, 40, 20, 90, 40, 40, 8, 180, 15, 4, 20, 60)
ACROSS_SUITS = Weights(
    Plan(10, 80, 23, False), 15, 110, 0, 230, 25, 30, 70, 50, 40, 9, 150, 23, 0, 40, 70
)


def weights_for(tables: Tables) -> Weights:
    """The weights of the game that builds most like this one."""
    return ACROSS_SUITS if any(cards.bit_count() > 1 for cards in tables.builds_on) else IN_SUIT
