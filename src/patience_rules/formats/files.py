"""Reading text as editors save it."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from patience_rules.errors import FormatError, PatienceError, require_type

FilePath: TypeAlias = str | os.PathLike[str]
MAX_BYTES = 16_000_000
MAX_CHARACTERS = MAX_BYTES // 2 - 1  # so that it fits in UTF-16 too
MAX_LINE = 3_000_000  # room for all the moves of the longest save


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
