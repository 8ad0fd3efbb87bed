"""Finding games by what people call them, in any language."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import TypeAlias

from patience_rules.rules.titles import Titles
from patience_rules.translator import Translator, language_codes, translator_for

Games: TypeAlias = Mapping[str, Sequence[Titles]]
"""For each key, the game's names in each language."""

_LONGEST = 100
_NUMBERS_IN_WORDS = range(2, 13)
_ANY_GAME = "*"


@lru_cache(maxsize=4096)
def _words(text: str) -> tuple[str, ...]:
    """Without case, accents or punctuation, so that ``Carré Napoléon`` is ``carre-napoleon``."""
    bare = re.sub(r"[\u0300-\u036f'\u2019]", "", unicodedata.normalize("NFKD", text).casefold())
    return tuple(re.findall(r"\d+|[^\W\d_]+", bare))


def _alike(say: Translator) -> Iterator[tuple[str, str]]:
    """Each word that people type for another. The catalogue lists the other one last."""
    yield from ((say.number(number), str(number)) for number in _NUMBERS_IN_WORDS)
    for group in say("one 1|forty 40|sixty 60|turn flip draw|solitaire patience *").split("|"):
        *typed, meant = group.split()
        yield from ((word, meant) for word in typed)


@cache
def _meanings() -> dict[str, str]:
    pairs = (pair for code in language_codes() for pair in _alike(translator_for(code)))
    return {"".join(_words(typed)): meant for typed, meant in pairs}


def _meant(words: Sequence[str]) -> list[str]:
    return [_meanings().get(word, word) for word in words]


def _names(key: str, titles: Sequence[Titles]) -> list[tuple[str, ...]]:
    names = (name for each in titles for name in (each.title, *each.other_names))
    return [*map(_words, (key, *names))]


def _has_every_word(wanted: Sequence[str], words: Sequence[str]) -> bool:
    """A number must be whole, and any other word may be just begun."""

    def has(word: str) -> bool:
        return word in words if word.isdigit() else any(it.startswith(word) for it in words)

    return all(map(has, wanted))


def _distance(wanted: Sequence[str], key: str, titles: Sequence[Titles]) -> int | None:
    """How far a game is from the words, from 0 if they are its name, or `None` if it is too far."""
    meant, names = _meant(wanted), _names(key, titles)
    families = [_words(each.family) for each in titles]
    telling = [word for word in meant if word != _ANY_GAME] or wanted
    joined = "".join([word for word in wanted if _meant([word]) != [_ANY_GAME]] or wanted)
    for distance, holds in enumerate(
        (
            any("".join(name) == joined for name in names),
            any(_meant(name) in (meant, telling) for name in names),
            any("".join(name).startswith(joined) for name in names),
            any(_has_every_word(telling, [*name, *_meant(name)]) for name in names),
            any(joined in "".join(name) for name in names + families)
            or any(_has_every_word(telling, _meant(name)) for name in families),
        )
    ):
        if holds:
            return distance
    return None


def matching_keys(text: str, games: Games) -> list[str]:
    """The games whose key, title, other name or family holds `text`, the closest first."""
    wanted = _words(text[:_LONGEST])
    distances = {key: _distance(wanted, key, titles) for key, titles in games.items()}
    found = {key: distance for key, distance in distances.items() if distance is not None}
    return sorted(found, key=found.__getitem__)


def nearest_keys(text: str, games: Games) -> list[str]:
    """Up to three games that `text` may mean. One that has it as a name stands alone."""
    typed = _words(text[:_LONGEST])
    names = {name: key for key in games for name in _names(key, games[key])}
    if typed in names:
        return [names[typed]]
    keys = {"".join(_meant(name)): key for name, key in names.items()}
    wanted = "".join(_meant(typed))
    if wanted in keys:
        return [keys[wanted]]
    close = get_close_matches(wanted, keys, n=9, cutoff=0.6)
    return list(dict.fromkeys(keys[name] for name in close))[:3]
