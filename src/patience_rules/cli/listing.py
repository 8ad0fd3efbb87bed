"""List the variants."""

from __future__ import annotations

import argparse

from patience_rules import PatienceError, list_variants
from patience_rules.errors import printable, quoted
from patience_rules.variants.registry import titles_for
from patience_rules.variants.search import matching_keys, nearest_keys

NAME = "list"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the words to search for."""
    parser.add_argument(
        "words",
        metavar="WORD",
        nargs="*",
        help="list only the games with these words in their key, title, other name or type",
    )


def run(arguments: argparse.Namespace) -> int:
    """Print each key with its game's names, under the game's type."""
    games, text = {key: titles_for(key) for key in list_variants()}, " ".join(arguments.words)
    keys = matching_keys(text, games)
    if not keys:
        nearest = ", ".join(nearest_keys(text, games))
        raise PatienceError(
            f"no game matches {quoted(text)}{nearest and f' (the nearest: {nearest})'}"
        )
    width = max(map(len, keys))
    for number, family in enumerate(dict.fromkeys(games[key].family for key in keys)):
        print("\n" * bool(number) + printable(f"# {family}"))
        for key in sorted(key for key in keys if games[key].family == family):
            title, others, _ = games[key]
            also = f" (also {'; '.join(others)})" if others else ""
            print(printable(f"{key:{width}}  {title}{also}"))
    return 0
