import pytest
from endings import play_out

from patience_rules import (
    DealError,
    Game,
    Outcome,
    PatienceError,
    Scoring,
    Spider,
    dumps,
    loads,
    winnable_game,
)


def test_a_seed_whose_deal_is_won_is_kept():
    game, solution = winnable_game(Spider(suits=1), seed=1386, scoring=Scoring.FOUNDATIONS)
    assert game == Game.new("spider-1", seed=1386, scoring=Scoring.FOUNDATIONS)
    assert play_out(game.variant, game.position, solution.moves) is Outcome.WON


def test_a_hard_seed_leads_to_the_same_ordinary_game_each_time():
    game, solution = winnable_game("spider-1", seed=4, max_nodes=215)
    assert game.seed != "4"
    assert game == Game.new("spider-1", seed=game.seed) == loads(dumps(game))
    assert winnable_game("spider-1", seed=4, max_nodes=215) == (game, solution)
    assert play_out(game.variant, game.position, solution.moves) is Outcome.WON


def test_without_a_seed_one_is_picked(monkeypatch):
    monkeypatch.setattr("patience_rules.play.winnable.fresh_seed", lambda: "1386")
    assert winnable_game("spider-1")[0].seed == "1386"


def test_finding_none_is_an_error_that_says_what_was_tried():
    with pytest.raises(DealError, match="maria was found among 3 from the seed '7', at 10 nodes"):
        winnable_game("maria", seed=7, max_nodes=10, max_deals=3)


@pytest.mark.parametrize("name", ["max_nodes", "max_deals"])
def test_the_limits_must_be_positive(name):
    with pytest.raises(PatienceError, match=f"{name} must be at least 1"):
        winnable_game("maria", **{name: 0})
