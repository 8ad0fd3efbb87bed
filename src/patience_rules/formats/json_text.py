"""JSON that is bounded to read, and easy for a person to read."""

from __future__ import annotations

import json
import re
import string
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from patience_rules.errors import FormatError, PatienceError, quoted

MAX_DEPTH = 16
MAX_VALUES = 300_000
_LONGEST_NUMBER = 20
_ITEMS_ON_A_LINE = 13
_FENCE = "```"
# A string's closing quote is optional, so that a broken one is not scanned again and again.
_STRUCTURE = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?|[][{},]', re.DOTALL)


def read_json(text: str) -> object:
    """Parse JSON, first making sure that doing so takes little time and memory."""
    text = _inside_fence(text)
    _check_size(text)
    try:
        return json.loads(text, object_pairs_hook=_unique_keys, parse_int=_short_int)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        where = f"line {error.lineno}, column {error.colno}"
        raise FormatError(f"{where}: the JSON is damaged or cut short ({cause})") from None


def _inside_fence(text: str) -> str:
    """What a code fence holds, on the lines that it had. Other text is given as it is."""
    before, fence, rest = text.partition(_FENCE)
    if not fence or "{" in before:
        return text
    code = rest.rsplit(_FENCE, 1)[0].lstrip(string.ascii_letters)  # past the language's name
    return "\n" * before.count("\n") + code


def _check_size(text: str) -> None:
    depth = 0
    for count, token in enumerate(_STRUCTURE.finditer(text)):
        sign = text[token.start()]
        depth += (sign in "[{") - (sign in "]}")
        if depth > MAX_DEPTH:
            line = text.count("\n", 0, token.start()) + 1
            raise FormatError(f"line {line}: the JSON is nested deeper than the limit, {MAX_DEPTH}")
        if count > 2 * MAX_VALUES:  # a value and its comma
            raise FormatError(f"the JSON has more values than the limit, {MAX_VALUES:,}")


def _unique_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members: dict[str, object] = {}
    for key, value in pairs:
        if key in members:
            raise FormatError(f"the JSON has the key {quoted(key)} twice")
        members[key] = value
    return members


def _short_int(digits: str) -> int:
    if len(digits) > _LONGEST_NUMBER:
        raise FormatError(f"the number {quoted(digits)} is too long")
    return int(digits)


@contextmanager
def at(where: str) -> Iterator[None]:
    """Say where in a file any bad input was found."""
    try:
        yield
    except PatienceError as error:
        raise FormatError(f"{where}: {error}") from error


def _wrong(value: object, wanted: str) -> FormatError:
    kinds: dict[type, str] = {dict: "an object", list: "a list", str: "a string"}
    return FormatError(f"expected {wanted}, not {kinds.get(type(value)) or json.dumps(value)}")


def as_object(
    value: object, required: Collection[str], optional: Collection[str] = ()
) -> dict[str, object]:
    """An object with every key in `required`, and none that is not known."""
    if not isinstance(value, dict):
        raise _wrong(value, "an object")
    for key in value:
        if key not in required and key not in optional:
            known = ", ".join([*required, *optional])
            raise FormatError(f"the key {quoted(key)} is not one of {known}")
    for key in required:
        if key not in value:
            raise FormatError(f"the key {quoted(key)} is missing")
    return value


def as_list(value: object) -> list[object]:
    """A list."""
    if not isinstance(value, list):
        raise _wrong(value, "a list")
    return value


def as_str(value: object) -> str:
    """A string."""
    if not isinstance(value, str):
        raise _wrong(value, "a string")
    return value


def as_bool(value: object) -> bool:
    """True or false."""
    if not isinstance(value, bool):
        raise _wrong(value, "true or false")
    return value


def as_strs(value: object) -> list[str]:
    """A list of strings."""
    strings = []
    for number, item in enumerate(as_list(value), start=1):
        if not isinstance(item, str):
            raise FormatError(f"item {number}: {_wrong(item, 'a string')}")
        strings.append(item)
    return strings


def as_int(value: object) -> int:
    """A whole number, which another program may have written as ``500.0``."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if not isinstance(value, int) or isinstance(value, bool):
        raise _wrong(value, "a whole number")
    return value


def write_json(value: object) -> str:
    """Indented JSON in ASCII, with short lists of cards or moves on one line."""
    return _indented(value, "") + "\n"


def _indented(value: object, margin: str) -> str:
    inner = margin + "  "
    if isinstance(value, dict):
        brackets = "{}"
        lines = [f"{json.dumps(key)}: {_indented(item, inner)}" for key, item in value.items()]
    elif isinstance(value, list) and any(isinstance(item, list) for item in value):
        brackets = "[]"
        lines = [_indented(item, inner) for item in value]
    elif isinstance(value, list) and len(value) > _ITEMS_ON_A_LINE:
        brackets = "[]"
        starts = range(0, len(value), _ITEMS_ON_A_LINE)
        lines = [json.dumps(value[start : start + _ITEMS_ON_A_LINE])[1:-1] for start in starts]
    else:
        return json.dumps(value)
    body = f",\n{inner}".join(lines)
    return f"{brackets[0]}\n{inner}{body}\n{margin}{brackets[1]}"
