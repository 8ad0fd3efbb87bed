"""Sure hints, the way back to a win, and their counters."""

import pickle
from random import Random

import attrs
import pytest
from support import refused
from support.odd_games import OnlyProtocol

from patience_rules import (
    DealError,
    Game,
    NoHintsLeftError,
    Outcome,
    PatienceError,
    Verdict,
    dumps,
    get_variant,
    last_winnable,
    loads,
    rate_deal,
    solve,
)
from patience_rules.analysis import solver
from patience_rules.play import winnable


def new(variant, seed):
    game = Game.new(variant, seed=seed)
    return Game.new(variant, seed=seed, scoring=attrs.evolve(game.scoring, free_hints=None))


def follow(game, between=lambda game: game):
    seen = {game.position}
    while game.outcome is Outcome.PLAYING:
        game, move = game.hint(winning=True)
        game = between(game.play(move))
        assert game.position not in seen
        seen.add(game.position)
    return game


@pytest.fixture
def searches(monkeypatch):
    made = []

    def counted(variant, position, **limits):
        made.append(position)
        return solve(variant, position, **limits)

    monkeypatch.setattr(solver, "solve", counted)
    monkeypatch.setattr(winnable, "solve", counted)
    return made


@pytest.mark.parametrize(
    ("variant", "seed"),
    [
        *[("klondike", 2), ("klondike+draw-3+passes-3", 2), ("spider-1", 1), ("freecell", 1)],
        *[("pyramid", 3), ("la-belle-lucie", 1), (OnlyProtocol(get_variant("relaxed-golf")), 2)],
    ],
)
def test_sure_hints_win_with_one_search(variant, seed, searches):
    game = follow(new(variant, seed))
    assert game.outcome is Outcome.WON
    assert (len(searches), game.hints_used) == (1, game.move_count)


def test_a_game_that_is_saved_after_each_move_keeps_to_the_same_line():
    game = new("tri-peaks", 1)
    assert follow(game, lambda game: loads(dumps(game))) == follow(game)


def test_a_player_who_leaves_the_line_gets_a_new_one_and_one_who_undoes_does_not(searches):
    game, move = new("freecell", 1).hint(winning=True)
    assert game.play(move).undo().hint(winning=True)[1] == move
    assert len(searches) == 1
    other = next(each for each in game.legal_moves() if each.source != move.source)
    assert follow(game.play(other)).outcome is Outcome.WON
    assert len(searches) == 2


def test_no_win_gives_no_hint_and_spends_none():
    lost, winnable = Game.new("pyramid", seed=1), Game.new("spider-1", seed=1)
    assert lost.hint(winning=True) == (lost, None)
    assert winnable.hint(winning=True, max_nodes=5) == (winnable, None)
    assert winnable.hint(winning=True, cancel=lambda: True) == (winnable, None)


def test_sure_hints_share_the_budget():
    game = Game.new("spider-1", seed=1)
    for left in (2, 1, 0):
        game, move = game.hint()[0].hint(winning=True)
        assert game.hints_left == left
        game = game.play(move)
    with pytest.raises(NoHintsLeftError):
        game.hint(winning=True)


def test_a_sure_hint_leaves_no_trace_on_a_fair_one():
    game = new("klondike", 2)
    for _ in range(10):
        game, move = game.hint(winning=True)
        game = game.play(move)
        assert game.hint()[1] == new("klondike", 2).play_all(game.moves).hint()[1]


def gone_wrong(key, seed):
    game, random = new(key, seed), Random(seed)
    while game.outcome is Outcome.PLAYING:
        game = game.play(random.choice(game.legal_moves()))
    return game


@pytest.mark.parametrize(("key", "seed"), [("pyramid", 3), ("tri-peaks", 1), ("relaxed-golf", 2)])
def test_the_way_back_ends_just_before_the_mistake(key, seed, searches):
    game = gone_wrong(key, seed)
    back = last_winnable(game)
    assert len(searches) <= 2 + game.move_count.bit_length()
    assert solve(key, back.redo().position).verdict is Verdict.LOST
    assert follow(back).outcome is Outcome.WON
    assert back.undo_count == len(game.moves) - len(back.moves)
    while back.can_redo:
        back = back.redo()
    assert back.position == game.position


def test_a_game_that_can_be_won_is_not_undone():
    game = new("freecell", 1).play("t1-c1")
    assert last_winnable(game) is game


def test_there_is_no_way_back_in_a_lost_deal_or_when_cancelled():
    assert last_winnable(gone_wrong("pyramid", 1)) is None
    assert last_winnable(gone_wrong("pyramid", 3), cancel=lambda: True) is None


@pytest.mark.parametrize("copy", [lambda game: loads(dumps(game)), pickle.dumps])
def test_the_counters_are_kept(copy):
    game = new("klondike", 2).play("draw").undo().redo().undo().hint()[0].play("draw")
    game = game.hint(winning=True)[0]
    kept = copy(game)
    kept = pickle.loads(kept) if isinstance(kept, bytes) else kept
    assert (kept, kept.undo_count, kept.hints_used) == (game, 2, 2)
    assert (game.restart().undo_count, game.restart().hints_used) == (0, 0)


def test_a_sure_hint_can_be_cancelled():
    assert new("spider-2", 1).hint(winning=True, cancel=lambda: True)[1] is None


def test_the_rating_of_a_winnable_deal_can_be_cancelled(monkeypatch):
    ratings = []

    def kept(*deal, **limits):
        ratings.append(rate_deal(*deal, **limits))
        return ratings[-1]

    monkeypatch.setattr(winnable, "rate_deal", kept)
    with refused(DealError, "the search for a winnable deal was cancelled"):
        winnable.winnable_game("freecell", seed=1, difficulty="easy", cancel=lambda: True)
    assert [rating.difficulty for rating in ratings] == [None]


def test_bad_input_is_refused():
    with refused(TypeError, "a game must be Game, not str"):
        last_winnable("klondike")
    with refused(PatienceError, "max_nodes must be at least 1, not 0"):
        last_winnable(Game.new("klondike"), max_nodes=0)
    with pytest.raises(TypeError, match="winning must be bool"):
        Game.new("klondike").hint(winning="yes")
