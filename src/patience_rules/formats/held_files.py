"""Waiting for a file that another program holds open.

Windows will not rename or remove such a file, nor open one that is being replaced. Virus scanners
and indexers hold every new file for a moment.
"""

from __future__ import annotations

import errno
import sys
import time
from collections.abc import Callable
from typing import TypeVar

_Result = TypeVar("_Result")
_PAUSE_SECONDS = 0.02
_MOST_PAUSES = 150


def once_free(action: Callable[[], _Result]) -> _Result:
    """Do something to a file. On Windows, go on trying for three seconds while it is refused."""
    pauses_left = _MOST_PAUSES
    while True:
        try:
            return action()
        except PermissionError as error:
            if sys.platform != "win32":
                raise
            if not pauses_left:
                # Windows gives the same error for both.
                cause = "Another program has the file open, or access is denied"
                raise PermissionError(errno.EACCES, cause, error.filename) from None
        pauses_left -= 1
        time.sleep(_PAUSE_SECONDS)
