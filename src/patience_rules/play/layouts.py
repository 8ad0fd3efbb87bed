"""The layout that a variant's rules call for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

import attrs

from patience_rules.model import Move, PileId, PileKind, Position, Transfer
from patience_rules.model.layout import Layout, Slot, lay_out, unplaced
from patience_rules.model.pile import EMPTY
from patience_rules.rules import Variant
from patience_rules.rules.any_variant import referee_of, rulebook_of
from patience_rules.rules.rulebook import REMEMBERED_VARIANTS, Rulebook
from patience_rules.variants.registry import resolve

_T = TypeVar("_T")


def layout_of(variant: Variant | str) -> Layout:
    """Which piles a variant's table has, where each lies and how it fans."""
    return _layout(rulebook_of(resolve(variant)))


def layout_for_deal(book: Rulebook, start: Position) -> Layout:
    """The layout with the rank that this deal's foundations start from, if the deal picks it."""
    layout = _layout(book)
    if not (book.founding.has_dealt_base and any(start.foundations)):
        return layout
    rank = book.base_rank_in(start)
    return Layout(
        tuple(
            attrs.evolve(slot, rank=rank) if slot.pile.kind is PileKind.FOUNDATION else slot
            for slot in layout.slots
        )
    )


@lru_cache(maxsize=REMEMBERED_VARIANTS)
def _layout(book: Rulebook) -> Layout:
    start, drawn = book.sample_start, _cards_drawn_to(book)
    slots = []
    for place, pile in start.piles.items():
        if place.kind is PileKind.RESERVE:
            slots.append(unplaced(place, drawn=drawn[place], is_long=len(pile) > 1 > drawn[place]))
        elif place == PileId.WASTE:
            slots += [unplaced(place, drawn=drawn[place])] * bool(pile or drawn[place])
        elif place != PileId.STOCK or book.may_draw:
            slots.append(_signed(book, unplaced(place)))
    return lay_out(tuple(slots))


def _cards_drawn_to(book: Rulebook) -> Counter[PileId]:
    """How many cards a draw gives each pile. Without a route, the first draw has to show it."""
    start, route, aftermath = book.sample_start, book.drawing.route, book.following.aftermath
    referee, drawn = referee_of(book.variant), Counter[PileId]()
    if not book.has_stock:
        return drawn
    if route and not book.overruling:
        effects = route.effects(start)
    elif referee.check(start, Move.DRAW) is None:
        _, effects = referee.advance(start, Move.DRAW)
    else:
        return Counter({PileId.WASTE: book.has_waste})
    for effect in effects:
        if isinstance(effect, Transfer):
            drawn[effect.target] += len(effect.cards)
    if aftermath and aftermath.refill and aftermath.refill.turns_waste:
        drawn[PileId.WASTE] = drawn[PileId.WASTE] or 1
    return drawn


def _signed(book: Rulebook, slot: Slot) -> Slot:
    """The slot with the rank and the suit that all the cards which can start its pile have."""
    place, pack = slot.pile, set(book.pack)
    # A def need have no answer for an empty foundation, if the deal leaves none.
    may_be_empty = book.founding.facts(book).is_regular or not book.sample_start[place]
    if place.kind is PileKind.FOUNDATION and may_be_empty and not book.is_a_guess:
        cards = pack.intersection(book.taken_by(place.index, EMPTY, None))
    elif place.kind is PileKind.TABLEAU:
        cards = {card for card in pack if book.filling.fills_space(book, (card,))}
    else:
        return slot
    if cards == pack:
        return slot
    return attrs.evolve(
        slot, rank=_only(card.rank for card in cards), suit=_only(card.suit for card in cards)
    )


def _only(values: Iterable[_T]) -> _T | None:
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None
