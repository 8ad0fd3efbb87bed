"""Picks out of a game what its player may see."""

from __future__ import annotations

from typing import TYPE_CHECKING

from patience_rules.play.view import View, lifts_in, view_of
from patience_rules.rules.any_variant import outcome_of

if TYPE_CHECKING:
    from patience_rules.play.game import Game
    from patience_rules.play.setup import Setup


def view_of_game(game: Game, setup: Setup) -> View:
    """The view of a game that has this setup."""
    position, legal_moves = game.position, game.legal_moves()
    return View(
        key=setup.key,
        tableau=tuple(map(view_of, position.tableau)),
        foundations=tuple(map(view_of, position.foundations)),
        cells=tuple(map(view_of, position.cells)),
        reserves=tuple(map(view_of, position.reserves)),
        stock=view_of(position.stock),
        waste=view_of(position.waste),
        redeals=position.redeals,
        legal_moves=legal_moves,
        outcome=outcome_of(setup.variant, position, legal_moves),
        score=game.score,
        move_count=game.move_count,
        elapsed=game.elapsed,
        hints_left=game.hints_left,
        can_undo=game.can_undo,
        can_redo=game.can_redo,
        lifts=lifts_in(setup.variant, position, legal_moves),
        layout=setup.layout_for(position),
    )
