"""Tables that the terminal draws in their shapes."""

import re

import pytest
from support import python, run, table

from patience_rules import Game, get_variant
from patience_rules.cli import terminal
from patience_rules.cli.screen import show_table
from patience_rules.games import Escalator
from patience_rules.parts import Shape, declare


def under(text, name):
    """What stands on the line below a pile's name."""
    lines = text.splitlines()
    (at, found), *_ = (
        (at, it) for at, line in enumerate(lines) if (it := re.search(rf"\b{name}\b", line))
    )
    return lines[at + 1][found.start() :].split("  ")[0]


def test_three_peaks_name_only_their_free_cards():
    assert show_table(Game.new("tri-peaks", seed=1).play("t22-f1")).splitlines() == [
        "            ##                      ##                      ##",
        "",
        "        ##      ##              ##      ##              ##      ##",
        "",
        "    ##      ##      ##      ##      ##      ##      ##      ##      ##",
        "",
        "7C      6C      3C              8D      9D      QD      8S      6H      4C",
        "t19     t20     t21             t23     t24     t25     t26     t27     t28",
        "",
        "                                stock   f1",
        "                                23      QH",
    ]


def test_a_covered_card_is_named_while_it_may_pair_with_its_cover():
    games = (Game.new("pyramid+overlap", seed=seed) for seed in range(99))
    game, move = next(
        (game, move)
        for start in games
        for game in map(start.play, start.legal_moves())
        for move in game.legal_moves()
        if 15 <= move.source.index < 21
        if any(game.position[it] for it in game.view().layout[move.source].covered_by)
    )
    assert str(move.source) in show_table(game).split()


@pytest.mark.parametrize("key", ["la-belle-lucie", "blue-moon", "clock", "accordion"])
def test_each_pile_stands_under_its_name(key):
    game = Game.new(key, seed=1)
    for number, pile in enumerate(game.position.tableau, start=1):
        cards = "##" if pile.hidden else str(pile) or "--"
        assert under(show_table(game), f"t{number}") == cards


def test_the_redeals_that_are_left():
    game = Game.new("la-belle-lucie", seed=1)
    games = [game, game.play_all(["draw"] * 2), Game.new("cruel", seed=1)]
    assert [show_table(it).splitlines()[-1] for it in games] == [
        *("draw to redeal (2 left)", "no redeal is left", "draw to redeal")
    ]


def test_fans_that_are_too_long_for_their_row_are_wrapped():
    suits = [run(suit, "K", "A") for suit in "CDHS"]
    position = table("fan", f"{suits[0]} {suits[1]} AH", suits[2].removesuffix(" AH"), suits[3])
    text = show_table(Game.from_position("fan", position))
    assert max(map(len, text.splitlines())) <= 80
    assert (under(text, "t3"), under(text, "t18")) == (suits[3], "--")
    assert set(map(str, get_variant("fan").pack)) <= set(text.split())


def test_a_shape_that_is_too_wide_is_wrapped():
    @declare(shape=Shape.grid(25, 2))
    class Wide(Escalator):
        name = "wide"

    game = Game.new(Wide(), seed=1)
    assert max(map(len, show_table(game).splitlines())) <= 80
    assert [under(show_table(game), f"t{at + 1}") for at in range(50)] == [
        *map(str, game.position.tableau)
    ]


def test_colour_takes_no_room(monkeypatch):
    game = Game.new("la-belle-lucie", seed=1)
    plain = show_table(game)
    monkeypatch.setattr(terminal, "show_card", lambda card: f"\x1b[31m{card}\x1b[0m")
    assert re.sub("\x1b.*?m", "", show_table(game)) == plain != show_table(game)


def test_a_refusal_calls_a_place_a_place():
    typed = "t24-t28\nt24-t22\nt21-t22\n"
    result = python("-m", "patience_rules", "play", "pyramid", "--seed", 1, input=typed)
    assert result.stderr.splitlines() == [
        "patience-rules: line 2: Place 24 is empty.",
        "patience-rules: line 3: That card is covered by the six of hearts.",
    ]
    assert under(result.stdout.split("t24-t28")[-1], "removed") == "2"
