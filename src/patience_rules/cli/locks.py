"""Lets commands that share a file take turns. The system frees a lock when its holder ends.

The lock is on a hidden file beside the shared one. So it lasts while that is replaced, and never
meets a script's ``flock`` on it, which BSD and NFS take for the same kind of lock.
"""

from __future__ import annotations

import errno
import os
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from patience_rules.formats.held_files import once_free

_PAUSE_SECONDS = 0.02


@contextmanager
def locked(path: Path, *, on_wait: Callable[[], object] = lambda: None) -> Iterator[None]:
    """Wait until no other command has `path` locked, and keep them waiting meanwhile."""
    target = Path(os.path.realpath(path))
    # The name itself may be too long to add to, and some systems ignore its case.
    lock_path = target.parent / f".patience-{zlib.crc32(os.fsencode(target.name.lower())):08x}.lock"
    lock = _wait_for(lock_path, on_wait)
    try:
        yield
    finally:
        if lock is not None:
            _release(lock, lock_path)


def _wait_for(path: Path, on_wait: Callable[[], object]) -> BinaryIO | None:
    has_waited = False
    while True:
        try:
            lock = once_free(lambda: path.open("ab"))
        except OSError:
            return None  # a file may be of use in a folder that takes no new one
        # Whoever had the lock removes its file, and a third command may have made another.
        with suppress(FileNotFoundError):
            if _try_lock(lock) and os.path.samestat(os.fstat(lock.fileno()), path.stat()):
                return lock
        lock.close()
        if not has_waited:
            on_wait()
        has_waited = True
        time.sleep(_PAUSE_SECONDS)


def _try_lock(file: BinaryIO) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            # Not flock, which a survey's worker processes would inherit.
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Any other error is from a file system that has no locks, which is still of use.
        return error.errno not in (errno.EACCES, errno.EAGAIN)
    return True


def _release(lock: BinaryIO, path: Path) -> None:
    """Remove the lock's file, but never from under the next holder."""
    with lock, suppress(OSError):
        if sys.platform == "win32":
            lock.close()  # there it cannot be removed while anyone has it open
        path.unlink()
