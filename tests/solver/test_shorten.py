import pytest
from endings import narrow, thieves_position
from support.odd_games import OnlyProtocol

from patience_rules import FortyThieves, Game, Move, Outcome, Recycle, get_variant, solve
from patience_rules.analysis.solver.budget import Budget
from patience_rules.analysis.solver.detours import Line
from patience_rules.analysis.solver.strategy import find_line
from patience_rules.games import Klondike
from patience_rules.rules.any_variant import referee_of

VARIANT = narrow(FortyThieves, 4)()
START = thieves_position([13] * 6 + [13, 10], "JS KS|QS||")


def line(text):
    return [Move.parse(word) for word in text.split()]


def played(text):
    return Line(referee_of(VARIANT), START, line(text))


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
    cut = played(given)
    assert cut.wins()
    cut.cut_detours(lambda: False)
    assert (cut.moves, cut.positions) == (line(shortened), played(shortened).positions)


def test_an_interruption_leaves_the_line_as_it_is():
    uncut = played(text := "t2-t4 t1-t3 t4-t2 t1-f8 t2-f8 t3-f8")
    uncut.cut_detours(lambda: True)
    assert uncut.moves == line(text)


@pytest.mark.parametrize("text", ["t1-t3", "t1-f8", "t1-t3 t1-f8 t2-f8 t3-f8 draw"])
def test_a_line_that_is_short_illegal_or_too_long_is_no_win(text):
    assert not played(text).wins()


class Fussy(Klondike):
    name = "fussy"

    def veto(self, position, move):
        return None


def as_found(game):
    return find_line(referee_of(game.variant), game.position, Budget())


def redeals(game, moves):
    return sum(isinstance(effect, Recycle) for effect in game.play_all(moves).effects)


def test_solve_returns_a_shortened_line():
    game = Game.new("streets", seed=1001)
    assert len(solve(game.variant, game.position).moves) < len(as_found(game))


@pytest.mark.parametrize("key", ["klondike", "casino-klondike"])
def test_a_pass_that_takes_no_card_is_cut_though_other_moves_come_in_it(key):
    game = Game.new(key, seed=2)
    move = next(move for move in game.legal_moves() if move != Move.DRAW)
    idle = [*[Move.DRAW] * 10, move, *[Move.DRAW] * 15]
    assert redeals(game, idle) == 1
    cut = Line(referee_of(game.variant), game.start, [*idle, Move.DRAW]).without_idle_passes()
    assert cut == [move, Move.DRAW]


def test_the_usual_line_saves_redeals():
    games = [Game.new("klondike", seed=seed) for seed in (1, 2, 3)]
    saved = sum(redeals(game, solve(game.variant, game.start).moves) for game in games)
    assert 2 * saved < sum(redeals(game, as_found(game)) for game in games)


@pytest.mark.parametrize(
    "variant",
    [
        *map(get_variant, ["klondike", "klondike+draw-3+passes-3", "freecell", "spider-1"]),
        Fussy(),
    ],
    ids=lambda variant: variant.key,
)
@pytest.mark.long
def test_a_short_line_wins_in_fewer_moves(variant):
    game = Game.new(variant, seed=2)
    usual, short = (solve(variant, game.start, short=short) for short in (False, True))
    assert game.play_all(short.moves).outcome is Outcome.WON
    assert len(short.moves) < len(usual.moves)
    assert short.nodes == usual.nodes


@pytest.mark.parametrize(
    ("key", "seed"),
    [("pyramid", 3), ("golf", 1), ("la-belle-lucie", 1), (OnlyProtocol(Klondike()), 2)],
)
def test_a_short_line_wins_on_the_other_boards(key, seed):
    game = Game.new(key, seed=seed)
    usual, short = (solve(key, game.start, short=short) for short in (False, True))
    assert game.play_all(short.moves).outcome is Outcome.WON
    assert len(short.moves) <= len(usual.moves)


def test_a_win_is_kept_if_the_search_for_a_shorter_is_cancelled():
    game, calls = Game.new("freecell", seed=2), []
    solve("freecell", game.start, cancel=lambda: calls.append(False))
    found = solve("freecell", game.start, short=True, cancel=iter([*calls, True]).__next__)
    assert game.play_all(found.moves).outcome is Outcome.WON
