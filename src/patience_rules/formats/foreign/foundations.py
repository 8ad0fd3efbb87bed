"""What other programs' files leave unsaid about the foundations."""

from __future__ import annotations

from collections import Counter

import attrs

from patience_rules.model import Deal, Pile, Position, Rank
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


def with_buried_cards(variant: Variant, position: Position, drawn: int) -> Position:
    """Put the absent cards under the top card of a game's only foundation, as in Golf.

    If `drawn` draws and building by rank cannot have put them there, they stay missing.
    """
    pack, held = Counter(variant.pack), Counter(position.cards)
    if len(position.foundations) != 1 or not position.foundations[0] or not held <= pack:
        return position
    cards = [*(pack - held).elements(), *position.foundations[0].cards]
    ranks = {card.rank % len(Rank) for card in cards}
    unbuilt = sum(
        ranks.isdisjoint((card.rank + step) % len(Rank) for step in (1, -1)) for card in cards
    )
    return attrs.evolve(position, foundations=[Pile(cards)]) if unbuilt <= drawn + 1 else position
