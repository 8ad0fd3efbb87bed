from hashlib import sha256

import pytest
from endings import play_out
from support import refused

from patience_rules import (
    DealError,
    Game,
    Outcome,
    PatienceError,
    Scoring,
    Solution,
    Spider,
    Verdict,
    dumps,
    last_winnable,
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


@pytest.mark.parametrize(("seed", "digits"), [("1", 32), ("ö" * 8, 32), ("secret" * 9, 64)])
def test_a_derived_seed_is_as_hard_to_guess_as_the_given_one(seed, digits, monkeypatch):
    verdicts = iter([Verdict.UNKNOWN, Verdict.LOST, Verdict.WON])
    monkeypatch.setattr(
        "patience_rules.play.winnable.solve", lambda *_, **__: Solution(next(verdicts))
    )
    digest = sha256(f"{seed}:winnable:2".encode()).hexdigest()
    assert winnable_game("maria", seed=seed)[0].seed == digest[:digits]


def test_it_can_be_cancelled():
    with pytest.raises(DealError, match=r"^the search for a winnable deal was cancelled$"):
        winnable_game("spider-1", seed=1, cancel=lambda: True)
    assert winnable_game("spider-1", seed=4, max_nodes=215, cancel=lambda: False)[1]


def test_without_a_seed_one_is_picked(monkeypatch):
    monkeypatch.setattr("patience_rules.play.winnable.fresh_seed", lambda: "1386")
    assert winnable_game("spider-1")[0].seed == "1386"


def test_without_a_seed_a_later_deal_has_one_like_the_first(monkeypatch):
    verdicts = iter([Verdict.LOST, Verdict.WON])
    monkeypatch.setattr(
        "patience_rules.play.winnable.solve", lambda *_, **__: Solution(next(verdicts))
    )
    assert len(bytes.fromhex(winnable_game("maria")[0].seed)) == 16


def test_finding_none_is_an_error_that_says_what_was_tried():
    with pytest.raises(
        DealError, match="maria was found among 3 from the seed '7', with max_nodes=10"
    ):
        winnable_game("maria", seed=7, max_nodes=10, max_deals=3)
    with pytest.raises(DealError, match="maria was found among 3 random deals, with max_nodes=10"):
        winnable_game("maria", max_nodes=10, max_deals=3)


@pytest.mark.parametrize("name", ["max_nodes", "max_deals"])
def test_the_limits_must_be_positive(name):
    with pytest.raises(PatienceError, match=f"{name} must be at least 1"):
        winnable_game("maria", **{name: 0})


def test_the_wording_when_no_deal_is_found_or_no_such_grade_exists():
    advice = "among 1 from the seed '1', with max_nodes=1: raise max_nodes or max_deals"
    with refused(DealError, f"no winnable deal of maria was found {advice}"):
        winnable_game("maria", seed=1, max_nodes=1, max_deals=1)
    with pytest.raises(PatienceError, match=r"^difficulty must be one of"):
        winnable_game("maria", difficulty="x")


def test_the_search_for_the_last_winnable_position_stops_when_cancelled():
    game = Game.new("spider-1", seed=1386)
    assert (last_winnable(game), last_winnable(game, cancel=lambda: True)) == (game, None)
