"""Redeals, gaps, series and discards: games that only the building or the asking board can play."""

from collections import Counter

import attrs
import pytest
from small_endings import can_win, play_out, random_game, texts
from support import DEPTH, table

from patience_rules import (
    Card,
    Game,
    Move,
    Outcome,
    PileKind,
    Rules,
    dead_end,
    finishing_moves,
    get_variant,
    safe_moves,
    solve,
    suggest,
)
from patience_rules.parts import (
    ANYTHING,
    NOTHING,
    AtMost,
    CloseUp,
    Dealt,
    Down,
    FollowTheLeader,
    Never,
    Only,
    Pairs,
    Regather,
    Series,
    Shape,
    Steps,
    Suits,
    ToWaste,
    UpOrDown,
    declare,
)


def small(ranks, suits, settings, **parts):
    pack = tuple(Card(rank, suit) for rank in ranks for suit in suits)
    return declare(**parts)(type("Small", (Rules,), {"name": "small", "pack": pack, **settings}))()


FANS = {"columns": 4, "column_cards": 3, "has_waste": False}
TWO_WAYS = Steps(Series(1, 5), Series(5, 1, step=-1))
GAMES = {
    "one host, no spaces": small(range(1, 7), "CD", FANS, builds=Down(), fills_space=NOTHING),
    "one host, a space for each six": small(
        range(1, 7), "CD", FANS, builds=Down(), fills_space=Only(6)
    ),
    "one host, a space for each four": small(
        range(1, 7), "CD", FANS, builds=Down(), fills_space=Only(4)
    ),
    "useless spaces": small(range(1, 5), "CDH", FANS, builds=Down(Suits.ANY), fills_space=NOTHING),
    "a limit on height": small(
        range(1, 5), "CDH", FANS, builds=UpOrDown(Suits.ANY), fills_space=NOTHING, veto=AtMost(3)
    ),
    "a waste that waits": small(
        range(1, 6),
        "CD",
        {"columns": 1, "column_cards": 0},
        builds=ANYTHING,
        foundation_takes=TWO_WAYS,
        veto=Never(PileKind.TABLEAU, PileKind.TABLEAU),
        draw=ToWaste(waits=True),
    ),
    "series that are alike, and laps": small(
        range(1, 6),
        "CD",
        {"columns": 0},
        foundation_takes=Steps(*[Series(3, 5)] * 2, Series(2, 1, step=-1, laps=2)),
    ),
    "nothing goes up from the waste": small(
        range(1, 5),
        "CD",
        {"columns": 2, "column_cards": 2},
        veto=Never(PileKind.WASTE, PileKind.FOUNDATION),
    ),
    "redeals in order": small(
        range(1, 7), "CD", FANS, builds=Down(), fills_space=NOTHING, draw=Regather(None, size=3)
    ),
    "neighbours": small(
        range(1, 7),
        "CD",
        {"has_waste": False},
        shape=Shape.grid(4, 2),
        foundation_takes=Pairs("rank", neighbours=True),
        draw=CloseUp(),
    ),
    "following the leader": small(
        range(1, 5),
        "CDH",
        {"columns": 2, "column_cards": 2, "foundations": 3},
        start=Dealt(to_foundation=1),
        builds=NOTHING,
        fills_space=NOTHING,
        foundation_takes=FollowTheLeader(),
        draw=ToWaste(2, passes=None),
    ),
    "series in suit, with safe cards": small(
        range(1, 7),
        "CD",
        FANS,
        builds=Down(Suits.ANY),
        fills_space=NOTHING,
        foundation_takes=Steps(Series(Card(1, "C"), 6), Series(Card(6, "D"), 1, step=-1)),
    ),
}


@pytest.mark.parametrize("variant", GAMES.values(), ids=GAMES)
def test_verdicts_and_safe_moves_agree_with_a_plain_search(variant):
    tally = Counter()
    for seed in range(40 * DEPTH):
        position = Game.new(variant, seed=seed).position
        truth = can_win(variant, position, 1_000 * DEPTH)
        tally[truth] += 1
        if truth is None:
            continue
        assert solve(variant, position).verdict == ("won" if truth else "lost"), position
        if truth and (line := safe_moves(variant, position)):
            assert can_win(variant, play_out(variant, position, line)), position
    assert min(tally[True], tally[False]) >= 3


def test_a_def_that_reads_the_order_of_the_discards_is_obeyed():
    class LastOut(type(get_variant("fourteen"))):
        name = "last-out"

        def is_won(self, position):
            return not any(position.tableau) and position.foundations[0].top == self.wanted

    for card in ("5C", "9C", "4C", "TC"):
        variant = type("Own", (LastOut,), {"name": "own", "wanted": Card.parse(card)})()
        assert solve(variant, table(variant, "5C", "9C", "4C", "TC")).verdict == "won"


ACES = ["AC", "AD", "AH", "AS"]


@pytest.mark.parametrize("key", ["cruel", "perseverance"])
def test_a_redeal_in_order_is_a_way_forward_only_if_it_leads_to_one(key):
    variant = get_variant(key)
    stuck = table(variant, "2C 4C 6C 8C", "2D 4D 6D 8D", foundations=ACES)
    assert variant.apply(stuck, Move.DRAW).tableau == stuck.tableau
    assert (dead_end(variant, stuck).reason, suggest(variant, stuck)) == ("no-progress", ())
    helped = table(variant, "2C 4C 6C 8C TC", "4D 6D 8D", foundations=ACES)
    assert dead_end(variant, helped).reason == "can-go-up"
    assert texts(suggest(variant, helped)) == ["draw"]


def test_a_shuffled_redeal_is_a_way_forward_and_never_part_of_a_finish():
    variant = get_variant("la-belle-lucie")
    for shuffle in ("00", "01", "02", "03"):
        position = attrs.evolve(table(variant, "AC 2C"), shuffle=shuffle)
        assert dead_end(variant, position).reason == "can-draw"
        assert texts(suggest(variant, position)) == ["draw"]
        assert finishing_moves(variant, position) == safe_moves(variant, position) == ()
    assert dead_end(variant, table(variant, "AC 4C", "6D", "5D", redeals=2)).reason == "no-progress"


@pytest.mark.parametrize("key", ["la-belle-lucie", "montana", "red-moon"])
def test_no_answer_foresees_a_shuffle(key):
    variant = get_variant(key)
    position = random_game(variant, 1, 3).position
    answers = {
        (suggest(variant, other), dead_end(variant, other), finishing_moves(variant, other))
        for other in (position, attrs.evolve(position, shuffle="abc"))
    }
    assert len(answers) == 1


def test_in_rows_the_way_forward_is_to_put_a_card_in_order():
    variant = get_variant("montana")
    filler = [str(card) for card in variant.pack if card.rank > 5]

    def rows(*first):
        places = [*first, *filler, *["KS"] * 52][:52]
        return table(variant, *places, redeals=2)

    assert dead_end(variant, rows("2C", "", "3C")).reason == "can-sort"
    assert dead_end(variant, rows("3C", "", "4C", "KD", "4H")).reason == "no-sorting"


def test_closing_up_is_a_dead_end_if_it_brings_no_pair_together():
    variant = get_variant("monte-carlo")
    assert dead_end(variant, table(variant, "5C", "", "6C", "5D", "6D")).reason == "no-progress"
    assert dead_end(variant, table(variant, "5C", "", "5D")).reason == "can-go-up"


@pytest.mark.parametrize("key", ["king-tut", "pyramid+passes-unlimited"])
def test_a_stock_that_comes_round_with_no_partner_is_dead(key):
    variant, places = get_variant(key), [*[""] * 27, "5C"]
    assert dead_end(variant, table(variant, *places, waste="2C 3C 4C")).reason == "dead-stock"
    assert dead_end(variant, table(variant, *places, waste="2C 3C 8C 4C")).reason == "can-go-up"


def test_a_plain_finish_removes_pairs():
    variant = get_variant("baroness")
    position = table(variant, "6C 5C", "7C 8C", "KC", "AC QC")
    assert (
        variant.outcome(play_out(variant, position, finishing_moves(variant, position)))
        is Outcome.WON
    )


LOOPING = "cruel perseverance montana baroness aces-up king-tut pyramid+passes-unlimited osmosis"
LOOPING += " weddings clock"


@pytest.mark.parametrize("key", LOOPING.split())
def test_following_suggestions_ends_without_repeating_a_position(key):
    variant = get_variant(key)
    seen = [Game.new(variant, seed=2).position]
    while moves := suggest(variant, seen[-1]):
        seen.append(variant.apply(seen[-1], moves[0]))
        assert seen[-1] not in seen[:-1]
    assert len(seen) > 1
