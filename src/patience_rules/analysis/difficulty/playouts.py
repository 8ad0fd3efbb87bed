"""Measures a deal by playing it many times, as someone might who never looks ahead."""

from __future__ import annotations

from math import sqrt
from random import Random
from statistics import fmean
from typing import Final

from patience_rules.analysis.board.choice import guessing_board
from patience_rules.analysis.board.protocol import DRAW, WORK_TO_LIST_STEPS, Board, N
from patience_rules.analysis.board.shortcuts import guessed
from patience_rules.analysis.costs.weights import weights_for
from patience_rules.analysis.solver.budget import Budget
from patience_rules.analysis.traits import traits_of
from patience_rules.model import Position
from patience_rules.rules.engine.referee import Referee

_MOST_PLAYOUTS: Final = 40
_MOST_HINTS: Final = 15
"""No playout starts once they have taken the work of so many hints."""
_STEPS_FOR_A_CARD: Final = 4
_SLIP: Final = 0.5
"""How far the player misjudges a step, as a share of what a step there changes on average."""
_TIE_BREAK: Final = 0.1
"""The share of a playout's worth that tells one loss from another, or one win from another."""


def play_out(referee: Referee, position: Position, budget: Budget) -> tuple[float, bool]:
    """The ease of a position, and whether some playout won. Raises `OutOfBudgetError`."""
    traits = traits_of(referee.book, position)
    # A step of several moves would be a plan, and would hide what makes a deal hard to play.
    shortcuts = guessed(traits, position)._replace(talon=False, through_spaces=False)
    board = guessing_board(referee, traits, position, weights_for(traits, "solver"), shortcuts)
    random, work_left = Random(0), _MOST_HINTS * board.effort().usual
    worths: list[float] = []
    while len(worths) < _MOST_PLAYOUTS and work_left > 0:
        worth, work = _play_once(board, random, budget)
        worths.append(worth)
        work_left -= work
    return round(fmean(worths), 4), max(worths) > _TIE_BREAK


def _play_once(board: Board[N], random: Random, budget: Budget) -> tuple[float, int]:
    """The worth of one game, from 0 to 1, and the work that it took.

    The player steps to the new position that looks best. A draw looks neither good nor bad.
    """
    board.start_over()
    state = board.start()
    seen, work = {state.key}, 0
    cards = fewest = max(1, board.cards_in_play(state))
    most_steps = _STEPS_FOR_A_CARD * cards
    for steps in range(most_steps):
        budget.spend()
        if board.is_won(state):
            return 1 - _TIE_BREAK * steps / most_steps, work
        children = board.children(state, 0)
        work += len(children) + WORK_TO_LIST_STEPS
        changes = [
            (0 if child[-1] == DRAW else child[0] - state.cost, child)
            for child in children
            if child[1] not in seen
        ]
        # The difference of two even chances is bell-shaped enough, and exact on any machine.
        slip = _SLIP * sqrt(6) * sum([abs(change) for change, _ in changes]) / (len(changes) or 1)
        changes.sort(key=lambda each: each[0] + slip * (random.random() - random.random()))
        entered = next(filter(None, (board.enter(state, child, 0) for _, child in changes)), None)
        if entered is None:
            break
        state = entered
        seen.add(state.key)
        fewest = min(fewest, board.cards_in_play(state))
    return _TIE_BREAK * (1 - fewest / cards), work
