"""Finding games by what people call them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches

from patience_rules.rules.titles import Titles

_LONGEST = 100


def _folded(text: str) -> str:
    """Only the bare letters and digits, so that ``Carré Napoléon`` is like ``carre-napoleon``."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", text).casefold())


def _folded_names(key: str, titles: Titles) -> list[str]:
    return [_folded(name) for name in (key, titles.title, *titles.other_names)]


def matching_keys(text: str, games: Mapping[str, Titles]) -> list[str]:
    """The games whose key, title, other name or family holds `text`."""
    wanted = _folded(text)
    return [
        key
        for key, titles in games.items()
        if any(wanted in name for name in (*_folded_names(key, titles), _folded(titles.family)))
    ]


def nearest_keys(text: str, games: Mapping[str, Titles]) -> list[str]:
    """Up to three games that `text` may mean. One that has it as a name stands alone."""
    keys = {name: key for key, titles in games.items() for name in _folded_names(key, titles)}
    wanted = _folded(text[:_LONGEST])
    if wanted in keys:
        return [keys[wanted]]
    close = get_close_matches(wanted, keys, n=9, cutoff=0.6)
    return list(dict.fromkeys(keys[name] for name in close))[:3]
