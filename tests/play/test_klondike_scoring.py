from random import Random

import attrs
import pytest
from support import played, refused, run, table

from patience_rules import (
    Game,
    PatienceError,
    Scoring,
    about,
    dumps,
    get_variant,
    loads,
    options_of,
    share_code,
    shared_game,
)
from patience_rules.model.card import DECK


def begun(key, *columns, scoring=None, **piles):
    """A game with these cards, and all the others face down under a king in the last column."""
    shown = table(key, *columns, **piles).cards
    rest = " ".join(f"<{card}>" for card in DECK if card not in shown and str(card) != "KC")
    filled = [*columns, *[""] * (6 - len(columns)), f"{rest} KC"]
    return Game.from_position(key, table(key, *filled, **piles), scoring=scoring)


@pytest.mark.parametrize(
    ("move", "points"),
    [("t1-f", 15), ("t2-f", 10), ("w-t3", 5), ("w-f", 10), ("f2-t4", -15), ("t2-t3", 0)],
)
def test_the_standard_points_and_their_undo(move, points):
    foundations = ["AC 2C", "AD 2D 3D 4D", "", "AS 2S"]
    game = begun("klondike", "<9H> AH", "3C", "4H", "5S", waste="3S", foundations=foundations)
    moved = game.play(move)
    assert (game.scoring, moved.score - game.score) == (Scoring.STANDARD, points)
    assert (moved.undo().score, moved.undo().redo().score) == (game.score, moved.score)
    assert loads(dumps(moved)).score == moved.score


@pytest.mark.parametrize(
    ("key", "scores"), [("klondike", [-100, -200, -300]), ("klondike-draw-3", [0, 0, 0, -20, -40])]
)
def test_what_each_redeal_costs(key, scores):
    game = begun(key, stock="5H", scoring=attrs.evolve(get_variant(key).scoring, floor=None))
    passes = [played(game, ["draw"] * 2 * number) for number in range(1, len(scores) + 1)]
    assert [each.score for each in passes] == scores
    assert passes[-1].undo().score == scores[-2]


def test_a_card_that_comes_back_and_goes_up_again_loses_points():
    game = begun("klondike", "3H", foundations=["AC 2C"])
    assert played(game, ["f1-t1", "t1-f"]).score == game.score - 5


def test_vegas_runs_from_minus_52_to_208():
    assert Game.new("vegas-klondike", seed=1).score == -52
    up = [run("C", "A", "Q"), *(run(suit, "A", "K") for suit in "DHS")]
    assert begun("vegas-klondike", foundations=up).play("t7-f").score == 208
    assert get_variant("casino-klondike").scoring == Scoring.VEGAS


def scores(game, moves):
    return [(game := game.play(move)).score for move in moves.split()]


def at_thirty(key="klondike", **scoring):
    return begun(key, "4C", "AH", "4H", stock="9H", foundations=["AC 2C 3C"], **scoring)


def test_the_floor_is_a_running_one():
    game = at_thirty()
    assert scores(game, "draw draw t1-f draw draw t2-f") == [30, 0, 10, 10, 0, 10]
    assert scores(game, "f1-t3 t3-f draw draw t1-f") == [15, 25, 25, 0, 10]


def test_a_redeal_costs_in_full_where_the_player_can_pay():
    game = at_thirty("klondike-draw-3")
    assert scores(game, "draw draw " * 5 + "t1-f")[5:] == [30, 30, 10, 10, 0, 10]


def test_a_card_that_comes_down_at_zero_wins_back_nothing_and_leaves_no_debt():
    game = played(at_thirty(), ["draw", "draw"])
    assert scores(game, "f1-t3 t3-f f1-t3 draw draw t3-f t1-f") == [0, 0, 0, 0, 0, 0, 10]


@pytest.mark.parametrize("seed", range(12))
def test_no_cycle_raises_the_score_and_an_undo_and_a_redo_restore_it(seed):
    random = Random(seed)
    game = at_thirty(["klondike", "klondike-draw-3"][seed % 2])
    line, undone = [game], []
    for _ in range(200):
        if (lot := random.random()) < 0.25 and game.can_undo:
            game = game.undo()
            undone.append(line.pop())
        elif lot < 0.5 and undone:
            game = game.redo()
            line.append(undone.pop())
        else:
            ahead, moves = game, []
            for _ in range(random.choice([1, 1, 3, 6])):
                moves.append(random.choice(ahead.legal_moves()))
                ahead = ahead.play(moves[-1])
            game, undone = game.play_all(moves), []
            line.append(ahead)
        assert game.score == line[-1].score >= 0
        assert all(
            game.score <= it.score for it in line if it.position.piles == game.position.piles
        )
    assert loads(dumps(game)).score == played(game.restart(), game.moves).score == game.score


def test_a_redeal_is_paid_from_a_formulas_points():
    game = at_thirty(scoring=Scoring(formula="streaks", redeal_cost=20, floor=0))
    assert scores(game, "t1-f draw draw") == [100, 100, 80]
    assert game.play_all(["t1-f", "draw", "draw"]).score == 80


def test_a_floor_of_ones_own():
    scoring = Scoring(start=1, move_cost=2, floor=-2)
    game = at_thirty(scoring=scoring)
    assert scores(game, "draw draw draw") == [-1, -2, -2]
    assert scoring.score(game.position, 9) == -2
    with pytest.raises(PatienceError, match="cannot start at -52, below its floor of 0"):
        attrs.evolve(Scoring.STANDARD, start=-52)


@pytest.mark.parametrize(("seconds", "score"), [(9.99, 30), (10, 28), (65, 18), (9999, 0)])
def test_time_costs_two_points_in_ten_seconds(seconds, score):
    game = at_thirty(scoring=Scoring.TIMED).tick(seconds)
    assert game.score == game.play("t1-f").undo().score == loads(dumps(game)).score == score
    assert at_thirty().tick(seconds).score == 30


@pytest.mark.parametrize(
    ("seconds", "score"),
    [(0, 520), (30, 514), (31, 514 + 22_580), (200.9, 480 + 3500), (7000, 100)],
)
def test_a_timed_win_earns_a_bonus_that_an_undo_takes_back(seconds, score):
    up = [run("C", "A", "Q"), *(run(suit, "A", "K") for suit in "DHS")]
    game = begun("klondike+scoring-timed", foundations=up).tick(seconds)
    won = game.play("t7-f")
    assert (won.score, won.undo().score) == (score, game.score)


def test_no_position_shows_a_timed_score():
    with pytest.raises(PatienceError, match="on the time"):
        Scoring(time_cost=1).score(at_thirty().position, 0)
    with refused(PatienceError, "time_cost must be from 0 to 1000000000, not -1"):
        Scoring(time_cost=-1)


@pytest.mark.parametrize(
    "scoring", [Scoring.TIMED, Scoring.TIMED_DRAW_3, Scoring(floor=0), Scoring(floor=-7)]
)
def test_a_save_and_a_code_keep_the_floor_and_the_times_points(scoring):
    game = Game.new("klondike", seed=1, scoring=scoring)
    assert loads(dumps(game)).scoring == shared_game(share_code(game)).scoring == scoring


@pytest.mark.parametrize(
    ("key", "scoring"),
    [
        ("klondike+scoring-timed", Scoring.TIMED),
        ("klondike+scoring-timed+draw-3", Scoring.TIMED_DRAW_3),
        ("klondike-draw-3+scoring-timed", Scoring.TIMED_DRAW_3),
        ("klondike-draw-3+scoring-timed+draw-1", Scoring.TIMED),
        ("vegas-klondike+draw-3+scoring-standard", Scoring.STANDARD_DRAW_3),
        ("spider-1+scoring-windows", Scoring.WINDOWS),
    ],
)
def test_a_scoring_in_a_key_follows_the_draw(key, scoring):
    assert Game.new(key).scoring == scoring


def settings(variant):
    return {option.name: option for option in options_of(variant)}


@pytest.mark.parametrize(
    ("key", "passes"),
    [
        ("vegas-klondike", 1),
        ("vegas-klondike+draw-3", 3),
        ("vegas-klondike+draw-3+passes-1", 1),
        ("casino-klondike+draw-3", 3),
        ("klondike+scoring-vegas", 1),
        ("klondike+draw-3+scoring-vegas", 3),
        ("klondike-draw-3+scoring-vegas", 3),
        ("klondike-draw-3+draw-1+scoring-vegas", 1),
        ("klondike+passes-unlimited+scoring-vegas", "unlimited"),
        ("blind-alleys+scoring-vegas", 2),
    ],
)
def test_vegas_has_its_passes_by_the_draw_unless_they_are_chosen(key, passes):
    game = Game.new(key, seed=1)
    assert (game.variant.key, game.scoring) == (key, Scoring.VEGAS)
    assert game.view().redeals_left == (None if passes in (1, "unlimited") else passes - 1)
    assert ("only once" in about(key).rules) == (passes == 1)
    assert settings(key)["passes"].value == passes
    assert loads(dumps(game)) == shared_game(share_code(game)) == game


def test_a_settings_screen_lists_the_scorings_that_suit_a_game():
    option = settings("klondike-draw-3")["scoring"]
    assert (option.value, option.choices) == ("standard", ("standard", "timed", "vegas"))
    vegas = settings(option.choose("vegas"))
    assert vegas["passes"].choose(3).key == "klondike-draw-3+scoring-vegas"
    assert vegas["passes"].choose("unlimited").key.endswith("+passes-unlimited+scoring-vegas")
    assert vegas["scoring"].choose("standard").key == "klondike-draw-3"
    assert settings("double-klondike")["scoring"].choices == ("standard", "timed")


def test_the_rules_tell_of_the_floor_and_the_time():
    assert about("klondike+scoring-timed").rules.endswith(
        "Every 10 seconds of play take 2 points off the total. A win that takes over 30 seconds "
        "earns 700000 points divided by its seconds. The score never falls below 0 points."
    )
    assert about("klondike", language="sv").rules.endswith("sjunker aldrig under 0 poäng.")
    assert "never falls" not in about("vegas-klondike").rules
