"""Moves that a front end can make for the player."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from copy import copy
from enum import IntEnum
from functools import partial
from itertools import permutations, takewhile
from math import inf

import attrs

from patience_rules.analysis.board.building import BuildingBoard
from patience_rules.analysis.board.choice import removal_board
from patience_rules.analysis.board.protocol import DRAW, Child, Step
from patience_rules.analysis.board.refereed import AskingBoard, seeing_board
from patience_rules.analysis.board.removal.pairs import PairsBoard
from patience_rules.analysis.board.shortcuts import (
    Shortcuts,
    as_a_player_sees,
    has_safe_cards,
    is_read_in_full,
)
from patience_rules.analysis.board.stacks import EMPTY, lifted
from patience_rules.analysis.board.state import TALON, State
from patience_rules.analysis.card_sets import UNKNOWN
from patience_rules.analysis.costs.weights import Weights
from patience_rules.analysis.endings import count_redeals, most_side_moves
from patience_rules.analysis.traits import Traits, stock_comes_round, traits_of
from patience_rules.analysis.unseen import as_seen, hides_cards
from patience_rules.model import Move, Pile, PileId, PileKind, Position
from patience_rules.model.card import DECK
from patience_rules.rules import Outcome, Variant
from patience_rules.rules.engine.referee import Referee
from patience_rules.variants.registry import referee_for

MAX_WRONG_TURNS = 20_000
"""How many positions a search for a finishing line may enter and leave again."""
_WRONG_TURNS_ON_ONE_PILE = 20
"""Where a foundation goes up or down, or cards are removed, the moves' order is the puzzle."""
_MOST_CARDS_LEFT_FOR_ONE_PILE = 13
_WRONG_TURNS_TO_SAVE_A_REDEAL = 2_000
_SLOWNESS_OF_ASKING = 20
_MOST_CARDS_IN_EVERY_ORDER = 4
_NO_COSTS = Weights()


def safe_moves(variant: Variant | str, position: Position) -> tuple[Move, ...]:
    """Moves to a foundation that can never cost the game, to be played in order.

    The line ends with a move that turns a card up, since it does not peek: ask again after it.
    Where the rules cannot show that a move is safe, only the start of a finishing line is.
    """
    return safe_moves_leaving(referee_for(variant), position, ())


def safe_moves_leaving(
    referee: Referee, position: Position, left_alone: Collection[PileId]
) -> tuple[Move, ...]:
    """The safe moves that take no card from the piles in `left_alone`."""

    def goes_up(move: Move) -> bool:
        return move.target.kind is PileKind.FOUNDATION and move.source not in left_alone

    position = as_seen(position)
    is_playing = referee.outcome(position) is Outcome.PLAYING
    if not (is_playing and any(map(goes_up, referee.legal_moves(position)))):
        return ()
    traits = traits_of(referee.book, position)
    removal = removal_board(traits, position, _NO_COSTS, masked=True)
    if isinstance(removal, PairsBoard) and (line := tuple(removal.lone_moves())):
        return line
    if has_safe_cards(traits) and is_read_in_full(traits, position):
        board = BuildingBoard(
            traits, position, _NO_COSTS, as_a_player_sees(traits, position), masked=True
        )
        if board.finds_safe_cards:
            return tuple(_safe_line(board, left_alone))
    return tuple(takewhile(goes_up, _finish_unseen(referee, traits, position)))


def _safe_line(board: BuildingBoard, left_alone: Collection[PileId]) -> Iterator[Move]:
    state = board.start()
    for index, place in enumerate(board.places):
        if place in left_alone:
            state.piles[index] = copy(state.piles[index])
            state.piles[index].top_card = 0  # as for an unseen card, which no step moves
    while not state.has_turned and (step := board.safe_step(state)):
        yield from board.moves(state, step)
        state = board.after(state, step)


def finishing_moves(variant: Variant | str, position: Position) -> tuple[Move, ...]:
    """A line that wins a game that is plainly won, or nothing.

    Plainly means that the player can see that it is over: no face-down card turns up, and the cards
    go up with few other moves, each to a better place. The line draws only if the game is plainly
    won for any order of the stock, and takes as few redeals as it can find.
    """
    referee, seen = referee_for(variant), as_seen(position)
    if referee.outcome(seen) is not Outcome.PLAYING:
        return ()
    traits = traits_of(referee.book, seen)
    line = _finish_unseen(referee, traits, seen) or _finish_by_drawing(referee, traits, position)
    return _with_fewer_redeals(referee, traits, position, line, _WRONG_TURNS_TO_SAVE_A_REDEAL)


def finish_in_sight(
    referee: Referee, seen: Position, wrong_turns: int, *, draws: bool
) -> tuple[Move, ...]:
    """A finishing line for a hint. If it `draws`, the player knows the order of the stock."""
    traits = traits_of(referee.book, seen)
    line = _finish_unseen(referee, traits, seen, wrong_turns)
    if line or not (draws and _may_finish_by_drawing(referee, traits, seen)):
        return line
    line = _finish_in_this_order(referee, traits, seen, wrong_turns)
    return _with_fewer_redeals(referee, traits, seen, line, wrong_turns)


def _finish_unseen(
    referee: Referee, traits: Traits, position: Position, wrong_turns: int = MAX_WRONG_TURNS
) -> tuple[Move, ...]:
    needs_every_card = traits.ending.clears_the_rest and not traits.unread
    if needs_every_card and (position.stock or hides_cards(position)):
        return ()
    shortcuts = Shortcuts(one_of_each=True, any_space=True, safe_cards=has_safe_cards(traits))
    board = seeing_board(referee, traits, position, _NO_COSTS, shortcuts)
    return _plain_line(board, wrong_turns, most_side_moves(traits, position), draws=False)


def _may_finish_by_drawing(referee: Referee, traits: Traits, position: Position) -> bool:
    if position.shuffle or traits.book.drawing.like.shuffles:
        return False  # no player knows what the redeal will bring
    can_draw = bool(position.stock) or referee.check(position, Move.DRAW) is None
    return can_draw and not hides_cards(position)


def _has_a_talon(traits: Traits, position: Position) -> bool:
    is_endless = traits.redeals_for_ever and stock_comes_round(traits)
    return is_endless and is_read_in_full(traits, position)


def _finish_in_this_order(
    referee: Referee, traits: Traits, position: Position, wrong_turns: int
) -> tuple[Move, ...]:
    talon = _has_a_talon(traits, position)
    shortcuts = Shortcuts(one_of_each=True, safe_cards=has_safe_cards(traits), talon=talon)
    board = _drawing_board(referee, traits, position, shortcuts)
    return _plain_line(board, wrong_turns, most_side_moves(traits, position), draws=True)


def _finish_by_drawing(referee: Referee, traits: Traits, position: Position) -> tuple[Move, ...]:
    if not _may_finish_by_drawing(referee, traits, position):
        return ()
    stock, finish = position.stock.cards, partial(_finish_in_this_order, referee, traits)
    if len(set(stock)) <= 1 or (_has_a_talon(traits, position) and traits.route.rounds == 1):
        return finish(position, MAX_WRONG_TURNS)  # the search cannot tell one order from another
    # Only with endless redeals could the player look at the stock first, and then choose a line.
    if not traits.redeals_for_ever or len(stock) > _MOST_CARDS_IN_EVERY_ORDER:
        return ()
    orders, lines = list(permutations(stock)), []
    for order in orders:
        start = attrs.evolve(position, stock=Pile(order))
        lines.append(finish(start, MAX_WRONG_TURNS // len(orders)))
        if not lines[-1]:
            return ()
    return lines[0]


def _with_fewer_redeals(
    referee: Referee, traits: Traits, position: Position, line: tuple[Move, ...], wrong_turns: int
) -> tuple[Move, ...]:
    """Redeals cost points, so let the stock's cards wait in the columns instead."""
    while redeals := count_redeals(referee, position, line):
        board = _drawing_board(referee, traits, position, Shortcuts(one_of_each=True))
        better = _plain_line(board, wrong_turns, inf, draws=True, redeals=redeals - 1)
        if not better:
            break
        line = better
    return line


def _drawing_board(
    referee: Referee, traits: Traits, start: Position, shortcuts: Shortcuts
) -> BuildingBoard:
    if is_read_in_full(traits, start):
        return BuildingBoard(traits, start, _NO_COSTS, shortcuts, masked=False)
    return AskingBoard(referee, traits, start, _NO_COSTS, shortcuts, masked=False)


def _plain_line(
    board: BuildingBoard, wrong_turns: int, side_moves: float, *, draws: bool, redeals: float = inf
) -> tuple[Move, ...]:
    """Search depth first, through the steps that better their cards' footing.

    The line has at most so many `redeals`, and `side_moves` that leave their cards in play.
    """
    start = board.start()
    steps_from = partial(_steps_forward, board, draws=draws, builds_waste=redeals < inf)
    if isinstance(board, AskingBoard):
        wrong_turns //= _SLOWNESS_OF_ASKING
    if board.traits.has_one_pile or board.traits.book.founding.removes:
        wrong_turns = min(wrong_turns, _WRONG_TURNS_ON_ONE_PILE)
        if sum(pile.height for pile in start.piles) > _MOST_CARDS_LEFT_FOR_ONE_PILE:
            return ()
    allowances = {start.key: (side_moves, redeals)}  # what was left on coming to each state
    steps: list[Step] = []
    keys, states, choices = [start.key], [start], [steps_from(start)]
    while states and wrong_turns:
        child = next(choices[-1], None)
        if child is None:
            del keys[-1], states[-1], steps[-1:], choices[-1]
            wrong_turns -= 1
            continue
        _, key, _, _, step = child
        side_moves, redeals = allowances[keys[-1]]
        if step == DRAW:
            redeals -= not states[-1].stock.height
        else:
            side_moves -= not _leaves_play(board, states[-1], step)
        is_new = key not in allowances or (side_moves, redeals) > allowances[key]
        may_enter = is_new and min(side_moves, redeals) >= 0
        state = board.enter(states[-1], child, 0) if may_enter else None
        if state is None or state.has_turned:
            continue
        steps.append(step)
        if board.is_won(state):
            return tuple(
                move for each in zip(states, steps, strict=True) for move in board.moves(*each)
            )
        allowances[key] = side_moves, redeals
        keys.append(key)
        states.append(state)
        choices.append(steps_from(state))
    return ()


class _Footing(IntEnum):
    """Where a card can lie, from worst to best."""

    IN_THE_WAY = 0
    BUILT = 1
    COLUMN_BASE = 2
    IN_A_RUN = 3
    OUT_OF_PLAY = 4


def _steps_forward(
    board: BuildingBoard, state: State, *, draws: bool, builds_waste: bool
) -> Iterator[Child]:
    """The steps that better their cards' footing, best first, and then the draw.

    With `builds_waste`, the best step is to build the waste's card on a column.
    """
    promise = {}
    for step in board.steps(state):
        source, _, _ = step
        card, old = _source(board, state, step)
        new = _footing_at(board, state, step, card)
        if new > old:
            level = board.traits.levels[card]
            is_built = new in (_Footing.BUILT, _Footing.IN_A_RUN)
            comes_first = builds_waste and is_built and source == board.waste
            promise[step] = (
                not comes_first,
                -new,
                level if new is _Footing.OUT_OF_PLAY else -level,
            )
    for step in sorted(promise, key=promise.__getitem__):
        yield from board.price(state, [step], 0)
    drawn: list[Child] = []
    if draws:
        board.add_draw(drawn, state, 0)
    yield from drawn


def _source(board: BuildingBoard, state: State, step: Step) -> tuple[int, _Footing]:
    """The bottom card that a step moves, and its footing."""
    source, _, count = step
    if source == TALON:
        return state.talon.offers[count].card, _Footing.IN_THE_WAY
    if not 0 <= source < len(state.piles):
        return 0, _Footing.OUT_OF_PLAY
    base = lifted(state.piles[source], count)
    if source >= board.columns:
        return base.top, _Footing.IN_THE_WAY
    if base.height == 1:
        return base.top, _Footing.COLUMN_BASE
    built = _Footing.BUILT if base.sequence > 1 else _Footing.IN_THE_WAY
    return base.top, _Footing.IN_A_RUN if base.bond > 1 else built


def _leaves_play(board: BuildingBoard, state: State, step: Step) -> bool:
    source, target, _ = step
    if target < 0 or target == board.waste:  # only a game that discards moves to the waste
        return True
    pairing, cards = board.traits.book.founding.pairing, len(state.piles)
    if not (pairing and 0 <= source < cards and target < cards):
        return False
    card, other = state.piles[source].top, state.piles[target].top
    return UNKNOWN not in (card, other) and DECK[other] in pairing.partners[DECK[card]]


def _footing_at(board: BuildingBoard, state: State, step: Step, card: int) -> _Footing:
    _, target, _ = step
    if _leaves_play(board, state, step):
        return _Footing.OUT_OF_PLAY
    if target >= board.columns:
        return _Footing.IN_THE_WAY
    onto = state.piles[target]
    if onto is EMPTY:
        return _Footing.COLUMN_BASE
    if board.traits.bonds_on[onto.top] >> card & 1:
        return _Footing.IN_A_RUN
    return _Footing.BUILT if onto.takes >> card & 1 else _Footing.IN_THE_WAY
