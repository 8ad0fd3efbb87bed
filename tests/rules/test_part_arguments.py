"""What an author is told about a wrong argument to any part."""

from functools import partial
from inspect import signature

import attrs
import pytest
from support import assert_as_kept, refused

from patience_rules import PatienceError, PileKind, Scoring, VariantError, options_of, parts
from patience_rules.games import Klondike
from patience_rules.parts import Never, Shape, option

SOUND = {
    parts.AtMost: {"cards": 3},
    parts.CloseUp: {},
    parts.Dealt: {},
    parts.Hand: {},
    parts.Never: {"source": PileKind.WASTE, "target": PileKind.TABLEAU},
    parts.Only: {"which": 13},
    parts.Pairs: {"match": 13},
    parts.Refill: {"source": PileKind.STOCK},
    parts.Regather: {"times": 1, "size": 3},
    parts.ReshuffleRows: {"times": 1},
    parts.Rows: {},
    parts.RunsLeave: {},
    parts.Series: {"first": 1},
    parts.ToReserves: {},
    parts.ToWaste: {},
    parts.Up: {},
    parts.UpOrDown: {},
    Scoring: {},
    Shape: {},
    Shape.fans: {"count": 3},
    Shape.grid: {"across": 2, "down": 2},
    Shape.peaks: {"count": 1},
}
ROWS_OF_NUMBERS = {"cells", "reserves"}
ROWS_OF_POINTS = {"places", "at"}


def complaints(make, sound, name):
    for value in ("x", -99, 10**7, PileKind.CELL):
        given = [value] if name in ROWS_OF_NUMBERS else value
        try:
            make(**{**sound, name: given})
        except (TypeError, PatienceError) as error:
            yield f"{make.__qualname__}({name}={given}): {type(error).__name__}: {error}\n"


def test_a_wrong_argument_is_named():
    found = [
        [*complaints(make, sound, name)]
        for make, sound in SOUND.items()
        for name in signature(make).parameters
        if name not in ROWS_OF_POINTS
    ]
    assert all(found)
    assert_as_kept("arguments.txt", "".join(line for lines in found for line in lines))


@pytest.mark.parametrize(
    ("source", "target"), [(PileKind.STOCK, PileKind.CELL), (PileKind.CELL, PileKind.WASTE)]
)
def test_a_move_that_nobody_makes_cannot_be_forbidden(source, target):
    with refused(VariantError, f"no player moves a card from {source} to {target} anyway"):
        Never(source, target)


def test_an_option_has_its_title_and_takes_only_its_choices():
    @attrs.frozen(kw_only=True)
    class Mine(Klondike):
        name = "mine"
        luck: int = option(1, "Luck", choices=(1, 2, 3), sv="Tur")
        fate: int = option(1, "Fate", choices=(1,))

    luck = options_of(Mine(), language="sv")[0]
    assert (luck.title, luck.choices) == ("Tur", (1, 2, 3))
    for make, message in (
        (partial(Mine, luck=4), "luck must be 1, 2 or 3, not 4"),
        (partial(Mine, fate=2), "fate must be 1, not 2"),
    ):
        with refused(VariantError, message):
            make()
    with refused(TypeError, "an option's title must be str, not int"):
        option(1, 2)


def test_an_options_title_is_english_unless_it_is_translated():
    @attrs.frozen(kw_only=True)
    class Mine(Klondike):
        name = "mine"
        luck: int = option(1, "Good fortune")

    assert options_of(Mine())[0].title == "Good fortune"


def test_a_family_is_text():
    with refused(TypeError, "a title must be str, not int"):
        parts.titled("Mine", family=1)
