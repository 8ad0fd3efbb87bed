"""What other programs' files leave unsaid about the foundations."""

from __future__ import annotations

from collections import Counter

import attrs

from patience_rules.model import Card, Deal, Pile, Position, Rank
from patience_rules.rules import Variant
from patience_rules.rules.any_variant import rulebook_of
from patience_rules.rules.rulebook import Rulebook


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

    If play with `drawn` draws cannot have put them there, they stay missing.
    """
    pack, held = Counter(variant.pack), Counter(position.cards)
    if len(position.foundations) != 1 or not position.foundations[0] or not held <= pack:
        return position
    cards = [*(pack - held).elements(), *position.foundations[0].cards]
    book = rulebook_of(variant)
    were_played = (
        _may_be_removed(book, cards) if book.founding.removes else _unbuilt(cards) <= drawn + 1
    )
    return attrs.evolve(position, foundations=[Pile(cards)]) if were_played else position


def _unbuilt(cards: list[Card]) -> int:
    """How many of the cards have no neighbour in rank among them."""
    ranks = {card.rank % len(Rank) for card in cards}
    return sum(
        ranks.isdisjoint((card.rank + step) % len(Rank) for step in (1, -1)) for card in cards
    )


def _may_be_removed(book: Rulebook, cards: list[Card]) -> bool:
    """In a game of pairs, whether each card leaves alone or has a partner of its own."""
    if (pairing := book.founding.pairing) is None:
        return True
    alone, single = book.taken_by(0, Pile(), None), list[Card]()
    for card in cards:
        if partner := next((it for it in single if it in pairing.partners[card]), None):
            single.remove(partner)
        elif card not in alone:
            single.append(card)
    return not single
