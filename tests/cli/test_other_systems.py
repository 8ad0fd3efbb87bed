"""Files and locks as Windows, BSD and NFS treat them, acted out on the system at hand."""

import errno
import io
import os
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from patience_rules import Game, load, save
from patience_rules.cli import main

fcntl = pytest.importorskip("fcntl", reason="the stand-ins are made of POSIX locks")

PLAY = ["play", "spider-1", "--seed", "1386", "--save", "g.json"]
SURVEY = ["survey", "spider-1", "--max-nodes", "5", "--seeds", "1", "--output", "g.json"]
GAME = Game.new("spider-1", seed=1386)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdin", io.StringIO("draw"))


@pytest.fixture
def pauses(monkeypatch):
    """The pauses that were asked for. None is made, and an endless wait fails."""
    asked = []

    def sleep(seconds):
        asked.append(seconds)
        assert sum(asked) < 60

    monkeypatch.setattr(time, "sleep", sleep)
    return asked


@pytest.fixture
def windows(monkeypatch, pauses):
    def locking(descriptor, _mode, _size):
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)

    main(["list", "golf"])  # so that all is imported for the real system
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(locking=locking, LK_NBLCK=2))
    monkeypatch.setattr(sys, "platform", "win32")


def refuse(monkeypatch, method, times):
    """Make a method of Path fail at first, as it does while another program holds the file."""
    real, refusals = getattr(Path, method), iter(range(times))

    def held(path, *given, **named):
        if next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied", str(path))
        return real(path, *given, **named)

    monkeypatch.setattr(Path, method, held)


def test_windows_waits_for_a_scanner_to_let_go(windows, monkeypatch):
    refuse(monkeypatch, "replace", 20)
    save(GAME, "g.json")
    refuse(monkeypatch, "open", 20)
    assert load("g.json") == GAME


def test_windows_gives_up_on_a_reader_that_stays(windows, pauses, monkeypatch, tmp_path):
    save(GAME, "g.json")
    refuse(monkeypatch, "replace", 10**9)
    with pytest.raises(PermissionError, match="Another program has the file open.*g.json"):
        save(GAME.play("draw"), "g.json")
    assert sum(pauses) == pytest.approx(3)
    assert [load(path) for path in tmp_path.iterdir()] == [GAME]


def test_elsewhere_a_refusal_is_final(pauses, monkeypatch):
    refuse(monkeypatch, "replace", 1)
    with pytest.raises(PermissionError, match="Access is denied"):
        save(GAME, "g.json")
    assert pauses == []


def is_locked(path):
    with path.open("rb") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


def test_on_windows_the_lock_lasts_through_the_rename(windows, monkeypatch, tmp_path):
    replace, locks = Path.replace, []

    def watched(draft, target):
        locks.append([path == target for path in tmp_path.iterdir() if is_locked(path)])
        replace(draft, target)

    monkeypatch.setattr(Path, "replace", watched)
    assert main(PLAY) == 0
    assert locks == [[False], [False]]  # one lock at each write, and not on what is replaced
    assert [load(path) for path in tmp_path.iterdir()] == [GAME.play("draw")]


@pytest.mark.parametrize("words", [PLAY, SURVEY], ids=["play", "survey"])
def test_a_script_may_hold_the_file_where_flock_and_lockf_are_one(words, pauses, monkeypatch):
    monkeypatch.setattr(fcntl, "lockf", fcntl.flock)
    with Path("g.json").open("ab") as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        assert main(words) == 0
    assert (pauses, "spider-1" in Path("g.json").read_text()) == ([], True)


def test_a_survey_goes_on_in_a_folder_that_takes_no_new_file(monkeypatch):
    refuse(monkeypatch, "open", 1)
    assert main(SURVEY) == 0
    assert Path("g.json").read_text().count("\n") == 1


def test_a_rename_is_flushed_with_its_folder(monkeypatch, tmp_path):
    flushed = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: flushed.append(os.fstat(descriptor).st_ino))
    save(GAME, "g.json")
    assert flushed == [Path("g.json").stat().st_ino, tmp_path.stat().st_ino]


def test_commands_take_turns_by_any_name_and_leave_no_lock(tmp_path):
    code = (
        "import sys; from pathlib import Path; from patience_rules.cli.locks import locked\n"
        "path = Path(sys.argv[1])\n"
        "for _ in range(300):\n"
        "    with locked(path): path.write_text(str(int(path.read_text()) + 1))"
    )
    Path("count").write_text("0")
    Path("link").symlink_to("count")
    names = ["count", "link", str(tmp_path / "count")]
    processes = [subprocess.Popen([sys.executable, "-c", code, name]) for name in names]
    assert [process.wait() for process in processes] == [0, 0, 0]
    assert Path("count").read_text() == "900"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["count", "link"]
