"""The file that keeps a game in play, and that another program may write to meanwhile."""

from __future__ import annotations

import os.path
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

from patience_rules import Game, PatienceError, dumps, loads
from patience_rules.cli.locks import locked
from patience_rules.cli.terminal import complain
from patience_rules.formats.files import read_bytes, reading
from patience_rules.formats.writing import is_stream, write_file
from patience_rules.play.game import record_of


class SaveFile:
    """Never writes over what it has not read: the game then moves to a file beside this one."""

    def __init__(self, path: str) -> None:
        if is_stream(path):
            raise PatienceError(f"{path}: a game in play must be kept in an ordinary file")
        self.game: Game | None = None
        """The game that was last read or kept."""
        self.has_moved = False
        self._path, self._known = Path(path), b""
        if self._path.exists():
            with reading(path) as data:
                self.game, self._known = loads(data) if data else None, data

    def keep(self, game: Game) -> None:
        """Put the game on disk, unless it is there."""
        if game is self.game:
            return
        text = dumps(game)
        if not _write_over(self._known, self._path, text):
            self._move(text)
        self.game, self._known = game, text.encode()

    def set_aside(self, game: Game) -> Path:
        """Put a game that is about to be replaced in a new file, and give its name."""
        return self._write_beside(dumps(game))

    def close(self) -> None:
        """Keep the game once more if another program has written over it since the last move."""
        if self.game is None or not is_played(self.game):
            return
        found = _contents(self._path)
        if found not in (self._known, b"") and not _carries_on(found, self.game):
            self._move(dumps(self.game))

    def _move(self, text: str) -> None:
        first, self._path = self._path, self._write_beside(text)
        self.has_moved = True
        complain(
            f"{first} was changed by another program, and is left as it is: "
            f"this game is now kept in {self._path}"
        )

    def _write_beside(self, text: str) -> Path:
        names = (self._path.with_stem(f"{self._path.stem}-{number}") for number in count(2))
        return next(
            name for name in names if not os.path.lexists(name) and _write_over(b"", name, text)
        )


def is_played(game: Game) -> bool:
    """Whether a game has anything that its deal alone would not give back."""
    return game != game.restart()


def _carries_on(data: bytes, game: Game) -> bool:
    """Whether `data` is a save that has all of `game` in it."""
    try:
        later = loads(data)
    except PatienceError:
        return False
    log, later_log = record_of(game)[0], record_of(later)[0]
    return later.restart() == game.restart() and later_log[: len(log)] == log


def _contents(path: Path) -> bytes:
    try:
        return read_bytes(path)
    except FileNotFoundError:
        return b""


def _write_over(known: bytes, path: Path, text: str) -> bool:
    """Write `text`, unless that would lose something other than `known`."""
    # A signal may end the wait for the lock, but must then wait until the lock is gone.
    with ExitStack() as after_the_lock, locked(path):
        after_the_lock.enter_context(_signals_put_off())
        if _contents(path) not in (known, b"", text.encode()):
            return False
        write_file(path, text)
    return True


@contextmanager
def _signals_put_off() -> Iterator[None]:
    """Finish a write before a signal ends the command, so that no draft is left."""
    if sys.platform == "win32":
        yield
        return
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
