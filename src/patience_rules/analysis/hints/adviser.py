"""Chooses the searches behind a hint, by what the player knows."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from patience_rules.analysis.autoplay import finish_in_sight
from patience_rules.analysis.board.choice import fair_board, removal_board
from patience_rules.analysis.board.refereed import only_refuses, seeing_board
from patience_rules.analysis.board.shortcuts import Splits, as_a_player_sees
from patience_rules.analysis.costs.weights import Weights, weights_for
from patience_rules.analysis.dead_ends import dead_end
from patience_rules.analysis.hints.look_ahead import LookAhead
from patience_rules.analysis.solver.budget import Budget, OutOfBudgetError
from patience_rules.analysis.solver.strategy import find_line
from patience_rules.analysis.traits import stock_comes_round, traits_of
from patience_rules.analysis.unseen import first_reveal, hides_cards
from patience_rules.model import Move, Position
from patience_rules.rules import Outcome
from patience_rules.rules.engine.referee import Referee

# These keep a hint within a blink.
_NODES_TO_GIVE_UP = 1_000
_NODES_TO_SOLVE = 2_000
_WRONG_TURNS_TO_FINISH = 300
_SHARES_IN_A_REDEAL = 12
"""Each position of the next pass gets one share of a hint's budget."""


class Adviser:
    """Advice for a position `as_seen`. If the player `remembers`, its stock is the real one."""

    def __init__(
        self, referee: Referee, seen: Position, *, remembers: bool, weights: Weights | None = None
    ) -> None:
        self._referee, self._seen, self._remembers = referee, seen, remembers
        self._traits = traits = traits_of(referee.book, seen)
        self._weights = weights or weights_for(traits, "hints")
        self.plans_draws = remembers and stock_comes_round(traits) and only_refuses(traits, seen)
        """Whether the lines include their draws, each on the way to a card that is played."""
        self._shortcuts = as_a_player_sees(traits, seen)._replace(talon=self.plans_draws)
        shortcuts = self._shortcuts
        if traits.gathers:  # idle ways to part a run would use up any budget
            shortcuts = shortcuts._replace(splits=Splits.TO_LENGTHEN)
        self._board_shortcuts = shortcuts
        self._board = fair_board(referee, traits, seen, self._weights, shortcuts)

    def finishing_line(self) -> Sequence[Move]:
        """A win that needs no card that the player has not seen, if one is soon found."""
        referee, traits, seen = self._referee, self._traits, self._seen
        knows_all = not hides_cards(seen) and (self._remembers or not seen.stock)
        if knows_all and removal_board(traits, seen, self._weights, masked=True):
            with suppress(OutOfBudgetError):
                return find_line(referee, seen, Budget(max_nodes=_NODES_TO_SOLVE)) or ()
        return finish_in_sight(referee, seen, _WRONG_TURNS_TO_FINISH, draws=knows_all)

    def best_line(self, barred: Sequence[Position] = (), *, share: int = 1) -> list[Move]:
        """The way to the best place to stop, up to the first card that turns.

        It spends a hint's effort divided by `share`.
        """
        referee, traits, seen = self._referee, self._traits, self._seen
        line = LookAhead(self._board, barred).best_moves(share=share)
        if not line and traits.gathers and referee.check(seen, Move.DRAW) is not None:
            # Some other way to part a run may be the only way on.
            board = seeing_board(referee, traits, seen, self._weights, self._shortcuts)
            return LookAhead(board, barred).best_moves(share=share)
        return line

    def plain_gains(self) -> list[Move]:
        """The moves that are a gain by themselves, best first."""
        return LookAhead(self._board).plain_gains()

    def is_worth_drawing(self) -> bool:
        """A draw from the stock is. A redeal is only if the next pass brings a useful move."""
        referee, traits, position = self._referee, self._traits, self._seen
        if self.plans_draws or traits.regathers_for_ever:
            return False  # the search has weighed the draws along with the moves
        if position.stock:
            return referee.check(position, Move.DRAW) is None
        if traits.redeals_for_ever and dead_end(
            referee.book.variant, position, max_nodes=_NODES_TO_GIVE_UP
        ):
            return False
        # With the stock empty, every card that the draws will bring is face up now.
        board = fair_board(referee, traits, position, self._weights, self._board_shortcuts)
        passed = {position}
        for _ in range(len(position.cards) + 1):
            if referee.check(position, Move.DRAW) is not None:
                break
            position, effects = referee.advance(position, Move.DRAW)
            if first_reveal(effects, knows_the_stock=True) is not None:
                return True
            if position in passed:
                break
            passed.add(position)
            if referee.outcome(position) is Outcome.WON:
                return True
            if LookAhead(board.at(position)).best_moves(share=_SHARES_IN_A_REDEAL):
                return True
        return False
