"""Every variant against the plain restatement of its rules, at played and arbitrary positions."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings, strategies as st
from support import DEPTH, EASED_KEYS, FIRST_KEYS, SAMPLE_KEYS, WINNING_LINES, plain_rules
from support.plain_shapes import assert_same_rules

from patience_rules import Game, Outcome, PileKind, Transfer, get_variant
from patience_rules.testing import arbitrary_positions, games, moves, reachable_positions
from patience_rules.testing.laws import check_position
from patience_rules.testing.scatter import scatter


@pytest.mark.parametrize("key", FIRST_KEYS + EASED_KEYS)
@settings(max_examples=8 * DEPTH)
@given(data=st.data())
@pytest.mark.thorough
def test_at_arbitrary_positions(key, data):
    position, move = data.draw(arbitrary_positions(key)), data.draw(moves(key))
    assert_same_rules(get_variant(key), position)
    is_legal = str(move) in plain_rules.legal_moves(key, plain_rules.read(position))
    assert (get_variant(key).check(position, move) is None) == is_legal
    check_position(get_variant(key), position, thorough=False)


@pytest.mark.parametrize("key", FIRST_KEYS + EASED_KEYS)
@settings(max_examples=2 * DEPTH)
@given(data=st.data())
@pytest.mark.thorough
def test_at_played_positions(key, data):
    position = data.draw(reachable_positions(key))
    assert_same_rules(get_variant(key), position)
    check_position(get_variant(key), position)


@pytest.mark.parametrize("key", WINNING_LINES)
@pytest.mark.thorough
def test_along_a_winning_line(key):
    seed, line = WINNING_LINES[key]
    game = Game.new(key, seed=seed)
    for left, move in zip(range(len(line), 0, -1), line, strict=True):
        if DEPTH > 1 or left % 8 == 1:  # the last move is always among them
            assert_same_rules(get_variant(key), game.position)
        game = game.play(move)
    assert game.outcome is Outcome.WON
    assert_same_rules(get_variant(key), game.position)


@pytest.mark.parametrize("key", ["spider-4", "forty-thieves"])
@pytest.mark.thorough
def test_the_generators_reach_empty_columns_finished_runs_and_wins(key):
    reached = Counter()

    @settings(max_examples=40)
    @given(games(key))
    def look(game):
        position = game.position
        reached[game.outcome] += 1
        reached["space"] += any(position.tableau) and not all(position.tableau)
        reached["empty stock"] += bool(game.start.stock) and not position.stock
        reached["undo"] += game.can_redo
        reached["finished run"] += any(
            isinstance(effect, Transfer)
            and effect.target.kind is PileKind.FOUNDATION
            and len(position[effect.target]) == 13
            for effect in game.effects
        )

    look()
    wanted = [Outcome.WON, Outcome.PLAYING, "space", "empty stock", "undo", "finished run"]
    assert [name for name in wanted if not reached[name]] == []


@pytest.mark.parametrize("key", [*SAMPLE_KEYS, "streets"])
def test_at_a_few_fixed_positions(key):
    for seed in range(4):
        assert_same_rules(get_variant(key), scatter(get_variant(key), Random(seed)))
