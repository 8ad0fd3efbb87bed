"""The table in columns, as a player sees it."""

from __future__ import annotations

from itertools import zip_longest

from patience_rules import Game, PileId, PileKind, PileView, Slot
from patience_rules.cli.shaped_screen import show_shape
from patience_rules.cli.terminal import show_card, show_pile
from patience_rules.model.layout import fitting
from patience_rules.model.pile_id import ROWS
from patience_rules.rules.any_variant import rulebook_of

_GAP = "   "
_WASTE_CARDS_SHOWN = 8
_RESERVES_IN_A_LINE = 8


def show_table(game: Game) -> str:
    """The piles of the game's layout: a line for each kind, over those that fan down.

    A table that this would not do justice to is drawn in its own shape.
    """
    view = game.view()
    piles = view.piles
    slots = fitting(view.layout, piles).slots
    shape = rulebook_of(game.variant).shape
    if shape.places or shape.at or any(slot.role or slot.reach for slot in slots):
        return "\n".join(show_shape(view, slots))
    above = [slot for slot in slots if slot.fan != "down"]
    lines = []
    if any(slot.pile == PileId.STOCK for slot in above):
        lines.append(f"stock: {view.stock.hidden}{_waste(view.waste)}")
    for kind in (PileKind.FOUNDATION, PileKind.CELL):
        if tops := [_shown(piles[slot.pile], slot) for slot in above if slot.pile.kind is kind]:
            lines.append(f"{ROWS[kind]}: {' '.join(tops)}")
    reserves = [
        f"{slot.pile}: {_shown(piles[slot.pile], slot)}"
        for slot in above
        if slot.pile.kind is PileKind.RESERVE
    ]
    for first in range(0, len(reserves), _RESERVES_IN_A_LINE):
        lines.append(_GAP.join(reserves[first : first + _RESERVES_IN_A_LINE]))

    below = [slot.pile for slot in slots if slot.fan == "down"]
    lines += ["", "".join(f"{place!s:<5}" for place in below)]
    rows = zip_longest(*(show_pile(piles[place]) for place in below), fillvalue="  ")
    lines += [_GAP.join(row) for row in rows]
    return "\n".join(line.rstrip() for line in lines)


def _waste(pile: PileView) -> str:
    """More than its fan, since a line has room for cards that a player would have to remember."""
    under = "... " if len(pile.face_up) > _WASTE_CARDS_SHOWN else ""
    cards = " ".join(map(show_card, pile.face_up[-_WASTE_CARDS_SHOWN:]))
    return cards and f"{_GAP}waste: {under}{cards}"


def _shown(pile: PileView, slot: Slot) -> str:
    return " ".join(show_pile(pile)[-(slot.fanned or 1) :])
