"""The file that keeps a game in play, and that another program may write to meanwhile."""

from __future__ import annotations

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from patience_rules import Game, PatienceError, dumps, loads
from patience_rules.cli.locks import open_locked
from patience_rules.cli.terminal import complain
from patience_rules.formats.files import MAX_BYTES, reading
from patience_rules.formats.writing import is_stream, write_file


class SaveFile:
    """Never writes over what it has not read: the game then moves to a file beside this one."""

    def __init__(self, path: str) -> None:
        if is_stream(path):
            raise PatienceError(f"{path}: a game in play must be kept in an ordinary file")
        self.game: Game | None = None
        """The game that was last read or kept."""
        self.has_moved = False
        self._path, self._known = Path(path), b""
        with suppress(FileNotFoundError), reading(path) as data:
            self.game, self._known = loads(data) if data else None, data

    def keep(self, game: Game) -> None:
        """Put the game on disk, unless it is there."""
        if game is self.game:
            return
        text = dumps(game)
        if not _write_over(self._known, self._path, text):
            first = self._path
            names = (first.with_stem(f"{first.stem}-{number}") for number in count(2))
            self._path = next(
                name for name in names if not name.exists() and _write_over(b"", name, text)
            )
            self.has_moved = True
            complain(
                f"{first} was changed by another program, and is left as it is: "
                f"this game is now kept in {self._path}"
            )
        self.game, self._known = game, text.encode()


def _write_over(known: bytes, path: Path, text: str) -> bool:
    """Write `text`, unless that would lose something other than `known`."""
    with open_locked(path) as file, _signals_put_off():
        if file.read(MAX_BYTES + 1) not in (known, b"", text.encode()):
            return False
        if sys.platform == "win32":
            file.close()  # an open file cannot be replaced there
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
