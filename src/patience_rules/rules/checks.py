"""Checks of what an author gives to a part or a decorator."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import partial

from patience_rules.errors import (
    VariantError,
    plain_int,
    require_choice as _require_choice,
    require_int as _require_int,
)

require_int = partial(_require_int, error=VariantError)
require_choice = partial(_require_choice, error=VariantError)


def optional_int(value: int | None) -> int | None:
    """`plain_int` as a converter for a field that may be `None`."""
    return None if value is None else plain_int(value)


def require_one_argument(what: str, function: Callable[..., object], advice: str) -> None:
    """Refuse a function that cannot be called with one argument. `advice` says which that is."""
    try:
        signature = inspect.signature(function)
    except ValueError:  # some built-in functions do not tell
        return
    try:
        signature.bind(None)
    except TypeError:
        raise TypeError(f"{what} takes {signature}, but must take only {advice}") from None
