"""A picture of a position, a game or a view."""

from __future__ import annotations

from patience_rules.errors import require_type
from patience_rules.model import Move, Position
from patience_rules.model.picture import draw
from patience_rules.play.game import Game
from patience_rules.play.view import View, picture_of


def to_svg(table: Position | Game | View, *, arrow: Move | str | None = None) -> str:
    """A self-contained SVG of the table, with an arrow for a move if one is given.

    A position does not know its game, so its picture has no fan in the waste and no signs on
    its empty piles.
    """
    require_type("what is drawn", table, Position, Game, View)
    move = Move.parse(arrow) if isinstance(arrow, str) else arrow
    if move is not None:
        require_type("an arrow", move, Move)
    if isinstance(table, Position):
        return draw(table.piles, arrow=move)
    return picture_of(table.view() if isinstance(table, Game) else table, move)
