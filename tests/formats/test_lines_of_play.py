import pickle
import re

import pytest
from formats.solutions import DEAL_617, SOLUTION_617, as_published
from support import WINNING_LINES, refused, run, table

from patience_rules import (
    FormatError,
    Game,
    IllegalMoveError,
    NotationError,
    Outcome,
    Reason,
    parse_moves,
    pysol_game,
)
from patience_rules.formats import line_of_play

START = DEAL_617.start
MOVES = parse_moves("freecell", START, SOLUTION_617)
PUBLISHED, PUBLISHED_MOVES = as_published(DEAL_617, MOVES)


def read(key, position, text):
    return " ".join(map(str, parse_moves(key, position, text)))


def test_a_solution_wins_with_its_automatic_moves_or_without():
    assert len(MOVES) == len(re.findall(r"\b[1-8a-d][1-8a-dh]\b", SOLUTION_617))
    assert len(PUBLISHED.split()) < len(PUBLISHED_MOVES) - 20
    for moves in (MOVES, parse_moves("freecell", START, PUBLISHED)):
        assert DEAL_617.play_all(moves).outcome is Outcome.WON


@pytest.mark.parametrize("key", ["spider-1", "maria"])
def test_our_notation(key):
    seed, line = WINNING_LINES[key]
    game = Game.new(key, seed=seed)
    text = "# won\n" + ", ".join(line).replace("-", " -> ").upper()
    assert parse_moves(key, game.start, text) == game.play_all(line).moves


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.upper().encode("utf-8-sig"),
        lambda text: text.replace(" ", ", "),
        lambda text: text.replace(" ", "\n"),
        lambda text: f"\n```\n{text}\n```\n\n \n",
        lambda text: "".join(f"{n}. {move}\n" for n, move in enumerate(text.split(), start=1)),
        lambda text: " ".join(f"{n}. {move}" for n, move in enumerate(text.split(), start=1)),
        *(
            lambda text, form=form: "\n".join(
                form.format(n=n, move=move) for n, move in enumerate(text.split(), start=1)
            )
            for form in (
                *("- {move}", "* `{move}`", "\u2022\t{move}", "- [x] **{move}**", '"{move}",'),
                *("{n}: {move}", "({n}) {move}", "Move {n}: {move}", "{n}. {move} (a good one)"),
            )
        ),
        *(
            lambda text, title=title: f"{title}\n\n{text}"
            for title in (
                "#617",
                "Deal 24",
                "Game: 617",
                "Solution",
                "FreeCell 617, 52 moves",
                "Deal 83",
                "83 moves",
                "FreeCell 24",
            )
        ),
    ],
)
def test_a_solution_reads_the_same_however_it_is_saved(saved):
    expected = parse_moves("freecell", START, PUBLISHED)
    assert parse_moves("freecell", START, saved(PUBLISHED)) == expected


@pytest.mark.parametrize(
    "first", ["Solution: 12", "Solution 7a 7b", "drwa", "Drwa 12", "oops t1-c"]
)
def test_a_line_that_may_have_a_move_is_no_title(first):
    with pytest.raises(NotationError, match="^move 1: "):
        parse_moves("freecell", START, f"{first}\n7a")


MS_1 = pysol_game("freecell", "ms1").start


@pytest.mark.parametrize(
    "first", ["8b (frees the ace)", "8b [the best]", "(to begin) 8b", "- 8b (frees 1 ace)"]
)
def test_a_first_move_with_a_remark_is_played(first):
    assert read("freecell", MS_1, f"{first}\n1a") == "t8-c2 t1-c1"
    with pytest.raises(IllegalMoveError, match="^move 1, '83': TC does not go on 2H"):
        parse_moves("freecell", MS_1, f"{first}\n1a".replace("8b", "83"))


@pytest.mark.parametrize(
    "first",
    [
        *("83 frees the ace", "83 - frees the ace", "83: frees the ace", "83. Frees the ace"),
        *(
            "Start with 83",
            "First 83, for the ace",
            "12 is not legal",
            "83 (2a)",
            "83 moves the ten",
        ),
    ],
)
def test_a_first_move_among_prose_is_never_dropped(first):
    with pytest.raises(NotationError, match="^move [12]: .* is not a move"):
        parse_moves("freecell", MS_1, f"{first}\n1a")


def test_a_draw_among_prose_is_a_move_unless_it_names_the_game():
    start = Game.new("klondike-draw-3", seed=1).start
    assert read("klondike-draw-3", start, "Klondike, draw 3\ndraw") == "draw"
    for first in ("First draw some cards", "draw (draw)"):
        with pytest.raises(NotationError, match="is not a move"):
            parse_moves("klondike-draw-3", start, f"{first}\ndraw")


@pytest.mark.parametrize(
    ("last", "kind", "most"), [("zz", NotationError, 0), ("5h", IllegalMoveError, 20)]
)
def test_a_long_line_with_a_bad_end_is_refused_with_little_work(last, kind, most, monkeypatch):
    asked, meanings = [], line_of_play.meanings
    monkeypatch.setattr(
        line_of_play, "meanings", lambda *args, **more: asked.append(1) or meanings(*args, **more)
    )
    with pytest.raises(kind, match="^move 2002"):
        parse_moves("freecell", MS_1, "1a " + "ab ba " * 1000 + last)
    assert len(asked) <= most


def test_no_text_is_no_move_but_prose_alone_is_refused():
    assert parse_moves("freecell", START, " \n# none\n") == ()
    with pytest.raises(NotationError, match="^move 1: 'hello' is not a move"):
        parse_moves("freecell", START, "Hello there")


RUN = table("freecell", "KC 9H 8S 7D", "", "TS", "9D", "8C", "QS", "QC", "QH", cells=["KD"])


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("13", "t1-t3x3"),
        ("14", "t1-t4x2"),
        ("15 1d ab", "t1-t5 t1-c4 c1-c2"),
        ("12", "t1-t2"),
        ("12v3", "t1-t2x3"),
        ("12 23", "t1-t2x3 t2-t3x3"),
        ("12 24 13", "t1-t2x2 t2-t4x2 t1-t3"),
        ("t1-c 14 c2 t4", "t1-c2 t1-t4 c2-t4"),
        ("Move 3 cards from stack 0 to stack 2\nMove: 1b", "t1-t3x3 t1-c2"),
    ],
)
def test_the_count_is_the_one_that_fits(text, moves):
    assert read("freecell", RUN, text) == moves


def test_where_counts_are_written_a_bare_move_into_a_space_is_one_card():
    with pytest.raises(IllegalMoveError, match="^move 2, '23': 7D does not go on TS"):
        parse_moves("freecell", RUN, "12 23\n32v2")


def test_a_count_is_hexadecimal():
    assert read("simple-simon", table("simple-simon", run("S", "Q", "A")), "110vb") == "t1-t10x11"


LOW = table("freecell", "KS 3S 2S AS 9H", "KC 2H AH", "KD 2D", "QH")


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("1a", "t1-c1"),
        ("1a 1h 1b", "t1-c1 t1-f4 t1-c2"),
        # The three stays, since a red two is not up.
        ("1a 1h 41", "t1-c1 t1-f4 t1-f4 t2-f3 t2-f3 t1-f4 t4-t1"),
        ("42", "t2-f3 t2-f3 t4-t2"),
    ],
)
def test_automatic_moves_are_added_only_where_the_line_needs_them(text, moves):
    assert read("freecell", LOW, text) == moves


def test_our_notation_has_no_automatic_moves():
    with pytest.raises(IllegalMoveError, match="^move 1, 't4-t2': QH does not go on AH"):
        parse_moves("freecell", LOW, "t4-t2")


def test_the_last_automatic_moves_are_added_if_they_win():
    ending = table("freecell", "AS 2S")
    assert read("freecell", ending, "1a") == "t1-c1 t1-f4 c1-f4"
    assert read("freecell", ending, "") == ""


def test_words_that_both_notations_have():
    position = table("eight-off", "5S", "7H", cells=["", "", "4S", "", "", "6H", "", "AC"])
    assert read("eight-off", position, "c1 f2\nkh") == "c3-t1 c6-t2 c8-f1"
    assert read("eight-off", position, "c8 f1") == "c8-f1"
    assert read("eight-off", position, "c1 2a") == "c3-t1 t2-c1"


def test_a_move_that_names_two_pairs_of_columns_is_refused_only_if_both_are_legal():
    columns = ["5S", "9H", *["KS"] * 8, "8S", "6H"]
    with refused(
        NotationError, "move 1, '112': it could mean t1-t12 or t11-t2: write the one that you mean"
    ):
        parse_moves("bakers-dozen", table("bakers-dozen", *columns), "112")
    assert read("bakers-dozen", table("bakers-dozen", "KH", *columns[1:]), "112") == "t11-t2"


def test_a_group_that_the_game_cannot_lift_goes_by_way_of_spaces():
    position = table("simple-simon", "9H 8S", "TS", "", *["KC"] * 7)
    assert read("simple-simon", position, "12") == "t1-t3 t1-t2 t3-t2"


def test_a_run_that_leaves_by_itself_may_be_written_as_a_move():
    position = table("simple-simon", "AS", "5H", "6H", *[""] * 6, run("S", "K", "2"))
    assert read("simple-simon", position, "110 23 9h") == "t1-t10 t2-t3"
    with pytest.raises(IllegalMoveError, match="^move 3, '9h': Column 9 is empty"):
        parse_moves("simple-simon", position, "110 9h 9h")
    first = table("simple-simon", run("S", "K", "2"), "AS")
    assert read("simple-simon", first, "21 0h") == "t2-t1"


@pytest.mark.parametrize(
    ("text", "kind", "message"),
    [
        ("7a 7a", IllegalMoveError, "move 2, '7a': Cell 1 already holds JH."),
        ("7a\n7h", IllegalMoveError, "move 2, '7h': No foundation takes 2C."),
        ("7a 19", IllegalMoveError, "move 2, '19': Column 9 is not part of this game."),
        ("0h", IllegalMoveError, "move 1, '0h': Columns count from 1."),
        ("t7-c b1", IllegalMoveError, "move 2, 'b1': Cell 2 is empty."),
        ("7a 7b 7z", NotationError, "move 3: '7z' is not a move: .*26, 3a, ah or 26v4"),
        ("I could not solve this game.", FormatError, "fc-solve found no solution: 'I could .*"),
        ("-=-=-\n   H-0 C-0 D-0 S-0", FormatError, "fc-solve printed tables: .*"),
        ("-=-=-\n" + "Foundations: H-0\n: AS\n" * 2, FormatError, "fc-solve printed tables: .*"),
        (" " * 3_000_001, NotationError, "a line of play must be at most 3,000,000 characters"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_error_names_the_move_its_number_and_the_cause(text, kind, message):
    with pytest.raises(kind, match=f"^{message}$"):
        parse_moves("freecell", START, text)


def test_a_group_that_is_too_large_is_refused_for_that():
    full = table("freecell", "9H 8S", "TS", *["KC"] * 6, cells=["KD"] * 4)
    with pytest.raises(IllegalMoveError) as caught:
        parse_moves("freecell", full, "12")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.refusal.reason, str(copy)) == (Reason.NO_ROOM, str(caught.value))


def test_an_error_says_where_the_line_stops_as_it_is_written():
    with refused(
        IllegalMoveError,
        "move 2, '55': Column 5 is empty. "
        "With no automatic moves or counts filled in, the line stops at move 1.",
    ):
        parse_moves("freecell", LOW, "42 55")


def test_doubt_has_a_limit(monkeypatch):
    monkeypatch.setattr(line_of_play, "MAX_STEPS_IN_DOUBT", 50)
    with pytest.raises(FormatError, match="more steps than the limit, 50"):
        parse_moves("freecell", LOW, "3a " + "ab ba " * 20)


def test_the_number_of_a_place_is_no_standard_move():
    game = Game.new("tri-peaks", seed=1)
    with pytest.raises(NotationError, match="'22' is not a move"):
        parse_moves(game.variant, game.position, "draw 22")
