"""The table as its layout has it: each pile with its name, about where it would lie."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from patience_rules import PileId, Slot, View
from patience_rules.cli.terminal import show_pile
from patience_rules.model.layout import ACROSS, DOWN, cards_shown, is_covered

_WIDTH = 80
_LETTERS_IN_A_STEP = (8, 6, 5, 4, 0)  # the first that fits is taken
_LINES_IN_A_STEP = 3
_COLOR_CODE = re.compile("\x1b.*?m")


class _Block(NamedTuple):
    """A pile's name and its cards."""

    slot: Slot
    lines: list[str]

    @property
    def width(self) -> int:
        return max(map(_length, self.lines))

    @property
    def room(self) -> int:
        """Its width and the gap after it, which must stand out from those within a fan."""
        return self.width + (3 if self.slot.fan == "right" else 2)


_Corners = list[tuple[int, int]]
"""The line and the letter at which each block starts."""


def show_shape(view: View, slots: Sequence[Slot]) -> Iterator[str]:
    """The lines of the table. One that cannot keep its shape in 80 letters is wrapped."""
    overlaps = any(slot.covered_by for slot in slots)
    blocks = [_block(view, slot, overlaps=overlaps) for slot in slots if slot.role != "redeal"]
    tops = _tops(blocks)
    for step in _LETTERS_IN_A_STEP:
        lefts = _lefts(blocks, tops, step)
        if all(left + it.width <= _WIDTH for it, left in zip(blocks, lefts, strict=True)):
            corners = [*zip(tops, lefts, strict=True)]
            break
    else:
        blocks.sort(key=lambda block: (block.slot.y, block.slot.x))
        corners = _wrapped(blocks)
    text = re.sub("\n{3,}", "\n\n", "\n".join(_painted(blocks, corners))).strip("\n")
    yield from text.split("\n")
    if any(slot.role == "redeal" for slot in slots):
        left = "" if view.redeals_left is None else f" ({view.redeals_left} left)"
        yield "no redeal is left" if view.redeals_left == 0 else f"draw to redeal{left}"
    elif view.redeals_left is not None:
        yield f"redeals left: {view.redeals_left}"


def _length(text: str) -> int:
    return len(_COLOR_CODE.sub("", text))


def _block(view: View, slot: Slot, *, overlaps: bool) -> _Block:
    place, piles = slot.pile, view.piles
    pile = piles[place]
    size = pile.hidden + len(pile.face_up)
    cards = show_pile(pile)[-cards_shown(slot, size) :]
    name = f"hand {place}" if slot.role == "hand" else str(place)
    if place == PileId.STOCK or slot.role == "discards":
        name, cards = "removed" if slot.role == "discards" else "stock", [str(size)]
    elif place == PileId.WASTE:
        name = "waste"
    if slot.fan != "down":
        in_a_line = _WIDTH // len("AS ")
        cards = [" ".join(cards[at : at + in_a_line]) for at in range(0, len(cards), in_a_line)]
    if not (overlaps and slot.role == "place"):
        return _Block(slot, [name, *cards])
    # Only the cards that can be played are named, so that they stand out.
    is_in_play = any(place in (move.source, move.target) for move in view.legal_moves)
    if not is_in_play and (not size or is_covered(slot, piles)):
        name, cards = " " * len(name), cards if size else [""]
    return _Block(slot, [*cards, name])


def _tops(blocks: Sequence[_Block]) -> list[int]:
    """The first line of each block. Those that are level stay so, and clear all above them."""
    lines: dict[float, int] = {}
    last_y = line = 0.0
    for y, level in groupby(sorted(blocks, key=lambda it: it.slot.y), lambda it: it.slot.y):
        clear = [
            lines[above.slot.y] + len(above.lines) + (y - above.slot.y >= 1)
            for block in level
            for above in blocks
            if above.slot.y < y and above.slot.x - 1 < block.slot.x < above.slot.right
        ]
        line = max([line + (y - last_y) / DOWN * _LINES_IN_A_STEP, *clear])
        lines[y], last_y = int(line + 0.49), y
    return [lines[block.slot.y] for block in blocks]


def _lefts(blocks: Sequence[_Block], tops: Sequence[int], step: int) -> list[int]:
    """The first letter of each block, in the same way."""
    spans = [(it, top, top + len(it.lines)) for it, top in zip(blocks, tops, strict=True)]
    letters: dict[float, int] = {}
    for x, level in groupby(sorted(spans, key=lambda it: it[0].slot.x), lambda it: it[0].slot.x):
        clear = [
            letters[before.slot.x] + before.room
            for _, top, bottom in level
            for before, its_top, its_bottom in spans
            if before.slot.x < x and its_top < bottom and top < its_bottom
        ]
        letters[x] = max([int(x / ACROSS * step + 0.51), *clear])
    return [letters[block.slot.x] for block in blocks]


def _wrapped(blocks: Sequence[_Block]) -> _Corners:
    """The blocks like words in a paragraph, with a new line for each row of the layout."""
    corners: _Corners = []
    top = bottom = 0
    for _, row in groupby(blocks, lambda block: block.slot.y):
        left = _WIDTH
        for block in row:
            if left + block.width > _WIDTH:
                top, left = bottom, 0
            corners.append((top, left))
            left, bottom = left + block.room, max(bottom, top + len(block.lines) + 1)
    return corners


def _painted(blocks: Sequence[_Block], corners: _Corners) -> Iterator[str]:
    pieces: dict[int, list[tuple[int, str]]] = {}
    for block, (top, left) in zip(blocks, corners, strict=True):
        for number, text in enumerate(block.lines, start=top):
            pieces.setdefault(number, []).append((left, text))
    for number in range(max(pieces, default=0) + 1):
        line = ""
        for left, text in sorted(pieces.get(number, [])):
            line += " " * (left - _length(line)) + text
        yield line.rstrip()
