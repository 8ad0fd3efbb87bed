"""Choosing the searches for a variant, and sharing the budget among them."""

from __future__ import annotations

from random import Random
from typing import NamedTuple

from patience_rules.analysis.board.building import BuildingBoard
from patience_rules.analysis.board.choice import guessing_board, removal_board
from patience_rules.analysis.board.refereed import AskingBoard
from patience_rules.analysis.board.removal.backwards import backwards, forwards
from patience_rules.analysis.board.removal.base import RemovalBoard
from patience_rules.analysis.board.removal.one_pile import OnePileBoard
from patience_rules.analysis.board.shortcuts import Shortcuts, guessed, is_read_in_full, proven
from patience_rules.analysis.costs.weights import Weights, weights_for
from patience_rules.analysis.solver.budget import Budget
from patience_rules.analysis.solver.detours import Line
from patience_rules.analysis.solver.places import has_places
from patience_rules.analysis.solver.relaxation import refute
from patience_rules.analysis.solver.sweep import Search, search
from patience_rules.analysis.traits import Traits, traits_of
from patience_rules.model import Move, Position
from patience_rules.rules.engine.referee import Referee

MAX_BYTES = 380_000_000
_REARRANGED = 1_000


class _Shares(NamedTuple):
    """What the second of two searches gets."""

    nodes: float
    """For each node of the first."""
    bytes: int
    head_start: int = 6_000
    """The nodes that the first has to itself, which is enough for most wins."""


_OF_THE_EASIER_GAME = _Shares(nodes=0.5, bytes=MAX_BYTES // 2, head_start=1_500)
_OF_ASKING = _Shares(nodes=0.1, bytes=MAX_BYTES * 4 // 10)  # its nodes are slow
_OF_THE_REVERSED_GAME = _Shares(nodes=1, bytes=MAX_BYTES // 2)
_OF_OTHER_WEIGHTS = _Shares(nodes=1, bytes=MAX_BYTES // 10)
_SWEEPS_WITH_OTHER_WEIGHTS = 12


def find_line(
    referee: Referee, position: Position, budget: Budget, weights: Weights | None = None
) -> list[Move] | None:
    """Winning moves, or `None` if it is proved that there are none. Raises `OutOfBudgetError`."""
    traits = traits_of(referee.book, position)
    weights = weights or weights_for(traits, "solver")
    if board := removal_board(traits, position, weights, masked=False):
        return finish(_from_both_ends(board, position, budget))
    if not is_read_in_full(traits, position):
        return finish(_with_the_referee(referee, traits, position, weights, budget))
    if has_places(traits, position):
        return finish(_by_places(traits, position, weights, budget))
    if position.stock:
        return finish(_by_the_board(traits, position, weights, budget, MAX_BYTES))
    shares, second = _OF_OTHER_WEIGHTS, _with_other_weights(traits, position, weights, budget)
    first = _by_the_board(traits, position, weights, budget, MAX_BYTES - shares.bytes)
    return finish(_side_by_side(first, second, budget, shares))


def finish(searching: Search) -> list[Move] | None:
    """Run a search to its end."""
    try:
        while True:
            next(searching)
    except StopIteration as stop:
        found: list[Move] | None = stop.value
        return found


def _from_both_ends(board: RemovalBoard, position: Position, budget: Budget) -> Search:
    """Search where cards only leave, and beside that the same game backwards, if there is one."""
    reversed_game = backwards(board.leaving, position)
    if reversed_game is None:
        return search(board, budget, max_bytes=MAX_BYTES)
    memory = _OF_THE_REVERSED_GAME.bytes

    def from_the_end() -> Search:
        reversed_board = OnePileBoard(board.traits, *reversed_game, board.weights, masked=False)
        line = yield from search(reversed_board, budget, max_bytes=memory)
        return line and forwards(line, position)

    first = search(board, budget, max_bytes=MAX_BYTES - memory)
    return _side_by_side(first, from_the_end(), budget, _OF_THE_REVERSED_GAME)


def _by_places(traits: Traits, position: Position, weights: Weights, budget: Budget) -> Search:
    """Look for a win in a game like Forty Thieves, and beside that for a proof of loss."""
    shares = _OF_THE_EASIER_GAME
    for_a_win = _by_the_board(traits, position, weights, budget, MAX_BYTES - shares.bytes)
    for_a_loss = refute(traits, position, budget, max_bytes=shares.bytes)
    return _side_by_side(for_a_win, for_a_loss, budget, shares)


def _by_the_board(
    traits: Traits, position: Position, weights: Weights, budget: Budget, max_bytes: int
) -> Search:
    """First a search that skips unlikely moves, and if that runs dry, one that skips no win."""
    quick, sound = guessed(traits, position), proven(traits, position)
    if quick != sound:
        board = BuildingBoard(traits, position, _widened(traits, weights), quick, masked=False)
        if line := (yield from search(board, budget, max_bytes=max_bytes)):
            return line
    board = BuildingBoard(traits, position, weights, sound, masked=False)
    return (yield from search(board, budget, max_bytes=max_bytes))


def _with_other_weights(
    traits: Traits, position: Position, weights: Weights, budget: Budget
) -> Search:
    """Short searches, each with the weights changed at random.

    With no stock to spread a search over its stages, it can spend all its time in one blind alley.
    """
    random, shortcuts = Random(0), guessed(traits, position)
    while True:
        other = Weights._make(round(each * random.uniform(0, 2)) for each in weights)
        other = other._replace(width=weights.width, last_width=weights.last_width)
        board = BuildingBoard(traits, position, other, shortcuts, masked=False)
        searching = search(board, budget, max_bytes=_OF_OTHER_WEIGHTS.bytes)
        for _ in range(_SWEEPS_WITH_OTHER_WEIGHTS):
            try:
                yield next(searching)
            except StopIteration as stop:
                return stop.value or []


def _widened(traits: Traits, weights: Weights) -> Weights:
    """Each further suit makes runs harder to gather, and needs a wider search."""
    times = traits.suits if traits.gathers else 1
    return weights._replace(width=weights.width * times, last_width=weights.last_width * times)


def _with_the_referee(
    referee: Referee, traits: Traits, position: Position, weights: Weights, budget: Budget
) -> Search:
    """The board's search with each move confirmed, beside one that asks for every move."""
    patient = weights._replace(look_alike=_REARRANGED)
    asking = AskingBoard(referee, traits, position, patient, Shortcuts(), masked=False)
    book = traits.book
    if book.is_a_guess or book.winning.like.sorts_rows or traits.forgets_order:
        return search(asking, budget, max_bytes=MAX_BYTES)
    memory = _OF_ASKING.bytes

    def guided() -> Search:
        widened, quick = _widened(traits, weights), guessed(traits, position)
        board = guessing_board(referee, traits, position, widened, quick)
        line = yield from search(board, budget, max_bytes=MAX_BYTES - memory)
        return line if line and Line(referee, position, line).wins() else []

    complete = search(asking, budget, max_bytes=memory)
    return _side_by_side(guided(), complete, budget, _OF_ASKING)


def _side_by_side(first: Search, second: Search, budget: Budget, shares: _Shares) -> Search:
    """Take turns until one has an answer. One that ends with an empty line has none, and leaves."""
    searches, credit = [first, second], -shares.head_start * shares.nodes
    while True:
        turn, before = searches[-1 if credit > 0 else 0], budget.nodes
        try:
            next(turn)
        except StopIteration as stop:
            if stop.value != []:
                found: list[Move] | None = stop.value
                return found
            searches.remove(turn)
        credit += (budget.nodes - before) * (shares.nodes if turn is first else -1)
        yield
