"""Ranks moves without looking at a hidden card."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from patience_rules.analysis.board.choice import fair_board, removal_board
from patience_rules.analysis.board.protocol import Board
from patience_rules.analysis.board.refereed import AskingBoard, seeing_board
from patience_rules.analysis.board.shortcuts import Shortcuts, Splits, as_a_player_sees
from patience_rules.analysis.board.state import parts_a_run
from patience_rules.analysis.costs.weights import Weights, weights_for
from patience_rules.analysis.dead_ends import dead_end
from patience_rules.analysis.hints.look_ahead import LookAhead
from patience_rules.analysis.traits import Traits, traits_of
from patience_rules.analysis.unseen import as_seen, first_reveal
from patience_rules.errors import PatienceError, require_int
from patience_rules.model import Effect, Move, PileId, PileKind, Position, Transfer
from patience_rules.model.pile_id import as_place
from patience_rules.rules import Outcome, Variant
from patience_rules.rules.engine.referee import Referee
from patience_rules.variants.registry import referee_for

__all__ = ["next_hint", "suggest"]

_REMEMBERED_MOVES = 500
_NODES_TO_GIVE_UP = 1_000
_SHARES_IN_A_REDEAL = 12
"""Each position of the next pass gets one share of a hint's budget."""


def suggest(
    variant: Variant | str,
    position: Position,
    *,
    source: PileId | str | None = None,
    count: int | None = None,
) -> tuple[Move, ...]:
    """Rank moves, best first. It looks at no hidden card, and spends no hint.

    Without `source`, it gives only the moves worth making, and none if nothing useful is left.
    With `source`, as for a tap, it ranks every legal move of that pile; `count` narrows that to
    the card that lies so far from the top, with those on it.
    """
    referee, position = referee_for(variant), as_seen(position)
    if source is not None:
        return _rank_taps(referee, position, as_place(source), count)
    if count is not None:
        raise PatienceError("a count names a card of one pile, so it needs a source")
    if referee.outcome(position) is not Outcome.PLAYING:
        return ()
    board = hint_board(referee, position)
    best = _best_move(referee, board, position)
    moves = [] if best is None else [best, *LookAhead(board).plain_gains()]
    if is_worth_drawing(referee, board, position):
        moves.append(Move.DRAW)
    return tuple(dict.fromkeys(moves))


def next_hint(
    referee: Referee, position: Position, way_back: Iterable[tuple[Effect, ...]]
) -> Move | None:
    """The best move that leads to no earlier position, or `None`.

    `way_back` has the effects that undo each earlier move, newest first.
    """
    seen = as_seen(position)
    if referee.outcome(seen) is not Outcome.PLAYING:
        return None
    earlier = _earlier_positions(referee, position, way_back)

    # The search stops short of unseen cards, so it cannot know where a draw leads. This can, and
    # gives nothing away: a card that a move shows in an earlier position has been seen there.
    def is_new(move: Move) -> bool:
        return not earlier or referee.apply(position, move) not in earlier

    board = hint_board(referee, seen)
    best = _best_move(referee, board, seen, earlier)
    if best is not None and is_new(best):
        return best
    if is_worth_drawing(referee, board, seen) and is_new(Move.DRAW):
        return Move.DRAW
    return _any_removal(referee, seen)


def _any_removal(referee: Referee, position: Position) -> Move | None:
    """When nothing helps towards a win, cards that leave for good still score."""
    for move in referee.legal_moves(position) if referee.book.founding.removes else ():
        first, *_ = *referee.advance(position, move)[1], None
        if isinstance(first, Transfer) and first.removed:
            return move
    return None


def _best_move(
    referee: Referee, board: Board[Any], position: Position, barred: Sequence[Position] = ()
) -> Move | None:
    best = LookAhead(board, barred).best_move()
    if best is None and board.traits.gathers and referee.check(position, Move.DRAW) is not None:
        # Some other way to part a run may be the only way on.
        shortcuts = as_a_player_sees(board.traits, position)
        board = seeing_board(referee, board.traits, position, board.weights, shortcuts)
        return LookAhead(board, barred).best_move()
    return best


def _earlier_positions(
    referee: Referee, position: Position, way_back: Iterable[tuple[Effect, ...]]
) -> list[Position]:
    traits = traits_of(referee.book, position)

    def what_only_falls(position: Position) -> tuple[int, int]:
        """Under declared rules, no position comes back once one of these has changed."""
        undrawn = len(position.stock) + len(position.waste) * traits.redeals_for_ever
        return undrawn, sum([pile.hidden for pile in position.tableau])

    earlier, now = [], what_only_falls(position)
    for effects in islice(way_back, _REMEMBERED_MOVES):
        position = position.after(effects)
        if traits.unread <= {"veto", "is_won"} and what_only_falls(position) != now:
            break
        earlier.append(position)
    return earlier


def hint_board(referee: Referee, position: Position, weights: Weights | None = None) -> Board[Any]:
    """The board that hints are found on."""
    traits = traits_of(referee.book, position)
    weights = weights or weights_for(traits, "hints")
    shortcuts = as_a_player_sees(traits, position)
    if traits.gathers:  # idle ways to part a run would use up any budget
        shortcuts = shortcuts._replace(splits=Splits.TO_LENGTHEN)
    return fair_board(referee, traits, position, weights, shortcuts)


def is_worth_drawing(referee: Referee, board: Board[Any], position: Position) -> bool:
    """A draw from the stock is. A redeal is only if the next pass brings a move worth making."""
    if position.stock:
        return referee.check(position, Move.DRAW) is None
    if board.traits.regathers_for_ever:
        return False  # the search has weighed the draw along with the moves
    if board.traits.redeals_for_ever and dead_end(
        referee.book.variant, position, max_nodes=_NODES_TO_GIVE_UP
    ):
        return False
    # With the stock empty, every card that the draws will bring is face up now.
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
        if LookAhead(board.at(position)).best_move(share=_SHARES_IN_A_REDEAL):
            return True
    return False


def _rank_taps(
    referee: Referee, position: Position, source: PileId, count: int | None
) -> tuple[Move, ...]:
    position[source]  # refuses a pile that is not on the table
    if count is not None:
        count = require_int("a count", count, 1)
    moves = [
        move
        for move in referee.legal_moves(position)
        if move.source == source and count in (None, move.count)
    ]
    if len(moves) < 2:
        return tuple(moves)
    traits = traits_of(referee.book, position)
    weights = weights_for(traits, "hints")
    costs = _costs_of(moves, referee, traits, position, weights)

    def rank(move: Move) -> tuple[bool, bool, bool, int]:
        target = move.target.kind
        is_space = target in (PileKind.TABLEAU, PileKind.CELL) and not position[move.target]
        return (
            target is not PileKind.FOUNDATION,
            is_space,
            source.kind is target is PileKind.CELL,
            costs[move],
        )

    return tuple(sorted(moves, key=rank))


def _costs_of(
    moves: list[Move], referee: Referee, traits: Traits, position: Position, weights: Weights
) -> dict[Move, int]:
    """What the position costs after each of these legal moves, none of which is the draw."""
    costs = {}
    if removal := removal_board(traits, position, weights, masked=True):
        remains = removal.start()
        for cost, _, _, _, step in removal.choices(remains, forces=False):
            (move,) = removal.moves(remains, step)
            costs[move] = costs[Move(move.target, move.source)] = cost  # a pair goes either way
        return costs
    board = AskingBoard(referee, traits, position, weights, Shortcuts(), masked=True)
    start = board.start()
    for move in moves:
        ((cost, _, _, _, step),) = board.price(start, [board.step_for(move)], 0)
        costs[move] = cost + weights.split * parts_a_run(start, step)
    return costs
