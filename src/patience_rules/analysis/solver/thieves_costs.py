"""How promising a position of the Forty Thieves family is. Lower is better.

A position costs the sum of its cards. A card's earliness is how many levels it is below the last,
and its rise is how many levels it is above the lowest card under it. The weights were fitted by
playing random deals, and mean something only together.
"""

from __future__ import annotations

from typing import NamedTuple

from patience_rules.analysis.solver.columns import Column, Likeness, all_alike, by_buried_cards
from patience_rules.analysis.solver.space import Plan
from patience_rules.analysis.solver.tables import LEVELS, LOWER_IN_SUIT, Tables


class ColumnCosts(NamedTuple):
    """What a card costs in a column."""

    card: int
    earliness: int
    bottom: int
    bottom_earliness: int
    sequence_over_lower: int
    sequence_over_own_suit: int
    misfit: int
    """A card that does not build on the one under it. The rest apply only to such cards."""
    depth: int
    over_lower: int
    rise: int
    each_of_own_suit: int

    def price(self, column: Column, covers_hidden: bool) -> int:
        under, level = column.rest, column.top % LEVELS
        earliness = LEVELS - 1 - level
        cost = self.card + self.earliness * earliness
        if not under.height:
            return cost + self.bottom + self.bottom_earliness * earliness
        rise, own_suit = level - under.lowest, under.cards & LOWER_IN_SUIT[column.top]
        if under.takes & column.top_card:
            cost += self.sequence_over_lower * (rise > 0)
            return cost + self.sequence_over_own_suit * (own_suit != 0)
        if rise > 0:
            cost += self.over_lower + self.rise * rise
        cost += self.misfit + self.depth * under.height
        return cost + self.each_of_own_suit * own_suit.bit_count()


class WasteCosts(NamedTuple):
    """What a card costs in the waste."""

    card: int
    earliness: int
    depth: int
    over_lower: int
    rise: int
    step_up: int
    """For each level that it is above the card right under it."""
    over_twin: int
    twin_earliness: int
    builds_on_next: int
    takes_next: int
    builds_on_any: int
    takes_any: int

    def price(self, waste: Column, covers_hidden: bool) -> int:
        under, level = waste.rest, waste.top % LEVELS
        earliness = LEVELS - 1 - level
        cost = self.card + self.earliness * earliness + self.depth * under.height
        if level > under.lowest:
            cost += self.over_lower + self.rise * (level - under.lowest)
            cost += self.step_up * max(0, level - under.top % LEVELS)
        if under.cards & waste.top_card:
            cost += self.over_twin + self.twin_earliness * earliness
        if under.takes & waste.top_card:
            cost += self.builds_on_next
        if waste.takes & under.top_card:
            cost += self.takes_next
        if under.any_takes & waste.top_card:
            cost += self.builds_on_any
        if waste.takes & under.cards:
            cost += self.takes_any
        return cost


class Weights(NamedTuple):
    """All that is fitted to one kind of game."""

    plan: Plan
    column_likeness: Likeness
    move: int
    columns: ColumnCosts
    waste: WasteCosts


_IN_SUIT = Weights(
    Plan(width=20, last_width=200, look_alike=30, jitter=100, restarts=False),
    column_likeness=all_alike,  # so the search tries many wastes
    move=33,
    columns=ColumnCosts(
        card=64,
        earliness=1,
        bottom=404,
        bottom_earliness=-10,
        sequence_over_lower=31,
        sequence_over_own_suit=6,
        misfit=115,
        depth=-14,
        over_lower=34,
        rise=7,
        each_of_own_suit=25,
    ),
    waste=WasteCosts(
        card=224,
        earliness=27,
        depth=1,
        over_lower=-17,
        rise=6,
        step_up=15,
        over_twin=175,
        twin_earliness=-3,
        builds_on_next=-60,
        takes_next=-165,
        builds_on_any=-42,
        takes_any=-51,
    ),
)
_ACROSS_SUITS = Weights(
    Plan(width=25, last_width=300, look_alike=100, jitter=200, restarts=False),
    column_likeness=by_buried_cards,
    move=66,
    columns=ColumnCosts(
        card=158,
        earliness=4,
        bottom=520,
        bottom_earliness=-28,
        sequence_over_lower=28,
        sequence_over_own_suit=106,
        misfit=155,
        depth=-56,
        over_lower=41,
        rise=31,
        each_of_own_suit=34,
    ),
    waste=WasteCosts(
        card=225,
        earliness=36,
        depth=-5,
        over_lower=-96,
        rise=30,
        step_up=14,
        over_twin=245,
        twin_earliness=0,
        builds_on_next=-37,
        takes_next=-60,
        builds_on_any=0,
        takes_any=0,
    ),
)


def weights_for(tables: Tables) -> Weights:
    """The weights of the game that builds most like this one."""
    return _ACROSS_SUITS if any(cards.bit_count() > 1 for cards in tables.builds_on) else _IN_SUIT
