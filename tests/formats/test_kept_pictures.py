"""Where the piles of each shaped game lie, and whole pictures of a few."""

import attrs
import pytest
from support import ALL_KEYS, assert_as_kept, mine, table

from patience_rules import Game, Move, PileId, get_variant, layout_of, to_svg
from patience_rules.model.picture import draw
from patience_rules.parts import Shape
from patience_rules.rules.any_variant import rulebook_of


def has_a_shape(key):
    shape = rulebook_of(get_variant(key)).shape
    return bool(shape.places or shape.at)


def test_the_layouts():
    lines = []
    for key in (*filter(has_a_shape, ALL_KEYS), "klondike-draw-3", "canfield", "forty-thieves"):
        slots = (
            f"{it.pile} {it.x:g} {it.y:g}{f' {it.fan} {it.reach}' * (it.fan != 'none')}"
            for it in layout_of(key).slots
        )
        lines.append(f"{key}: {', '.join(slots)}\n")
    assert_as_kept("layouts.txt", "".join(lines))


@pytest.mark.parametrize(
    ("key", "columns", "piles"),
    [
        ("pyramid", ["2C", "3D", "KH"], {"foundations": ["6C 7D"], "reserves": ["9S"]}),
        ("clock", ["<2C> <3C>", "<4C>", "<5C> 3D"], {"reserves": ["9S"]}),
        ("la-belle-lucie", ["2C TD 5H"], {}),
        ("spider-4", ["<2C> 3D"], {"stock": "4C 5C"}),
    ],
)
def test_a_picture_of_a_few_cards(key, columns, piles):
    position = table(key, *columns, **piles)
    arrow = Move.DRAW if position.stock else None
    assert_as_kept(f"{key}.svg", draw(position.piles, layout=layout_of(key), arrow=arrow))


def test_a_picture_counts_the_redeals_that_are_left():
    lines = to_svg(Game.new("la-belle-lucie", seed=1)).splitlines()
    assert_as_kept("redeals.txt", "".join(f"{it}\n" for it in lines if it.startswith("<text")))


def test_the_arrow_of_a_draw_where_neither_stock_nor_waste_is_shown():
    position = table("freecell", "2C")
    assert_as_kept(
        "freecell.svg", draw(position.piles, layout=layout_of("freecell"), arrow=Move.DRAW)
    )


def test_a_fan_of_the_top_few_cards_starts_at_its_slot():
    slot = attrs.evolve(layout_of("klondike-draw-3")[PileId.WASTE], x=0, y=0)
    sizes = (0, 3), (0, 2), (1, 4)
    (_, step, _), *others = ([x for x, _ in slot.corners(*size)] for size in sizes)
    assert step > 0
    assert others == [[0, step], [0, 0, 0, step, 2 * step]]


def test_a_fan_has_the_room_up_to_the_next_pile_wherever_the_two_lie():
    variant = mine(shape=Shape([(0, 0), (2, 1), (2, 4)], fan="down"))
    _, upper, lower = (layout_of(variant)[PileId.tableau(at)] for at in range(3))
    assert upper.reach == pytest.approx(lower.y - upper.y - 1.3)


def test_a_column_stops_short_only_of_a_pile_that_is_right_below_it():
    variant = mine(shape=Shape([(0, 0), (1.1, 3), (0, 5)], fan="down"))
    first, _, third = (layout_of(variant)[PileId.tableau(at)] for at in range(3))
    assert first.reach == pytest.approx(third.y - first.y - 1.3)


def test_an_empty_column_that_the_layout_lacks_is_still_told_of():
    position = table("forty-thieves", "2C")
    assert "Column 10: empty." in draw(position.piles, layout=layout_of("klondike"))


def test_only_the_top_cards_of_a_column_fan_where_the_slot_says_so():
    slot = attrs.evolve(layout_of("klondike")["t1"], y=0, fanned=2)
    assert [y for _, y in slot.corners(2, 1)] == [0, 0, 0.1]
