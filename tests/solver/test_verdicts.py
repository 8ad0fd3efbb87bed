from collections import Counter

import attrs
import pytest
from endings import can_be_won, ending, narrow, play_out, thieves_position
from more_games.freecell import FreeCell

from patience_rules import (
    Card,
    FortyThieves,
    Game,
    Josephine,
    Move,
    Outcome,
    Pile,
    Position,
    Solution,
    Spider,
    Streets,
    Verdict,
    get_variant,
    pysol_game,
    solve,
)
from patience_rules.analysis.board.building import BuildingBoard
from patience_rules.analysis.board.foundations import FoundationStates
from patience_rules.analysis.board.shortcuts import guessed
from patience_rules.analysis.card_sets import card_set
from patience_rules.analysis.costs.weights import weights_for
from patience_rules.analysis.solver.budget import Budget
from patience_rules.analysis.solver.strategy import MAX_BYTES, finish
from patience_rules.analysis.solver.sweep import search
from patience_rules.analysis.traits import traits_of
from patience_rules.rules.any_variant import rulebook_of
from patience_rules.variants.forty_thieves import Courtyard, Deuces, Indian, RankAndFile
from patience_rules.variants.spider import RelaxedSpider

FAMILIES = [FortyThieves, Josephine, Streets, RankAndFile, Indian, Deuces, Courtyard]


@pytest.mark.parametrize("parent", [*FAMILIES, Spider, RelaxedSpider])
def test_verdicts_agree_with_exhaustive_search(parent):
    variant, verdicts = narrow(parent)(), Counter()
    for seed in range(30):
        position = ending(variant, seed)
        solution = solve(variant, position)
        verdicts[solution.verdict] += 1
        if solution.verdict is Verdict.WON:
            assert play_out(variant, position, solution.moves) is Outcome.WON
        else:
            assert not can_be_won(variant, position), seed
    assert set(verdicts) == {Verdict.WON, Verdict.LOST}


WON_AT_1001 = "spider-1 spider-2 spider-4 relaxed-spider simple-simon forty-thieves josephine"
WON_AT_1001 += " streets maria deuces rank-and-file freecell klondike canfield"


@pytest.mark.parametrize(
    ("key", "seed"), [*((key, 1001) for key in WON_AT_1001.split()), ("spiderette", 1002)]
)
def test_a_whole_deal_is_won(key, seed):
    game = Game.new(key, seed=seed)
    solution = solve(game.variant, game.position, max_nodes=20_000)
    assert solution.verdict is Verdict.WON
    assert play_out(game.variant, game.position, solution.moves) is Outcome.WON


def test_a_game_of_neither_family_is_won():
    game = Game.new(FreeCell(), seed=1006)
    solution = solve(game.variant, game.position, max_nodes=5000)
    assert play_out(game.variant, game.position, solution.moves) is Outcome.WON


def test_a_game_is_solved_from_its_middle_and_from_its_end():
    game = Game.new("spider-1", seed=1386)
    for move in solve(game.variant, game.position).moves[:60]:
        game = game.play(move)
    for move in solve(game.variant, game.position).moves:
        game = game.play(move)
    assert game.outcome is Outcome.WON
    assert solve(game.variant, game.position) == Solution(Verdict.WON)


def test_a_position_without_moves_is_lost_at_once():
    position = thieves_position([13] * 7 + [11], "QS KS")
    assert solve(narrow(FortyThieves, 1)(), position) == Solution(Verdict.LOST)


def test_a_card_is_kept_down_when_playing_it_up_loses():
    position = thieves_position(
        [11] * 6 + [6, 8],
        "KC|KC|KD|KD|KH|KH|KS|KS|JS 9S|8S",
        waste="QC QC QD QD QH QH QS QS 9S TS TS 7S JS",
    )
    variant = FortyThieves()
    assert solve(variant, position).moves[0] == Move.parse("t10-t9")
    assert solve(variant, variant.apply(position, Move.parse("t9-f8"))).verdict is Verdict.LOST


@pytest.mark.parametrize(
    ("key", "heights", "safe"),
    [
        ("forty-thieves", [4, 4, 4, 5, 0, 0, 13, 12], "5C 5D AH KS"),
        # The 5C may be wanted for a red four, and the four for the 3S, which cannot go up yet.
        ("streets", [4, 4, 3, 3, 3, 3, 1, 1], "2S"),
        ("streets", [4, 4, 3, 3, 3, 3, 2, 2], "5C 4D 4H 3S"),
        ("indian", [4, 4, 3, 3, 3, 3, 2, 2], "4D 4H 3S"),
    ],
)
def test_safe_cards_follow_from_what_builds_on_them(key, heights, safe):
    position = thieves_position(heights, "")
    rest = Counter(get_variant(key).pack) - Counter(position.cards)
    position = attrs.evolve(position, stock=Pile(rest.elements()))
    traits = traits_of(rulebook_of(get_variant(key)), position)
    states = FoundationStates(traits, position, asks=True, finds_safe=True)
    assert states.read(position.foundations).safe == card_set(map(Card.parse, safe.split()))


@pytest.mark.parametrize("key", ["forty-thieves", "josephine"])
def test_a_whole_deal_is_proved_lost_by_an_easier_game(key):
    assert solve(key, Game.new(key, seed=10).position, max_nodes=10_000).verdict is Verdict.LOST


def test_the_one_lost_deal_of_microsofts_freecell_is_lost():
    game = pysol_game("freecell", "ms11982")
    assert solve(game.variant, game.position).verdict is Verdict.LOST


def test_a_spider_win_that_the_guessing_search_skips_is_still_found():
    variant = narrow(Spider)()
    position = ending(variant, 175)
    traits = traits_of(rulebook_of(variant), position)
    weights, shortcuts = weights_for(traits, "solver"), guessed(traits, position)
    board = BuildingBoard(traits, position, weights, shortcuts, masked=False)
    assert finish(search(board, Budget(), max_bytes=MAX_BYTES)) is None
    assert solve(variant, position).verdict is Verdict.WON


def test_a_stock_that_can_never_be_drawn_is_a_loss():
    position = Position(
        [Pile.parse("KS"), Pile(), Pile()],
        foundations=[Pile()] * 8,
        stock=Pile.parse("QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"),
    )
    assert solve(narrow(Spider)(suits=1), position).verdict is Verdict.LOST
    assert solve(narrow(RelaxedSpider)(suits=1), position).verdict is Verdict.WON


def test_a_column_whose_top_card_is_face_down_is_searched_by_the_rules():
    position = thieves_position([13] * 7 + [11], "<QS>|KS|")
    moves = solve(narrow(FortyThieves)(), position).moves
    assert [str(move.source) for move in moves] == ["t2", "t1", "t3"]
