import os
import subprocess
import sys
from collections import Counter

import pytest
from small_endings import table
from support.odd_games import OnlyProtocol

from patience_rules import (
    DealError,
    Game,
    Outcome,
    PatienceError,
    Rating,
    get_variant,
    list_variants,
    rate_deal,
    winnable_game,
)
from patience_rules.analysis.difficulty import grades
from patience_rules.analysis.solver.budget import Budget
from patience_rules.games import Golf
from patience_rules.variants.built_in import is_built_in
from patience_rules.variants.registry import referee_for


def rating(variant, seed, **limits):
    return rate_deal(variant, Game.new(variant, seed=seed).position, **limits)


class Wide(Golf):
    name = "golf"  # as a user's game may, it takes a built-in key
    cells = 0


@pytest.mark.parametrize("key", ["klondike", "pyramid", "freecell+cells-3"])
@pytest.mark.long
def test_each_grade_holds_about_a_third_of_the_winnable_deals(key):
    found = Counter(rating(key, seed, max_nodes=3_000).difficulty for seed in range(60))
    del found[None]
    assert all(1 / 6 < found[grade] / found.total() < 1 / 2 for grade in grades.GRADES)


def test_every_built_in_game_has_its_borders_stored():
    built_in = {key for key in list_variants() if is_built_in(get_variant(key))}
    assert set(grades.stored_borders()) == built_in


@pytest.mark.parametrize("key", ["relaxed-golf", "eight-off", "spiderette"])
@pytest.mark.long
def test_the_stored_borders_are_those_that_today_s_code_measures(key):
    measured = grades.measure_borders(referee_for(key), grades.SAMPLE, Budget.unlimited(None))
    assert measured == grades.stored_borders()[key]


def test_an_author_s_game_has_borders_of_its_own_whatever_its_key(monkeypatch):
    monkeypatch.setattr(grades, "measure_borders", lambda *_: (2, 2))
    game, _ = winnable_game("golf", seed=1, difficulty="easy", short=False)
    assert rate_deal(Wide(), game.start).difficulty == "hard"


@pytest.mark.parametrize("grade", grades.GRADES)
@pytest.mark.parametrize("key", ["klondike", "pyramid"])
def test_a_winnable_game_of_a_grade(key, grade):
    game, solution = winnable_game(key, seed=1, difficulty=grade, short=False)
    assert rate_deal(key, game.start).difficulty == grade
    assert game.play_all(solution.moves).outcome is Outcome.WON
    assert game == Game.new(key, seed=game.seed)


def test_a_deal_that_is_lost_has_no_grade():
    assert rating("pyramid", 1).difficulty is None


def test_a_game_that_is_over():
    klondike = get_variant("klondike")
    assert rate_deal(klondike, table(klondike, up="KC KD KH KS")) == Rating(1, "easy")
    assert rate_deal(klondike, table(klondike, *["<2C> 5S"] * 7)) == Rating(0, None)


def test_a_class_that_only_fits_the_protocol_is_rated(monkeypatch):
    monkeypatch.setattr(grades, "SAMPLE", 3)
    assert rating(OnlyProtocol(get_variant("relaxed-golf")), 2).difficulty in grades.GRADES


def test_a_cancelled_rating_has_no_grade_and_leaves_no_borders_behind():
    key, calls = "relaxed-golf+spaces-kings", iter(range(10**9))
    assert rating(key, 2, cancel=lambda: next(calls) > 60).difficulty is None
    assert grades._known_borders(referee_for(key).book) == []


def test_a_game_with_no_choices_has_no_hard_deal():
    with pytest.raises(DealError, match="no winnable hard deal of clock was found among 20"):
        winnable_game("clock", seed=1, difficulty="hard", max_deals=20)


def test_a_rating_is_the_same_in_another_process():
    script = (
        "import patience_rules as p; print(p.rate_deal('yukon', p.Game.new('yukon', seed=3).start))"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "7"}
    there = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert there.strip() == str(rating("yukon", 3))


def test_bad_input_is_refused():
    with pytest.raises(PatienceError, match="difficulty must be one of easy, medium, hard"):
        winnable_game("klondike", difficulty="tough")
    with pytest.raises(TypeError, match="a position must be Position"):
        rate_deal("klondike", Game.new("klondike"))
    with pytest.raises(PatienceError, match="max_nodes must be at least 1"):
        rating("klondike", 1, max_nodes=0)
    with pytest.raises(TypeError, match="cancel must be callable"):
        rating("klondike", 1, cancel=True)
    with pytest.raises(PatienceError, match="ease must be from 0 to 1"):
        Rating(2, None)
