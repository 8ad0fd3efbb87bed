"""The layout that a variant's rules call for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

import attrs

from patience_rules.model import Move, PileId, PileKind, Position, Rearrange, Transfer
from patience_rules.model.layout import Layout, Role, Slot, spread, unplaced
from patience_rules.model.pile import EMPTY
from patience_rules.model.shaped_layout import lay_out_around
from patience_rules.rules import Reason, Variant
from patience_rules.rules.any_variant import referee_of, rulebook_of
from patience_rules.rules.rulebook import REMEMBERED_VARIANTS, Rulebook
from patience_rules.variants.registry import resolve

_T = TypeVar("_T")
_HAND = PileId.reserve(0)
# What a draw does, by how the first one rearranges the cards, or by why it is refused.
_DRAWS: dict[str, Role] = {
    "redeal": "redeal",
    "shuffle": "redeal",
    Reason.NO_REDEALS_LEFT: "redeal",
    "close-up": "close-up",
    Reason.NO_GAP: "close-up",
}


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
    slots = [_fitted(book, slot) for slot in slots]
    slots.sort(key=lambda slot: (slot.pile != PileId.STOCK, slot.role != "hand"))
    points = {PileId.tableau(index): point for index, point in enumerate(book.shape.places)}
    return lay_out_around(slots, points | dict(book.shape.at))


def _fitted(book: Rulebook, slot: Slot) -> Slot:
    """The slot with its role, and with the fan and the covers that the rules call for."""
    place, shape, founding = slot.pile, book.shape, book.founding.like
    if place.kind is PileKind.TABLEAU and place.index < len(shape.places):
        fan, covers = shape.fan or "none", shape.covers[place.index] if shape.covers else ()
        return attrs.evolve(
            spread(slot, fan),
            covered_by=tuple(map(PileId.tableau, covers)),
            role="place" if fan == "none" else None,
        )
    if place.kind is PileKind.FOUNDATION and founding.removes:
        return attrs.evolve(slot, role="discards", rank=None, suit=None)
    if place.kind is PileKind.FOUNDATION and founding.amendment:
        return spread(slot, "right")  # its top card does not tell what it takes
    if place == _HAND and book.drawing.like.has_hand:
        return attrs.evolve(slot, role="hand")
    return attrs.evolve(slot, role=_role_of_the_stock(book)) if place == PileId.STOCK else slot


def _role_of_the_stock(book: Rulebook) -> Role | None:
    if book.drawing.like.needs_a_stock:
        return None
    start, referee = book.sample_start, referee_of(book.variant)
    if refusal := referee.check(start, Move.DRAW):
        role = _DRAWS.get(refusal.reason)
    else:
        first, *_ = *referee.advance(start, Move.DRAW)[1], None
        role = _DRAWS.get(first.how) if isinstance(first, Rearrange) else None
    return None if role == "redeal" and book.has_stock else role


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
