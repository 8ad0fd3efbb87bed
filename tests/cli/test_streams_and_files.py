"""What the command does with shared files, devices, and streams that are closed or endless."""

import io
import os
import signal
import subprocess
import sys

import pytest
from support import played

from patience_rules import (
    Game,
    Scoring,
    Solution,
    Verdict,
    get_variant,
    load,
    load_position,
    save,
    to_svg,
)
from patience_rules.cli import main, save_file, typed_lines
from patience_rules.cli.survey_log import SurveyLog

SPIDER = ("spider-1", "--seed", "1386")
SURVEY = ("survey", "spider-1", "--max-nodes", "5", "--seeds", "1-2")
GAME = Game.new("spider-1", seed=1386)
PROGRAM = [sys.executable, "-m", "patience_rules"]
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and devices")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


class Input(io.BufferedIOBase):
    """Gives its pieces one read at a time, and calls any that is a function."""

    def __init__(self, *pieces):
        self.pieces = iter(pieces)

    def read1(self, size):
        while callable(piece := next(self.pieces, b"")):
            piece()
        return piece


@pytest.fixture
def play(monkeypatch):
    def play(*pieces):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(Input(*pieces), "utf-8"))
        return main(["play", *SPIDER, "--save", "g.json"])

    return play


def shell(line, **options):
    """Run a line in which "$@" is the command."""
    return subprocess.run(["sh", "-c", line, "sh", *PROGRAM], capture_output=True, **options)


def test_a_save_that_another_program_changed_is_kept_and_so_is_this_game(play, capsys, tmp_path):
    theirs = GAME.play("draw")
    (tmp_path / "g-2.json").write_text("taken")
    assert play(b"t1-t6\n", lambda: save(theirs, "g.json"), b"t5-t3\n", b"draw\n") == 1
    assert capsys.readouterr().err == (
        "patience-rules: g.json was changed by another program, and is left as it is: "
        "this game is now kept in g-3.json\n"
    )
    assert (load("g.json"), (tmp_path / "g-2.json").read_text()) == (theirs, "taken")
    assert load("g-3.json") == played(GAME, ["t1-t6", "t5-t3", "draw"])


@pytest.mark.parametrize(
    "theirs",
    [GAME, GAME.play("draw"), Game.new("spider-1", seed=1386, scoring=Scoring()).play("t1-t6")],
)
def test_a_game_that_is_written_over_after_its_last_move_is_kept(play, theirs):
    assert play(b"t1-t6\n", lambda: save(theirs, "g.json"), b"quit\n") == 1
    assert (load("g.json"), load("g-2.json")) == (theirs, GAME.play("t1-t6"))


def test_ctrl_c_keeps_a_game_that_was_written_over(play, tmp_path):
    def write_over_and_interrupt():
        (tmp_path / "g.json").write_text("a list for the shop")
        raise KeyboardInterrupt

    assert play(b"t1-t6\n", write_over_and_interrupt) == 130
    assert load("g-2.json") == GAME.play("t1-t6")


def test_a_game_that_another_program_carried_on_needs_no_copy(play, tmp_path):
    assert play(b"t1-t6\n", lambda: save(load("g.json").undo(), "g.json")) == 0
    assert [path.name for path in tmp_path.iterdir()] == ["g.json"]


def test_a_save_that_is_empty_or_was_removed_is_written(play, tmp_path, capsys):
    path = tmp_path / "g.json"
    path.touch()
    assert main(["play", "--save", "g.json"]) == 1
    assert "g.json is empty: to start it, name a game" in capsys.readouterr().err
    assert play(b"t1-t6\n", path.unlink, b"draw\n") == 0
    assert load(path) == played(GAME, ["t1-t6", "draw"])


def test_lines_that_come_together_share_a_write_that_is_made_before_waiting(play, monkeypatch):
    writes, seen, write = [], [], save_file.write_file
    monkeypatch.setattr(save_file, "write_file", lambda *given: writes.append(write(*given)))
    many = b"t1-t6\n" + b"undo\nredo\n" * 200 + b"dr"
    assert play(many, lambda: seen.append(load("g.json").move_count), b"aw") == 0
    assert (len(writes), seen, load("g.json").move_count) == (3, [401], 402)


def test_a_move_that_could_not_be_kept_gets_no_reply(play, capsys, tmp_path):
    assert play(b"t1-t6\n", lambda: (tmp_path / "g.json").chmod(0o444), b"draw\n") == 1
    out, err = capsys.readouterr()
    assert (out.splitlines()[-1], err.count("g.json: ")) == ("t1-t6: score 499, 1 move", 1)
    assert load("g.json") == GAME.play("t1-t6")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_input_may_be_cut_anywhere(play, capsys, encoding):
    data = "t1 → t6\r\nt5-t3\rt1-t1\n".encode(encoding)
    assert play(data[:4], *(bytes([byte]) for byte in data[4:])) == 1
    assert capsys.readouterr().err.startswith("patience-rules: line 3: ")
    assert load("g.json") == played(GAME, ["t1-t6", "t5-t3"])


@pytest.mark.parametrize(("width", "status"), [(10, 0), (11, 1)])
def test_a_line_has_a_limit(play, capsys, monkeypatch, width, status):
    monkeypatch.setattr(typed_lines, "MAX_LINE", 10)
    assert play(b"draw\ndraw", b" " * (width - 4) + b"\n") == status
    assert ("line 2 is longer than the limit, 10 characters" in capsys.readouterr().err) == status
    assert load("g.json").move_count == 2 - status


@pytest.mark.skipif(sys.platform != "linux", reason="needs a memory cap that is enforced")
@pytest.mark.parametrize("words", ["play maria < /dev/zero", "survey maria --output big"])
def test_an_endless_line_is_refused_within_256_mb(words, tmp_path):
    with (tmp_path / "big").open("wb") as file:
        file.truncate(300_000_000)
    result = shell(f'ulimit -v 262144; "$@" {words}')
    assert (result.returncode, result.stderr.count(b"\n")) == (1, 1)
    assert b"longer than the limit, 3,000,000" in result.stderr
    assert (tmp_path / "big").stat().st_size == 300_000_000


@posix_only
@pytest.mark.parametrize("ending", ["SIGTERM", "SIGKILL", "closed pipe"])
def test_what_was_answered_is_kept_however_the_command_ends(ending, tmp_path):
    with subprocess.Popen([*PROGRAM, "play", *SPIDER, "--save", "g.json"], **PIPES) as process:
        os.write(process.stdin.fileno(), b"t1-t6\n" + b"undo\nredo\n" * 3_000)
        next(line for line in process.stdout if line.endswith(b" 100 moves\n"))
        if ending == "closed pipe":
            process.stdout.close()
        else:
            process.send_signal(getattr(signal, ending))
        assert process.wait(30) != 0
    assert load("g.json").move_count >= 100
    assert [path.name for path in tmp_path.iterdir()] == ["g.json"]


@posix_only
def test_a_signal_during_a_write_leaves_no_draft(tmp_path):
    code = (
        "import os, signal; from patience_rules.cli import main;"
        "os.fsync = lambda _: signal.raise_signal(signal.SIGTERM); main()"
    )
    result = subprocess.run([sys.executable, "-c", code, "play", *SPIDER, "--save", "g"], input=b"")
    assert (result.returncode, load("g")) == (-signal.SIGTERM, GAME)
    assert [path.name for path in tmp_path.iterdir()] == ["g"]


def test_a_survey_waits_for_another_and_does_not_repeat_its_work(tmp_path):
    first = SurveyLog("log", get_variant("spider-1"), 5, None)
    with subprocess.Popen([*PROGRAM, *SURVEY, "--output", "log"], **PIPES) as second:
        try:
            assert b"waiting for another survey" in second.stderr.readline()
            first.add(1, Solution(Verdict.LOST))
        finally:
            first.close()
        assert b"lost          1" in second.stdout.read()
    assert (second.returncode, (tmp_path / "log").read_text().count("\n")) == (0, 2)


@posix_only
@pytest.mark.parametrize(
    "output", ["/dev/stdout >> log", "/dev/stdout | cat >> log", "/dev/fd/3 3>> log"]
)
def test_a_picture_is_simply_written_to_a_stream(output, tmp_path):
    (tmp_path / "log").write_text("before\n")
    assert shell(f'"$@" deal {" ".join(SPIDER)} --svg {output}').stderr == b""
    assert (tmp_path / "log").read_text() == f"before\n{to_svg(GAME)}"


@posix_only
def test_a_survey_is_simply_written_to_a_stream(tmp_path):
    (tmp_path / "log").write_text("before\n")
    assert shell(f'"$@" {" ".join(SURVEY)} --output /dev/stdout >> log').stderr == b""
    lines = (tmp_path / "log").read_text().splitlines()
    assert [line[:6] for line in lines[:4]] == ["before", '{"key"', '{"key"', "spider"]
    assert main([*SURVEY, "--output", os.devnull]) == 0


def test_a_game_in_play_needs_an_ordinary_file(capsys):
    assert main(["play", *SPIDER, "--save", os.devnull]) == 1
    assert "must be kept in an ordinary file" in capsys.readouterr().err


@pytest.mark.parametrize("words", ["deal --format text", "solve --max-nodes 1"])
def test_what_is_read_back_is_printed_as_utf8(words, monkeypatch, tmp_path):
    with (tmp_path / "out").open("w", encoding="cp1252") as out:
        monkeypatch.setattr(sys, "stdout", out)
        assert main([*words.split(), "spider-1", "--seed", "rövare"]) == 0
    assert (tmp_path / "out").read_text(encoding="utf-8").startswith("# spider-1, seed rövare")
    if "deal" in words:
        assert load_position("spider-1", "out") == Game.new("spider-1", seed="rövare").start


@posix_only
def test_with_standard_error_closed_an_error_is_not_printed_as_output():
    result = shell('"$@" deal no-such-game 2>&-')
    assert (result.returncode, result.stdout) == (1, b"")


@posix_only
@pytest.mark.parametrize(
    ("words", "closed", "status"),
    [("deal no-such-game", "stderr", 1), ("--version", "stdout", 141)],
)
def test_a_pipe_with_no_reader_keeps_the_status(words, closed, status):
    reader, writer = os.pipe()
    os.close(reader)
    env = os.environ | {"PYTHONUNBUFFERED": ""}
    result = subprocess.run([*PROGRAM, *words.split()], env=env, **PIPES | {closed: writer})
    os.close(writer)
    assert result.returncode == status


@pytest.mark.parametrize(("platform", "status"), [("win32", 141), ("linux", 1)])
def test_windows_has_another_error_for_a_closed_pipe(platform, status, monkeypatch):
    class Closed(io.StringIO):
        def write(self, text):
            monkeypatch.setattr(sys, "platform", platform)
            raise OSError(22, "Invalid argument")

    monkeypatch.setattr(sys, "stdout", Closed())
    assert main(["deal", *SPIDER]) == status
