"""The layout that a variant's rules call for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

import attrs

from patience_rules.model import Card, Move, PileId, PileKind, Position, Transfer
from patience_rules.model.layout import Layout, Slot, lay_out, unplaced
from patience_rules.model.pile import EMPTY
from patience_rules.rules.base import REMEMBERED_VARIANTS, Rules
from patience_rules.rules.description import describe
from patience_rules.rules.parts.sequences import base_rank_of
from patience_rules.rules.parts.stock import ToReserves, ToWaste
from patience_rules.rules.variant import Variant

_T = TypeVar("_T")
_MAY_MOVE_CARDS = frozenset({"start", "draw", "afterwards", "effects"})


def layout_from(variant: Variant, start: Position) -> Layout:
    """The layout for a game that begins at `start`."""
    if isinstance(variant, Rules) and not describe(variant).written & _MAY_MOVE_CARDS:
        return _declared(variant)
    return _observed(variant, start)


def with_dealt_rank(layout: Layout, variant: Variant, start: Position) -> Layout:
    """The layout with the rank that this deal's foundations start from, if the deal picks it."""
    if not (isinstance(variant, Rules) and describe(variant).base_rule and any(start.foundations)):
        return layout
    rank = base_rank_of(variant, start)
    return Layout(
        tuple(
            attrs.evolve(slot, rank=rank) if slot.pile.kind is PileKind.FOUNDATION else slot
            for slot in layout.slots
        )
    )


@lru_cache(maxsize=REMEMBERED_VARIANTS, typed=True)
def _declared(rules: Rules) -> Layout:
    found, plan = describe(rules), rules._layout
    draw, refill = found.draw, found.refill
    has_stock = plan.spare_cards > found.start._size
    slots = [unplaced(PileId.STOCK)] if has_stock else []
    if has_stock and (isinstance(draw, ToWaste) or (refill and refill.turns_waste)):
        slots.append(unplaced(PileId.WASTE, drawn=draw.count if isinstance(draw, ToWaste) else 1))
    slots += [unplaced(PileId.cell(index)) for index in range(rules.cells)]
    drawn = draw.count if isinstance(draw, ToReserves) else 0
    slots += [
        unplaced(PileId.reserve(index), drawn=drawn, is_long=size > 1 and not drawn)
        for index, size in enumerate(found.start.reserves)
    ]
    slots += [unplaced(PileId.foundation(index)) for index in range(len(plan.foundations))]
    slots += [unplaced(PileId.tableau(index)) for index in range(rules.columns)]
    return lay_out(tuple(_signed(rules, slot) for slot in slots))


def _observed(variant: Variant, start: Position) -> Layout:
    """Where the rules cannot be read, the first draw shows what the stock is for."""
    can_draw = variant.check(start, Move.DRAW) is None
    drawn = Counter[PileId]()
    for effect in variant.effects(start, Move.DRAW) if can_draw else ():
        if isinstance(effect, Transfer) and effect.target.kind is not PileKind.TABLEAU:
            drawn[effect.target] += len(effect.cards)
    has_stock = bool(start.stock or start.waste)
    may_have_waste = not isinstance(variant, Rules) or variant.has_waste
    has_waste = start.waste or drawn[PileId.WASTE] or (may_have_waste and not can_draw)
    lacks = {PileId.STOCK: not has_stock, PileId.WASTE: not (has_stock and has_waste)}
    slots = []
    for place, pile in start.piles.items():
        if place.kind is PileKind.RESERVE:
            is_long = len(pile) > 1 and not drawn[place]
            slots.append(unplaced(place, drawn=drawn[place], is_long=is_long))
        elif not lacks.get(place):
            slots.append(unplaced(place, drawn=drawn[place] if place == PileId.WASTE else 1))
    if isinstance(variant, Rules):
        # A def need have no answer for an empty foundation, if the deal leaves none.
        asks_a_def = "foundation_takes" in describe(variant).written
        started = {PileId.foundation(at) for at, pile in enumerate(start.foundations) if pile}
        slots = [
            slot if asks_a_def and slot.pile in started else _signed(variant, slot)
            for slot in slots
        ]
    return lay_out(tuple(slots))


@lru_cache(maxsize=4096, typed=True)
def _signed(rules: Rules, slot: Slot) -> Slot:
    """The slot with the rank and the suit that all the cards which can start its pile have."""
    place = slot.pile
    takes: Callable[[Card], bool] | None = {
        PileKind.FOUNDATION: lambda card: rules.foundation_takes(place.index, EMPTY, card),
        PileKind.TABLEAU: lambda card: rules.fills_space((card,)),
    }.get(place.kind)
    pack = set(rules.pack)
    if takes is None or (cards := set(filter(takes, pack))) == pack:
        return slot
    return attrs.evolve(
        slot, rank=_only(card.rank for card in cards), suit=_only(card.suit for card in cards)
    )


def _only(values: Iterable[_T]) -> _T | None:
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None
