"""Where the piles of a table lie. `x` counts card widths, and `y` card heights."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import ceil
from typing import TYPE_CHECKING, Literal, Protocol, TypeAlias, final

import attrs

from patience_rules.errors import PatienceError
from patience_rules.model.card import Card, Suit
from patience_rules.model.pile_id import CELL, FOUNDATION, RESERVE, TABLEAU, PileId, as_place

if TYPE_CHECKING:
    from patience_rules.json_types import LayoutDict, SlotDict

ACROSS, DOWN, BETWEEN_ROWS = 1.15, 1.1, 0.25
_STEPS = {"none": (0.0, 0.0), "down": (0.28, 0.1), "right": (0.45, 0.0)}  # face up, face down
_PEEK = 0.12  # the step after a face-down card, where a whole pile is spread to the right
_WIDEST_FAN = 3
_LONGEST_REACH = 4 * ACROSS
_NARROWEST_WRAP = 10

Fan: TypeAlias = Literal["none", "down", "right"]
Role: TypeAlias = Literal["place", "hand", "discards", "redeal", "close-up"]


class SeenPile(Protocol):
    """What a `Pile` and a `PileView` share."""

    @property
    def hidden(self) -> int: ...
    @property
    def face_up(self) -> tuple[Card, ...]: ...


@final
@attrs.frozen(kw_only=True)
class Slot:
    """The place of one pile, in card widths to the right and card heights down."""

    pile: PileId
    """Which pile lies here."""
    x: float
    """The left edge of its bottom card."""
    y: float
    """The top edge of its bottom card."""
    fan: Literal["none", "down", "right"] = "none"
    """Which way its cards are spread."""
    fanned: int | None = None
    """How many of the top cards are spread, or `None` for all."""
    rank: int | None = None
    """The one rank that the pile takes when it is empty, to print there, or `None`."""
    suit: Suit | None = None
    """The one suit that it takes then, or `None`."""
    reach: float | None = None
    """How far its top card may lie from its bottom card, or `None` if nothing is in the way."""
    covered_by: tuple[PileId, ...] = ()
    """The piles that lie over it. It is covered for as long as one of them has a card."""
    role: Literal["place", "hand", "discards", "redeal", "close-up"] | None = None
    """What the pile is, where its kind would mislead: a place of a shape, the reserve that is the
    hand, a foundation of removed cards, or a stock whose draw redeals or closes gaps."""

    @property
    def right(self) -> float:
        """The right edge of the room that its cards may take."""
        if self.fan == "right" and self.reach is not None:
            return round(self.x + self.reach + 1, 3)
        return round(self.corners(0, _WIDEST_FAN)[-1][0] + 1, 3)

    @property
    def _steps(self) -> tuple[float, float]:
        up, down = _STEPS[self.fan]
        return up, _PEEK if self.fan == "right" and self.fanned is None else down

    def corners(
        self, hidden: int, face_up: int, *, bottom: float | None = None
    ) -> tuple[tuple[float, float], ...]:
        """The top left corner of each card, bottom card first, for these numbers of cards.

        A fan that would go past its `reach`, or below `bottom`, is squeezed.
        """
        up, down = self._steps
        size = hidden + face_up
        first = 0 if self.fanned is None else max(0, size - self.fanned)
        offsets = [
            down * max(0, min(row, hidden) - first) + up * max(0, row - max(hidden, first))
            for row in range(size)
        ]
        length = max(offsets, default=0)
        room = length if self.reach is None else self.reach
        if bottom is not None and self.fan == "down":
            room = min(room, max(0, bottom - 1 - self.y))
        scale = room / length if length > room else 1
        if self.fan == "right":
            return tuple((round(self.x + offset * scale, 3), self.y) for offset in offsets)
        return tuple((self.x, round(self.y + offset * scale, 3)) for offset in offsets)

    def to_dict(self) -> SlotDict:
        """The slot as plain data, for JSON, with the steps between its cards."""
        up, down = self._steps
        plain: SlotDict = {
            "pile": str(self.pile),
            "kind": self.pile.kind.value,
            "x": self.x,
            "y": self.y,
            "fan": self.fan,
            "fanned": self.fanned,
            "face_up_step": up,
            "face_down_step": down,
            "rank": self.rank,
            "suit": None if self.suit is None else self.suit.value,
        }
        if self.reach is not None:
            plain["reach"] = self.reach
        if self.covered_by:
            plain["covered_by"] = [str(place) for place in self.covered_by]
        if self.role:
            plain["role"] = self.role
        return plain


def cards_shown(slot: Slot, size: int) -> int:
    """How many of a pile's top cards its slot lets a player see, of `size` in all."""
    return min(size, 1 if slot.fan == "none" else slot.fanned or size)


def is_covered(slot: Slot, piles: Mapping[PileId, SeenPile]) -> bool:
    """Whether a card of another pile lies over the slot."""
    return any(piles[place].hidden or piles[place].face_up for place in slot.covered_by)


@final
@attrs.frozen
class Layout:
    """Which piles a table has, and where. ``layout[pile]`` is the `Slot` of a pile."""

    slots: tuple[Slot, ...]
    """The stock, the waste, cells, reserves, foundations and columns: an order for a keyboard,
    and for painting, since a pile comes before those that cover it."""

    @property
    def width(self) -> float:
        """How many card widths the table needs."""
        return max((slot.right for slot in self.slots), default=1)

    @property
    def height(self) -> float:
        """How many card heights the slots need. The columns fan down below that."""
        return round(max((slot.y for slot in self.slots), default=0) + 1, 3)

    def __getitem__(self, pile: PileId | str) -> Slot:
        place = as_place(pile)
        for slot in self.slots:
            if slot.pile == place:
                return slot
        raise PatienceError(f"there is no {place.label.removeprefix('the ')} on this table")

    def to_dict(self) -> LayoutDict:
        """The layout as plain data, for JSON."""
        slots = [slot.to_dict() for slot in self.slots]
        return {"width": self.width, "height": self.height, "slots": slots}


def unplaced(pile: PileId, *, drawn: int = 1, is_long: bool = False) -> Slot:
    """A slot to `lay_out`, for a pile that a draw gives `drawn` cards, or that starts long."""
    if drawn > 1:
        return Slot(pile=pile, x=0, y=0, fan="right", fanned=min(drawn, _WIDEST_FAN))
    return Slot(pile=pile, x=0, y=0, fan="down" if is_long or pile.kind is TABLEAU else "none")


def spread(slot: Slot, fan: Fan) -> Slot:
    """A slot from `unplaced`, with all of its cards spread in this way."""
    return attrs.evolve(
        slot, fan=fan, fanned=None, reach=_LONGEST_REACH if fan == "right" else None
    )


@lru_cache(maxsize=512)
def lay_out(slots: tuple[Slot, ...]) -> Layout:
    """Give each slot its place.

    What fans down lies in the last row. Above it the foundations are on the right and the rest on
    the left, in as few rows as will keep the table about as wide as its columns.
    """
    below = [slot for slot in slots if slot.fan == "down"]
    below.sort(key=lambda slot: slot.pile.kind is TABLEAU)
    right = [slot for slot in slots if slot.pile.kind is FOUNDATION]
    left = [slot for slot in slots if slot.fan != "down" and slot.pile.kind is not FOUNDATION]
    widest = max(len(below) + 2, _NARROWEST_WRAP)
    rows = 1
    while rows < len(slots) and _span(_wrapped(left, rows)) + _span(_wrapped(right, rows)) > widest:
        rows += 1
    left_rows, right_rows = _wrapped(left, rows), _wrapped(right, rows)
    beside = len({slot.pile.kind for slot in below}) > 1
    apart = any(slot.pile.kind in (CELL, RESERVE) or slot.role for slot in left)
    width = max(_span(left_rows) + apart / 2 + _span(right_rows), len(below) + beside / 2)

    placed = [*_in_rows(left_rows, 0)]
    placed += _in_rows(right_rows, (width - _span(right_rows)) / (1 if left else 2))
    top = max(len(left_rows), len(right_rows)) * DOWN + BETWEEN_ROWS
    margin = (width - len(below)) / 2
    for at, slot in enumerate(below):
        indent = 0 if slot.pile.kind is not TABLEAU else margin * (2 if beside else 1)
        placed.append(_moved(slot, indent + at, top))
    return Layout(tuple(placed))


def _room(slot: Slot) -> int:
    return ceil((slot.right - slot.x) / ACROSS)


def _span(rows: Sequence[Sequence[Slot]]) -> int:
    return max((sum(map(_room, row)) for row in rows), default=0)


def _wrapped(slots: Sequence[Slot], rows: int) -> list[Sequence[Slot]]:
    each = max(2, ceil(len(slots) / rows))  # the stock and the waste stay side by side
    return [slots[first : first + each] for first in range(0, len(slots), each)]


def _in_rows(rows: Sequence[Sequence[Slot]], indent: float) -> Iterable[Slot]:
    for number, row in enumerate(rows):
        for at, slot in enumerate(row):
            yield _moved(slot, indent + _span([row[:at]]), number * DOWN)


def _moved(slot: Slot, across: float, y: float) -> Slot:
    return attrs.evolve(slot, x=round(across * ACROSS, 3), y=round(y, 3))


def fitting(layout: Layout | None, piles: Mapping[PileId, SeenPile]) -> Layout:
    """The layout if it has a slot for every card, or else one made from the piles alone."""
    used = {place for place, pile in piles.items() if pile.hidden or pile.face_up}
    if layout is not None and used <= {slot.pile for slot in layout.slots}:
        return layout
    kinds = (CELL, RESERVE, FOUNDATION, TABLEAU)
    places = [PileId.STOCK, PileId.WASTE] if used & {PileId.STOCK, PileId.WASTE} else []
    places += [place for place in piles if place.kind in kinds]
    return lay_out(tuple(map(unplaced, places)))
