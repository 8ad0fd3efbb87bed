from random import Random
from xml.etree import ElementTree

import pytest
from more_games import FreeCell, Golf
from support import run, table

from patience_rules import Game, Move, PatienceError, Position, to_svg
from patience_rules.testing.scatter import shuffle_unseen

GAME = Game.new("spider-4", seed="secret")


def found(svg, tag):
    return ElementTree.fromstring(svg).findall(f".//{{http://www.w3.org/2000/svg}}{tag}")


def test_a_picture_has_a_text_alternative_and_a_face_or_a_back_for_each_card():
    svg = to_svg(Position.parse("stock: 4D 9C\nf1: AC 2C\nf2:\nt1: <5C> <JS> TH\nt2:"))
    assert found(svg, "desc")[0].text == (
        "The stock: 2 face down. Foundation 1: AC, 2C. Column 1: 2 face down, TH. Column 2: empty."
    )
    assert [face[1].text for face in found(svg, "g")] == ["2", "10"]
    assert [box.get("fill") for box in found(svg, "rect")].count("#2b4a8b") == 3
    assert "href" not in svg


def test_a_picture_gives_nothing_away():
    assert to_svg(shuffle_unseen(GAME.position, Random(1))) == to_svg(GAME.position)
    assert "secret" not in to_svg(GAME)


def test_a_long_column_is_inside_the_picture():
    svg = to_svg(table("spider-4", " ".join([run("S", "K", "2")] * 3)))
    lowest = found(svg, "g")[-1].get("transform").rstrip(")").split()[1]
    assert int(lowest) + 84 < int(ElementTree.fromstring(svg).get("height"))


def test_a_name_stays_text():
    odd = type("Odd", (Golf,), {"key": "<script>&\x1b\ud800"})()
    svg = to_svg(Game.new(odd, seed=1).play("draw"))
    assert found(svg, "title")[0].text == "<script>&\\x1b\\ud800: score 99, 1 move"


def test_an_arrow_runs_from_the_card_to_its_target():
    position = Game.new(FreeCell(), seed=1).position
    assert not found(to_svg(position), "polygon")
    svg = to_svg(position, arrow="t1-c1")
    points = found(svg, "polygon")[0].get("points").split()
    assert (points[3], round(float(points[0].split(",")[0]), -1)) == ("40.0,63.0", 60)
    assert found(svg, "desc")[0].text.endswith("An arrow shows the move t1-c1.")
    assert found(to_svg(GAME, arrow=Move.DRAW), "polygon")


@pytest.mark.parametrize("move", ["t1-t1", "t1-t11", "t11-t1", "t1-t2x9"])
def test_an_arrow_must_fit_the_table(move):
    with pytest.raises(PatienceError, match="there is no (arrow|column 11)"):
        to_svg(GAME, arrow=move)


def test_an_arrow_may_start_from_the_bottom_of_a_column():
    assert found(to_svg(Position.parse("t1: 9S 8S\nt2:"), arrow="t1-t2x2"), "polygon")


def test_the_last_column_is_inside_the_picture():
    svg = to_svg(GAME)
    cards = [box for box in found(svg, "rect") if box.get("x")]
    right = max(float(box.get("x")) + float(box.get("width")) for box in cards)
    assert right < int(ElementTree.fromstring(svg).get("width"))


def test_a_pyramid_is_painted_from_its_top_and_its_covered_cards_are_grey():
    svg = to_svg(Game.new("pyramid", seed=1).play("t24-t28"))
    assert int(ElementTree.fromstring(svg).get("width")) < 9 * 60
    places = found(svg, "g")[2:]
    tops = [int(card.get("transform").rstrip(")").split()[1]) for card in places]
    assert (len(tops), tops) == (26, sorted(tops))
    assert [card[0].get("fill") == "#fff" for card in places] == [False] * 21 + [True] * 5
    assert not [box for box in found(svg, "rect") if box.get("fill") == "none"]
    told = found(svg, "desc")[0].text
    assert "Removed: 9D, 4C. The hand: JD. Place 1: 5H, covered." in told


def test_an_empty_stock_shows_the_redeals_that_are_left():
    game = Game.new("la-belle-lucie", seed=1)
    for left in (["2"], ["1"], []):
        labels = [it.text for it in found(to_svg(game), "text") if it.get("fill") == "#fff"]
        assert labels[:-1] == left
        game = game.play("draw") if left else game


def test_the_arrow_of_a_redeal_points_down_from_the_stock():
    svg = to_svg(Game.new("la-belle-lucie", seed=1), arrow="draw")
    across = [float(it.split(",")[0]) for it in found(svg, "polygon")[0].get("points").split()]
    assert max(across) - min(across) == 22
