"""Every parser gives a sound value or a PatienceError. `nox -s fuzz` runs this at length."""

import io
import json
import os
from contextlib import redirect_stderr, redirect_stdout, suppress
from unittest.mock import patch

import pytest
from formats.solutions import DEAL_617, SOLUTION_617, by_rows
from hypothesis import given, settings, strategies as st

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
    load,
    load_position,
    loads,
    parse_moves,
    pysol_game,
    share_code,
    shared_game,
    to_board,
    to_solvitaire,
)
from patience_rules.cli import main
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


MID_GAME = DEAL_617.play_all(parse_moves("freecell", DEAL_617.start, SOLUTION_617)[:70]).position
BOARDS = [
    ("freecell", to_board(MID_GAME)),
    ("freecell", by_rows(DEAL_617.start)),
    *((key, to_board(Game.new(key, seed=1).start)) for key in ("klondike", "golf", "citadel")),
]
STANDARD_WORDS = st.from_regex(r"[0-9a-k][0-9a-k]0?(v[0-9a-f])?|undo|t1-c|\n", fullmatch=True)
LINES_OF_PLAY = (
    ANY_TEXT
    | edited(SOLUTION_617)
    | edited("-=-=-=\nMove a card from stack 7 to freecell 0\nMove: 8b\nFoundations: H-0\n: AS")
    | st.lists(STANDARD_WORDS).map(" ".join)
)


@pytest.mark.parametrize(("key", "board"), BOARDS, ids=[key for key, _ in BOARDS])
@fuzz
@given(data=st.data())
def test_boards(key, board, data, tmp_path_factory):
    path = tmp_path_factory.getbasetemp() / "fuzzed"
    path.write_bytes(data.draw(edited(board)).encode("utf-8", "surrogatepass"))
    try:
        position = load_position(key, path)
    except PatienceError:
        return
    path.write_text(to_board(position))
    assert load_position(key, path) == position == Game.from_position(key, position).start


@pytest.mark.parametrize("key", ["canfield", "king-albert", "black-hole"])
@fuzz
@given(data=st.data())
def test_solvitaire_reserves_and_holes(key, data):
    text = data.draw(damaged_json(to_solvitaire(Game.new(key, seed=1).start)))
    with suppress(PatienceError):
        assert isinstance(from_solvitaire(key, text), Position)


@pytest.mark.parametrize("key", ["freecell", "bakers-dozen", "canfield"])
@fuzz
@given(text=LINES_OF_PLAY | st.binary())
def test_lines_of_play(key, text):
    game = pysol_game(key, 617)
    try:
        moves = parse_moves(key, game.start, text)
    except PatienceError:
        return
    assert game.play_all(moves).moves == moves
    assert parse_moves(key, game.start, " ".join(map(str, moves))) == moves


@pytest.mark.parametrize("key", ["emperor+move-runs", "freecell"])
@fuzz
@given(text=LINES_OF_PLAY | edited("draw, w -> t3 undo t1-f # note"))
def test_what_is_piped_to_play(key, text, tmp_path_factory):
    path = tmp_path_factory.getbasetemp() / "fuzzed.json"
    path.unlink(missing_ok=True)
    errors = io.StringIO()
    with (
        patch("sys.stdin", io.StringIO(text)),
        redirect_stdout(io.StringIO()),
        redirect_stderr(errors),
    ):
        status = main(["play", key, "--pysol", "617", "--save", str(path)])
    assert status == bool(errors.getvalue())
    assert load(path).start == pysol_game(key, 617).start
