"""What each card adds to the cost of its pile. A position costs the sum of its cards."""

from __future__ import annotations

from functools import lru_cache

from patience_rules.analysis.board.stacks import Stack
from patience_rules.analysis.card_sets import CARDS, LEVELS, UNKNOWN
from patience_rules.analysis.costs.weights import Weights
from patience_rules.analysis.traits import Traits
from patience_rules.rules.rulebook import REMEMBERED_VARIANTS


class Prices:
    """The weights, with all that depends on one or two cards worked out beforehand."""

    def __init__(self, traits: Traits, weights: Weights) -> None:
        self.weights = weights
        self._levels, self._forerunners, self._hosts = (
            traits.levels,
            traits.forerunners,
            traits.hosts,
        )
        self._traits = traits
        self._earliness = early = [LEVELS - 1 - level for level in traits.levels]
        self._alone = [weights.card + weights.earliness * each for each in early]
        self._alone[UNKNOWN] = 0
        self._unbonded = [[self._pair(card, onto) for card in CARDS] for onto in CARDS]
        self.in_cell = [weights.cell + weights.cell_earliness * each for each in early]
        self.in_talon = [weights.talon + weights.talon_earliness * each for each in early]

    def _pair(self, card: int, onto: int) -> int:
        weights = self.weights
        if self._traits.builds_on[onto] >> card & 1:
            return weights.loose
        drop = self._levels[onto] - self._levels[card]
        return weights.misfit + weights.gap * abs(drop - 1) + weights.upward * (drop <= 0)

    def in_column(self, stack: Stack, covers_hidden: bool) -> int:
        """What the top card of a column costs."""
        weights, under, card = self.weights, stack.rest, stack.top
        cost = self._alone[card]
        if not under.height:
            return cost + weights.bottom + weights.bottom_earliness * self._earliness[card]
        if card == UNKNOWN:
            return weights.unknown + weights.unknown_depth * under.height
        rise, own_suit = self._levels[card] - under.lowest, under.cards & self._forerunners[card]
        if stack.bond > 1:
            if rise > 0:
                cost += weights.bond_over_lower + (weights.bond_over_own_suit if own_suit else 0)
            return cost + weights.bond_length * under.bond
        if covers_hidden:
            cost += weights.cover + weights.cover_earliness * self._earliness[card]
            if under.top == UNKNOWN:
                return cost + weights.unknown_depth * under.height
            if under.takes & stack.top_card:
                cost += weights.misfit - weights.loose
        cost += self._unbonded[under.top][card] + weights.depth * under.height
        if rise > 0:
            cost += weights.over_lower + weights.rise * rise
            if own_suit:
                cost += weights.over_own_suit + weights.each_of_own_suit * own_suit.bit_count()
        if hosts := under.cards & self._hosts[card]:
            cost += weights.over_host * hosts.bit_count()
            if hosts == self._hosts[card]:
                cost += weights.over_every_host
        return cost

    def in_waste(self, stack: Stack, covers_hidden: bool) -> int:
        """What the top card of a reserve, or of the last waste, costs."""
        weights, under, card = self.weights, stack.rest, stack.top
        level, earliness = self._levels[card], self._earliness[card]
        cost = weights.waste + weights.waste_earliness * earliness
        cost += weights.waste_depth * under.height
        if card == UNKNOWN:
            return cost
        if level > under.lowest:
            cost += weights.waste_over_lower + weights.waste_rise * (level - under.lowest)
            cost += weights.waste_step_up * max(0, level - self._levels[under.top])
            if under.cards & self._forerunners[card]:
                cost += weights.waste_over_own_suit
        if under.cards & stack.top_card:
            cost += weights.waste_over_twin + weights.waste_twin_earliness * earliness
        if under.cards & self._hosts[card]:
            cost += weights.waste_builds_on_any
            if under.takes & stack.top_card:
                cost += weights.waste_builds_on_next
        if stack.takes & under.cards:
            cost += weights.waste_takes_any
            if stack.takes & under.top_card:
                cost += weights.waste_takes_next
        return cost

    def in_early_waste(self, stack: Stack, covers_hidden: bool) -> int:
        """What the top card of a waste that will be turned over costs."""
        return self.in_talon[stack.top]

    def in_a_cell(self, stack: Stack, covers_hidden: bool) -> int:
        """What the card in a cell costs."""
        return self.in_cell[stack.top]


@lru_cache(maxsize=REMEMBERED_VARIANTS)
def prices_of(traits: Traits, weights: Weights) -> Prices:
    """The prices, shared by the searches that use the same weights."""
    return Prices(traits, weights)
