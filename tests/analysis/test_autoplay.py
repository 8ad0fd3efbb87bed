import random
from collections import Counter

import pytest
from more_games.freecell import FreeCell
from more_games.golf import Golf
from more_games.klondike import Klondike
from small_endings import can_win, narrow, play_out, run, small_ending, table, texts, with_runs_gone
from support import DATA
from support.odd_games import Discards, KingsOnly, LastColumnGoesUp, OnlyProtocol

from patience_rules import (
    FortyThieves,
    Game,
    Move,
    Outcome,
    Position,
    Spider,
    Streets,
    get_variant,
    solve,
)
from patience_rules.analysis.autoplay import finishing_moves, safe_moves

THIEVES, ONE_SUIT = FortyThieves(), Spider(suits=1)
KINGS = ["KC", "KC", "KD", "KD", "KH", "KH", "KS", "KS"]


def wins(variant, position, line):
    return variant.outcome(play_out(variant, position, line)) is Outcome.WON


class TestSafeMoves:
    def test_the_two_deck_ending_where_the_only_move_up_loses(self):
        position = table(
            THIEVES,
            *KINGS,
            "JS 9S",
            "8S",
            waste="QC QC QD QD QH QH QS QS 9S TS TS 7S JS",
            up="JC JC JD JD JH JH 6S 8S",
        )
        Game.from_position(THIEVES, position)  # it holds exactly the pack
        assert not can_win(THIEVES, THIEVES.apply(position, Move.parse("t9-f8")))
        assert can_win(THIEVES, THIEVES.apply(position, Move.parse("t10-t9")))
        assert safe_moves(THIEVES, position) == ()

    def test_a_line_is_in_order(self):
        position = table(THIEVES, "3C 2C AC", "AC", "2C", "5H", stock="3C")
        assert texts(safe_moves(THIEVES, position)) == ["t1-f1", "t2-f2", "t1-f1", "t3-f2", "t1-f1"]

    def test_a_card_waits_while_its_twin_has_no_place(self):
        assert safe_moves(THIEVES, table(THIEVES, "2C", stock="2C AC", up="AC")) == ()

    def test_a_card_waits_while_another_colour_may_need_it(self):
        def line(hearts):
            position = table(Streets(), "3C", stock="2H 2H AH", up=f"2C 2C - - {hearts}")
            return texts(safe_moves(Streets(), position))

        assert line("AH -") == []
        assert line("AH AH") == ["t1-f1"]

    def test_a_line_ends_where_a_card_turns_up(self):
        emperor = get_variant("emperor")
        assert texts(safe_moves(emperor, table(emperor, "<AD> AC", "AH"))) == ["t1-f1"]

    def test_a_move_that_changes_a_refill_is_not_safe(self):
        courtyard = get_variant("courtyard")
        position = table(courtyard, "AC", "5D AD", *["KS"] * 10, waste="9C AH")
        assert texts(safe_moves(courtyard, position)) == ["t2-f3"]

    @pytest.mark.parametrize("variant", [LastColumnGoesUp(), OnlyProtocol(THIEVES)])
    def test_where_hooks_prove_nothing_only_a_won_game_has_safe_moves(self, variant):
        assert safe_moves(variant, table(variant, *[""] * 9, "AC", stock="2C")) == ()
        assert texts(safe_moves(variant, table(variant, *[""] * 9, "2C AC"))) == ["t10-f1"] * 2

    @pytest.mark.parametrize(
        "variant",
        [
            *map(get_variant, ["klondike", "klondike-draw-3", "freecell", "easthaven", "yukon"]),
            get_variant("king-albert"),
            KingsOnly(),
        ],
        ids=lambda variant: variant.key,
    )
    def test_an_ace_on_a_column_goes_up(self, variant):
        assert texts(safe_moves(variant, table(variant, "5D AC", "2C 9H"))) == ["t1-f1"]

    def test_a_card_stays_on_a_waste_that_is_drawn_by_threes(self):
        def line(key):
            return texts(safe_moves(key, table(get_variant(key), "KS", waste="5D AC", stock="2C")))

        assert (line("klondike"), line("klondike-draw-3")) == (["w-f1"], [])

    def test_nothing_is_searched_where_no_card_can_go_up(self, monkeypatch):
        monkeypatch.delattr("patience_rules.analysis.autoplay._plain_line")
        assert safe_moves("curds-and-whey", Game.new("curds-and-whey", seed=1).position) == ()

    def test_spider_has_none(self):
        assert safe_moves(ONE_SUIT, table(ONE_SUIT, run(13, 2), "AS")) == ()

    @pytest.mark.parametrize(
        ("key", "changes"),
        [
            *[(key, {}) for key in ["forty-thieves", "josephine", "streets", "deuces"]],
            *[(key, {}) for key in ["courtyard", "rank-and-file", "indian"]],
            ("streets", {"cells": 1}),
            ("streets", {"foundation_returns": True, "decks": 1}),
        ],
    )
    @pytest.mark.long
    def test_no_safe_move_loses_a_small_ending(self, key, changes):
        variant = narrow(key, 2, **changes)
        rng, tally = random.Random(1), Counter()
        for _ in range(150):
            position = small_ending(variant, rng, 9 + 3 * variant.cells)
            line = safe_moves(variant, position)
            assert all(move.target.kind == "foundation" for move in line)
            if line:
                winnable = can_win(variant, position)
                assert can_win(variant, play_out(variant, position, line)) == winnable
                tally[winnable] += 1
        assert tally[True] >= 10
        assert tally[False] >= 3

    @pytest.mark.parametrize("key", ["forty-thieves", "streets"])
    def test_small_endings_have_moves_up_that_lose(self, key):
        variant, rng, traps = narrow(key, 2), random.Random(1), 0
        for _ in range(150):
            position = small_ending(variant, rng, 9)
            ups = [m for m in variant.legal_moves(position) if m.target.kind == "foundation"]
            losing = [m for m in ups if not can_win(variant, variant.apply(position, m))]
            if losing and can_win(variant, position):
                assert not set(safe_moves(variant, position)[:1]) & set(losing)
                traps += 1
        assert traps >= 2


class TestFinishingMoves:
    @pytest.mark.parametrize(
        ("variant", "columns", "length"),
        [
            (THIEVES, ["3C 2C AC", "2C AC", "AD"], 6),
            (THIEVES, ["AC 2C"], 3),
            (LastColumnGoesUp(), [""] * 9 + ["2C AC"], 2),
            (FreeCell(), ["3C 2D AC", "2C AD"], 5),
            (Klondike(), ["3C 2D AC", "2C AD"], 5),
            (Discards(), ["3C 9D"], 2),
            (ONE_SUIT, [run(13, 9), run(4, 1), run(8, 5)], 2),
            (ONE_SUIT, [run(5, 1) + " " + run(13, 6)], 2),
            (
                OnlyProtocol(Spider()),
                [run(13, 8) + " " + run(7, 1, "H"), run(13, 8, "H"), run(7, 1)],
                2,
            ),
        ],
    )
    def test_a_plainly_won_game_is_finished(self, variant, columns, length):
        position = table(variant, *columns)
        line = finishing_moves(variant, position)
        assert len(line) == length
        assert wins(variant, position, line)

    def test_a_wrong_choice_between_two_cards_is_taken_back(self):
        position = table(Golf(), "4C", "2C", "3D", "5H", up="3S", stock="KC KD")
        assert texts(finishing_moves(Golf(), position)) == ["t2-f1", "t3-f1", "t1-f1", "t4-f1"]

    @pytest.mark.parametrize("variant", [THIEVES, OnlyProtocol(THIEVES)])
    def test_a_win_that_needs_an_unseen_card_is_not_plain(self, variant):
        assert finishing_moves(variant, table(variant, "<3C> <2C> AC")) == ()
        assert finishing_moves(variant, table(variant, "AC", stock="3C 2C")) == ()

    def test_a_stock_whose_order_cannot_matter_is_gone_through(self):
        klondike = get_variant("klondike")
        position = table(klondike, "KC", "KD", "KH", stock="KS", up="QC QD QH QS")
        assert wins(klondike, position, finishing_moves(klondike, position))
        position = table(klondike, "KC QD", "KD QC", stock="JD KH JC KS", up="TC TD QH QS")
        assert wins(klondike, position, finishing_moves(klondike, position))

    def test_a_stock_whose_order_could_matter_is_not(self):
        variant = narrow("klondike-draw-3", 2)
        position = table(variant, "KC", "KD", stock="9S TS JS QS KS", up="QC QD KH 8S")
        assert finishing_moves(variant, position) == ()

    def test_a_long_plain_line_is_found(self):
        variant = get_variant("simple-simon")
        position = Position.parse((DATA / "simple-simon-plain-win.txt").read_text())
        assert wins(variant, position, finishing_moves(variant, position))

    def test_the_biggest_sorted_table_is_finished(self):
        variant = type("Big", (FortyThieves,), {"name": "big", "decks": 12, "columns": 48})()
        position = table(variant, *[run(13, 1, suit) for suit in "CDHS" * 12])
        assert len(safe_moves(variant, position)) == len(finishing_moves(variant, position)) == 624

    def test_an_open_deal_is_not_solved_for_the_player(self):
        for variant in (FreeCell(), get_variant("simple-simon")):
            assert finishing_moves(variant, Game.new(variant, seed=1).position) == ()

    @pytest.mark.parametrize("seed", [11, 22, 38, 40, 44, 59])
    def test_an_easy_deal_is_finished_only_from_its_ending(self, seed):
        game = Game.new("freecell", seed=seed)
        assert finishing_moves(game.variant, game.position) == ()
        for move in solve(game.variant, game.position).moves:
            if line := finishing_moves(game.variant, game.position):
                break
            game = game.play(move)
        assert len(line) > 13
        assert sum(move.target.kind != "foundation" for move in line) <= 4
        assert wins(game.variant, game.position, line)

    def test_a_finish_has_at_most_four_moves_that_do_not_go_up(self):
        def finish(*columns):
            return finishing_moves(THIEVES, table(THIEVES, *columns))

        assert len(finish("AC 2C", "AD 2D", "AH 2H", "AS 2S")) == 12
        assert finish("AC 2C 3C", "AD 2D", "AH 2H", "AS 2S") == ()

    def test_runs_are_not_gathered_from_a_table_in_disorder(self):
        columns = [" ".join(run(13, 1).split()[::-1])] * 3
        tidier = table(ONE_SUIT, *columns[:2])
        assert wins(ONE_SUIT, tidier, finishing_moves(ONE_SUIT, tidier))
        assert finishing_moves(ONE_SUIT, table(ONE_SUIT, *columns)) == ()

    def test_a_pile_that_goes_up_or_down_is_finished_from_thirteen_cards(self):
        variant, cards = get_variant("black-hole"), run(13, 1)
        assert len(finishing_moves(variant, table(variant, cards, up="KH"))) == 13
        assert finishing_moves(variant, table(variant, cards, "QC", up="KH")) == ()

    def test_a_finish_takes_no_needless_redeal_and_keeps_the_wastes_points(self):
        columns = ["KD QC JH TC 9D 8S 7H 6C 5D 4C 3D", "8D 7C 6D 5S 4D", "KH QS JD TS 9H 8C 7D 6S"]
        columns += ["KC", "2D", "KS QD JS TD 9S 8H 7S", "AD"]
        klondike = get_variant("klondike")
        position = table(klondike, *columns, stock="5C", waste="TH QH JC 9C", up="3C - 6H 4S")
        game = Game.from_position(klondike, position)
        won = game.play_all(finishing_moves(klondike, position))
        assert (won.outcome, won.moves.count(Move.DRAW)) == (Outcome.WON, 1)
        assert won.score - game.score >= 605 - 205  # seed 2, by hints to this table and on from it

    def test_a_hopeless_search_is_cut_short(self):
        columns = [run(12, 1, suit) for suit in "CDHS"]
        assert finishing_moves(THIEVES, table(THIEVES, *columns, "5C")) == ()

    def test_a_game_that_is_over_has_none(self):
        assert finishing_moves(ONE_SUIT, with_runs_gone(table(ONE_SUIT), 8)) == ()


@pytest.mark.parametrize("function", [safe_moves, finishing_moves])
def test_bad_input_is_refused(function):
    with pytest.raises(TypeError, match="a position must be Position, not Game"):
        function(THIEVES, Game.new(THIEVES, seed=1))


@pytest.mark.parametrize("seed", [2, 3, 5])
def test_a_whole_puzzle_on_one_pile_is_not_played_for_the_player(seed):
    game = Game.new("black-hole", seed=seed)
    line = solve(game.variant, game.position).moves
    assert line
    assert not finishing_moves(game.variant, game.position)
    assert not safe_moves(game.variant, game.position)
    near_the_end = game.play_all(line[:-5]).position
    assert wins(game.variant, near_the_end, finishing_moves(game.variant, near_the_end))
