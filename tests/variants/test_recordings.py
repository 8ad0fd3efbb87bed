"""Games played by PySolFC's own rules: an outside check of deals, move lists and results."""

import json
import re

import pytest
from support import ALL_KEYS, outside_folder

from patience_rules import Outcome, PileKind, dumps, loads, pysol_game


def as_recorded(position):
    rows = {"tableau": position.tableau, "cells": position.cells, "reserves": position.reserves}
    return {
        **{name: [str(pile).split() for pile in row] for name, row in rows.items() if row},
        "foundations": sorted(str(pile.top) for pile in position.foundations if pile),
        "stock": [str(card) for card in position.stock.cards],
        "waste": str(position.waste).split(),
    }


def legal(game):
    """A recording has no move off a foundation, and does not say which foundation takes a card."""
    moves = (move for move in game.legal_moves() if move.source.kind is not PileKind.FOUNDATION)
    return sorted({re.sub(r"-f\d+", "-f", str(move)) for move in moves})


def chosen(game, step):
    if "onto" not in step:
        return step["play"]
    moves = (move for move in game.legal_moves() if str(move).startswith(step["play"]))
    return next(move for move in moves if str(game.position[move.target].top) == str(step["onto"]))


@pytest.mark.parametrize("key", ALL_KEYS)
@pytest.mark.thorough
def test_every_recorded_game_replays(key):
    lines = (outside_folder("PATIENCE_RECORDINGS") / f"{key}.jsonl").read_text().splitlines()
    assert lines
    for record in map(json.loads, lines):
        game = pysol_game(key, record["pysol_number"])
        assert as_recorded(game.start) == record["start"]
        for step in record["steps"]:
            assert step["legal"] in (None, legal(game))
            game = game.play(chosen(game, step))
        assert (as_recorded(game.position), legal(game)) == (record["end"], record["end_legal"])
        can_return = any(move.source.kind is PileKind.FOUNDATION for move in game.legal_moves())
        unwon = Outcome.PLAYING if record["end_legal"] or can_return else Outcome.LOST
        assert game.outcome is (Outcome.WON if record["won"] else unwon)
        assert loads(dumps(game)) == game
