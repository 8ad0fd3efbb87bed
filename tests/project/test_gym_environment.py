from random import Random

import pytest
from support import WINNING_LINES

from patience_rules import Game, Move
from patience_rules.testing.scatter import shuffle_unseen

env_checker = pytest.importorskip("gymnasium.utils.env_checker", reason="the example needs it")
PatienceEnv = pytest.importorskip("gym_environment").PatienceEnv


@pytest.mark.parametrize("key", ["klondike", "freecell", "spider-2", "canfield"])
def test_it_is_an_environment_whose_mask_is_the_legal_moves(key):
    env = PatienceEnv(key, max_steps=20)
    env_checker.check_env(env, skip_render_check=True)
    _, info = env.reset(seed=1)
    env.action_space.seed(1)
    for step in range(1, 21):
        allowed = {move for move, on in zip(env.moves, info["action_mask"], strict=True) if on}
        assert allowed == set(env.game.legal_moves())
        table, _, _, is_cut, info = env.step(env.action_space.sample(info["action_mask"]))
        assert (table in env.observation_space, is_cut) == (True, step == 20)


def test_an_observation_has_no_hidden_card_and_a_masked_action_changes_nothing():
    env = PatienceEnv("klondike")
    table, info = env.reset(seed=1)
    env.game = twin = Game.from_position("klondike", shuffle_unseen(env.game.position, Random(1)))
    assert (env.step(info["action_mask"].argmin())[0] == table).all()
    assert env.game is twin


def test_a_win_ends_the_episode_with_all_the_points():
    env, (seed, moves) = PatienceEnv("forty-thieves"), WINNING_LINES["forty-thieves"]
    env.game = Game.new("forty-thieves", seed=seed)
    steps = [env.step(env.actions[env.game.play(move).moves[-1]]) for move in moves]
    assert sum(step[1] for step in steps) == 104
    assert [step[2] for step in steps] == [False] * (len(moves) - 1) + [True]
    assert env.moves[0] == Move.DRAW
