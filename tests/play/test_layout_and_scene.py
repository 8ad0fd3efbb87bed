"""Where cards lie, following them, and the JSON that says so."""

import json
from itertools import combinations, islice
from random import Random

import attrs
import pytest
from jsonschema import Draft202012Validator
from more_games import FreeCell, Golf, Klondike
from release_0_2.plug_in.aces_up import AcesUp
from support import ALL_KEYS, played, refused, table

from patience_rules import (
    Flip,
    Game,
    Move,
    PatienceError,
    PileId,
    Recycle,
    Suit,
    about,
    dumps,
    get_variant,
    layout_of,
    loads,
    to_svg,
)
from patience_rules.json_types import json_schema
from patience_rules.play.view import lifts_in
from patience_rules.rules.any_variant import referee_of, rulebook_of
from patience_rules.testing.player import play_on
from patience_rules.testing.scatter import shuffle_unseen

UNLIKE = ["spider-2", "klondike-draw-3", "freecell", "canfield", "kilowatt", "little-forty", "golf"]
VARIANTS = [
    *map(get_variant, [*UNLIKE, "yukon", "chelicera"]),
    *map(get_variant, ["pyramid", "tri-peaks", "la-belle-lucie", "monte-carlo", "clock"]),
    Klondike(passes=2),
    Golf(),
    AcesUp(),
]
each_variant = pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.key)


def walk(variant, length):
    """The games along a line of play, with each move also undone and redone."""
    game = Game.new(variant, seed=1)
    for move in islice(play_on(game.variant, game.position, Random(1)), length):
        game = game.play(move)
        yield from (game, game.undo(), game.undo().redo())


DEALT_BASES = {
    *("canfield", "superior-canfield", "double-canfield", "rainbow", "american-toad"),
    *("agnes-bernauer", "agnes-sorel", "penguin", "quadrangle", "eagle-wing", "osmosis", "peek"),
}


@pytest.mark.thorough
def test_in_every_game_each_pile_that_is_used_has_a_place_of_its_own():
    for key in ALL_KEYS:
        layout, game = layout_of(key), Game.new(key, seed=1)
        game = game if game.check("draw") else game.play("draw")
        for slot, shown in zip(layout.slots, game.view().layout.slots, strict=True):
            is_dealt = key in DEALT_BASES and slot.pile.kind == "foundation"
            rank = next(filter(None, game.start.foundations)).cards[0].rank if is_dealt else None
            assert shown == attrs.evolve(slot, rank=rank or slot.rank), key
        boxes = [(it.x, it.y, *it.corners(0, 20)[-1]) for it in layout.slots]
        for (slot, one), (later, other) in combinations(zip(layout.slots, boxes, strict=True), 2):
            is_apart = any(
                one[at] >= other[at + 2] + 1 or other[at] >= one[at + 2] + 1 for at in (0, 1)
            )
            assert is_apart == (later.pile not in slot.covered_by), (key, slot, later)
        assert min(min(box) for box in boxes) == 0
        assert max(box[2] for box in boxes) + 1 == pytest.approx(layout.width)
        shape = rulebook_of(game.variant).shape
        widest, highest = (19, 8) if shape.places or shape.at else (21, 5)
        assert (layout.width < widest, layout.height < highest) == (True, True), key


@pytest.mark.parametrize(
    ("variant", "kinds"),
    [
        ("yukon", "ft"),
        ("spider-1", "sft"),
        ("canfield", "swfrt"),
        ("freecell", "cft"),
        ("curds-and-whey", "t"),
        ("irmgard", "sft"),
        (FreeCell(), "cft"),
        (Klondike(), "swft"),
        (AcesUp(), "sft"),
    ],
)
def test_a_table_has_only_the_piles_that_its_game_uses(variant, kinds):
    assert "".join(dict.fromkeys(slot.pile.kind[0] for slot in layout_of(variant).slots)) == kinds


def test_the_foundations_show_the_rank_that_was_dealt():
    game = Game.new("canfield", seed=1)
    assert str(game.position.foundations[1].cards[0]) == "5D"
    assert (game.scene().layout["f4"].rank, layout_of("canfield")["f4"].rank) == (5, None)


def test_fans_and_signs():
    klondike = layout_of("klondike")
    assert (klondike["w"].fan, layout_of("klondike-draw-3")["w"].fanned) == ("none", 3)
    assert [(it.rank, it.suit) for it in (klondike["t1"], klondike["f2"], klondike["s"])] == [
        (13, None),
        (1, Suit.DIAMONDS),
        (None, None),
    ]
    assert [y for _, y in klondike["t1"].corners(2, 2)] == [1.35, 1.45, 1.55, 1.83]
    assert klondike["t1"].corners(6, 13, bottom=4)[-1] == (0, 3)
    assert klondike["t1"].corners(2, 2, bottom=9) == klondike["t1"].corners(2, 2)
    with refused(PatienceError, "there is no stock on this table"):
        layout_of("yukon")["s"]


def test_a_waste_fans_to_the_right_whether_its_draw_is_declared_or_written():
    class Written(type(get_variant("klondike-draw-3"))):
        def draw(self, position):
            return super().draw(position)

    for variant in ("klondike-draw-3", Written()):
        corners = layout_of(variant)["w"].corners(0, 4)
        assert corners == ((1.15, 0), (1.15, 0), (1.6, 0), (2.05, 0))


def test_cards_in_a_pile_that_the_rules_never_fill_are_shown_all_the_same():
    start = Game.new("yukon", seed=1).start
    columns = [str(pile) for pile in start.tableau]
    game = Game.from_position("yukon", table("yukon", "", *columns[1:], stock=columns[0]))
    assert len(game.scene().sprites) == 52
    assert game.view().layout["s"].x == 0
    assert to_svg(game.view()) == to_svg(game) == game.view()._repr_svg_()


@each_variant
def test_a_sprite_stays_with_its_card(variant):
    start = Game.new(variant, seed=1)
    scene, faces = start.scene(), start.start.cards
    for game in walk(variant, 40):
        scene = scene.after(game.effects)
        assert scene.layout == start.view().layout
        sprites = scene.sprites
        assert sorted(sprite.id for sprite in sprites) == list(range(len(faces)))
        for sprite in sprites:
            pile = game.position[sprite.pile]
            assert pile.cards[-sprite.count] is faces[sprite.id]
            assert sprite.card is (faces[sprite.id] if sprite.count <= len(pile.face_up) else None)
    assert scene == game.scene() == loads(dumps(game), variant=variant).scene()


def test_twins_are_told_apart_and_a_redeal_keeps_the_ids():
    game = Game.new("double-klondike-draw-3", seed=1)
    redealt = played(game, ["draw"] * 21)
    assert isinstance(redealt.effects[0], Recycle)
    assert game.scene() == redealt.scene()
    assert redealt.scene().after(redealt.undo().effects) == redealt.undo().scene() != game.scene()
    spider = Game.new("spider-1", seed=1386)
    one, other = (spider.play(move).scene().sprites for move in ("t1-t6", "t2-t6"))
    tops = [it for it in (*one, *other) if (str(it.pile), it.count) == ("t6", 1)]
    assert [(str(it.card), it.id) for it in tops] == [("9S", 55), ("9S", 61)]


@each_variant
def test_a_scene_gives_nothing_away(variant):
    game = Game.new(variant, seed=1)
    twin = Game.from_position(variant, shuffle_unseen(game.position, Random(1)))
    assert twin.scene() == game.scene()


def test_an_effect_that_was_left_out_is_noticed():
    game = Game.new("spider-1", seed=1386)
    card = game.position.stock.cards[0]
    moved = game.play("t1-t6").undo().effects[1]
    for effect in (moved, Flip(PileId.tableau(10), card), Recycle([card])):
        with pytest.raises(PatienceError, match="does not fit the scene"):
            game.scene().after([effect])


@each_variant
def test_the_lifts_are_what_check_lift_and_targets_say(variant):
    for game in islice(walk(variant, 12), 0, None, 9):
        expected = {
            (place, count): game.targets(place, count=count)
            for place, pile in game.position.piles.items()
            for count in range(1, len(pile.face_up) + 1)
            if game.check_lift(place, count=count) is None
        }
        assert {(it.source, it.count): it.targets for it in game.view().lifts} == expected
        assert game.view().to_dict()["can_draw"] == (Move.DRAW in game.legal_moves())


def test_a_whole_column_can_be_lifted_where_a_part_of_it_cannot():
    lifts = lifts_in(referee_of(get_variant("canfield")), table("canfield", "9S 8H 7S"), ())
    assert [lift.count for lift in lifts] == [1, 3]


def validator(name):
    """Stricter than the schema, so that a key that the types lack is found too."""
    schema = json_schema()
    for definition in schema["$defs"].values():
        definition |= {"additionalProperties": False} if "properties" in definition else {}
    return Draft202012Validator({**schema, "$ref": f"#/$defs/{name}"})


@each_variant
def test_real_output_fits_the_schema(variant):
    games = list(walk(variant, 6))
    game = games[-1]
    refusals = [game.check(move) for move in ("t1-t1", "t1-f", "s-t1", "t2-t1x2")]
    values = {
        "View": [game.view()],
        "Scene": [game.scene()],
        "Layout": [layout_of(variant)],
        "About": [about(variant)],
        "Effect": {effect for each in games for effect in each.effects},
        "Refusal": filter(None, refusals),
    }
    for name, examples in values.items():
        for example in examples:
            assert json.loads(json.dumps(example.to_dict())) == example.to_dict()
            validator(name).validate(example.to_dict())


def test_the_schema_covers_the_rarer_forms_and_refuses_wrong_ones():
    Draft202012Validator.check_schema(json_schema())
    position = table("freecell", "9S 8H", "TH", *["KC"] * 6, cells=["KS"] * 4)
    no_room = get_variant("freecell").check(position, Move.parse("t1-t2x2")).to_dict()
    assert no_room["numbers"] == [1, 2]
    validator("Refusal").validate(no_room)
    validator("Effect").validate(Recycle(position.cards).to_dict())
    for wrong in ({"pile": "tableau 1"}, {"cards": ["10H"]}, {"numbers": ["1"]}, {"other": 1}):
        assert not validator("Refusal").is_valid(no_room | wrong)
    assert not validator("Effect").is_valid({"kind": "flip"})


def test_the_schema_allows_a_new_kind_of_effect_and_no_broken_one():
    effect = Draft202012Validator({**json_schema(), "$ref": "#/$defs/Effect"})
    assert effect.is_valid({"kind": "shuffle", "pile": "s"})
    for wrong in ({}, {"kind": 1}, "shuffle", {"kind": "transfer"}, {"kind": "recycle"}):
        assert not effect.is_valid(wrong)


def test_another_schema_can_refer_to_this_one_by_its_id():
    schema = json_schema()
    assert schema["$id"].startswith("urn:uuid:")
    view = Draft202012Validator({"$defs": {"ours": schema}, "$ref": f"{schema['$id']}#/$defs/View"})
    shown = Game.new("klondike", seed=1).view().to_dict()
    assert (view.is_valid(shown), view.is_valid(shown | {"stock": {}})) == (True, False)


def test_one_effect_is_told_to_go_in_a_list():
    game = Game.new("klondike", seed=1)
    with pytest.raises(TypeError, match=r"write after\(\[effect\]\)"):
        game.scene().after(game.play("draw").effects[0])
