"""The lines of standard input, in batches. Asking for the next batch may wait for it."""

from __future__ import annotations

import io
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from patience_rules import PatienceError
from patience_rules.formats.files import MAX_LINE, decoded

_CHUNK = 2**16


def prompted_lines() -> Iterator[list[str]]:
    """Each line that is typed at the prompt, as a batch of its own."""
    with suppress(ImportError):
        import readline  # noqa: F401 - gives input() line editing and history
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    print("Type a move such as t1-t6, or help.")
    while True:
        try:
            yield [input("> ")]
        except EOFError:
            print()
            return


def piped_lines() -> Iterator[list[str]]:
    """The whole lines that each read brings."""
    sys.stdout.flush()
    rest, number = "", 1
    for text in _piped_text():
        *lines, rest = (rest + text).split("\n")
        # Only the first line can be longer than one read.
        if len(lines[0] if lines else rest) > MAX_LINE:
            raise PatienceError(f"line {number} is longer than the limit, {MAX_LINE:,} characters")
        number += len(lines)
        yield lines
    yield [rest]


def _piped_text() -> Iterator[str]:
    buffer = getattr(sys.stdin, "buffer", None)
    if not isinstance(buffer, io.BufferedIOBase):
        yield from iter(partial(sys.stdin.readline, _CHUNK), "")
        return
    chunks = iter(partial(buffer.read1, _CHUNK), b"")
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    yield from map(newlines.decode, decoded(chunks, errors="replace"))
    yield newlines.decode("", final=True)
