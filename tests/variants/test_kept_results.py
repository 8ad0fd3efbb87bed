"""Results that must never change."""

import json
from hashlib import sha256

import pytest
from support import ALL_KEYS, DATA, FIRST_KEYS, WINNING_LINES, won_game

from patience_rules import Deal, Game, Outcome, Scoring, get_variant

LAYOUTS = (DATA / "layouts.txt").read_text(encoding="utf-8").strip().split("\n\n")
REDEALS = (DATA / "redeals.txt").read_text(encoding="utf-8").strip().split("\n\n")
PERFT = json.loads((DATA / "perft.json").read_text())


def perft(variant, position, depth):
    moves = variant.legal_moves(position)
    if depth == 1:
        return len(moves)
    return sum(perft(variant, variant.apply(position, move), depth - 1) for move in moves)


def test_every_game_has_its_results():
    assert {layout.split()[1] for layout in LAYOUTS} == set(ALL_KEYS) == set(PERFT)
    assert set(WINNING_LINES) == set(FIRST_KEYS)
    shuffling = {layout.split()[1] for layout in LAYOUTS if "shuffle:" in layout}
    assert {table.split()[1] for table in REDEALS} == shuffling


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.split()[1])
def test_a_seed_gives_the_same_layout_for_ever(layout):
    heading, text = layout.split("\n", 1)
    _, key, seed = heading.split()
    assert str(Game.new(key, seed=seed).start) == text


@pytest.mark.parametrize("table", REDEALS, ids=lambda table: table.split()[1])
def test_a_seed_gives_the_same_redeals_for_ever(table):
    heading, text = table.split("\n", 1)
    _, key, seed, *moves = heading.split()
    assert str(Game.new(key, seed=seed).play_all(moves).position) == text


def test_the_shuffle_comes_from_the_seed_or_else_from_the_cards():
    variant = get_variant("montana")
    deal = Deal.from_seed("Ö x", variant.pack)
    texts = {deal: "seed:Ö x", Deal(deal.cards): f"cards:{' '.join(map(str, deal.cards))}"}
    for each, text in texts.items():
        assert variant.start(each).shuffle == sha256(text.encode()).hexdigest()[:32]


@pytest.mark.parametrize("key", PERFT)
@pytest.mark.thorough
def test_the_number_of_lines_of_each_length_from_seed_1(key):
    start = Game.new(key, seed=1).start
    depths = range(1, len(PERFT[key]) + 1)
    assert [perft(get_variant(key), start, depth) for depth in depths] == PERFT[key]


@pytest.mark.parametrize("key", WINNING_LINES)
def test_a_winning_line_wins_and_scores(key):
    game = won_game(key)
    assert (game.outcome, game.legal_moves()) == (Outcome.WON, ())
    if game.variant.has_waste:
        assert (game.scoring, game.score) == (Scoring.FOUNDATIONS, len(game.variant.pack))
    else:
        assert (game.scoring, game.score) == (Scoring.COUNTDOWN, 500 - game.move_count)
