"""A table that is written by rows is read rightly or refused, and never taken for its columns."""

import random
from contextlib import suppress
from itertools import zip_longest

import pytest
from formats.solutions import DEAL_617, SOLUTION_617
from support import KEYS

from patience_rules import FormatError, Game, load_position, parse_moves, to_board

FORMS = {
    "closed up": lambda row: " ".join(filter(None, row)),
    "lined up": lambda row: "".join(f"{word:5}" for word in row),
    "dashes": lambda row: " ".join(word or "--" for word in row),
    "tabs": "\t".join,
    "CSV with a margin": lambda row: ",".join(f'"{word}"' for word in ["", *row]),
    "Markdown": lambda row: f"| {' | '.join(row)} |",
}
MOVES = parse_moves("freecell", DEAL_617.start, SOLUTION_617)
STARTS = {key: Game.new(key, seed=1).start for key in KEYS}


def has_a_board(position):
    with suppress(FormatError):
        return bool(to_board(position))
    return False


def head(position):
    lines = to_board(position).splitlines()
    return lines[: len(lines) - len(position.tableau)]


def written_by_rows(position, form):
    rows = zip_longest(*(str(pile).split() for pile in position.tableau), fillvalue="")
    return "\n".join([*head(position), *map(FORMS[form], rows)])


@pytest.fixture
def read(tmp_path):
    """The position in a text, or `None` if it is refused for its number of columns or as rows."""

    def read(key, text):
        (tmp_path / "board").write_text(text)
        try:
            return load_position(key, tmp_path / "board")
        except FormatError as error:
            if "columns" not in str(error):
                raise
            return None

    return read


@pytest.mark.parametrize("key", [key for key, start in STARTS.items() if has_a_board(start)])
def test_no_deal_is_misread(read, key):
    start = STARTS[key]
    for form in FORMS:
        assert read(key, written_by_rows(start, form)) in (start, None), form
    assert read(key, "\n".join([*head(start), *map(str, start.tableau)])) in (start, None)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("key", ["scorpion", "wasp", "whitehead", "klondike", "golf", "yukon"])
def test_a_deal_whose_shape_shows_its_rows(read, key, form):
    start = Game.new(key, seed=1).start
    assert read(key, written_by_rows(start, form) + "\n\n\n") == start
    assert read(key, "\n".join([*head(start), *map(str, start.tableau)])) == start


@pytest.mark.parametrize("key", ["double-freecell", "forty-nine", "small-harp"])
def test_a_deal_that_looks_the_same_both_ways_is_refused(key, tmp_path):
    (tmp_path / "board").write_text(written_by_rows(Game.new(key, seed=1).start, "tabs"))
    with pytest.raises(FormatError, match="or its rows: .* a line that starts with a colon$"):
        load_position(key, tmp_path / "board")


@pytest.mark.parametrize("form", FORMS)
def test_a_game_in_progress(read, form):
    game, results = DEAL_617, []
    for move in MOVES[:-8]:
        game = game.play(move)
        results.append(read("freecell", written_by_rows(game.position, form)))
        assert results[-1] in (game.position, None), game.move_count
    assert form == "closed up" or results.count(None) < len(results) / 2


def test_rows_with_a_space_and_no_gaps_are_refused(read):
    text = """Foundations: H-5 C-5 D-5 S-5
        KS KH KD KC 6S 6H 6D
        QH QS QC QD 7S 7H
        JS JH JD JC 6C
        TH TS TC TD
        9S 9H 9D 9C
        8H 8S 8C
        7C 7D
        8D"""
    rows = text.replace("6C\n", "8D\n").removesuffix("8D") + "6C"
    assert read("freecell", rows) is None
    assert str(read("freecell", text).tableau[-1]) == "8D"  # nothing above could hold it


@pytest.mark.parametrize("key", ["freecell", "simple-simon", "scorpion", "citadel"])
def test_what_to_board_writes_is_never_in_doubt(read, key):
    chance = random.Random(1)
    for seed in range(15):
        game = Game.new(key, seed=seed)
        for _ in range(6):
            assert read(key, to_board(game.position)) == game.position
            game = game.play_all(chance.sample(game.legal_moves(), bool(game.legal_moves())))
