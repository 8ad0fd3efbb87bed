"""Replay a saved game and print its result."""

from __future__ import annotations

import argparse
from datetime import timedelta

from patience_rules import load
from patience_rules.cli.terminal import heading, standing

NAME = "verify"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the file."""
    parser.add_argument("file", metavar="FILE", help="a saved game")


def run(arguments: argparse.Namespace) -> int:
    """Print the result, and whatever makes its score unlike that of an ordinary game."""
    game = load(arguments.file)
    print(heading(game))
    print(f"{game.outcome}: {standing(game)}, time {timedelta(seconds=int(game.elapsed))}")
    if game.seed is None:
        print("note: the game began from a given position, not from a seed")
    if game.scoring != game.variant.scoring:
        print(f"note: the scoring is not the variant's own, but {game.scoring}")
    return 0
