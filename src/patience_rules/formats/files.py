"""Reading text as editors save it."""

from __future__ import annotations

import codecs
import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import TypeAlias

from patience_rules.errors import FormatError, PatienceError, require_type
from patience_rules.formats.held_files import once_free
from patience_rules.model.card import INVISIBLE

FilePath: TypeAlias = str | os.PathLike[str]
MAX_BYTES = 16_000_000
MAX_CHARACTERS = MAX_BYTES // 2 - 1  # so that it fits in UTF-16 too
MAX_LINE = 3_000_000  # room for all the moves of the longest save


def as_text(data: str | bytes) -> str:
    """Text without its byte-order mark. Bytes may be UTF-8 or UTF-16."""
    require_type("the text", data, str, bytes)
    if isinstance(data, bytes):
        data = _whole_text(data)
    if len(data) > MAX_CHARACTERS:
        raise FormatError(f"the text is longer than the limit, {MAX_CHARACTERS:,} characters")
    return data.removeprefix("\ufeff")


def decoded(chunks: Iterable[bytes], *, errors: str = "strict") -> Iterator[str]:
    """The text of a file or a stream, as it arrives. All input becomes text here."""
    rest = iter(chunks)
    first = next(rest, b"")
    return codecs.iterdecode(chain([first], rest), json.detect_encoding(first), errors)


def _whole_text(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise FormatError(f"the file is larger than the limit, {MAX_BYTES:,} bytes")
    text = ""
    try:
        for piece in decoded([data]):
            text += piece
    except UnicodeDecodeError as error:
        line = text.count("\n") + error.object.count(b"\n", 0, error.start) + 1
        raise FormatError(
            f"line {line}: the text is damaged, or is neither UTF-8 nor UTF-16: save it as UTF-8"
        ) from None
    return text


def content_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line and its number, without comments and code fences. Blank lines stay."""
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text.translate(INVISIBLE)), start=1):
        if not line.lstrip().startswith(("#", "```")):
            yield number, line.partition("#")[0]


def read_bytes(path: FilePath) -> bytes:
    """A file's bytes, or just enough of them to show that it is past the limit."""
    with once_free(lambda: Path(path).open("rb")) as file:
        return file.read(MAX_BYTES + 1)


@contextmanager
def reading(path: FilePath) -> Iterator[bytes]:
    """Give a file's bytes, and put its name on any error that they cause."""
    data = read_bytes(path)
    try:
        yield data
    except PatienceError as error:
        error.args = (f"{os.fspath(path)}: {error}",)
        raise
