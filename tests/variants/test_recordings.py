"""Games played by PySolFC's own rules: an outside check of deals, move lists and results."""

import json
import re

import pytest
from support import KEYS, outside_folder

from patience_rules import Outcome, dumps, loads, pysol_game


def as_recorded(position):
    return {
        "tableau": [str(pile).split() for pile in position.tableau],
        "foundations": sorted(str(pile.top) for pile in position.foundations if pile),
        "stock": [str(card) for card in position.stock.cards],
        "waste": str(position.waste).split(),
    }


def legal(game):
    return sorted({re.sub(r"-f\d+", "-f", str(move)) for move in game.legal_moves()})


@pytest.mark.parametrize("key", KEYS)
@pytest.mark.thorough
def test_every_recorded_game_replays(key):
    lines = (outside_folder("PATIENCE_RECORDINGS") / f"{key}.jsonl").read_text().splitlines()
    assert lines
    for record in map(json.loads, lines):
        game = pysol_game(key, record["pysol_number"])
        assert as_recorded(game.start) == record["start"]
        for step in record["steps"]:
            assert step["legal"] in (None, legal(game))
            game = game.play(step["play"])
        assert (as_recorded(game.position), legal(game)) == (record["end"], record["end_legal"])
        unwon = Outcome.PLAYING if record["end_legal"] else Outcome.LOST
        assert game.outcome is (Outcome.WON if record["won"] else unwon)
        assert loads(dumps(game)) == game
