"""The errors that bad input raises, and the checks that every layer words them with."""

from __future__ import annotations

import math
import operator
from contextlib import suppress
from numbers import Integral, Real
from typing import TypeVar, cast


class PatienceError(ValueError):
    """Any bad input. An argument of the wrong type raises `TypeError` instead."""


class NotationError(PatienceError):
    """Text that is no card, pile, move or position."""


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


_T = TypeVar("_T")


def plain_number(value: _T) -> _T:
    """Another library's number, such as NumPy's, as `int` or `float`. All else stays as it is."""
    if type(value) in (int, float, bool, str):
        return value
    with suppress(TypeError):
        return cast(_T, operator.index(value))  # type: ignore[arg-type]
    # What claims to be integral and is no index has a unit, as NumPy's timedelta64 does.
    if not isinstance(value, Real) or isinstance(value, Integral):
        return value
    try:
        return cast(_T, float(value))
    except OverflowError:
        return cast(_T, -math.inf if value < 0 else math.inf)


def plain_int(value: int) -> int:
    """`plain_number` as a converter for a field, whose type it gives to type checkers."""
    return value if type(value) is int else plain_number(value)


def require_type(what: str, value: object, *kinds: type) -> None:
    """Raise `TypeError` unless `value` is one of `kinds`. A `bool` is not a number here.

    A number passes if its `plain_number` does, and that is the one to keep.
    """
    if type(value) in kinds:
        return
    fits = isinstance(value, kinds) or isinstance(plain_number(value), kinds)
    if not fits or (isinstance(value, bool) and bool not in kinds):
        raise wrong_type(what, value, *kinds)


def wrong_type(what: str, value: object, *kinds: type) -> TypeError:
    """The error for a value of none of `kinds`. A namesake, as NumPy's bool is, gets its module."""
    names, given = [kind.__name__ for kind in kinds], type(value)
    name = f"{given.__module__}.{given.__name__}" if given.__name__ in names else given.__name__
    return TypeError(f"{what} must be {' or '.join(names)}, not {name}")


def require_int(
    what: str,
    value: int,
    low: int,
    high: int | None = None,
    *,
    error: type[PatienceError] = PatienceError,
) -> int:
    """`value` as a plain `int`. It must be a whole number from `low` to `high`."""
    if type(value) is not int:
        require_type(what, value, int)
        value = operator.index(value)
    if value < low or (high is not None and value > high):
        span = f"at least {low}" if high is None else f"from {low} to {high}"
        # Python refuses to print a number with thousands of digits.
        shown = value if value.bit_length() < 256 else "a number that long"
        raise error(f"{what} must be {span}, not {shown}")
    return value


def require_choice(
    what: str,
    value: object,
    choices: tuple[object, ...],
    *,
    error: type[PatienceError] = PatienceError,
) -> None:
    """Raise unless `value` is one of `choices`."""
    if value not in choices:
        raise error(f"{what} must be one of {', '.join(map(str, choices))}, not {value!r}")
