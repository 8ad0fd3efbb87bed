"""What a loss, a safe move or a dead end rests on, beside a search that skips nothing."""

import os
from collections import Counter
from random import Random

import pytest
from small_endings import can_progress, can_win, narrow, play_out, small_ending
from support import ALL_KEYS

from patience_rules import (
    Answer,
    Outcome,
    dead_end,
    finishing_moves,
    get_variant,
    safe_moves,
    solve,
)
from patience_rules.analysis.board.building import BuildingBoard
from patience_rules.analysis.board.shortcuts import Splits, is_read_in_full, proven
from patience_rules.analysis.costs.weights import weights_for
from patience_rules.analysis.solver.budget import Budget
from patience_rules.analysis.solver.strategy import MAX_BYTES, finish
from patience_rules.analysis.solver.sweep import search
from patience_rules.analysis.traits import traits_of
from patience_rules.rules.any_variant import rulebook_of

DEPTH = int(os.environ.get("PATIENCE_DEPTH", "1"))
LIMIT = 400 * DEPTH
MECHANISMS = {
    "one pass, in suit": "forty-thieves",
    "runs across suits, face down": "rank-and-file",
    "counted redeals": "forty-and-eight",
    "counted redeals, by threes": "vegas-klondike",
    "endless redeals, kings only, returns": "klondike",
    "endless redeals, by threes": "klondike-draw-3",
    "two decks, endless redeals": "double-klondike",
    "a refill from the waste": "courtyard",
    "a refill from the stock, and rows": "blockade",
    "a refill from a reserve, and a dealt base": "canfield",
    "reserves": "king-albert",
    "a draw to the reserves": "agnes-bernauer",
    "rows": "easthaven",
    "cells, and a limit on groups": "freecell",
    "cells, in suit, kings only": "seahaven-towers",
    "spaces that take nothing": "bakers-dozen",
    "one by one through spaces": "streets-and-alleys",
    "building both ways": "fortress",
    "any group": "yukon",
    "one pile": "golf",
    "one pile that wraps": "relaxed-golf",
    "one host for each card, kings only": "fan",
    "useless spaces, across suits": "scotch-patience",
    "a limit on height": "shamrocks",
    "runs that leave": "spiderette",
    "runs that stay": "scorpion",
}


def endings(variant, count):
    """Small positions, each with whether it can be won."""
    random = Random(variant.key)
    for _ in range(count):
        position = small_ending(variant, random, random.randint(7, 12))
        if variant.outcome(position) is Outcome.PLAYING:
            truth = can_win(variant, position, LIMIT)
            if truth is not None:
                yield position, truth


def check(variant, count):
    tally = Counter()
    for position, truth in endings(variant, count):
        tally[truth] += 1
        traits = traits_of(rulebook_of(variant), position)
        # Alone, since `solve` would often have its win from the guessing search by now.
        if is_read_in_full(traits, position):
            weights, shortcuts = weights_for(traits, "solver"), proven(traits, position)
            board = BuildingBoard(traits, position, weights, shortcuts, masked=False)
            line = finish(search(board, Budget(), max_bytes=MAX_BYTES))
            assert (line is not None) == truth, position
        assert solve(variant, position).verdict == ("won" if truth else "lost"), position
        if truth and (line := safe_moves(variant, position)):
            assert can_win(variant, play_out(variant, position, line), 20 * LIMIT), position
        if line := finishing_moves(variant, position):
            assert variant.outcome(play_out(variant, position, line)) is Outcome.WON, position
        answer, way = dead_end(variant, position).answer, can_progress(variant, position, LIMIT)
        assert way is None or answer is (Answer.NO if way else Answer.YES), position
    return tally


@pytest.mark.parametrize("key", MECHANISMS.values(), ids=MECHANISMS)
@pytest.mark.long
def test_each_mechanism(key):
    tally = check(narrow(key, 2), 25) + check(narrow(key, 3), 15)
    assert tally[True] >= 2
    assert tally[False] >= 2


def can_be_narrowed(key):
    """The others have small relatives in test_removal.py and test_analysing_shapes.py."""
    book = rulebook_of(get_variant(key))
    is_apart = book.shape.holds_one or book.founding.removes or book.drawing.rearranges
    return any(book.plan.depths) and not (is_apart or book.dealing.written)


@pytest.mark.parametrize("key", [*filter(can_be_narrowed, ALL_KEYS[:: 1 if DEPTH > 1 else 10])])
def test_the_shortcuts_of_every_game(key):
    assert (check(narrow(key, 2), 3 * DEPTH) + check(narrow(key, 3), 3 * DEPTH)).total()


def test_the_mechanisms_take_every_proven_shortcut():
    taken = set()
    for variant in (narrow(key, 2) for key in MECHANISMS.values()):
        position = small_ending(variant, Random(1), 9)
        shortcuts = proven(traits_of(rulebook_of(variant), position), position)
        taken |= set(shortcuts._asdict().items())
    names = ("one_of_each", "safe_cards", "talon", "through_spaces", "keeps_last_cards", "settles")
    assert taken >= {*((name, True) for name in names), ("splits", Splits.AND_GO_UP)}
