"""What is said of places, pairs, the hand and redeals."""

import pytest
from support import refused

from patience_rules import Card, Game, PileId, Rearrange, Words
from patience_rules.games import Escalator
from patience_rules.parts import Shape, declare

EN, SV = Words(), Words(language="sv")
PYRAMID = Game.new("pyramid", seed=1)
VIEW = PYRAMID.view()


def told(words, game):
    """The last move, and its undo."""
    return [words.effects(it.effects, view=game.view()) for it in (game, game.undo())]


def test_a_pair_is_one_sentence_with_or_without_a_view():
    game = PYRAMID.play("t24-t28")
    assert told(EN, game) == [
        "The nine of diamonds and the four of clubs are removed.",
        "The four of clubs and the nine of diamonds come back.",
    ]
    assert told(SV, game)[1] == "Klöver fyra och ruter nio kommer tillbaka."
    assert EN.effects(game.effects) == told(EN, game)[0]


@pytest.mark.parametrize(
    ("key", "first", "advice", "done", "undone"),
    [
        ("cruel", [], "Redeal.", "The cards are dealt again.", "The redeal is taken back."),
        (
            *("montana", [], "Redeal."),
            *("The cards are shuffled and dealt again.", "The redeal is taken back."),
        ),
        ("monte-carlo", [0], "Close the gaps.", "The gaps are closed.", "The gaps open again."),
    ],
)
def test_a_draw_that_rearranges(key, first, advice, done, undone):
    game = Game.new(key, seed=1)
    game = game.play_all(game.legal_moves()[at] for at in first)
    effect = game.play("draw").effects[0]
    assert EN.move(game.view(), "draw") == advice
    assert [EN.effects([it]) for it in (effect, effect.inverse())] == [done, undone]
    assert {SV.effects([it]) for it in (effect, effect.inverse())}.isdisjoint([done, undone])


def test_a_jump():
    assert told(EN, Game.new("accordion", seed=1).play("t11-t8")) == [
        "The ten of hearts is removed. The eight of hearts moves from place 11 to place 8. "
        "The gaps are closed.",
        "The gaps open again. The eight of hearts moves from place 8 to place 11. "
        "The ten of hearts comes back.",
    ]


def test_a_card_that_is_drawn_out():
    done, undone = told(EN, Game.new("clock", seed=1).play("r1-t1"))
    assert done.endswith("The ten of diamonds is drawn out of place 1 to reserve 1.")
    assert undone.startswith("The ten of diamonds goes back from reserve 1 into place 1.")
    cards = Card.parse("2C"), Card.parse("9H")
    within = Rearrange([PileId.tableau(0)], [cards], [cards[::-1]], how="draw-out")
    assert EN.effects([within, within.inverse()]) == (
        "A card is drawn out from under others. What was drawn out is put back."
    )


def test_places_and_the_hand_have_their_names():
    assert [SV.pile(pile, view=VIEW) for pile in ("t3", "r1", "w")] == [
        *("plats 3", "handen", "avläggningen")
    ]
    assert EN.move(VIEW, "draw") == "Draw, which puts the jack of diamonds on the waste."
    assert told(EN, PYRAMID.play("draw"))[0] == (
        "The jack of diamonds moves from the hand to the waste. "
        "From the stock: the nine of hearts to the hand."
    )
    game = PYRAMID.play("t24-t28")
    assert EN.refusal(game.check("t24-t22"), view=VIEW) == "Place 24 is empty."
    with refused(TypeError, "a view must be View, not Game"):
        EN.effects([], view=PYRAMID)


def test_the_last_card_in_hand_is_drawn_before_the_waste_is_turned():
    game = PYRAMID.play_all(["draw"] * 23)
    assert not game.position.stock
    assert EN.move(game.view(), "draw").startswith("Draw, which puts the ")
    assert EN.move(game.play("draw").view(), "draw") == "Turn the waste over."


def test_removing_a_single_card():
    game = Game.new("baroness", seed=1)
    assert EN.move(game.view(), "t5-f1") == "Remove the king of hearts from column 5."
    assert told(SV, game.play("t5-f")) == [
        "Hjärter kung tas bort.",
        "Hjärter kung kommer tillbaka.",
    ]
    for move in ("t1-f", "t1-f1"):
        said = EN.refusal(game.check(move), view=game.view())
        assert said == "The five of hearts cannot be removed that way."


def test_the_table():
    said = EN.table(PYRAMID.play_all(["t24-t28", "draw"]).view())
    assert "The hand: nine of hearts. The waste: jack of diamonds. Two cards have been " in said
    assert "Place 21, covered: three of clubs. Place 22: queen of hearts. " in said
    assert said.endswith("Place 28 is empty.")
    montana = Game.new("montana", seed=1)
    assert "Two redeals are left. Four cards have been removed." in EN.table(montana.view())
    assert EN.table(montana.view()).endswith("Places 51 to 52 are empty.")
    assert EN.table(montana.play_all(["draw"] * 2).view(), pile="s") == "No redeal is left."
    assert EN.table(Game.new("cruel", seed=1).view(), pile="s") == "A draw is a redeal."
    assert EN.table(Game.new("fan", seed=1).view(), pile="t1") == (
        "Column 1: five of hearts, seven of clubs, ten of clubs."
    )


def test_a_refusal_names_every_card_that_covers():
    @declare(shape=Shape([(0.5, 0.5), (0, 0), (1, 0), (0, 1)]))
    class Buried(Escalator):
        name = "buried"

    game = Game.new(Buried(), seed=1)
    assert EN.refusal(game.check("t1-f1")) == (
        "That card is covered by the ace of spades, the jack of spades and the four of hearts."
    )
    assert SV.refusal(game.check("t1-f1")).endswith("spader ess, spader knekt och hjärter fyra.")


def test_of_a_squared_pile_only_the_top_card_is_told():
    game = Game.new("klondike", seed=1).play("draw").play("draw")
    under, top = map(Words().card, game.position.waste.cards)
    told = Words().table(game.view())
    assert (top in told, under in told) == (True, False)
