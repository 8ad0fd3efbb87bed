"""Share codes: a variant and its deal in one word, such as ``spider-1.s1386.1234``.

A code has only small letters, digits, dots and single hyphens, which no URL or chat program
changes. It ends in check digits, so that a damaged code is refused and never gives another deal.
"""

from __future__ import annotations

import base64
import re
import zlib

from patience_rules.errors import DealError, quoted, require_type
from patience_rules.formats.pysol import pysol_game, pysol_number
from patience_rules.model.deal import seed_text
from patience_rules.play.game import Game
from patience_rules.rules import Scoring, Variant
from patience_rules.rules.options import SEPARATOR
from patience_rules.variants.built_in import needs_a_mark
from patience_rules.variants.registry import (
    check_given,
    require_true_key,
    resolve,
    variant_for,
)

_PLAIN = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")
_BUILT_IN = "b"
_CODE = re.compile(r"([a-z0-9.-]+)\.(b?)([spx])([a-z0-9-]+)\.[0-9]{4}")
_ENCODED_KEY = "0."
_LONGEST = 40_000


def share_code(
    variant: Variant | str, *, seed: int | str | None = None, pysol: int | str | None = None
) -> str:
    """The code for a variant with either a `seed` or a `pysol` deal number."""
    variant = resolve(variant)
    require_true_key(variant)
    if seed is not None and pysol is None:
        text = seed_text(seed)
        deal = f"s{text}" if _PLAIN.fullmatch(text) else f"x{_encode(text)}"
    elif pysol is not None and seed is None:
        pysol_game(variant, pysol)  # so that no code is made that would not open
        deal = f"p{pysol_number(pysol)}"
    else:
        raise DealError("a share code needs either a seed or a PySolFC number")
    body = f"{_write_key(variant.key)}.{_BUILT_IN * needs_a_mark(variant)}{deal}"
    return f"{body}.{_check_digits(body)}"


def shared_game(
    code: str, *, variant: Variant | str | None = None, scoring: Scoring | None = None
) -> Game:
    """The new game that a share code names. Pass `variant` if it is not in the registry."""
    require_type("a share code", code, str)
    text = code.strip().lower()
    match = _CODE.fullmatch(text) if len(text) <= _LONGEST else None
    if match is None:
        example = share_code("spider-1", seed=1386)
        raise DealError(f"{quoted(code)} is not a whole share code, such as {example}")
    body, _, digits = text.rpartition(".")
    if digits != _check_digits(body):
        raise DealError(f"the share code {quoted(code)} is mistyped: its last digits do not fit")
    key, mark, kind, deal = match.groups()
    check_given(variant)
    variant = variant_for(_read_key(key), variant, marked=bool(mark))
    if kind == "p":
        return pysol_game(variant, deal, scoring=scoring)
    return Game.new(variant, seed=deal if kind == "s" else _decode(deal), scoring=scoring)


def _write_key(key: str) -> str:
    words = key.split(SEPARATOR)
    plain = ".".join(words)
    if all(map(_PLAIN.fullmatch, words)) and not plain.startswith(_ENCODED_KEY):
        return plain
    return _ENCODED_KEY + _encode(key)


def _read_key(text: str) -> str:
    if text.startswith(_ENCODED_KEY):
        return _decode(text.removeprefix(_ENCODED_KEY))
    return text.replace(".", SEPARATOR)


def _check_digits(body: str) -> str:
    return f"{zlib.crc32(body.encode()) % 10_000:04}"


def _encode(text: str) -> str:
    return base64.b32encode(text.encode()).decode().rstrip("=").lower()


def _decode(text: str) -> str:
    try:
        return base64.b32decode(text + "=" * (-len(text) % 8), casefold=True).decode()
    except ValueError:
        raise DealError(f"the share code's part {quoted(text)} is not text in base 32") from None
