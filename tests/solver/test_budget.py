import gc
import os
import pickle
import random
import subprocess
import sys
from itertools import count

import pytest

from patience_rules import Game, Move, PatienceError, Position, Solution, Verdict, solve, survey
from patience_rules.analysis.solver import budget, strategy, sweep
from patience_rules.native import build_name

HARD = Game.new("maria", seed=1003)
EASY = Game.new("spider-1", seed=1386)


def search(game=HARD, **options):
    return solve(game.variant, game.position, **options)


@pytest.fixture
def ticking_clock(monkeypatch):
    """A clock that gains a millisecond each time that it is read."""
    ticks = count()
    monkeypatch.setattr(budget, "monotonic", lambda: next(ticks) / 1000)
    return lambda: next(ticks) / 1000


@pytest.mark.parametrize("key", ["maria", "spider-4", "courtyard"])
def test_max_nodes_is_kept_exactly(key):
    assert search(Game.new(key, seed=1003), max_nodes=123) == Solution(Verdict.UNKNOWN, nodes=123)


def test_the_default_budget_holds_only_without_a_limit(monkeypatch, ticking_clock):
    monkeypatch.setattr(budget, "DEFAULT_NODES", 50)
    assert search().nodes == 50
    assert search(timeout=1).nodes > 900
    assert search(timeout=1, max_nodes=70).nodes == 70


@pytest.mark.parametrize("key", ["maria", "spider-4", "courtyard"])
def test_a_timeout_is_kept_to_within_a_tenth(key, ticking_clock):
    assert search(Game.new(key, seed=1003), timeout=0.3).verdict is Verdict.UNKNOWN
    assert 0.27 <= ticking_clock() <= 0.3


def test_no_clock_is_read_without_a_timeout(ticking_clock):
    assert search(EASY).verdict is Verdict.WON
    assert ticking_clock() == 0


def test_progress_is_told_each_thousand_nodes():
    reports = []
    search(max_nodes=3500, progress=reports.append)
    assert reports == [1000, 2000, 3000]


def test_cancel_stops_the_search():
    reports = []
    assert search(cancel=lambda: True) == Solution(Verdict.UNKNOWN)
    assert search(progress=reports.append, cancel=lambda: bool(reports)).nodes == 1000


def test_an_error_in_a_callback_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        search(progress=lambda nodes: nodes / 0)


@pytest.mark.skipif(build_name() == "compiled", reason="a compiled class cannot be watched")
def test_a_search_that_fills_its_memory_starts_afresh_and_proves_no_loss(monkeypatch):
    sizes = []

    class Watched(sweep._Attempt):
        def sweep(self):
            yield from super().sweep()
            sizes.append(len(self._seen))

    monkeypatch.setattr(sweep, "_Attempt", Watched)
    monkeypatch.setattr(strategy, "MAX_BYTES", 500_000)
    assert search(max_nodes=5000) == Solution(Verdict.UNKNOWN, nodes=5000)
    assert len(set(sizes)) > 5
    assert max(sizes) < 1500


def test_the_result_is_the_same_in_another_process():
    deals = [("spider-1", 3), ("deuces", 1001), ("courtyard", 1005)]
    program = (
        "import pickle, sys; from patience_rules import Game, solve\n"
        f"games = [Game.new(key, seed=seed) for key, seed in {deals}]\n"
        "pickle.dump([solve(g.variant, g.position, max_nodes=6000) for g in games], "
        "sys.stdout.buffer)"
    )
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    output = subprocess.check_output([sys.executable, "-c", program], env=environment)
    assert pickle.loads(output) == [
        search(Game.new(key, seed=seed), max_nodes=6000) for key, seed in deals
    ]


def test_no_global_state_changes_even_during_a_search():
    def state():
        return gc.isenabled(), gc.get_threshold(), sys.getrecursionlimit(), random.getstate()

    before, during = state(), []
    search(max_nodes=1001, progress=lambda nodes: during.append(state()))
    assert [*during, state()] == [before, before]


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"max_nodes": 0}, PatienceError, "max_nodes must be at least 1"),
        ({"max_nodes": 1e6}, TypeError, "max_nodes must be int"),
        ({"timeout": 0}, PatienceError, "timeout must be above 0"),
        ({"timeout": float("nan")}, PatienceError, "timeout must be above 0"),
        ({"timeout": float("inf")}, PatienceError, "at most"),
        ({"timeout": "3"}, TypeError, "timeout must be int or float"),
        ({"progress": 1}, TypeError, "progress must be callable"),
        ({"cancel": True}, TypeError, "cancel must be callable"),
    ],
)
def test_bad_limits_are_refused(options, error, words):
    with pytest.raises(error, match=words):
        search(**options)


def test_a_key_stands_for_its_variant():
    game = Game.new("spider-1", seed=1001)
    assert solve("spider-1", game.position) == search(game)
    assert list(survey("spider-1", [1001])) == [(1001, search(game))]


def test_only_a_win_is_true():
    assert [verdict for verdict in Verdict if Solution(verdict)] == [Verdict.WON]


def test_a_bad_variant_or_position_is_refused():
    with pytest.raises(TypeError, match=r"Game is no Variant: pass its \.variant"):
        solve(HARD, HARD.position)
    with pytest.raises(TypeError, match="must be Position, not Game"):
        solve(HARD.variant, HARD)
    with pytest.raises(PatienceError, match="9 columns, not 1"):
        solve(HARD.variant, Position.parse("t1: AS"))


def test_a_solution_is_a_value_that_refuses_nonsense():
    solution = Solution(Verdict.WON, [Move.DRAW], 7)
    assert {solution} == {Solution(Verdict.WON, (Move.DRAW,), 7)}
    assert repr(solution) == "<Solution won: 1 moves, 7 nodes>"
    with pytest.raises(PatienceError, match="lost cannot have moves"):
        Solution(Verdict.LOST, [Move.DRAW])
    with pytest.raises(TypeError, match="each move"):
        Solution(Verdict.WON, ["draw"])
