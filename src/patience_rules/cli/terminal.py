"""What the standard streams can show, and how to say things on them."""

from __future__ import annotations

import errno
import io
import os
import sys
from contextlib import suppress
from typing import TextIO

from patience_rules import Card, Color, Game, PileView
from patience_rules.errors import printable

PROGRAM = "patience-rules"
_BACK, _SPACE = "##", "--"


def prepare_streams() -> None:
    """Let any text be printed, whatever the terminal's encoding, even with a stream closed."""
    sys.stdin = sys.stdin or io.StringIO()
    sys.stdout = sys.stdout or io.StringIO()
    sys.stderr = sys.stderr or io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def print_as_utf8() -> None:
    """Make what is printed from here on a file that reads the same on any machine."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)


def is_closed_pipe(error: OSError) -> bool:
    """Whether an error says that the output has no reader."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def drop_unwritten(stream: TextIO) -> None:
    """If what is buffered cannot be written, keep Python from trying again as it exits."""
    try:
        stream.flush()
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def complain(message: str) -> None:
    """Put one line on standard error."""
    with suppress(OSError):
        print(f"{PROGRAM}: {printable(message)}", file=sys.stderr)
    drop_unwritten(sys.stderr)


def counted(number: int, noun: str) -> str:
    """``1 move``, ``2 moves``."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def heading(game: Game) -> str:
    """The game's key, and its seed or its number if it has one."""
    seed = "" if game.seed is None else f", seed {game.seed}"
    number = "" if game.pysol_number is None else f", PySolFC deal {game.pysol_number}"
    return printable(game.variant.key + seed + number)


def standing(game: Game) -> str:
    """The score and the number of moves."""
    return f"score {game.score}, {counted(game.move_count, 'move')}"


def show_pile(pile: PileView) -> list[str]:
    """Each card of a pile from the bottom up, or the sign for an empty one."""
    return [_BACK] * pile.hidden + [show_card(card) for card in pile.face_up] or [_SPACE]


def show_card(card: Card) -> str:
    """A card, two characters wide, with its suit's sign and colour where those can be shown."""
    text = str(card)
    if not sys.stdout.isatty() or os.environ.get("TERM") == "dumb":
        return text
    with suppress(UnicodeEncodeError):
        card.suit.symbol.encode(sys.stdout.encoding)
        text = text[0] + card.suit.symbol
    # The old Windows console prints colour codes as they are; Windows Terminal does not.
    has_color = not os.environ.get("NO_COLOR") and (os.name != "nt" or "WT_SESSION" in os.environ)
    return f"\x1b[31m{text}\x1b[0m" if has_color and card.color is Color.RED else text
