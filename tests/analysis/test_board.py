"""Each mechanism is written as a part, and again on the board. These tests hold them together."""

import os
from itertools import accumulate
from random import Random

import pytest
from small_endings import random_game, run, table
from support import ALL_KEYS

from patience_rules import Move, Outcome, Spider, get_variant
from patience_rules.analysis.board.building import BuildingBoard
from patience_rules.analysis.board.refereed import AskingBoard, RefereedBoard, only_refuses
from patience_rules.analysis.board.shortcuts import Shortcuts, is_read_in_full
from patience_rules.analysis.costs.weights import weights_for
from patience_rules.analysis.traits import traits_of
from patience_rules.rules.any_variant import referee_of, rulebook_of
from patience_rules.testing.scatter import scatter

DEPTH = int(os.environ.get("PATIENCE_DEPTH", "1"))


def contents(board, state):
    """A finished run simply vanishes from the board, so its foundation is not compared."""
    foundations = not board.traits.runs and state.foundations.key
    return state.piles, foundations, state.stock.cards, state.stock.redeals, state.cost, state.stage


def assert_asks_for_every_move(variant, position, arguments):
    """It may leave out a pair's second direction, which leads to the same table."""
    board = AskingBoard(referee_of(variant), *arguments, masked=False)
    start = board.start()
    children = board.children(start, 0)
    assert {key for _, key, _, _, _ in children} == {
        board.read(variant.apply(position, move)).key for move in variant.legal_moves(position)
    }
    return [move for *_, step in children for move in board.moves(start, step)]


def assert_agrees(variant, position):
    traits = traits_of(rulebook_of(variant), position)
    arguments = traits, position, weights_for(traits, "solver"), Shortcuts()
    if traits.unread and not only_refuses(traits, position):
        return assert_asks_for_every_move(variant, position, arguments)
    if traits.unread:
        board = RefereedBoard(referee_of(variant), *arguments, masked=False)
    else:
        assert is_read_in_full(traits, position)
        board = BuildingBoard(*arguments, masked=False)
    start, moves = board.start(), []
    assert board.is_won(start) == (variant.outcome(position) is Outcome.WON)
    for child in [] if board.is_won(start) else board.children(start, 0):
        cost, key, stage, likeness, step = child
        [move] = board.moves(start, step)
        moves.append(move)
        after = board.priced(board.enter(start, child, 0))
        assert (cost, key, stage, likeness) == (after.cost, after.key, after.stage, after.likeness)
        assert contents(board, after) == contents(board, board.read(variant.apply(position, move)))
    assert sorted(map(str, moves)) == sorted(map(str, variant.legal_moves(position)))
    return moves


@pytest.mark.parametrize("key", ALL_KEYS)
def test_in_every_game_the_unpruned_board_agrees_with_the_referee(key):
    variant, random, moves = get_variant(key), Random(key), []
    for seed in range(DEPTH):
        game = random_game(variant, seed, 60)
        played = list(accumulate(game.moves, variant.apply, initial=game.start))
        scattered = [scatter(variant, random, ending=ending) for ending in (False, False, True)]
        for position in [*played[::12], *scattered]:
            # A scattered table may hold a finished run, which the next move takes away.
            if position in played or not tuple(variant.afterwards(position)):
                moves += assert_agrees(variant, position)
    assert moves


@pytest.mark.parametrize("key", ["klondike-draw-3", "forty-and-eight", "canfield", "congress"])
def test_through_the_whole_stock_and_its_redeals(key):
    variant = get_variant(key)
    position = random_game(variant, 1, 0).position
    for _ in range(80):
        if Move.DRAW in assert_agrees(variant, position):
            position = variant.apply(position, Move.DRAW)


def test_finished_runs_leave():
    spider = Spider()
    columns = ["4D " + run(13, 3), "2S AS", run(13, 2, "H"), "9C AH", run(4, 2, "D")]
    assert Move.parse("t2-t1x2") in assert_agrees(spider, table(spider, *columns))
    assert_agrees(spider, table(spider, "3C " + run(13, 1) + " 5H", "6H"))
