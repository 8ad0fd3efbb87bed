import pickle
from collections import Counter
from itertools import accumulate

import attrs
import pytest
from more_games.klondike import Klondike
from small_endings import can_progress, random_game, run, table, with_runs_gone
from support import DATA
from support.odd_games import FirstColumnStays, LastColumnGoesUp, OnlyProtocol, WonWithAFreeColumn

from patience_rules import FortyThieves, Game, PatienceError, Pile, Position, Spider, get_variant
from patience_rules.analysis.dead_ends import Answer, DeadEnd, dead_end

SPIDER, ONE_SUIT, THIEVES = Spider(), Spider(suits=1), FortyThieves()
KINGS = ["KC", "KD", "KH", "KS"] * 2
TOO_FEW_TO_FILL = with_runs_gone(
    table(ONE_SUIT, "5S", "9S", "KS", stock="AS 2S 3S 4S 6S 7S 8S TS JS QS"), 7
)


def verdict(variant, position, **options):
    found = dead_end(variant, position, **options)
    return found.answer, found.reason


@pytest.mark.parametrize("variant", [ONE_SUIT, OnlyProtocol(ONE_SUIT)])
def test_too_few_cards_to_fill_the_columns_is_a_dead_end(variant):
    assert variant.legal_moves(TOO_FEW_TO_FILL)
    assert verdict(variant, TOO_FEW_TO_FILL) == ("yes", "draw-blocked")
    assert "no draw can ever be made" in str(dead_end(variant, TOO_FEW_TO_FILL))


def test_runs_that_can_be_split_to_fill_the_columns_are_no_dead_end():
    position = table(ONE_SUIT, run(13, 2), run(13, 10), stock="AS " + run(9, 1))
    assert verdict(ONE_SUIT, with_runs_gone(position, 6)) == ("no", "can-draw")


@pytest.mark.parametrize(
    ("variant", "columns", "expected"),
    [
        (SPIDER, ["<2C> 8S 7H", "8C"], ("yes", "no-progress")),
        (SPIDER, ["<2C> 8S 7H", "9C 8C"], ("yes", "no-progress")),
        (SPIDER, ["<2C> 8S 7H", "9C"], ("yes", "no-moves")),
        (SPIDER, ["<2C> 8S 7S", "9C"], ("no", "can-turn")),
        (FirstColumnStays(), ["<2C> 8S 7S", "9C"], ("yes", "no-moves")),
        (SPIDER, [run(13, 5), run(4, 1)], ("no", "can-go-up")),
        (THIEVES, ["AC 7H", "8H"], ("no", "can-go-up")),
        (WonWithAFreeColumn(), ["7H", "8H"], ("no", "can-win")),
    ],
)
def test_each_reason(variant, columns, expected):
    assert verdict(variant, table(variant, *columns, *KINGS)) == expected


def test_a_won_game_is_no_dead_end():
    assert verdict(SPIDER, with_runs_gone(table(SPIDER), 8)) == ("no", "won")


def test_columns_are_not_taken_for_equal_where_the_rules_tell_them_apart():
    variant = LastColumnGoesUp()
    assert verdict(variant, table(variant, "AC")) == ("no", "can-go-up")


def test_a_card_that_comes_down_and_goes_back_up_is_no_progress():
    position = table(Klondike(), "<9C> 3H", *KINGS[:6], up="2C")
    assert verdict(Klondike(), position) == ("yes", "no-progress")


def test_a_stock_that_can_never_offer_a_move_is_a_dead_end_once_it_is_seen():
    game = Game.from_position(
        "klondike", Position.parse((DATA / "klondike-dead-stock.txt").read_text())
    )
    assert game.legal_moves()
    assert verdict(game.variant, game.position) == ("yes", "dead-stock")
    unseen = attrs.evolve(game.position, stock=Pile(game.position.waste.cards), waste=Pile())
    assert verdict(game.variant, unseen) == ("no", "can-draw")


def test_a_draw_of_three_offers_only_every_third_card():
    variant = get_variant("klondike-draw-3")

    def answer(waste):
        return verdict(variant, table(variant, *KINGS[:7], waste=waste))

    assert answer("5C 6C AD 7C 8C 9C") == ("no", "can-go-up")
    assert answer("5C AD 6C 7C 8C 9C") == ("yes", "dead-stock")


def test_a_refill_from_the_stock_turns_a_card():
    class NoDraw(type(get_variant("courtyard"))):
        name = "no-draw"
        columns = 2

        def refuse_draw(self, position):
            return super().refuse_draw(table(self))

    assert verdict(NoDraw(), table(NoDraw(), "7H", "8H", stock="KS")) == ("no", "can-turn")


def test_only_a_proved_dead_end_is_true():
    unknown = dead_end(OnlyProtocol(ONE_SUIT), TOO_FEW_TO_FILL, max_nodes=100)
    assert (unknown.answer, unknown.reason) == (Answer.UNKNOWN, "search-limit")
    answers = [dead_end(ONE_SUIT, TOO_FEW_TO_FILL), dead_end(SPIDER, table(SPIDER)), unknown]
    assert [bool(found) for found in answers] == [True, False, False]
    assert [bool(found.answer) for found in answers] == [True, False, False]
    assert pickle.loads(pickle.dumps(answers)) == answers


def test_bad_input_is_refused():
    with pytest.raises(PatienceError, match="max_nodes must be at least 1"):
        dead_end(ONE_SUIT, TOO_FEW_TO_FILL, max_nodes=0)
    with pytest.raises(TypeError, match=r"write Spider\(\)"):
        dead_end(Spider, TOO_FEW_TO_FILL)
    with pytest.raises(TypeError, match="an answer must be Answer"):
        DeadEnd("yes", "no-moves", "No move is left.")


@pytest.mark.parametrize(
    ("variant", "games"),
    [
        *[(get_variant(key), 20) for key in ("spider-1", "spider-4", "spiderette", "josephine")],
        (get_variant("streets"), 80),  # most of its games end with no move at all
        (Klondike(passes=1), 20),
        (OnlyProtocol(Spider(suits=2)), 12),
    ],
    ids=lambda value: getattr(value, "key", value),
)
def test_answers_agree_with_exhaustive_search_on_the_ends_of_random_games(variant, games):
    tally = Counter()
    for seed in range(games):
        game = random_game(variant, seed, 140)
        positions = list(accumulate(game.moves, variant.apply, initial=game.start))
        # Going back from the end meets positions on both sides of the last step forward.
        for position in positions[::-20]:
            truth = can_progress(variant, position, limit=150)
            if truth is None:
                break
            found = dead_end(variant, position)
            assert found.answer is (Answer.NO if truth else Answer.YES)
            tally[found.reason] += 1
            if truth:
                break
    assert tally["no-progress"] >= 3
    assert tally["can-turn"] + tally["can-go-up"] + tally["can-draw"] >= 3
