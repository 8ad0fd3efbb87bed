"""Turns a move as a player gives it into a `Move`."""

from __future__ import annotations

import attrs

from patience_rules.errors import require_type
from patience_rules.model import Move, Position
from patience_rules.model.move import read_move
from patience_rules.rules import Reason, Refusal
from patience_rules.rules.engine.referee import Referee
from patience_rules.rules.refusal import refuse_everywhere

_OF_ONE_PILE = (Reason.DOES_NOT_GO_UP, Reason.CELL_FULL)


def judge(referee: Referee, position: Position, given: Move | str) -> Move | Refusal:
    """The legal move that `given` means, or why there is none.

    ``t2-f`` means the first foundation that takes the card, and ``t2-c`` the first free cell.
    """
    require_type("a move", given, Move, str)
    move, open_kind = (given, None) if isinstance(given, Move) else read_move(given)
    if open_kind is None:
        return referee.check(position, move) or move
    places = [place for place in position.piles if place.kind is open_kind] or [move.target]
    refusals = []
    for place in places:
        candidate = attrs.evolve(move, target=place)
        if (refusal := referee.check(position, candidate)) is None:
            return candidate
        refusals.append(refusal)
    for refusal in refusals:
        if refusal.reason not in _OF_ONE_PILE:
            return refusal
    return refuse_everywhere(open_kind, position[move.source].face_up[-move.count :])
