"""The layouts and scenes of games with shapes, pairs and redeals."""

from itertools import combinations
from random import Random

import attrs
import pytest
from support import ALL_KEYS, mine, table

from patience_rules import (
    Game,
    IllegalMoveError,
    Move,
    PileId,
    Rearrange,
    Rules,
    Suit,
    about,
    expand,
    layout_of,
    to_svg,
)
from patience_rules.cli.screen import show_table
from patience_rules.games import Fourteen, Osmosis
from patience_rules.model.layout import ACROSS, DOWN
from patience_rules.parts import Dealt, Down, Shape, Suits, ToWaste, declare

FAMILIES = {"Calculation", "Clock", "Discarding", "Fan", "Montana", "Osmosis", "Pairing", "Pyramid"}
SHAPED = [key for key in ALL_KEYS if about(key).family in FAMILIES]
SHAPED += ["duchess", "eagle-wing", "elevator", "escalator", "tri-peaks"]


def wander(variant, length):
    """Random play with many draws, which goes back from a dead end."""
    game, chance = Game.new(variant, seed=1), Random(1)
    for _ in range(length):
        moves = game.legal_moves()
        if Move.DRAW in moves and chance.random() < 0.2:
            moves = [Move.DRAW]
        game = game.play(chance.choice(moves)) if moves else game.undo()
        yield game


def crossings(layout):
    """The pairs of piles that overlap, when each holds a whole deck."""
    boxes = {it.pile: (it.x, it.y, *it.corners(10, 42)[-1]) for it in layout.slots}
    return {
        (one, other)
        for (one, a), (other, b) in combinations(boxes.items(), 2)
        if all(a[at] < b[at + 2] + 1 and b[at] < a[at + 2] + 1 for at in (0, 1))
    }


@pytest.mark.parametrize("key", SHAPED)
def test_a_sprite_follows_its_card_through_every_effect_and_back(key):
    before = Game.new(key, seed=1)
    scene, faces = before.scene(), before.start.cards
    assert scene.layout.width <= 19
    for game in wander(key, 40):
        earlier, shown = scene, before.position
        for effect in game.effects:
            scene, shown = scene.after([effect]), shown.after([effect])
            assert all(shown[it.pile].cards[-it.count] is faces[it.id] for it in scene.sprites)
        assert scene == game.scene()
        assert scene.after(effect.inverse() for effect in game.effects[::-1]) == earlier
        assert max(sprite.x for sprite in scene.sprites) + 1 <= scene.layout.width + 1e-9
        assert max(map(len, show_table(game).splitlines())) <= 80
        before = game


def test_a_redeal_of_crescent_carries_the_bottom_card_past_its_twin():
    def ids(scene):
        piles = map(PileId.tableau, range(16))
        return [[it.id for it in scene.sprites if it.pile == pile] for pile in piles]

    game = Game.new("crescent", seed=1)
    assert str(game.position.tableau[1]).startswith("5H 5H")
    redealt = game.play("draw")
    assert ids(redealt.scene()) == [pile[1:] + pile[:1] for pile in ids(game.scene())]
    assert redealt.scene().after(redealt.undo().effects) == game.scene()


def test_twins_keep_their_order_when_gaps_close():
    scene = Game.new("crescent", seed=1).scene()
    piles = t1, t2 = PileId.tableau(0), PileId.tableau(1)
    one, other = ([it for it in scene.sprites if it.pile == pile] for pile in piles)
    cards, others = ([it.card for it in pile] for pile in (one, other))
    closing = Rearrange(piles, (cards, others), (cards + others[:1], others[1:]), how="close-up")
    moved = {it.id: it.pile for it in scene.after([closing]).sprites}
    assert (other[0].card, moved[other[0].id], moved[other[1].id]) == (other[1].card, t1, t2)


@pytest.mark.parametrize(
    ("key", "roles"),
    [
        ("pyramid", {"r1": "hand", "f1": "discards", "t1": "place", "s": None}),
        ("pyramid+passes-1", {"r1": "hand", "w": None}),
        ("tri-peaks", {"f1": None, "t28": "place"}),
        ("la-belle-lucie", {"s": "redeal", "t1": None}),
        ("la-belle-lucie+redeals-0", {"s": "redeal"}),
        ("cruel", {"s": "redeal"}),
        ("monte-carlo", {"s": "close-up"}),
        ("nestor", {"r1": None}),
    ],
)
def test_roles(key, roles):
    assert {pile: layout_of(key)[pile].role for pile in roles} == roles


def test_the_hand_lies_between_the_stock_and_the_waste():
    slots = layout_of("pyramid").slots[:3]
    assert [str(it.pile) for it in slots] == ["s", "r1", "w"]
    assert [(round(it.x - slots[0].x, 3), it.y) for it in slots] == [
        (0, 4.65),
        (1.15, 4.65),
        (2.3, 4.65),
    ]


def test_a_pile_of_removed_cards_has_no_sign():
    assert [layout_of(key)["f1"].rank for key in ("pyramid", "baroness")] == [None, None]
    assert (layout_of("fan")["t1"].rank, layout_of("la-belle-lucie")["t1"].rank) == (13, None)


@pytest.mark.parametrize(
    "shape",
    [
        Shape.fans(6, across=3),
        Shape([(x, y) for y in (0, 3) for x in range(3)], fan="down"),
        Shape([(5 + x, 7) for x in range(6)], fan="none"),
        Shape([(2 * x, 0) for x in range(6)], fan="right", at={"f1": (0, 1)}),
        Shape(at={"r1": (0, 0), "f1": (0, 2), "waste": (1, 0), "f2": (2, 0)}),
        Shape(at={"r1": (0, 0)}),
        Shape(at={"c1": (3, 3)}),
    ],
)
def test_no_pile_of_an_authors_shape_runs_into_another(shape):
    @declare(shape=shape, start=Dealt(reserves=(5, 5)), draw=ToWaste(3))
    class Own(Rules):
        name = "own"
        columns, column_cards, face_down = 6, 3, 1

    layout = layout_of(Own())
    assert crossings(layout) == set()
    assert (min(it.x for it in layout.slots), layout.width <= 19) == (0, True)
    for game in wander(Own(), 5):
        assert max(map(len, show_table(game).splitlines())) <= 80
        assert to_svg(game).count("<g ") >= 6


def test_face_down_cards_show_in_a_fan():
    assert [x for x, _ in layout_of("fan")["t1"].corners(2, 2)] == [0, 0.12, 0.24, 0.69]


def test_foundations_that_go_by_all_their_cards_are_spread_with_no_shape_too():
    @declare(shape=Shape())
    class Plain(Osmosis):
        name = "plain"

    for layout in (layout_of("osmosis"), layout_of(Plain())):
        assert len(set(layout["f2"].corners(0, 13))) == 13
        assert (crossings(layout), layout.width <= 19) == (set(), True)


def test_a_view_tells_a_pair_from_a_move_that_builds():
    @declare(builds=Down(Suits.ANY))
    class Building(Fourteen):
        name = "building"

    tops = ["9S", "5H", "8C"]
    rest = [card for card in map(str, Building().pack) if card not in tops]
    position = table(Building(), *tops, " ".join(rest))
    view = Game.from_position(Building(), position).view()
    assert Move.parse("t3-t1") in view.legal_moves
    assert view.to_dict()["pairs"] == ["t1-t2", "t2-t1"]


@pytest.mark.parametrize(
    ("key", "draws", "left"),
    [
        ("la-belle-lucie", 0, 2),
        ("la-belle-lucie", 2, 0),
        ("pyramid", 24, 2),
        ("pyramid", 25, 1),
        ("cruel", 1, None),
        ("klondike", 0, None),
        ("tri-peaks", 0, None),
    ],
)
def test_redeals_left(key, draws, left):
    view = Game.new(key, seed=1).play_all(["draw"] * draws).view()
    assert (view.redeals_left, view.to_dict().get("redeals_left")) == (left, left)


def test_the_shuffle_is_never_shown():
    game = Game.new("la-belle-lucie", seed=1)
    twin = Game.from_position(game.variant, attrs.evolve(game.position, shuffle="abc"))
    assert game.play("draw").position.tableau != twin.play("draw").position.tableau
    for show in (Game.view, Game.scene, to_svg, show_table):
        assert show(game) == show(twin)


def test_a_group_is_never_carried_by_way_of_a_pair():
    position = table("baroness", "2C 9S 4H", "4D")
    assert expand("baroness", position, "t1-t3") == (Move.parse("t1-t3"),)
    with pytest.raises(IllegalMoveError):
        expand("baroness", position, "t1-t2x2")


@pytest.mark.parametrize(("fan", "point"), [("right", (1 / ACROSS, 0)), ("down", (0, 1 / DOWN))])
def test_a_fan_has_no_reach_towards_a_pile_that_touches_it(fan, point):
    variant = mine(members={"columns": 2}, shape=Shape([(0, 0), point], fan=fan))
    assert layout_of(variant)["t1"].reach == 0


def test_the_suit_of_a_foundation_is_in_its_json():
    slot = attrs.evolve(layout_of("klondike")["f1"], suit=Suit.HEARTS)
    assert slot.to_dict()["suit"] == "H"
