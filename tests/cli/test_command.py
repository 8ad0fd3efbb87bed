import io
import json
import os
import re
import signal
import subprocess
import sys
from importlib.metadata import version

import pytest
from formats.solutions import DEAL_617, SOLUTION_617, as_published
from support import ALL_KEYS, ROOT, WINNING_LINES, played, python, run, table

from patience_rules import (
    Game,
    Position,
    Scoring,
    dead_end,
    from_solvitaire,
    load,
    load_position,
    parse_moves,
    pysol_game,
    save,
    share_code,
    to_board,
    to_svg,
)
from patience_rules.cli import main
from patience_rules.model import fields

SPIDER = ("spider-1", "--seed", "1386")
GAME = Game.new("spider-1", seed=1386)
CODE = share_code("spider-1", seed=1386)
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")


class Terminal(io.TextIOWrapper):
    def isatty(self):
        return True


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    """Run the command in an empty folder, and give its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def command(*arguments, typed="", stream=io.TextIOWrapper):
        data = typed if isinstance(typed, bytes) else typed.encode()
        monkeypatch.setattr(sys, "stdin", stream(io.BufferedReader(io.BytesIO(data)), "utf-8"))
        try:
            status = main(arguments)
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return command


def test_list(command):
    status, out, _ = command("list")
    keys = [line.split()[0] for line in out.splitlines() if line and line[0] != "#"]
    assert (status, sorted(keys)) == (0, sorted(ALL_KEYS))
    assert re.search(r"# Golf\nall-in-a-row +All in a Row \(also Quasar\)\n", out)


def test_list_searches_the_names(command):
    assert (
        command("list", "putt", "PUTT")[1]
        == "# Golf\nrelaxed-golf  Relaxed Golf (also Putt Putt)\n"
    )
    status, _, err = command("list", "klondyke")
    assert (status, "no game matches 'klondyke' (the nearest: klondike" in err) == (1, True)


def test_a_reserve_is_shown_played_and_read_back(command, tmp_path):
    start = Game.new("canfield", seed=1).start
    rows = command("deal", "canfield", "--seed", "1")[1].partition("\n\n")[2].splitlines()
    assert [row[:2] for row in rows] == ["r1", *["##"] * 12, str(start.reserves[0].top)]
    assert "stock" not in command("deal", "yukon", "--seed", "1")[1]
    assert "r1: AS TH AH   r2: " in command("deal", "the-spark", "--seed", "1")[1]
    for form in ("text", "json"):
        (tmp_path / form).write_text(
            command("deal", "canfield", "--seed", "1", "--format", form)[1]
        )
        assert load_position("canfield", tmp_path / form) == start


def test_version(command):
    build = "pure Python" if fields.__file__.endswith(".py") else "compiled"
    expected = f"patience-rules {version('patience-rules')} ({build})\n"
    assert command("--version") == (0, expected, "")


def test_deal_shows_the_table_as_a_player_sees_it(command):
    assert command("deal", *SPIDER) == command("deal", CODE)
    assert command("deal", *SPIDER)[1].splitlines() == [
        "spider-1, seed 1386",
        "stock: 50",
        "foundations: -- -- -- -- -- -- -- --",
        "",
        "t1   t2   t3   t4   t5   t6   t7   t8   t9   t10",
        *["##   ##   ##   ##   ##   ##   ##   ##   ##   ##"] * 4,
        "##   ##   ##   ##   QS   TS   3S   9S   QS   QS",
        "9S   9S   KS   4S",
    ]


def test_deal_writes_each_format_and_reads_it_back(command, tmp_path):
    shown = {
        form: command("deal", *SPIDER, "--format", form)[1]
        for form in ("text", "json", "solvitaire")
    }
    assert (
        Position.parse(shown["text"])
        == from_solvitaire("spider-1", shown["solvitaire"])
        == GAME.start
    )
    assert json.loads(shown["json"])["tableau"][0][-2:] == ["<JS>", "9S"]
    for text in shown.values():
        (tmp_path / "deal").write_text(text, encoding="utf-16")
        again = command("deal", "spider-1", "--position", "deal", "--format", "text")[1]
        assert again == f"# spider-1\n{GAME.start}\n"


def test_deal_gives_codes_and_pictures(command, tmp_path):
    assert command("deal", *SPIDER, "--format", "code") == command("deal", CODE, "--format", "code")
    code = command("deal", "maria", "--pysol", "ms5", "--format", "code")[1]
    assert command("deal", code, "--svg")[1] == to_svg(pysol_game("maria", "ms5"))
    command("deal", *SPIDER, "--svg", "deal.svg")
    assert (tmp_path / "deal.svg").read_text() == to_svg(GAME)


@pytest.mark.parametrize(
    "typed", ["t1-t6,t5-t3", "t1t6;t5t3", "1-6, 5-3,", "t1,t6,t5,t3", "1 6 5 3", "1-6,u,redo,5-3"]
)
def test_moves_as_players_type_them(command, typed):
    assert command("play", *SPIDER, "--save", "game", typed=typed)[0] == 0
    assert load("game").moves == played(GAME, ["t1-t6", "t5-t3"]).moves


def test_a_seed_stays_text(command):
    out = command("deal", "maria", "--seed", "a\x1b[2J\nt1: AS", "--format", "text")[1]
    assert out.splitlines()[0] == "# maria, seed a\\x1b[2J\\nt1: AS"


@pytest.mark.parametrize(
    ("encoding", "env", "shown"),
    [
        ("utf-8", {}, "\x1b[31m7♥\x1b[0m"),
        ("utf-8", {"NO_COLOR": ""}, "\x1b[31m7♥\x1b[0m"),
        ("utf-8", {"NO_COLOR": "1"}, " 7♥ "),
        ("ascii", {}, "\x1b[31m7H\x1b[0m"),
        ("utf-8", {"TERM": "dumb"}, " 7H "),
    ],
)
def test_signs_and_colour_on_a_terminal(encoding, env, shown, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    for name, value in {"TERM": "xterm", "WT_SESSION": "1", **env}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(sys, "stdout", Terminal(io.BytesIO(), encoding))
    assert main(["deal", "simple-simon", "--seed", "å"]) == 0
    assert shown in sys.stdout.buffer.getvalue().decode()


def test_the_worked_example(command):
    status, out, err = command("play", *SPIDER, typed="t1-t6\nundo\n")
    assert (status, err) == (0, "")
    assert out.splitlines()[-4:] == [
        "score 500, 0 moves",
        "t1-t6: score 499, 1 move",
        "undo: score 498, 2 moves",
        "playing: score 498, 2 moves",
    ]


@pytest.mark.parametrize("gap", [" ", "\r\n", ", "])
@pytest.mark.parametrize(("key", "encoding"), [("spider-1", "utf-8"), ("maria", "utf-16")])
def test_a_piped_winning_line_wins(command, key, encoding, gap):
    seed, line = WINNING_LINES[key]
    status, out, _ = command("play", key, "--seed", seed, typed=gap.join(line).encode(encoding))
    assert (status, out.count("You have won!")) == (0, 1)
    assert out.splitlines()[-1].startswith("won: score ")


FREECELL = ("freecell", "--pysol", "ms617")
PUBLISHED, _ = as_published(DEAL_617, parse_moves("freecell", DEAL_617.start, SOLUTION_617))


def test_a_board_is_printed_bare_and_read_back(command, tmp_path):
    assert command("deal", *FREECELL, "--format", "board") == (0, to_board(DEAL_617.start), "")
    (tmp_path / "board").write_text(to_board(DEAL_617.start))
    assert command("play", "freecell", "--position", "board", typed=SOLUTION_617)[0] == 0
    status, out, err = command("deal", "canfield", "--format", "board")
    assert (status, out, "board text cannot hold cards in a reserve" in err) == (1, "", True)


@pytest.mark.parametrize(
    "text",
    [
        SOLUTION_617,
        PUBLISHED,
        PUBLISHED.replace(" ", "\n"),
        f"Game 617\r\n```\r\n{PUBLISHED.upper()}\r\n```\r\n\r\n".encode("utf-16"),
    ],
    ids=["fc-solve", "published", "a move a line", "as saved"],
)
def test_play_reads_a_solution_as_parse_moves_does(command, text):
    status, out, err = command("play", *FREECELL, "--save", "game.json", typed=text)
    assert (status, err, out.splitlines()[-1][:4]) == (0, "", "won:")
    assert load("game.json") == played(DEAL_617, parse_moves("freecell", DEAL_617.start, text))


def test_play_says_when_later_moves_change_the_reading(command):
    out = command("play", *FREECELL, typed=PUBLISHED.replace(" ", "\nshow\n"))[1]
    assert re.search(r"^going back \d+ moves?, to fit what follows$", out, re.MULTILINE)
    assert out.splitlines()[-1].startswith("won: ")


@pytest.mark.parametrize("stream", [io.TextIOWrapper, Terminal])
def test_standard_moves_mix_with_commands(command, stream):
    typed = "7a 7b undo t7-c3 7c 7d\n7d\n"
    _, out, err = command("play", *FREECELL, "--save", "game.json", typed=typed, stream=stream)
    assert "t7-c2: score 0, 2 moves" in out
    assert err.endswith("move 1, '7c': Cell 3 already holds 2C.\n")
    assert [*map(str, load("game.json").moves)] == ["t7-c1", "t7-c3", "t7-c4"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("I could not solve this game.\n7a", "fc-solve found no solution"),
        ("Game 617\n", "the input has no move or command"),
        ("hnit\n", "'hnit' is not a move"),
        ("Shwo table\n", "'shwo' is not a move"),
    ],
)
def test_input_with_no_move_fails(command, typed, cause):
    status, out, err = command("play", *FREECELL, typed=typed)
    assert (status, cause in err, "1 move" in out) == (1, True, False)


def test_every_word_at_the_prompt(command):
    typed = "help\nmoves\nT1 -> T6 u redo # fine\nt1 t9 x 1\n"
    typed += "draw nonsense\nhint\nauto\nshow\nrestart\nq\nd\n"
    status, out, err = command("play", *SPIDER, typed=typed, stream=Terminal)
    assert status == 0
    assert err.startswith("patience-rules: 'nonsense' is not a move")
    for reply in (
        "begin the same deal again",
        "r1-t3     move the top card of reserve 1",
        "t1-t6 t2-t6",
        "redo: score 497, 3 moves",
        "t1 t9 x 1: score 496",
        "(2 hints left)",
        "auto: no move is surely safe",
    ):
        assert reply in out
    assert out.endswith("playing: score 500, 0 moves\n")


def test_auto_finishes_a_game_and_the_prompt_then_ends(command):
    seed, line = WINNING_LINES["maria"]
    save(played(Game.new("maria", seed=seed), line[:-3]), "game.json")
    out = command("play", "--save", "game.json", typed="auto\nundo\n", stream=Terminal)[1]
    assert out.splitlines()[-1].startswith("won: score 104")
    assert "none is worth giving" in command("play", "--save", "game.json", typed="hint")[1]


def test_auto_leaves_a_card_that_was_just_taken_down(command):
    up = [run("C", "A", "3"), run("D", "A", "3"), run("H", "A", "3"), run("S", "A", "3")]
    rest = " ".join(f"<{card}>" for suit in "CDHS" for card in run(suit, "6", "K").split())
    start = table("klondike", "5C 4S", "4C 4D 4H 5D", f"{rest} 5H 5S", foundations=up)
    save(Game.from_position("klondike", start), "game.json")
    out = command("play", "--save", "game.json", typed="f3-t1 auto")[1]
    assert "auto: no move is surely safe" in out


def test_a_hint_remembers_a_dead_end_after_a_redeal(command):
    game = Game.new("klondike-draw-3", seed=4)
    while not (proof := dead_end(game.variant, game.position)):
        game = game.play(game.hint()[1] or "draw")
    save(game, "game.json")
    out = command("play", "--save", "game.json", typed="draw hint " * 3)[1]
    assert re.findall("hint: (.*)", out) == [f"none is worth giving. {proof.message}"] * 3


def test_a_refused_move_in_a_pipe_is_reported_with_its_line(command):
    status, out, err = command("play", *SPIDER, typed="\nt1-t2\nt1-t6\n")
    assert (status, err) == (1, "patience-rules: line 2: 9S does not go on 9S in column 2.\n")
    assert out.endswith("playing: score 499, 1 move\n")


def test_a_line_with_a_typo_does_nothing(command):
    status, out, err = command("play", *SPIDER, typed="t1-t6 2")
    assert (status, out.splitlines()[-1]) == (1, "playing: score 500, 0 moves")
    assert "'2' is not a move" in err


def test_a_game_is_kept_resumed_and_verified(command):
    command("play", *SPIDER, "--save", "game.json", typed="t1-t6 quit")
    for named in ([], ["spider-1"], SPIDER, [CODE]):
        command("play", *named, "--save", "game.json", typed="draw")
    assert load("game.json") == played(GAME, ["t1-t6", *["draw"] * 4])
    assert command("verify", "game.json") == (
        0,
        "spider-1, seed 1386\nplaying: score 495, 5 moves, time 0:00:00\n",
        "",
    )


def test_verify_points_out_what_makes_a_score_unlike_others(command):
    start = pysol_game("maria", 1).start
    save(Game.from_position("maria", start, scoring=Scoring(start=9999)).tick(61), "game.json")
    lines = command("verify", "game.json")[1].splitlines()
    assert lines[1] == "playing: score 0, 0 moves, time 0:01:01"
    assert "not from a seed" in lines[2]
    assert lines[3] == (
        "note: the save's scoring is not the variant's own, and gives 9999: "
        "start is 9999, not 0; card_points is 0, not 1"
    )


def test_verify_scores_the_whole_log_as_the_variant_does(command):
    game = Game.new("spider-1", seed=1386, scoring=Scoring(start=500))
    for _ in range(4):
        game, move = game.hint()
        game = game.play(move)
    save(game.play_all(["draw", "draw"]).undo().undo(), "game.json")
    result, note = command("verify", "game.json")[1].splitlines()[1:]
    assert result == "playing: score 492, 8 moves, time 0:00:00"
    assert note.endswith("gives 500: move_cost is 0, not 1; free_hints is unlimited, not 3")


@pytest.mark.parametrize("stream", [io.TextIOWrapper, Terminal])
def test_restart_sets_the_played_game_aside(command, tmp_path, stream):
    saved = GAME.play("t1-t6").tick(5)
    save(saved, "game.json")
    typed = "restart\nrestart\ndraw undo restart t2-t6\n"
    status, out, err = command("play", "--save", "game.json", typed=typed, stream=stream)
    assert (status, err) == (0, "")
    assert re.findall("the game so far is kept in (.*)", out) == ["game-2.json", "game-3.json"]
    assert {path.name: load(path) for path in tmp_path.iterdir()} == {
        "game.json": GAME.play("t2-t6"),
        "game-2.json": saved,
        "game-3.json": GAME.play("draw").undo(),
    }


def test_there_is_no_restart_if_the_game_cannot_be_set_aside(command):
    longest_name = "g" * 255
    status, out, _ = command("play", *SPIDER, "--save", longest_name, typed="draw restart")
    assert (status, "restart" in out, load(longest_name)) == (1, False, GAME.play("draw"))


@pytest.mark.parametrize("old", ["", to_svg(GAME), '<?xml version="1.0"?>\n<svg/>'], ids=len)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_picture_replaces_a_picture(command, tmp_path, old, encoding):
    (tmp_path / "deal").write_text(old, encoding)
    assert command("deal", "maria", "--seed", "1", "--svg", "deal")[0] == 0
    assert (tmp_path / "deal").read_text("utf-8") == to_svg(Game.new("maria", seed=1))


@pytest.mark.parametrize(
    ("seed", "advice"),
    [
        ("ms617", "use --pysol ms617"),
        ("MS 617", "use --pysol 'MS 617'"),
        ("#617", "use --pysol '#617'"),
        (CODE, "give it in place of the key"),
    ],
)
@pytest.mark.parametrize("words", ["deal", "play", "solve --max-nodes 1"])
def test_a_seed_that_looks_like_another_name_for_a_deal_gets_a_note(command, words, seed, advice):
    status, out, err = command(*words.split(), "freecell", "--seed", seed)
    assert (status, f"freecell, seed {seed}\n" in out) == (0, True)
    assert (err.count("\n"), err.endswith(f"{advice}\n")) == (1, True)


@pytest.mark.parametrize("seed", ["ms617", "617", "2026-01-31", "ms marple", "#fun", "v1.2.3"])
def test_any_seed_deals_as_in_the_library_and_an_ordinary_one_gets_no_note(command, seed):
    _, out, err = command("deal", "freecell", "--seed", seed, "--format", "text")
    assert Position.parse(out) == Game.new("freecell", seed=seed).start
    assert bool(err) == (seed == "ms617")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "required: COMMAND"),
        (["deal", "spider-3"], "the nearest: spider-4"),
        (["deal", "maria", "--seed", ""], "a seed must not be empty"),
        (["deal", "maria", "--seed", "1", "--pysol", "1"], "not allowed with"),
        (["deal", "maria", "--seed", "-1"], "a seed must not be negative"),
        (["deal", "maria", "--pysol", "0"], "is not a PySolFC number"),
        (["deal", "maria", "--x\n\x1b"], "--x\\n\\x1b"),
        (["deal", CODE[:-2]], "not a whole share code"),
        (["deal", CODE, "--seed", "1"], "a share code names its deal"),
        (["deal", "spider-1", "--position", "deal.txt", "--format", "code"], "not a position"),
        (["deal", "maria", "--svg", "missing/deal.svg"], "missing/deal.svg: No such file"),
        (["deal", "maria", "--svg", "game.json"], "game.json is not an SVG picture"),
        (["deal", "maria", "--svg", "deal.txt"], "deal.txt is not an SVG picture"),
        (["play"], "name a game to play"),
        (["play", "--save", "missing.json"], "missing.json does not exist: to start it, name a"),
        (["solve", "game.json"], "game.json is a file: give it to --save"),
        (["play", "maria", "--save", "game.json"], "holds another game (spider-1, seed 1386)"),
        (["play", "spider-1", "--seed", "1", "--save", "game.json"], "holds another game"),
        (["play", "maria", "--save", "deal.txt"], "deal.txt: line 1, column 1: the JSON is"),
        (["verify", "missing.json"], "missing.json: No such file"),
    ],
)
def test_an_error_is_one_line_and_loses_nothing(command, tmp_path, arguments, cause):
    save(GAME, "game.json")
    (tmp_path / "deal.txt").write_text(str(GAME.start))
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    status, out, err = command(*arguments, typed="draw")
    assert (status != 0, out, err.count("\n")) == (True, "", 1)
    assert cause in err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_the_module_runs_as_a_program():
    result = python("-m", "patience_rules", "play", *SPIDER, input="t1-t6")
    assert (result.returncode, result.stdout.splitlines()[-1]) == (0, "playing: score 499, 1 move")


def started(*arguments, **streams):
    command = [sys.executable, "-m", "patience_rules", *map(str, arguments)]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **streams)


@posix_only
def test_ctrl_c_keeps_the_game(tmp_path):
    def heed_interrupts():  # a test run in the background starts with them ignored
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "preexec_fn": heed_interrupts}
    with started("play", *SPIDER, "--save", tmp_path / "game.json", **pipes) as process:
        print("t1-t6\nmoves", file=process.stdin, flush=True)
        next(line for line in process.stdout if line.endswith(" draw\n"))
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read()) == (130, "patience-rules: interrupted\n")
    assert load(tmp_path / "game.json") == GAME.play("t1-t6")


@posix_only
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_closed_pipe_gives_no_traceback(unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    with started(
        "list", stdout=writer, env=os.environ | {"PYTHONUNBUFFERED": unbuffered}
    ) as process:
        os.close(writer)
        assert process.stderr.read() == "patience-rules: the output was closed\n"
    assert process.returncode == 141


def test_options_lists_each_choice_and_marks_the_chosen(command):
    status, out, _ = command("options", "freecell+cells-2", "--language", "sv")
    assert (status, out.splitlines()[:2]) == (0, ["Friceller", "    +cells-0  0 friceller"])
    assert "  * +cells-2  2 friceller" in out.splitlines()


@pytest.mark.parametrize(
    ("key", "name", "played_key"),
    [
        ("klondike-draw-3", "standard", "klondike-draw-3"),
        ("klondike-draw-3", "Timed", "klondike-draw-3+scoring-timed"),
        ("klondike+draw-3", "vegas", "klondike+draw-3+scoring-vegas"),
        ("klondike+scoring-timed", "vegas", "klondike+scoring-vegas"),
        ("klondike+passes-unlimited", "vegas", "klondike+passes-unlimited+scoring-vegas"),
    ],
)
def test_a_scoring_that_the_game_offers_joins_its_key(command, key, name, played_key):
    for named in ([key, "--seed", "1"], [key], []):
        assert command("play", *named, "--scoring", name, "--save", "g")[0] == 0
    assert load("g") == Game.new(played_key, seed=1)
    assert command("rules", key, "--scoring", name) == command("rules", played_key)
    assert "note" not in command("verify", "g")[1]


def test_a_game_from_before_the_floor_resumes_as_standard(command):
    save(load(ROOT / "tests" / "data" / "saves" / "v2-klondike.json"), "g")
    assert "playing: score -320" in command("play", "--save", "g", "--scoring", "standard")[1]


@pytest.mark.parametrize(
    ("name", "stream", "seconds"),
    [("timed", Terminal, 60), ("timed", io.TextIOWrapper, 0), ("standard", Terminal, 0)],
)
def test_only_a_timed_game_at_the_prompt_is_timed(command, monkeypatch, name, stream, seconds):
    monkeypatch.setattr("patience_rules.cli.clock.monotonic", iter(range(500, 999, 20)).__next__)
    command("play", "klondike", "--scoring", name, "--save", "g", typed="d\nd\n", stream=stream)
    assert load("g").elapsed == seconds


def test_the_clock_stops_at_a_win(command, monkeypatch):
    monkeypatch.setattr("patience_rules.cli.clock.monotonic", iter(range(0, 999, 100)).__next__)
    up = [run("C", "A", "Q"), *(run(suit, "A", "K") for suit in "DHS")]
    save(Game.from_position("klondike+scoring-timed", table("klondike", "KC", foundations=up)), "g")
    out = command("play", "--save", "g", typed="t1-f\n", stream=Terminal)[1]
    assert out.endswith("won: score 7500, 1 move\n")


def test_a_scoring_and_a_number_are_kept_by_a_save_and_a_code(command):
    game = ["freecell+cells-2", "--pysol", "ms617", "--scoring", "vegas"]
    assert "playing: score -52, 1 move" in command("play", *game, "--save", "g", typed="t1-c")[1]
    assert command("verify", "g")[1].startswith("freecell+cells-2, PySolFC deal ms617\n")
    assert "another scoring" in command("play", "--save", "g", "--scoring", "windows")[2]
    code = command("deal", *game, "--format", "code")[1].strip()
    assert "score -52" in command("play", code, "--save", "g")[1]
    assert "starts at -52" in " ".join(command("rules", code)[1].split())
