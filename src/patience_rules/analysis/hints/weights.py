"""What a hint counts against a position. The numbers were tuned by playing games."""

from __future__ import annotations

import attrs

from patience_rules.analysis.traits import Link, Traits
from patience_rules.model import Card, Rank


@attrs.frozen(kw_only=True)
class Weights:
    """Costs, in whole points. A card's depth is how many ranks it is short of the highest."""

    move: int
    """The toll for a move, which keeps lines short."""
    split: int
    """The further toll for lifting only a part of a run."""
    crowded: int
    """Having no empty column when the next card is drawn."""

    column: int
    """A column that is not empty."""
    hidden: int
    """A face-down card."""
    cover: int
    """A face-up card directly on a face-down one."""
    cover_depth: int

    card: int
    """A face-up card in a column."""
    card_depth: int
    loose: int
    """A card that builds on the one beneath, without making a run."""
    broken: int
    """A card that does not build on the one beneath."""
    broken_gap: int
    """More, for each rank by which it misses."""
    broken_upward: int
    """More, if it is not the lower of the two."""
    blocks: int
    """A card that starts a run above a lower card of its suit."""
    run_length: int
    """A card in a run, for each card of the run beneath it."""
    cell: int
    """A cell that is not empty."""

    waste: int
    """A card in the waste."""
    waste_depth: int
    waste_size: int
    """More, for each card beneath it."""
    waste_blocks: int
    """More, if one of those is a lower card of its suit."""

    def in_column(
        self, traits: Traits, card: Card, under: tuple[Card, ...], hidden: int, run: int
    ) -> int:
        """The cost of `card` on the face-up cards `under`, the last `run` of which are a run."""
        depth = _depth(traits, card)
        cost = self.card + self.card_depth * depth
        if not under:
            return cost + (self.cover + self.cover_depth * depth if hidden else self.column)
        link = traits.link(card, under[-1])
        if link is Link.RUN:
            return cost + self.run_length * run
        if self.blocks and _blocks(traits, card, under):
            cost += self.blocks
        if link is Link.LOOSE:
            return cost + self.loose
        drop = depth - _depth(traits, under[-1])
        cost += self.broken + self.broken_gap * abs(drop - 1)
        return cost + self.broken_upward * (drop <= 0)

    def in_waste(self, traits: Traits, card: Card, under: tuple[Card, ...]) -> int:
        """The cost of `card` on the waste cards `under`."""
        return (
            self.waste
            + self.waste_depth * _depth(traits, card)
            + self.waste_size * len(under)
            + self.waste_blocks * _blocks(traits, card, under)
        )


def _depth(traits: Traits, card: Card) -> int:
    return Rank.KING - 1 - traits.heights[card]


def _blocks(traits: Traits, card: Card, under: tuple[Card, ...]) -> bool:
    return not traits.forerunners[card].isdisjoint(under)


_FOR_FOUNDATIONS = Weights(
    move=5,
    split=0,
    crowded=240,
    column=330,
    hidden=60,
    cover=150,
    cover_depth=0,
    card=80,
    card_depth=-4,
    loose=30,
    broken=55,
    broken_gap=3,
    broken_upward=0,
    blocks=30,
    run_length=-4,
    cell=200,
    waste=215,
    waste_depth=20,
    waste_size=3,
    waste_blocks=65,
)
_FOR_RUNS = attrs.evolve(
    _FOR_FOUNDATIONS,
    move=4,
    split=88,
    crowded=0,
    column=86,
    hidden=61,
    cover=152,
    cover_depth=3,
    card=8,
    card_depth=0,
    loose=78,
    broken=20,
    broken_upward=38,
    broken_gap=0,
    blocks=0,
    run_length=0,
)


def weights_for(traits: Traits) -> Weights:
    """The weights for a game that is won by making whole runs, or else card by card."""
    return _FOR_FOUNDATIONS if traits.plays_cards_up else _FOR_RUNS
