"""The named costs, and which weights a variant gets. Lower is better.

A card's *earliness* is how many cards of its suit leave play after it. A card is *bonded* if it
lies just as the player would wish, *loose* if it merely builds where it lies, and else a *misfit*.
"""

from __future__ import annotations

import json
from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple

from patience_rules.analysis.card_sets import EVERY_CARD
from patience_rules.analysis.traits import Traits, has_a_talon
from patience_rules.model import PileKind
from patience_rules.model.card import DECK

Policy = Literal["solver", "short", "hints"]


class Weights(NamedTuple):
    """The points for each feature, and how a search shares its effort. They are fitted together."""

    # A card in a column.
    card: int = 0
    earliness: int = 0
    bottom: int = 0
    bottom_earliness: int = 0
    unknown: int = 0
    """An unseen card above the bottom."""
    unknown_depth: int = 0
    """The same, and a card right on one, for each card under it."""
    cover: int = 0
    """A card right on a face-down one."""
    cover_earliness: int = 0
    bond_length: int = 0
    """A bonded card, for each card of the run under it."""
    bond_over_lower: int = 0
    bond_over_own_suit: int = 0
    loose: int = 0
    misfit: int = 0
    gap: int = 0
    """A misfit, for each rank by which it misses."""
    upward: int = 0
    """A misfit that leaves play no earlier than the card under it."""
    # Any card that is not bonded.
    depth: int = 0
    """For each card under it."""
    over_lower: int = 0
    """If one of those leaves play earlier."""
    rise: int = 0
    """For each level that it is above the earliest of them."""
    over_own_suit: int = 0
    """If one of them must reach the foundation before it."""
    each_of_own_suit: int = 0
    over_host: int = 0
    """For each of them that it could be built on."""
    over_every_host: int = 0

    dead_gap: int = 0
    """Where rows are sorted, a gap that takes nothing."""

    # A card in a reserve, or in a waste that will not be turned over.
    waste: int = 0
    waste_earliness: int = 0
    waste_depth: int = 0
    waste_over_lower: int = 0
    waste_rise: int = 0
    waste_step_up: int = 0
    """For each level that it is above the card right under it."""
    waste_over_own_suit: int = 0
    waste_over_twin: int = 0
    waste_twin_earliness: int = 0
    waste_builds_on_next: int = 0
    waste_takes_next: int = 0
    waste_builds_on_any: int = 0
    waste_takes_any: int = 0

    # A card in a cell, or in a stock or waste that will come round again.
    cell: int = 0
    cell_earliness: int = 0
    talon: int = 0
    talon_earliness: int = 0

    # Where cards only leave. There, `card`, `depth` and `talon` count too.
    depth_squared: int = 0
    shortage: int = 0
    """In hints, each set of cards that has too few helpers."""
    idle: int = 0
    """In hints, each unseen card that would help no free card."""
    no_slack: int = 0
    """Each set of cards that has no helper to spare."""
    slack_of_one: int = 0
    """Each that has at most one."""
    slack_of_two: int = 0
    drawn: int = 0
    """Each card that has been drawn."""
    redeal: int = 0

    move: int = 0
    """The toll for a step, which keeps lines short."""

    # For hints alone.
    split: int = 0
    """The further toll for parting a run."""
    crowded: int = 0
    """Having no empty column when the next card is drawn."""
    stuck_card: int = 0
    """Each card in play at the end of a line that can draw and turn nothing."""

    # For the solver alone.
    width: int = 0
    """How many positions a sweep expands in each stage."""
    last_width: int = 0
    """How many it expands once the stock is gone."""
    look_alike: int = 0
    """The cost of each earlier expansion of a position that looks much the same."""


def mechanism_of(traits: Traits) -> str:
    """The name of the weights for a variant, by how it is played."""
    lifts_any = all(cards.bit_count() > 8 for cards in traits.joins_on[:-1])
    book = traits.book
    if traits.leaving and traits.leaving.pairing:
        return "pairs, stock" if traits.has_stock else "pairs"
    if book.winning.like.sorts_rows:
        return "gaps"
    if book.founding.removes:
        return "removing, places" if book.shape.holds_one else "removing"
    if book.drawing.like.rearranges:
        return "shuffled redeals" if book.drawing.like.shuffles else "redeals in order"
    if not book.columns:
        return "no columns"
    if all(cards == EVERY_CARD for cards in traits.builds_on[:-1]):
        return "any card on any"
    if traits.has_one_pile:
        return "one pile, stock" if traits.has_stock else "one pile"
    if traits.gathers and lifts_any:
        return "runs, any group"
    if traits.gathers:
        return "runs" if len(traits.book.pack) > len(DECK) else "runs, one deck"
    if traits.redeals_for_ever and traits.refill and traits.has_reserves:
        return "endless stock, reserve"
    if traits.redeals_for_ever:
        by_one = traits.route.to is PileKind.WASTE and traits.route.rounds == 1
        return "endless stock" if by_one else "endless stock, several at a time"
    if traits.has_stock and has_a_talon(traits):
        return "a few passes"
    if traits.has_stock and traits.route.to is PileKind.TABLEAU:
        return "rows"
    if traits.has_stock:
        if max(cards.bit_count() for cards in traits.builds_on) == 1:
            return "waste, in suit"
        return "waste, face down" if traits.hides_cards else "waste, across suits"
    if lifts_any:
        return "any group"
    return "cells" if traits.has_cells else "open"


@cache
def fitted() -> dict[str, dict[str, Weights]]:
    """All the weights, by policy and mechanism."""
    data = json.loads(files(__package__).joinpath("weights.json").read_text(encoding="utf-8"))
    return {
        policy: {mechanism: Weights(**numbers) for mechanism, numbers in sets.items()}
        for policy, sets in data.items()
    }


def weights_for(traits: Traits, policy: Policy) -> Weights:
    """The weights that a search uses for a variant: its own, or else the solver's."""
    mechanism = mechanism_of(traits)
    return fitted()[policy].get(mechanism) or fitted()["solver"][mechanism]
