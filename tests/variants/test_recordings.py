"""Games played by PySolFC's own rules: an outside check of deals, move lists and results."""

import json
import re

import attrs
import pytest
from support import ALL_KEYS, outside_folder

from patience_rules import Game, Outcome, Pile, PileKind, dumps, loads, pysol_game
from patience_rules.rules.any_variant import rulebook_of


def as_recorded(game, position):
    """A recording only counts the cards that are out of play, and always has the tableau."""
    rows = {"cells": position.cells, "reserves": position.reserves}
    up = position.foundations
    if rulebook_of(game.variant).founding.removes:
        up, out = (), up
    else:  # Betsy Ross has four piles that only show the steps
        up, out = (up[:4], up[4:]) if game.variant.key == "betsy-ross" else (up, ())
    return {
        "tableau": [str(pile).split() for pile in position.tableau],
        **{name: [str(pile).split() for pile in row] for name, row in rows.items() if row},
        "foundations": sorted(str(pile.top) for pile in up if pile),
        "stock": [str(card) for card in position.stock.cards],
        "waste": str(position.waste).split(),
        **({"discarded": sum(map(len, out))} if out else {}),
    }


def as_reshuffled(game, recorded):
    """Go on from PySolFC's shuffle, which must have the same cards and shape as our own."""
    ours, theirs = game.position.tableau, [Pile.parse(" ".join(it)) for it in recorded["tableau"]]
    if game.variant.key != "spaces":  # whose gaps fall anywhere
        assert [*map(len, ours)] == [*map(len, theirs)]
    # This refuses a table that has other cards.
    game = Game.from_position(game.variant, attrs.evolve(game.position, tableau=theirs))
    assert as_recorded(game, game.position) == recorded
    return game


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
@pytest.mark.long
def test_every_recorded_game_replays(key):
    lines = (outside_folder("PATIENCE_RECORDINGS") / f"{key}.jsonl").read_text().splitlines()
    assert lines
    for record in map(json.loads, lines):
        game = pysol_game(key, record["pysol_number"])
        assert as_recorded(game, game.start) == record["start"]
        for step in record["steps"]:
            assert step["legal"] in (None, legal(game))
            game = game.play(chosen(game, step))
            if "after" in step:
                game = as_reshuffled(game, step["after"])
        assert as_recorded(game, game.position) == record["end"]
        assert legal(game) == record["end_legal"]
        assert game.score == record.get("score", game.score)
        can_return = any(move.source.kind is PileKind.FOUNDATION for move in game.legal_moves())
        unwon = Outcome.PLAYING if record["end_legal"] or can_return else Outcome.LOST
        assert game.outcome is (Outcome.WON if record["won"] else unwon)
        assert loads(dumps(game)) == game
