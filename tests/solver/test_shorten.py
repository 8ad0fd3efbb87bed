import pytest
from endings import narrow, thieves_position

from patience_rules import FortyThieves, Game, Move, solve
from patience_rules.analysis.solver import strategy
from patience_rules.analysis.solver.shorten import shorten, wins
from patience_rules.rules.any_variant import referee_of

VARIANT = narrow(FortyThieves, 4)()
START = thieves_position([13] * 6 + [13, 10], "JS KS|QS||")


def line(text):
    return [Move.parse(word) for word in text.split()]


@pytest.mark.parametrize(
    ("given", "shortened"),
    [
        ("t1-t3 t1-f8 t2-f8 t3-f8", "t1-t3 t1-f8 t2-f8 t3-f8"),
        ("t2-t4 t1-t3 t4-t2 t1-f8 t2-f8 t3-f8", "t1-t3 t1-f8 t2-f8 t3-f8"),
        ("t1-t3 t1-t2 t2-f8 t2-t4 t4-f8 t3-f8", "t1-t3 t1-f8 t2-f8 t3-f8"),
        ("t1-t4 t2-t4 t1-f8 t4-f8 t4-t3 t3-f8", "t1-t4 t1-f8 t2-f8 t4-f8"),
    ],
    ids=["no detour", "there and back", "needless stops", "a card built on a stop"],
)
def test_detours_are_cut(given, shortened):
    assert wins(referee_of(VARIANT), START, line(given))
    assert shorten(referee_of(VARIANT), START, line(given), lambda: False) == line(shortened)


def test_an_interruption_leaves_the_line_as_it_is():
    given = line("t2-t4 t1-t3 t4-t2 t1-f8 t2-f8 t3-f8")
    assert shorten(referee_of(VARIANT), START, given, lambda: True) == given


@pytest.mark.parametrize("text", ["t1-t3", "t1-f8", "t1-t3 t1-f8 t2-f8 t3-f8 draw"])
def test_a_line_that_is_short_illegal_or_too_long_is_no_win(text):
    assert not wins(referee_of(VARIANT), START, line(text))


def test_solve_returns_a_shortened_line(monkeypatch):
    game = Game.new("streets", seed=1001)
    shortened = solve(game.variant, game.position)
    monkeypatch.setattr(strategy, "shorten", lambda variant, start, moves, interrupted: moves)
    assert len(shortened.moves) < len(solve(game.variant, game.position).moves)
