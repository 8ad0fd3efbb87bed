"""A layout in which some piles lie at given points, and the others round them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

import attrs

from patience_rules.model.layout import ACROSS, BETWEEN_ROWS, DOWN, Layout, Slot, lay_out
from patience_rules.model.pile_id import PileId

_WIDEST_TABLE = 19
_AFTER_A_FAN = 0.3  # more than between two piles, so that a squeezed fan still ends plainly
_SHORTEST_REACH = 1.0


def lay_out_around(slots: Sequence[Slot], points: Mapping[PileId, tuple[float, float]]) -> Layout:
    """Give each slot its place. A step between two points is a card and the gap beside it.

    Of the piles with no point, those that fan down lie under the shape. The rest lie over it, or
    under it if its cards cover each other, since the free ones are then the lowest.
    """
    shape = [
        attrs.evolve(slot, x=points[slot.pile][0] * ACROSS, y=points[slot.pile][1] * DOWN)
        for slot in slots
        if slot.pile in points
    ]
    others = [slot for slot in slots if slot.pile not in points]
    if not shape:
        return lay_out(tuple(others))
    shape = _with_reaches(_shifted(shape, 0, 0))
    flat = lay_out(tuple(slot for slot in others if slot.fan != "down")).slots
    hanging = lay_out(tuple(slot for slot in others if slot.fan == "down")).slots
    has_no_floor = any(slot.fan == "down" and slot.reach is None for slot in shape)
    if has_no_floor:
        shape += _shifted(hanging, Layout(tuple(shape)).width + ACROSS / 2, 0)
        bands = [flat, shape]
    elif not hanging and any(slot.covered_by for slot in shape):
        bands = [shape, flat]
    else:
        bands = [flat, shape, hanging]
    placed = {slot.pile: slot for slot in _stacked(bands)}
    return Layout(tuple(placed[slot.pile] for slot in slots))


def _shifted(slots: Sequence[Slot], x: float, y: float) -> list[Slot]:
    """The slots, with the top left corner of them all at a point."""
    x -= min((slot.x for slot in slots), default=0)
    y -= min((slot.y for slot in slots), default=0)
    return [attrs.evolve(it, x=round(it.x + x, 3), y=round(it.y + y, 3)) for it in slots]


def _stacked(bands: Iterable[Sequence[Slot]]) -> list[Slot]:
    """Each band under the one before, and all of them centred."""
    tables = [Layout(tuple(_shifted(band, 0, 0))) for band in bands if band]
    width, placed = max(table.width for table in tables), list[Slot]()
    needs_headroom = any(slot.fan == "down" and slot.y < BETWEEN_ROWS for slot in tables[0].slots)
    top = BETWEEN_ROWS * needs_headroom  # for a column's number
    for table in tables:
        placed += _shifted(table.slots, round((width - table.width) / 2, 3), top)
        top += table.height - 1 + DOWN + BETWEEN_ROWS
    return placed


def _with_reaches(slots: Sequence[Slot]) -> list[Slot]:
    """Stop each fan short of the next pile in its way."""
    ahead = {slot.pile: _room_to_the_right(slot, slots) for slot in slots if slot.fan == "right"}
    spread = []
    for slot in slots:
        if slot.fan == "right":
            room = ahead[slot.pile]
            if room is None:  # the last of a row gets as much as the others
                to_the_edge = max(_SHORTEST_REACH, _WIDEST_TABLE - 1 - slot.x)
                peers = (it for pile, it in ahead.items() if it and pile.kind is slot.pile.kind)
                room = min(to_the_edge, max(peers, default=to_the_edge))
            if slot.x + 1 + room < slot.right:
                slot = attrs.evolve(slot, reach=round(room, 3))
        spread.append(slot)
    return [
        attrs.evolve(slot, reach=_room_below(slot, spread)) if slot.fan == "down" else slot
        for slot in spread
    ]


def _room_to_the_right(slot: Slot, slots: Iterable[Slot]) -> float | None:
    edges = [it.x for it in slots if it.x >= slot.x + 1 and abs(it.y - slot.y) < 1]
    return max(0, min(edges) - slot.x - 1 - _AFTER_A_FAN) if edges else None


def _room_below(slot: Slot, slots: Iterable[Slot]) -> float | None:
    edges = [it.y for it in slots if it.y >= slot.y + 1 and it.x - 1 < slot.x < it.right]
    return round(max(0, min(edges) - slot.y - 1 - _AFTER_A_FAN), 3) if edges else None
