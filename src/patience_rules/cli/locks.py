"""Lets commands that share a file take turns. The system frees a lock when its holder ends."""

from __future__ import annotations

import errno
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

_PAUSE_SECONDS = 0.02
_FAR_BYTE = 2**31 - 2  # on Windows nobody else can read what is locked


def open_locked(path: Path, *, on_wait: Callable[[], object] = lambda: None) -> BinaryIO:
    """Open or make a file, to read and add to, once no other command has it open in this way."""
    waited = False
    while True:
        file = path.open("a+b")
        # Whoever had the lock may have put a new file in this one's place.
        if _try_lock(file) and os.path.samestat(os.fstat(file.fileno()), path.stat()):
            file.seek(0)
            return file
        file.close()
        if not waited:
            on_wait()
        waited = True
        time.sleep(_PAUSE_SECONDS)


def _try_lock(file: BinaryIO) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(_FAR_BYTE)
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            # Not flock, which a script may hold on the file while it runs the command.
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Any other error is from a file system that has no locks, which is still of use.
        return error.errno not in (errno.EACCES, errno.EAGAIN)
    return True
