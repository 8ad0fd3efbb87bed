"""Groups that go through spaces and cells, and moves that one undo takes back."""

import json
import pickle
from itertools import islice
from random import Random

import pytest
from more_games import FreeCell, Golf, Klondike
from release_0_2.plug_in.aces_up import AcesUp
from support import KEYS, WINNING_LINES, played, refused, run, table

from patience_rules import (
    FormatError,
    Game,
    IllegalMoveError,
    Move,
    Outcome,
    Reason,
    Transfer,
    dumps,
    expand,
    get_variant,
    loads,
    possible_moves,
)
from patience_rules.cli.commands import run_command
from patience_rules.testing.player import play_on

RUN = ["QS", "JH", "TS", "9H", "8S", "7H", "6S", "5H", "4S", "3H", "2S", "AH"]


def steps(variant, position, move):
    return " ".join(map(str, expand(variant, position, move)))


def crowded(variant, *columns, spaces=0, **piles):
    """A table where all but `spaces` of the other columns are taken."""
    others = len(Game.new(variant, seed=0).start.tableau) - len(columns) - spaces
    return table(variant, *columns, *[""] * spaces, *["KC"] * others, **piles)


def test_a_run_goes_through_a_space_though_the_move_itself_is_refused():
    position = crowded("forty-thieves", "KD 9S 8S", "TS", spaces=1)
    assert steps("forty-thieves", position, "t1-t2x2") == "t1-t3 t1-t2 t3-t2"
    assert get_variant("forty-thieves").check(position, Move.parse("t1-t2x2"))


@pytest.mark.parametrize("variant", [get_variant("freecell"), FreeCell()], ids=["parts", "defs"])
@pytest.mark.parametrize("onto", ["KH", ""])
@pytest.mark.parametrize(("cells", "spaces"), [(0, 0), (0, 3), (1, 2), (2, 2), (4, 0), (4, 1)])
def test_freecell_moves_singly_exactly_what_it_moves_as_one(variant, onto, cells, spaces):
    for count in range(1, len(RUN) + 1):
        columns = " ".join(["KD", *RUN[:count]]), onto
        position = crowded(variant, *columns, spaces=spaces, cells=["KS"] * (4 - cells))
        move = Move.parse(f"t1-t2x{count}")
        if count > (cells + 1) * 2**spaces:
            with pytest.raises(IllegalMoveError) as caught:
                expand(variant, position, move)
            assert caught.value.refusal == variant.check(position, move)
            continue
        line, after = expand(variant, position, move), position
        for step in line:
            after = variant.apply(after, step)
        assert after == variant.apply(position, move)
        assert {step.count for step in line} == {1}
        assert count > cells + spaces + 1 or len(line) == 2 * count - 1


@pytest.mark.parametrize(
    ("key", "columns", "spaces", "move", "expected"),
    [
        ("spider-4", ["<2C> 9S 8S 7H 6H", "TD"], 1, "t1-t2x4", "t1-t3x2 t1-t2x2 t3-t2x2"),
        ("spider-4", ["9S 8S", "TD"], 3, "t1-t2x2", "t1-t2x2"),
        ("relaxed-freecell", ["9S 8H", "TD"], 0, "t1-t2x2", "t1-t2x2"),
        ("bakers-game", ["9S 8S", "TS"], 0, "t1-t2x2", "t1-c1 t1-t2 c1-t2"),
        ("forty-thieves", ["AS"], 0, "t1-f", "t1-f7"),
        ("forty-nine", ["KD 9S 8H 7S 6H 5S", "TD"], 2, "t1-t2x5", None),
        (
            "spider-4",
            [f"{run('S', '6', '4')} 3H 2H", "7S"],
            1,
            "t1-t2x5",
            "t1-t3x2 t1-t2x3 t3-t2x2",
        ),
    ],
)
def test_the_steps_are_as_large_as_the_game_allows(key, columns, spaces, move, expected):
    position = crowded(key, *columns, spaces=spaces)
    if expected is not None:
        assert steps(key, position, move) == expected
        return
    whole, after = Move.parse(move), position
    for step in expand(key, position, move):
        after = get_variant(key).apply(after, step)
    cards = position[whole.source].cards[-whole.count :]
    assert after == position.after([Transfer(whole.source, whole.target, cards)])


@pytest.mark.parametrize(
    ("key", "columns", "move", "reason"),
    [
        ("forty-thieves", ["9S 8S", "JS"], "t1-t2x2", Reason.ONE_AT_A_TIME),
        ("forty-thieves", ["9S 7S", "TS"], "t1-t2x2", Reason.ONE_AT_A_TIME),
        ("forty-thieves", ["2S AS"], "t1-fx2", Reason.ONE_AT_A_TIME),
        ("forty-thieves", ["9S 8S"], "t1-t11x2", Reason.ONE_AT_A_TIME),
        ("forty-thieves", ["9S 8S"], "t1-t1x2", Reason.ONE_AT_A_TIME),
        ("emperor", ["<9S> 8H", "TH"], "t1-t2x2", Reason.FACE_DOWN),
        ("carre-napoleon", ["9S 8S", "TS"], "t1-t2x2", Reason.ONE_AT_A_TIME),
        # The ace would finish a run, which would leave before the king could follow it.
        ("york", ["2S AS KH", run("S", "K", "3")], "t1-t2x3", Reason.NOT_A_RUN),
    ],
)
def test_with_no_way_through_the_refusal_is_that_of_the_move(key, columns, move, reason):
    with pytest.raises(IllegalMoveError) as caught:
        expand(key, crowded(key, *columns, spaces=3), move)
    assert caught.value.refusal.reason == reason


def test_the_steps_are_made_from_a_position():
    with refused(TypeError, "a position must be Position, not str"):
        expand("freecell", "t1: 2C", "t1-t2")


START = Game.new("spider-1", seed=1386)
LINE = ["t1-t6", "draw", "draw"]


def test_each_move_counts_and_one_undo_takes_them_all_back():
    before = START.play("t7-t4")
    game, one_by_one = before.play_all(iter(LINE)), played(before, LINE)
    assert (game.position, game.moves, game.score) == (one_by_one.position, one_by_one.moves, 496)
    assert game != one_by_one
    assert before.position.after(game.effects) == game.position
    undone = game.undo()
    assert (undone.position, undone.moves, undone.score) == (before.position, before.moves, 495)
    assert game.position.after(undone.effects) == before.position
    again = game.play("draw").undo().undo().undo().redo().redo()
    assert (again.moves, again.effects, again.can_redo) == (game.moves, game.effects, True)


def test_an_undo_takes_back_the_points_of_them_all():
    start = Game.new("klondike", seed=3)
    game = start.play_all(islice(play_on(start.variant, start.position, Random(0)), 30))
    assert game.score == played(start, game.moves).score != 0
    assert (game.undo().score, game.undo().redo().score) == (0, game.score)


def test_none_or_one_is_no_group_and_a_bad_move_makes_none():
    moved = START.play("draw")
    assert (moved.play_all([]), moved.play_all([]).effects) == (moved, ())
    assert dumps(START.play_all(["draw"])) == dumps(moved)
    with refused(IllegalMoveError, "Column 1 does not have that many cards."):
        START.play_all(["draw", "t1-t2x9"])
    with refused(
        TypeError, "play_all takes a list: use play for one move, and parse_moves for text"
    ):
        START.play_all("draw")


def test_the_grouping_survives_a_save_and_a_pickle():
    game = START.play_all(LINE).play_all(["draw", "draw"]).undo()
    saved = json.loads(dumps(game))
    assert saved["log"] == ["t1-t6", "+draw", "+draw", "draw", "+draw", "undo"]
    for restored in (loads(dumps(game)), pickle.loads(pickle.dumps(game))):
        assert restored == game
        assert (restored.undo().position, len(restored.redo().moves)) == (START.position, 5)


def test_a_whole_game_can_be_one_group():
    seed, moves = WINNING_LINES["forty-thieves"]
    game = loads(dumps(Game.new("forty-thieves", seed=seed).play_all(moves)))
    assert (game.outcome, game.undo().position) == (Outcome.WON, game.start)


@pytest.mark.parametrize(
    ("log", "message"),
    [
        (["+draw"], "action 1, '+draw': there is no move just before it to join"),
        (["draw", "hint", "+draw"], "action 3, '+draw': there is no move just before it"),
        (["draw", "+undo"], "action 2, '+undo': 'undo' is not a move"),
    ],
)
def test_a_save_cannot_join_what_was_never_played_together(log, message):
    with pytest.raises(FormatError) as caught:
        loads(json.dumps(json.loads(dumps(START)) | {"log": log}))
    assert str(caught.value).startswith(f"log: {message}")


@pytest.mark.parametrize(
    "variant", [*map(get_variant, KEYS[20:]), Klondike(), Golf(), AcesUp()], ids=lambda it: it.key
)
def test_every_legal_move_is_a_possible_one(variant):
    possible, game = possible_moves(variant), Game.new(variant, seed=1)
    known = set(possible)
    assert (possible[0], len(known)) == (Move.DRAW, len(possible))
    for move in islice(play_on(variant, game.position, Random(1)), 40):
        assert known.issuperset(game.legal_moves())
        game = game.play(move)


@pytest.mark.parametrize(
    ("key", "count"),
    [
        ("spider-4", 1 + 10 * 9 * 13),
        ("forty-thieves", 1 + 10 * (9 + 8) + 18),
        ("klondike", 1 + 7 * (6 * 13 + 4) + 11 + 4 * 7),
        ("yukon", 1 + 7 * (6 * 52 + 4)),
    ],
)
def test_the_possible_moves_leave_out_what_the_rules_never_allow(key, count):
    assert len(possible_moves(key)) == count


def test_the_commands_auto_is_undone_as_one():
    seed, moves = WINNING_LINES["forty-thieves"]
    before = played(Game.new("forty-thieves", seed=seed), moves[:-5])
    won, _ = run_command(before, "auto")
    assert (won.outcome, won.undo().position) == (Outcome.WON, before.position)


def test_a_cell_is_used_before_a_space_where_either_would_do():
    position = crowded("freecell", "KD 9S 8H", "TH", spaces=1, cells=["KS"] * 3)
    assert steps("freecell", position, "t1-t2x2") == "t1-c4 t1-t2 c4-t2"
