import pytest
from support import played, run, table

from patience_rules import Game, Scoring, dumps, get_variant, loads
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
    game = begun(key, stock="5H")
    passes = [played(game, ["draw"] * 2 * number) for number in range(1, len(scores) + 1)]
    assert [each.score for each in passes] == scores
    assert passes[-1].undo().score == scores[-2]


def test_a_card_that_comes_back_and_goes_up_again_loses_points():
    game = begun("klondike", "2H", foundations=["AC"])
    assert played(game, ["f1-t1", "t1-f"]).score == game.score - 5


def test_vegas_runs_from_minus_52_to_208():
    assert Game.new("vegas-klondike", seed=1).score == -52
    up = [run("C", "A", "Q"), *(run(suit, "A", "K") for suit in "DHS")]
    assert begun("vegas-klondike", foundations=up).play("t7-f").score == 208
    assert get_variant("casino-klondike").scoring == Scoring.VEGAS
