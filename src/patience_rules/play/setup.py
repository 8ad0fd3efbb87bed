"""What stays the same throughout a game."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from patience_rules.errors import require_type
from patience_rules.model import PileId, Position
from patience_rules.rules import Scoring, Variant
from patience_rules.rules.any_variant import referee_of
from patience_rules.rules.scoring import needs_a_tally

if TYPE_CHECKING:
    from patience_rules.model.layout import Layout


class Setup:
    """The rules, the scoring and the start, with what follows from them. Games share one."""

    def __init__(
        self,
        variant: Variant,
        scoring: Scoring | None,
        seed: str | None,
        start: Position,
        pysol_number: str | None = None,
    ) -> None:
        self.variant, self.seed, self.start = variant, seed, start
        self.pysol_number = pysol_number
        self.scoring = variant.scoring if scoring is None else scoring
        require_type("scoring", self.scoring, Scoring)
        self.referee = referee_of(variant)
        self.keeps_a_tally = needs_a_tally(self.scoring)

    @cached_property
    def key(self) -> str:
        return self.variant.key

    def layout_for(self, position: Position) -> Layout:
        """The variant's layout, unless the position has cards where that has no slot."""
        for place in self._places_without_a_slot:
            if position[place].cards:
                from patience_rules.model.layout import fitting

                return fitting(None, position.piles)
        return self._layout

    @cached_property
    def _layout(self) -> Layout:
        from patience_rules.play.layouts import layout_for_deal

        return layout_for_deal(self.referee.book, self.start)

    @cached_property
    def _places_without_a_slot(self) -> frozenset[PileId]:
        return frozenset(self.start.piles).difference([slot.pile for slot in self._layout.slots])
