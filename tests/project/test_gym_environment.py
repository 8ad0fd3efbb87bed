from random import Random

import pytest
from support import WINNING_LINES

from patience_rules import Game, Move
from patience_rules.testing.scatter import shuffle_unseen

gymnasium = pytest.importorskip("gymnasium", reason="the example needs it")
env_checker = pytest.importorskip("gymnasium.utils.env_checker")
PatienceEnv = pytest.importorskip("gym_environment").PatienceEnv


@pytest.mark.parametrize("key", ["klondike", "freecell", "spider-2", "canfield"])
def test_it_is_an_environment_whose_mask_is_the_legal_moves(key):
    env = gymnasium.make("Patience-v0", variant=key, max_steps=20, render_mode="ansi").unwrapped
    env_checker.check_env(env)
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


def test_it_renders_what_a_player_sees(capsys):
    env, watched = (PatienceEnv("spider-1", render_mode=mode) for mode in ("ansi", "human"))
    env.game = watched.game = Game.new("spider-1", seed=1386)
    assert "\nt1: ## ## ## ## ## 9S\n" in env.render()
    env.step(0)
    watched.step(0)
    assert capsys.readouterr().out == f"{env.render()}\n"
    with pytest.raises(ValueError, match="give a render_mode"):
        PatienceEnv("spider-1").render()


def test_a_win_ends_the_episode_with_all_the_points():
    env, (seed, moves) = PatienceEnv("forty-thieves"), WINNING_LINES["forty-thieves"]
    env.game = Game.new("forty-thieves", seed=seed)
    steps = [env.step(env.actions[env.game.play(move).moves[-1]]) for move in moves]
    assert {type(step[1]) for step in steps} == {float}
    assert sum(step[1] for step in steps) == 104
    assert [step[2] for step in steps] == [False] * (len(moves) - 1) + [True]
    assert env.moves[0] == Move.DRAW
