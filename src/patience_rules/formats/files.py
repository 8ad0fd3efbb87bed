"""Reading text as editors save it, and writing it so that a failure loses nothing."""

from __future__ import annotations

import errno
import json
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from patience_rules.errors import FormatError, PatienceError, require_type

FilePath: TypeAlias = str | os.PathLike[str]
MAX_BYTES = 16_000_000
MAX_CHARACTERS = MAX_BYTES // 2 - 1  # so that it fits in UTF-16 too


def as_text(data: str | bytes) -> str:
    """Text without its byte-order mark. Bytes may be UTF-8 or UTF-16."""
    require_type("the text", data, str, bytes)
    if isinstance(data, bytes):
        data = _decode(data)
    if len(data) > MAX_CHARACTERS:
        raise FormatError(f"the text is longer than the limit, {MAX_CHARACTERS:,} characters")
    return data.removeprefix("\ufeff")


def _decode(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise FormatError(f"the file is larger than the limit, {MAX_BYTES:,} bytes")
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FormatError(
            f"line {line}: the text is damaged, or is neither UTF-8 nor UTF-16: save it as UTF-8"
        ) from None


@contextmanager
def reading(path: FilePath) -> Iterator[bytes]:
    """Give a file's bytes, and put its name on any error that they cause."""
    with Path(path).open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    try:
        yield data
    except PatienceError as error:
        error.args = (f"{os.fspath(path)}: {error}",)
        raise


def write_atomically(path: FilePath, text: str) -> None:
    """Replace a file with `text`. Whatever goes wrong, the old file is either whole or replaced."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".patience-{os.urandom(8).hex()}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise OSError(errno.EINVAL, "Not a regular file")
        file = draft.open("xb")
        try:
            with file:
                if target.exists():
                    draft.chmod(stat.S_IMODE(target.stat().st_mode))
                file.write(text.encode())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        if error.errno is None:
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
