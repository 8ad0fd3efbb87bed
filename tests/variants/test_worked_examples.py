"""The examples in the rules, and the faults that other programs have had."""

import pytest
from support import played, run, table

from patience_rules import (
    Card,
    Flip,
    FortyThieves,
    Game,
    IllegalMoveError,
    Josephine,
    Move,
    Outcome,
    PileId,
    Reason,
    Scoring,
    Spider,
    Transfer,
    dumps,
    get_variant,
    loads,
)

SPIDER = Spider()
SPADES, HEARTS = run("S", "K", "A"), run("H", "K", "A")


def after(variant, position, *moves):
    for move in moves:
        position = variant.apply(position, Move.parse(move))
    return position


def test_the_spider_example():
    game = Game.new(Spider(suits=1), seed=1386)
    assert (game.score, game.move_count) == (500, 0)
    moved = game.play("t1-t6")
    assert (moved.score, moved.move_count) == (499, 1)
    t1, t6 = PileId.tableau(0), PileId.tableau(5)
    assert moved.effects == (Transfer(t1, t6, [Card(9, "S")]), Flip(t1, Card(11, "S")))
    undone = moved.undo()
    assert (undone.score, undone.move_count, undone.position) == (498, 2, game.start)


def test_the_forty_thieves_example():
    tops = ["6H", "AS", "7S", "AH 2S", "8S", "3C", "9C", "TC", "5S", "4H"]
    end = after(FortyThieves(), table(FortyThieves(), *tops), "t2-f7", "t4-f7", "t4-f5")
    assert [str(pile) for pile in end.foundations] == ["", "", "", "", "AH", "", "AS 2S", ""]


def test_a_draw_is_refused_while_a_column_is_empty():
    columns = ["KS", "KS", "KS", "", *["KS"] * 6]
    refusal = SPIDER.check(table(SPIDER, *columns, stock=run("H", "A", "T")), Move.DRAW)
    assert (refusal.reason, refusal.pile) == (Reason.EMPTY_COLUMN, PileId.tableau(3))
    assert "column 4" in refusal.message
    assert SPIDER.check(table(SPIDER, *columns), Move.DRAW).reason == Reason.EMPTY_STOCK


def test_one_draw_finishes_two_runs_and_one_undo_restores_it_all():
    start = table(
        SPIDER,
        f"<4D> {run('S', 'K', '2')}",
        f"<9C> {run('H', 'K', '2')}",
        *["AD", "2D", "3D", run("D", "5", "K"), "TC", "JC", "QC", "KC"],
        foundations=[run(suit, "K", "A") for suit in "CDHS"],
        stock=f"{run('C', 'A', '8')} AH AS",
    )
    game = Game.from_position(SPIDER, start, scoring=Scoring.WINDOWS).play("draw")
    assert [str(pile) for pile in game.position.tableau[:2]] == ["4D", "9C"]
    assert [str(pile) for pile in game.position.foundations[4:]] == [SPADES, HEARTS, "", ""]
    assert (game.score, game.undo().score, game.undo().position) == (1099, 898, start)


def test_a_face_down_card_is_in_no_run():
    position = after(SPIDER, table(SPIDER, f"<KH> {run('H', 'Q', '2')}", "AH"), "t2-t1")
    assert (len(position.tableau[0]), any(position.foundations)) == (13, False)
    assert SPIDER.check(position, Move.parse("t1-t2x13")).reason == Reason.FACE_DOWN


def test_a_run_of_mixed_suits_stays():
    column = f"{run('S', 'K', '8')} 7H {run('S', '6', '2')}"
    position = after(SPIDER, table(SPIDER, column, "AS"), "t2-t1")
    assert str(position.tableau[0]) == f"{column} AS"


def test_the_last_run_wins_in_the_same_call():
    start = table("spider-1", run("S", "K", "5"), run("S", "4", "A"), foundations=[SPADES] * 7)
    game = Game.from_position("spider-1", start)
    assert game.play("t2-t1x4").outcome is Outcome.WON
    assert game.play("t2-t1x4").undo().outcome is Outcome.PLAYING
    with pytest.raises(IllegalMoveError, match="AS must stay on foundation 1"):
        game.play("f1-t3")


def test_equal_piles_are_different_places():
    position = table(SPIDER, "<5D> 9S", "<5D> 9S", "", "KC", "KC", "KC", "", "KC", "KC", "KC")
    columns = [str(pile) for pile in after(SPIDER, position, "t2-t7").tableau]
    assert columns[:7] == ["<5D> 9S", "5D", "", "KC", "KC", "KC", "9S"]


def test_a_run_moves_in_josephine_but_not_in_forty_thieves():
    position, move = table(Josephine(), "9S 8S 7S", "TS", *["KC"] * 5), Move.parse("t1-t2x3")
    assert "one card moves at a time" in FortyThieves().check(position, move).message
    assert str(Josephine().apply(position, move).tableau[1]) == "TS 9S 8S 7S"


@pytest.mark.parametrize("key", ["spider-4", "forty-thieves"])
def test_draw_undo_draw_brings_the_same_cards(key):
    drawn = Game.new(key, seed=5).play("draw")
    assert drawn.undo().play("draw").position == drawn.position


def test_save_load_restart_gives_the_first_layout():
    game = Game.new("spider-2", seed="again")
    assert loads(dumps(played(game, ["draw", "draw"]).tick(5))).restart() == game


def test_the_two_deck_ending_is_lost_by_playing_up():
    tops = ["JC", "JC", "JD", "JD", "JH", "JH", "6S", "8S"]
    start = table(
        "forty-thieves",
        *["KC", "KC", "KD", "KD", "KH", "KH", "KS", "KS", "JS 9S", "8S"],
        foundations=[run(suit, "A", rank) for rank, suit in tops],
        waste="QC QC QD QD QH QH QS QS 9S TS TS 7S JS",
    )
    game = Game.from_position("forty-thieves", start)
    assert [str(move) for move in game.legal_moves()] == ["t9-f8", "t10-t9"]
    assert game.play("t9-f").outcome is Outcome.LOST
    assert game.play("t10-t9").outcome is Outcome.PLAYING


@pytest.mark.parametrize(
    ("key", "column", "moves"),
    [
        ("deuces", "KH", "t1-t2"),
        ("deuces+alternate-colors", "KH", "t1-t3"),
        ("indian", "4H", "t1-t5 t1-t6"),
        ("indian+alternate-colors", "4H", "t1-t6"),
    ],
)
def test_a_relative_takes_the_colour_easement(key, column, moves):
    position = table(key, column, "AH", "AS", "5H", "5D", "5C", *["9C"] * 4)
    legal = [str(move) for move in get_variant(key).legal_moves(position)]
    assert " ".join(move for move in legal if move.startswith("t1-")) == moves


def test_deuces_cannot_start_with_its_aces_up():
    with pytest.raises(ValueError, match="AC is to start on a foundation, but none takes it"):
        get_variant("deuces+aces-up")


@pytest.mark.parametrize(
    ("columns", "waste", "moves"),
    [
        (["7D", "7H", ""], "KS 6D", "t1-t3 t2-t3 w-t1 w-t3"),
        (["7D", "7H", "9S"], "KS AC", "w-f1 w-f2"),
        (["7D", "AC", "9S"], "", "t2-f1 t2-f2"),
    ],
)
def test_the_moves_that_are_listed(columns, waste, moves):
    position = table("josephine", *columns, *["4S"] * 7, waste=waste)
    listed = [move for move in Josephine().legal_moves(position) if move.source.index < 3]
    assert " ".join(map(str, listed)) == moves


def test_a_run_is_not_listed_for_the_foundation_that_takes_its_lowest_card():
    position = table("josephine", "3C 2C", *["9S"] * 9, foundations=["AC 2C"])
    assert Josephine().legal_moves(position) == ()
