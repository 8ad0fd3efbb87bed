import itertools
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest
from more_games.freecell import FreeCell
from more_games.golf import Golf
from more_games.klondike import Klondike
from small_endings import random_game, run, table, texts, unlimited, with_runs_gone
from support.odd_games import (
    EVERY_KIND,
    Discards,
    DrawPlaysUp,
    DrawTurnsACard,
    FirstColumnStays,
    KingsOnly,
    OnlyProtocol,
)

from patience_rules import (
    DealError,
    FortyThieves,
    Game,
    Josephine,
    Move,
    Outcome,
    PatienceError,
    Pile,
    PileId,
    Position,
    Spider,
    dead_end,
    get_variant,
    suggest,
)
from patience_rules.analysis.hints import next_hint
from patience_rules.model.effects import inverses
from patience_rules.rules.any_variant import referee_of

SPIDER, ONE_SUIT, THIEVES = Spider(), Spider(suits=1), FortyThieves()
KINGS = ["KC", "KD", "KH", "KS"] * 2
by_hooks_and_by_protocol = pytest.mark.parametrize("wrap", [lambda rules: rules, OnlyProtocol])


def follow_suggestions(variant, position, limit=1000):
    """The moves and the end of a line of first suggestions, which must repeat no position."""
    seen, line = {position}, []
    while len(line) < limit and (moves := suggest(variant, position)):
        line.append(moves[0])
        position = variant.apply(position, moves[0])
        assert position not in seen
        seen.add(position)
    return line, position


def follow_hints(game, limit=1000):
    seen = set(itertools.accumulate(game.moves, game.variant.apply, initial=game.start))
    for _ in range(limit):
        game, move = game.hint()
        if move is None:
            break
        game = game.play(move)
        assert game.position not in seen
        seen.add(game.position)
    return game


class TestFaultsOfOtherPrograms:
    @by_hooks_and_by_protocol
    def test_hints_fill_the_columns_and_then_draw(self, wrap):
        position = table(ONE_SUIT, run(13, 2), run(13, 10), stock="AS " + run(9, 1))
        line, _ = follow_suggestions(wrap(ONE_SUIT), with_runs_gone(position, 6), limit=9)
        assert len({move.target for move in line[:8]}) == 8
        assert all(move.target.index >= 2 for move in line[:8])
        assert line[8] == Move.DRAW

    @by_hooks_and_by_protocol
    def test_a_space_is_used_to_turn_a_card(self, wrap):
        position = table(SPIDER, "<3C> 9H", "", *KINGS)
        assert texts(suggest(wrap(SPIDER), position)) == ["t1-t2"]

    @by_hooks_and_by_protocol
    @pytest.mark.parametrize("stock", ["", run(10, 1)])
    def test_a_lone_king_is_not_sent_to_another_space(self, wrap, stock):
        assert suggest(wrap(SPIDER), table(SPIDER, "KS", stock=stock)) == ()

    @by_hooks_and_by_protocol
    @pytest.mark.parametrize("under", ["", "<2D> ", "<2D> 3C "])
    @pytest.mark.parametrize(("stock", "hints"), [("", []), (run(10, 1), ["draw"])])
    def test_a_card_is_not_moved_to_an_equal_place(self, wrap, under, stock, hints):
        position = table(SPIDER, under + "8S 7H", "8C", *KINGS, stock=stock)
        assert Move.parse("t1-t2") in SPIDER.legal_moves(position)
        assert texts(suggest(wrap(SPIDER), position)) == hints

    def test_hints_sort_the_suits_where_mixed_runs_move_but_do_not_leave(self):
        widow = get_variant("black-widow")
        columns = [
            run(13, 7, "CDHS"[at % 4]) + " " + run(6, 1, "CDHS"[(at + 1) % 4]) for at in range(8)
        ]
        _, end = follow_suggestions(widow, table(widow, *columns))
        assert widow.outcome(end) is Outcome.WON

    def test_the_card_underneath_makes_no_difference(self):
        first, second = (
            suggest(SPIDER, table(SPIDER, f"<{card}> 7H", "8S", "<4D> 7C", *KINGS[:7]))
            for card in ("8H", "2C")
        )
        assert first == second
        assert sorted(texts(first)) == ["t1-t2", "t3-t2"]

    def test_a_tap_prefers_a_build_to_a_space(self):
        position = table(THIEVES, "", "2C 7D", *KINGS, waste="6D")
        assert texts(suggest(THIEVES, position, source=PileId.WASTE)) == ["w-t2", "w-t1"]


class TestTaps:
    def tap(self, variant, position, pile, count=None):
        return texts(suggest(variant, position, source=PileId.parse(pile), count=count))

    def test_the_foundation_comes_first(self):
        position = table(THIEVES, "2C", "", "3C", *KINGS[1:], up="AC")
        assert self.tap(THIEVES, position, "t1") == ["t1-f1", "t1-t3", "t1-t2"]

    def test_its_own_suit_comes_before_another(self):
        position = table(SPIDER, "2C 7H", "", "8S", "8H", *KINGS[2:])
        assert self.tap(SPIDER, position, "t1") == ["t1-t4", "t1-t3", "t1-t2"]

    def test_a_count_names_a_card_in_a_run(self):
        position = table(SPIDER, "2C 9H 8H 7H", "", "9S", "TH", *KINGS[2:])
        assert self.tap(SPIDER, position, "t1", 2) == ["t1-t3x2", "t1-t2x2"]
        assert self.tap(SPIDER, position, "t1")[:3] == ["t1-t4x3", "t1-t3x2", "t1-t2x3"]
        assert self.tap(SPIDER, position, "t1", 4) == []

    def test_the_stock_gives_the_draw_if_it_is_legal(self):
        assert self.tap(SPIDER, Game.new(SPIDER, seed=1).position, "stock") == ["draw"]
        assert self.tap(SPIDER, table(SPIDER, "KS", stock="2C"), "stock") == []

    def test_a_card_in_a_cell_goes_to_another_cell_last(self):
        position = table(FreeCell(), "", "8S", *KINGS[:6], cells=["7H", "2C", "2D"])
        assert self.tap(FreeCell(), position, "c1") == ["c1-t2", "c1-t1", "c1-c4"]

    @pytest.mark.parametrize("variant", EVERY_KIND, ids=lambda variant: variant.key)
    def test_the_taps_of_all_piles_are_the_legal_moves(self, variant):
        game = random_game(variant, 3, 8)
        taps = [suggest(variant, game.position, source=pile) for pile in game.position.piles]
        assert sorted(texts(itertools.chain(*taps))) == sorted(texts(game.legal_moves()))


class TestFollowingHints:
    @pytest.mark.parametrize("variant", EVERY_KIND, ids=lambda variant: variant.key)
    def test_the_first_suggestion_is_what_a_fresh_game_hints(self, variant):
        position = random_game(variant, 1, 6).position
        moves = suggest(variant, position)
        assert set(moves) <= set(variant.legal_moves(position))
        assert len(set(moves)) == len(moves)
        assert Game.from_position(variant, position).hint()[1] == next(iter(moves), None)

    @pytest.mark.parametrize(
        ("variant", "seed"), [(ONE_SUIT, 1001), (Josephine(), 1002), (Golf(), 1024)]
    )
    def test_hints_alone_win_a_game(self, variant, seed):
        game = follow_hints(Game.new(variant, seed=seed, scoring=unlimited(variant)))
        assert game.outcome is Outcome.WON
        assert suggest(variant, game.position) == ()

    @pytest.mark.parametrize("variant", [Klondike(), Klondike(passes=3)], ids=str)
    def test_redeals_stop_even_with_no_history(self, variant):
        line, end = follow_suggestions(variant, Game.new(variant, seed=1002).position)
        assert 16 < line.count(Move.DRAW) < len(line) < 200
        assert not end.stock
        assert end.waste

    @pytest.mark.parametrize("variant", [Klondike(), get_variant("courtyard"), THIEVES], ids=str)
    def test_hints_never_go_back_to_where_the_player_has_been(self, variant):
        game = follow_hints(random_game(variant, 1004, 12))
        assert game.move_count > 20
        assert game.hint()[1] is None

    def test_a_hint_does_not_take_back_the_players_move(self):
        start = table(SPIDER, "8H 7H", "8C", *KINGS, stock=run(10, 1))
        effects = SPIDER.effects(start, Move.parse("t1-t2"))
        position = start.after(effects)
        assert texts(suggest(SPIDER, position)) == ["t2-t1", "draw"]
        assert next_hint(referee_of(SPIDER), position, lambda: [inverses(effects)]) == Move.DRAW

    def test_an_endless_history_is_not_read_to_its_end(self):
        position = table(SPIDER, "8H 7H", "8C", "<2C> 4D", "5D", *KINGS[2:])
        there = SPIDER.effects(position, Move.parse("t1-t2"))
        way_back = itertools.cycle([there, inverses(there)])
        assert next_hint(referee_of(SPIDER), position, lambda: way_back) == Move.parse("t3-t4")

    def test_a_redeal_is_hinted_only_if_the_next_pass_brings_a_move(self):
        def hints(waste):
            return texts(suggest(Klondike(), table(Klondike(), *KINGS[:7], waste=waste)))

        assert hints("5C 6C AD 7C 8C 9C") == ["draw"]
        assert hints("5C AD 6C 7C 8C 9C") == []

    @pytest.mark.parametrize("key", ["klondike", "klondike-draw-3", "trigon", "forty-thieves"])
    def test_an_ace_on_the_waste_is_played_up(self, key):
        variant = get_variant(key)
        position = table(variant, *["KS"] * variant.columns, stock="9C", waste="5C AD")
        assert suggest(variant, position)[0].source == PileId.WASTE

    def test_a_draw_from_no_stock_is_hinted_if_it_turns_a_card_or_wins(self):
        turns, wins = DrawTurnsACard(), DrawPlaysUp()
        assert suggest(turns, table(turns, "<2C> KS", "KS", *KINGS)) == (Move.DRAW,)
        assert suggest(wins, table(wins, waste="5C"))[-1] == Move.DRAW

    def test_tidying_up_is_not_hinted_when_it_leads_nowhere(self):
        position = table(SPIDER, "8S 7H", "8H", *KINGS)
        assert suggest(SPIDER, position) == ()
        assert texts(suggest(SPIDER, table(SPIDER, "<2C> 7H", "8H", *KINGS))) == ["t1-t2"]

    def test_a_loss_is_accepted_on_the_way_to_a_gain(self):
        position = table(THIEVES, "AC 9D 8D", "", "", "TD", *KINGS[2:], stock="5H")
        line, end = follow_suggestions(THIEVES, position, limit=4)
        assert texts(line)[:2] == ["t1-t2", "t1-t4"]
        assert str(end.foundations[0]) == "AC"
        assert str(end.tableau[3]) == "TD 9D 8D"

    def test_cards_thrown_on_the_waste_count_as_gone(self):
        line, end = follow_suggestions(Discards(), table(Discards(), "5C 9D", "KS"))
        assert len(line) == 3
        assert Discards().outcome(end) is Outcome.WON


class TestASubclassGetsItsOwnRules:
    def test_a_hook(self):
        position = table(THIEVES, "AC 9D", "", *KINGS)
        assert texts(suggest(THIEVES, position))[0] == "t1-t2"
        assert suggest(KingsOnly(), position) == ()

    def test_a_method_of_the_protocol(self):
        position = table(SPIDER, "<2C> 7H", "8H", *KINGS)
        assert suggest(FirstColumnStays(), position) == ()

    def test_a_table_that_is_not_at_rest(self):
        position = table(SPIDER, "<2C>", "8H", "7H", *KINGS[1:])
        assert texts(suggest(SPIDER, position)) == ["t3-t2"]


def test_hints_are_the_same_in_threads_and_in_another_process():
    positions = [Game.new("spider-2", seed=seed).position for seed in range(8)]
    with ThreadPoolExecutor(4) as pool:
        here = [texts(moves) for moves in pool.map(suggest, [Spider(suits=2)] * 8, positions)]
    script = (
        "from patience_rules import Game, suggest\n"
        "games = [Game.new('spider-2', seed=seed) for seed in range(8)]\n"
        "print([[str(move) for move in suggest(g.variant, g.position)] for g in games])"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "7"}
    there = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert there.strip() == str(here)


def test_bad_input_is_refused():
    position = table(SPIDER, "KS")
    with pytest.raises(PatienceError, match="no variant has the key 'spyder'"):
        suggest("spyder", position)
    with pytest.raises(TypeError, match="a position must be Position"):
        suggest(SPIDER, str(position))
    with pytest.raises(TypeError, match="must be PileId or str, not int"):
        suggest(SPIDER, position, source=0)
    with pytest.raises(PatienceError, match="there is no column 11"):
        suggest(SPIDER, position, source=PileId.tableau(10))
    with pytest.raises(PatienceError, match="a count must be at least 1"):
        suggest(SPIDER, position, source=PileId.tableau(0), count=0)
    with pytest.raises(PatienceError, match="needs a source"):
        suggest(SPIDER, position, count=1)
    with pytest.raises(DealError, match="10 columns, not 1"):
        suggest(SPIDER, attrs.evolve(position, tableau=position.tableau[:1]))


def test_a_key_and_a_piles_name_will_do():
    start = Game.new("spider-1", seed=1386).start
    assert suggest("spider-1", start, source="t1") == (Move.parse("t1-t6"),)


def test_no_redeal_is_hinted_in_a_dead_end():
    # The seven could come down in the next pass, but that would lead nowhere.
    position = Position(
        [Pile.parse(text) for text in ("<2C> 8S", *["<3C> KS"] * 6)],
        foundations=[Pile()] * 4,
        waste=Pile.parse("7H 4D"),
    )
    assert dead_end("klondike", position)
    assert suggest("klondike", position) == ()


def test_a_run_is_parted_when_nothing_else_lets_a_row_be_dealt():
    position = table(ONE_SUIT, "KS QS", *["5S"] * 8, "", stock="2S " * 10)
    assert texts(suggest(ONE_SUIT, position)) == ["t1-t10"]


def test_hints_do_not_give_up_while_a_pair_is_free():
    game, move = Game.new("pyramid+passes-unlimited", seed=2).hint()
    while move:
        game, move = game.play(move).hint()
    assert game.view().pairs == ()
