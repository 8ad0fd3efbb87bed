"""What the standard streams can show, and how to say things on them."""

from __future__ import annotations

import io
import os
import sys
from contextlib import suppress

from patience_rules import Card, Color, Game
from patience_rules.errors import printable

PROGRAM = "patience-rules"


def prepare_streams() -> None:
    """Let any text be printed, whatever the terminal's encoding, even with a stream closed."""
    sys.stdin = sys.stdin or io.StringIO()
    sys.stdout = sys.stdout or io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def complain(message: str) -> None:
    """Put one line on standard error."""
    with suppress(OSError):
        print(f"{PROGRAM}: {printable(message)}", file=sys.stderr, flush=True)


def counted(number: int, noun: str) -> str:
    """``1 move``, ``2 moves``."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def heading(game: Game) -> str:
    """The game's key, and its seed if it has one."""
    return printable(game.variant.key + ("" if game.seed is None else f", seed {game.seed}"))


def standing(game: Game) -> str:
    """The score and the number of moves."""
    return f"score {game.score}, {counted(game.move_count, 'move')}"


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
