"""Show a game's rules."""

from __future__ import annotations

import argparse
import textwrap

from patience_rules import Game, about
from patience_rules.cli.arguments import variant_or_game
from patience_rules.errors import printable

NAME = "rules"
_WIDTH = 79


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the game and the language."""
    parser.add_argument("key", metavar="KEY", help="a variant's key, or a share code")
    parser.add_argument("--language", metavar="CODE", default="en", help="en (the default) or sv")


def run(arguments: argparse.Namespace) -> int:
    """Print the game's names, and then its rules."""
    named = variant_or_game(arguments.key)
    game = about(named.variant if isinstance(named, Game) else named, language=arguments.language)
    for line in [" / ".join([game.title, *game.other_names]), "", *game.rules.splitlines()]:
        print(textwrap.fill(printable(line), _WIDTH))
    return 0
