"""What analysis may assume about a variant, read from its hooks and never from its name."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from enum import IntEnum
from functools import lru_cache

import attrs

from patience_rules.model import Card, PileKind, Position, Rank
from patience_rules.model.card import DECK, RANKS
from patience_rules.rules import Rules, Variant
from patience_rules.rules.any_variant import sample_start
from patience_rules.rules.parts.afterwards import Refill, RunsLeave
from patience_rules.rules.parts.constants import ANYTHING, NOTHING
from patience_rules.rules.parts.goals import Goal
from patience_rules.rules.parts.sequences import Up
from patience_rules.rules.parts.stock import Rows, ToWaste

# The hooks that are read into tables, and those that have had their say once the cards are dealt.
_OPEN_HOOKS = {"builds", "joins", "start", "starts_on_foundation"}


class Link(IntEnum):
    """How well a card lies on another, from worst to best."""

    BREAK = 0
    LOOSE = 1
    """It builds there, but the two cannot be lifted together as other runs can."""
    RUN = 2


@attrs.frozen(kw_only=True, eq=False)
class Traits:
    """A variant's ways. Each flag is true only if the hooks show it for certain."""

    builders: Mapping[Card, tuple[Card, ...]]
    """What builds on each card. Without hooks to ask, it is a guess: any card one lower."""
    joiners: Mapping[Card, tuple[Card, ...]]
    """What is lifted with each card. Without hooks to ask: the next lower card of its suit."""
    links: Mapping[Card, Mapping[Card, Link]]
    """``links[onto][card]``, left out for a break."""
    heights: Mapping[Card, int]
    """How many cards go to a foundation before each card."""
    forerunners: Mapping[Card, frozenset[Card]]
    """The cards of its suit that do so."""
    builds_up: bool = False
    """Every hook that sees a pile or the table has its default."""
    refills: bool = False
    """As `builds_up`, but an emptied column is refilled from the waste or the stock."""
    gathers_runs: bool = False
    """Every hook that sees a pile or the table is that of the Spider family."""
    fills_before_draw: bool = False
    """As `gathers_runs`, and a draw waits until no column is empty."""

    @property
    def columns_are_alike(self) -> bool:
        """Whether two columns can trade places with no change in what can be done before a draw."""
        return self.builds_up or self.gathers_runs

    def link(self, card: Card, onto: Card) -> Link:
        """How well `card` lies on `onto`."""
        return self.links[onto].get(card, Link.BREAK)


def traits_of(variant: Variant) -> Traits:
    """The traits of any variant."""
    return _read_hooks(variant) if isinstance(variant, Rules) else _guess()


def cards_up(position: Position) -> int:
    """How many cards are on the foundations."""
    return sum([len(pile.cards) for pile in position.foundations])


@lru_cache(maxsize=64, typed=True)
def _read_hooks(rules: Rules) -> Traits:
    found = rules._referee.description
    is_plain = (
        found.written <= _OPEN_HOOKS
        and (found.fills_space, found.veto, found.is_won) == (ANYTHING, NOTHING, Goal.ALL_UP)
        and not (found.group_rule or sample_start(rules).reserves)
    )
    ways = (found.foundation_takes, found.draw, found.refill, found.runs_leave) if is_plain else ()
    fills_before_draw = ways == (NOTHING, Rows(spaces="refuse"), None, RunsLeave())
    return attrs.evolve(
        _from_pairs(rules.builds, rules.joins, rules.base_rank),
        builds_up=ways == (Up(), ToWaste(), None, None),
        refills=ways == (Up(), ToWaste(), Refill(PileKind.WASTE), None),
        gathers_runs=fills_before_draw or ways == (NOTHING, Rows(), None, RunsLeave()),
        fills_before_draw=fills_before_draw,
    )


@lru_cache(maxsize=1)
def _guess() -> Traits:
    return _from_pairs(
        lambda card, onto: card.rank + 1 == onto.rank,
        lambda card, onto: card.rank + 1 == onto.rank and card.suit is onto.suit,
        Rank.ACE,
    )


def _from_pairs(
    builds: Callable[[Card, Card], bool], joins: Callable[[Card, Card], bool], base_rank: int
) -> Traits:
    builders = {onto: tuple(card for card in DECK if builds(card, onto)) for onto in DECK}
    joiners = {onto: tuple(card for card in DECK if joins(card, onto)) for onto in DECK}
    # Where cards only move singly, a build is as good as a link gets.
    runs = joiners if any(joiners.values()) else builders
    heights = {card: (card.rank - base_rank) % len(RANKS) for card in DECK}
    return Traits(
        builders=builders,
        joiners=joiners,
        links={
            onto: dict.fromkeys(builders[onto], Link.LOOSE) | dict.fromkeys(runs[onto], Link.RUN)
            for onto in DECK
        },
        heights=heights,
        forerunners={
            card: frozenset(c for c in DECK if c.suit is card.suit and heights[c] < heights[card])
            for card in DECK
        },
    )
