"""What a hint counts against a position. The numbers were tuned by playing games."""

from __future__ import annotations

import attrs

from patience_rules.analysis.traits import Link, Traits
from patience_rules.model import Card, Rank, Suit
from patience_rules.rules import Variant
from patience_rules.variants.forty_thieves import FortyThieves
from patience_rules.variants.spider import Spider


@attrs.frozen(kw_only=True)
class Weights:
    """Costs in points. A ``_depth`` counts for each rank that a card is below the highest."""

    move: int
    """The toll for a move, which keeps lines short."""
    split: int = 0
    """The further toll for lifting only a part of a run."""
    crowded: int = 0
    """Having no empty column when the next card is drawn."""

    column: int
    """A column that is not empty."""
    hidden: int
    """A face-down card."""
    cover: int
    """A face-up card directly on a face-down one."""
    cover_depth: int = 0

    card: int
    """A face-up card in a column."""
    card_depth: int = 0
    loose: int
    """A card that builds on the one beneath, without making a run."""
    broken: int
    """A card that does not build on the one beneath."""
    broken_gap: int = 0
    """More, for each rank by which it misses."""
    broken_upward: int
    """More, if it is not the lower of the two."""
    blocks: int
    """A card that starts a run above a lower card of its suit."""
    run_length: int = 0
    """A card in a run, for each card of the run beneath it."""
    cell: int
    """A cell that is not empty."""

    waste: int
    """A card in the waste."""
    waste_depth: int = 0
    waste_size: int = 0
    """More, for each card beneath it."""
    waste_blocks: int = 0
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


_ANY_GAME = Weights(
    move=5,
    column=40,
    hidden=20,
    cover=200,
    card=40,
    loose=20,
    broken=30,
    broken_upward=30,
    blocks=60,
    cell=120,
    waste=160,
)
_SPIDER = attrs.evolve(
    _ANY_GAME,
    move=4,
    split=88,
    column=86,
    hidden=61,
    cover=152,
    cover_depth=3,
    card=8,
    loose=78,
    broken=20,
    broken_upward=38,
    blocks=0,
)
_THIEVES_IN_SUIT = attrs.evolve(
    _ANY_GAME,
    crowded=240,
    column=330,
    hidden=60,
    cover=150,
    card=80,
    card_depth=-4,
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
_THIEVES_ACROSS_SUITS = attrs.evolve(
    _THIEVES_IN_SUIT,
    crowded=310,
    column=350,
    card=94,
    card_depth=0,
    broken=47,
    broken_upward=18,
    run_length=-5,
    waste=180,
    waste_size=1,
    waste_blocks=48,
)
_THIEVES_FACE_DOWN = attrs.evolve(
    _THIEVES_ACROSS_SUITS,
    crowded=275,
    column=137,
    hidden=122,
    cover=325,
    cover_depth=6,
    card=103,
    broken=39,
    broken_gap=6,
    broken_upward=0,
    blocks=18,
    run_length=-3,
    waste=254,
    waste_size=3,
    waste_blocks=60,
)


def weights_for(variant: Variant) -> Weights:
    """The weights of a variant's family, unless it has changed what they were tuned for."""
    if (
        isinstance(variant, Spider)
        and "foundation_takes" not in variant._referee.description.written
    ):
        return _SPIDER
    if (
        isinstance(variant, FortyThieves)
        and "fills_space" not in variant._referee.description.written
    ):
        if variant.face_down:
            return _THIEVES_FACE_DOWN
        in_suit = variant.builds(Card(7, Suit.SPADES), Card(8, Suit.SPADES))
        return _THIEVES_IN_SUIT if in_suit else _THIEVES_ACROSS_SUITS
    return _ANY_GAME
