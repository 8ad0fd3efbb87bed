"""Every parser gives a sound value or a PatienceError. `nox -s fuzz` runs this at length."""

import json
import os
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from patience_rules import (
    Card,
    Game,
    Move,
    PatienceError,
    PileId,
    Position,
    dumps,
    from_solvitaire,
    get_variant,
    load_position,
    loads,
    pysol_game,
    share_code,
    shared_game,
    to_solvitaire,
)
from patience_rules.cli.commands import carry_out, split_commands
from patience_rules.formats.share_codes import _check_digits

fuzz = settings(max_examples=int(os.environ.get("PATIENCE_FUZZ_EXAMPLES", 60)))

GAME = Game.new("emperor+move-runs", seed=1).play("draw").play("draw").undo().tick(1)
ANY_TEXT = st.text(st.characters(exclude_categories=[]))
PIECES = st.sampled_from([*'<>[]{}",:#-+.\\ \n\r\x00\ud800♥²٣0tfcxKS', "10", "9" * 5000, "null"])
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | ANY_TEXT
    | st.sampled_from(["AS", "<AS>"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=4,
)


@st.composite
def edited(draw, text):
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(PIECES | ANY_TEXT) + text[at + draw(st.integers(0, 4)) :]
    return text


@st.composite
def with_a_value_replaced(draw, text):
    document = parent = json.loads(text)
    while True:
        key = draw(
            st.sampled_from(list(parent if isinstance(parent, dict) else range(len(parent))))
        )
        if not (isinstance(parent[key], list | dict) and parent[key] and draw(st.booleans())):
            parent[key] = draw(JSON)
            return json.dumps(document)
        parent = parent[key]


def damaged_json(text):
    return edited(text) | with_a_value_replaced(text) | st.binary()


@pytest.mark.parametrize(
    "value",
    [Card(10, "H"), GAME.start.tableau[0], PileId.cell(3), Move.parse("t1-t10x3"), GAME.position],
    ids=lambda value: type(value).__name__,
)
@fuzz
@given(data=st.data())
def test_notation(value, data):
    kind = type(value)
    try:
        parsed = kind.parse(data.draw(ANY_TEXT | edited(str(value))))
    except PatienceError:
        return
    assert kind.parse(str(parsed)) == parsed


@fuzz
@given(damaged_json(dumps(GAME)))
def test_saves(text):
    try:
        game = loads(text)
    except PatienceError:
        return
    position = game.start
    for move in game.moves:
        position = game.variant.apply(position, move)
    assert (position, loads(dumps(game))) == (game.position, game)


@fuzz
@given(damaged_json(to_solvitaire(GAME.position)))
def test_solvitaire_files(text):
    with suppress(PatienceError):
        assert isinstance(from_solvitaire(GAME.variant, text), Position)


@fuzz
@given(
    text=edited(str(GAME.position)) | damaged_json(json.dumps(json.loads(dumps(GAME))["start"])),
    encoding=st.sampled_from(["utf-8", "utf-16"]),
)
def test_position_files(text, encoding, tmp_path_factory):
    path = tmp_path_factory.getbasetemp() / "fuzzed"
    path.write_bytes(text if isinstance(text, bytes) else text.encode(encoding, "surrogatepass"))
    with suppress(PatienceError):
        assert sorted(map(str, load_position(GAME.variant, path).cards)) == sorted(
            map(str, GAME.variant.pack)
        )


@fuzz
@given(ANY_TEXT | edited("spiderette+suits-2") | edited("maria+no-aces-up"))
def test_keys(text):
    with suppress(PatienceError):
        variant = get_variant(text)
        assert get_variant(variant.key) == variant


@fuzz
@given(ANY_TEXT | edited("ms123") | st.integers())
def test_pysol_numbers(number):
    with suppress(PatienceError):
        assert len(pysol_game("spiderette", number).start.cards) == 52


@fuzz
@given(edited(share_code("maria+aces-up", seed="Å")[:-5]) | edited("0.nvqxe2lb.p1"))
def test_share_codes(body):
    digits = _check_digits(body.encode(errors="replace").decode().lower())
    with suppress(PatienceError):
        assert shared_game(f"{body}.{digits}").move_count == 0


@fuzz
@given(ANY_TEXT | edited("draw, w -> t3 undo t1-f # note"))
def test_lines_typed_at_the_prompt(line):
    with suppress(PatienceError):
        for command in split_commands(line):
            assert carry_out(GAME, command)[1]
