"""The errors that bad input raises, and the checks that every layer words them with."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from patience_rules.rules.refusal import Refusal


class PatienceError(ValueError):
    """Any bad input. An argument of the wrong type raises `TypeError` instead."""


class NotationError(PatienceError):
    """Text that is no card, pile, move or position."""


class IllegalMoveError(PatienceError):
    """A move that the rules refuse."""

    refusal: Refusal
    """Why the move was refused."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal


class DealError(PatienceError):
    """A seed, deal number, share code, deal or position that cannot start a game."""


class VariantError(PatienceError):
    """An unknown key, a bad option, or a mistake in a variant's definition."""


class HistoryError(PatienceError):
    """An undo or a redo with nothing to act on."""


class NoHintsLeftError(PatienceError):
    """A hint after the free ones are spent."""


class FormatError(PatienceError):
    """A saved game or a deal file that cannot be read or written."""


class PluginWarning(UserWarning):
    """An installed plug-in was left out, because it is broken or its key is taken."""


_LONGEST_QUOTE = 60


def quoted(text: str) -> str:
    """Show a user's text in a message: short, on one line, and with control codes escaped."""
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")


def printable(text: str) -> str:
    """A user's text with its control codes escaped, so that it stays text on a screen."""
    return "".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in text)


def require_type(what: str, value: object, *kinds: type) -> None:
    """Raise `TypeError` unless `value` is one of `kinds`. A `bool` is not a number here."""
    if not isinstance(value, kinds) or (isinstance(value, bool) and bool not in kinds):
        names = " or ".join(kind.__name__ for kind in kinds)
        raise TypeError(f"{what} must be {names}, not {type(value).__name__}")


def require_int(what: str, value: int, low: int, high: int | None = None) -> None:
    """Raise unless `value` is a whole number from `low` to `high`."""
    require_type(what, value, int)
    if value < low or (high is not None and value > high):
        span = f"at least {low}" if high is None else f"from {low} to {high}"
        # Python refuses to print a number with thousands of digits.
        shown = value if value.bit_length() < 256 else "a number that long"
        raise PatienceError(f"{what} must be {span}, not {shown}")
