"""What other programs' files leave unsaid about the foundations."""

from __future__ import annotations

from collections import Counter

import attrs

from patience_rules.model import Deal, Pile, Position
from patience_rules.rules import Variant


def started_foundations(variant: Variant) -> tuple[Pile, ...]:
    """The foundations, if the rules put the same cards there in every deal."""
    one, other = (
        variant.start(Deal(pack)).foundations for pack in (variant.pack, variant.pack[::-1])
    )
    return one if any(one) and one == other else ()


def with_started_foundations(variant: Variant, position: Position) -> Position:
    """Put up the cards that start on the foundations, unless the position has them elsewhere."""
    started = started_foundations(variant)
    absent = Counter(variant.pack) - Counter(position.cards)
    if started and Counter(card for pile in started for card in pile.cards) <= absent:
        return attrs.evolve(position, foundations=started)
    return position
