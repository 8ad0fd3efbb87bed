"""What a player can see of a game."""

from __future__ import annotations

from typing import final

import attrs

from patience_rules.model import Card, Move, Pile
from patience_rules.rules import Outcome


@final
@attrs.frozen
class PileView:
    """A pile as a player sees it."""

    hidden: int
    """How many cards lie face down at the bottom."""
    face_up: tuple[Card, ...]
    """The cards above them, bottom card first."""

    def to_dict(self) -> dict[str, object]:
        """The pile as plain data, for JSON."""
        return {"hidden": self.hidden, "face_up": [str(card) for card in self.face_up]}


def view_of(pile: Pile) -> PileView:
    """Leave out a pile's face-down cards."""
    return PileView(pile.hidden, pile.face_up)


@final
@attrs.frozen(kw_only=True)
class View:
    """A game with no face-down card, stock order or seed in it, to send to any client.

    Its members mean what those of `Position` and `Game` with the same names do.
    """

    key: str
    tableau: tuple[PileView, ...]
    foundations: tuple[PileView, ...]
    cells: tuple[PileView, ...]
    stock: PileView
    waste: PileView
    redeals: int
    legal_moves: tuple[Move, ...]
    outcome: Outcome
    score: int
    move_count: int
    elapsed: float
    hints_left: int | None
    can_undo: bool
    can_redo: bool
    reserves: tuple[PileView, ...] = ()

    def to_dict(self) -> dict[str, object]:
        """The view as plain data, for JSON, with cards and moves in notation.

        Reserves are left out where there are none.
        """
        members = attrs.asdict(self, recurse=False).items()
        return {name: _plain(value) for name, value in members if value or name != "reserves"}


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, PileView):
        return value.to_dict()
    return str(value) if isinstance(value, Move | Outcome) else value
