"""List a game's options and house rules."""

from __future__ import annotations

import argparse

from patience_rules import Game, options_of
from patience_rules.cli.arguments import add_key_and_language, variant_or_game
from patience_rules.errors import printable
from patience_rules.rules.authoring.fields import SEPARATOR, word_for

NAME = "options"
add_arguments = add_key_and_language


def run(arguments: argparse.Namespace) -> int:
    """Print each option's title, and under it the word in a key for each of its choices."""
    named = variant_or_game(arguments.key)
    variant = named.variant if isinstance(named, Game) else named
    options = options_of(variant, language=arguments.language)
    if not options:
        print(printable(f"{variant.key} has no options"))
    for option in options:
        words = [SEPARATOR + word_for(option.name, choice) for choice in option.choices]
        print(printable(option.title))
        for choice, word, label in zip(option.choices, words, option.labels, strict=True):
            mark = "*" if choice == option.value else " "
            print(printable(f"  {mark} {word:{max(map(len, words))}}  {label}"))
    return 0
