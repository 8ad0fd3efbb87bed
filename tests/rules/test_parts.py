"""What each of the rarer parts means, on a few cards.

The classes are declared inside the tests, since mutmut cannot change what ran at import.
"""

import pytest
import support
from support import refused, run, table

from patience_rules import Card, Game, Move, Outcome, Pile, Reason, Rules, VariantError
from patience_rules.parts import (
    DEALT_RANK,
    NOTHING,
    Dealt,
    Down,
    FromBothEnds,
    Goal,
    Rows,
    RunsLeave,
    Up,
    UpOrDown,
    declare,
    titled,
)

UP, DOWN = run("S", "A", "K"), run("S", "K", "A")


def mine(members=(), **parts):
    return support.mine(Rules, {"columns": 3, **dict(members)}, **parts)


def cards(text):
    return Pile.parse(text).cards


@pytest.mark.parametrize(
    ("goal", "column", "stock", "is_won"),
    [
        (Goal.SUITS_DOWN, DOWN, "", True),
        (Goal.SUITS_DOWN, UP, "", False),
        (Goal.SUITS_DOWN, DOWN, "2H", False),
        (Goal.SUITS_DOWN, DOWN.replace("KS", "<KS>"), "", False),
        (Goal.SUITS_UP, UP, "", True),
        (Goal.SUITS_UP, DOWN, "", False),
        (Goal.CLEAR_COLUMNS, "", "2H", True),
        (Goal.CLEAR_COLUMNS, DOWN, "", False),
        (Goal.ALL_UP, "", "2H", False),
        (Goal.ALL_UP, "", "", True),
    ],
)
def test_each_goal(goal, column, stock, is_won):
    variant = mine(is_won=goal)
    assert variant.is_won(table(variant, column, stock=stock)) is is_won


@pytest.mark.parametrize(
    ("spaces", "before", "expected"),
    [
        ("fill", ["KS", "", "KH"], ["KS 2C", "3C", "KH 4C"]),
        ("skip", ["KS", "", "KH"], ["KS 2C", "", "KH 3C"]),
        ("skip", ["", "", ""], ["2C", "", ""]),
        ("refuse", ["KS", "KD", "KH"], ["KS 2C", "KD 3C", "KH 4C"]),
    ],
)
def test_where_a_row_lands(spaces, before, expected):
    variant = mine(draw=Rows(spaces=spaces))
    drawn = variant.apply(table(variant, *before, stock="5C 4C 3C 2C"), Move.DRAW)
    assert list(map(str, drawn.tableau)) == expected


def test_a_space_can_stand_in_the_way_of_a_row():
    variant = mine(draw=Rows(spaces="refuse"))
    assert str(variant.check(table(variant, "KS", stock="2C"), Move.DRAW).pile) == "t2"
    assert variant.check(table(variant, "KS"), Move.DRAW).reason is Reason.EMPTY_STOCK


def test_from_both_ends_each_foundation_starts_with_one_card():
    variant = mine({"decks": 2}, foundation_takes=FromBothEnds())
    starts = [
        " ".join({str(card) for card in variant.pack if variant.foundation_takes(at, Pile(), card)})
        for at in range(8)
    ]
    assert starts == ["AC", "KC", "AD", "KD", "AH", "KH", "AS", "KS"]


def test_a_foundation_holds_what_a_part_puts_there_or_a_player_could():
    variant = mine(afterwards=lambda rules: RunsLeave(wrap=rules.columns == 0))
    holds = [variant.foundation_holds(3, cards(text)) for text in (DOWN, "AS 2S", "KS QS")]
    assert holds == [True, True, False]


def test_a_written_foundation_holds_is_not_replaced_by_a_parts():
    never = {"foundation_holds": lambda self, index, cards: not cards}
    variant = mine(never, afterwards=RunsLeave(), foundation_takes=NOTHING)
    assert not variant.foundation_holds(0, cards(DOWN))


def test_a_declared_hook_takes_its_arguments_by_name():
    variant = mine(builds=UpOrDown())
    fits = [variant.builds(card=card, onto=Card.parse("5S")) for card in cards("4S 6S 6H 7S")]
    assert fits == [True, True, False, False]


def test_even_two_laps_mean_nothing_in_a_column():
    with refused(VariantError, "base and laps mean nothing for builds"):
        declare(builds=Down(laps=2))


def test_a_game_asks_an_outcome_that_is_written_by_hand():
    variant = mine({"outcome": lambda self, position: Outcome.LOST})
    assert Game.new(variant, seed=1).outcome is Outcome.LOST


def test_a_language_may_name_its_country():
    assert titled("Patience", pt_BR="Paciência")(type(mine()))().key == "mine"
    with pytest.raises(TypeError, match="'pt_br' is no language"):
        titled("Patience", pt_br="Paciência")


def test_a_won_game_has_no_moves_though_cards_are_left():
    variant = mine(is_won=Goal.CLEAR_COLUMNS)
    assert variant.legal_moves(table(variant, waste="AS", stock="2H")) == ()


def test_each_table_has_a_dealt_base_of_its_own():
    variant = mine(start=Dealt(to_foundation=1), foundation_takes=Up(base=DEALT_RANK))
    for base, move in (("5C", "t1-f4"), ("9C", "t2-f4")):
        position = table(variant, "5S", "9S", "KH", foundations=[base])
        assert list(map(str, variant.legal_moves(position))) == [move]


def test_an_uncovered_reserve_card_turns_up():
    variant = mine(start=Dealt(reserves=(2,)))
    moved = variant.apply(table(variant, "KH", reserves=["<2C> QS"]), Move.parse("r1-t1"))
    assert str(moved.reserves[0]) == "2C"


def test_a_column_that_the_cards_run_out_for_shows_only_its_top_card():
    members = {"columns": 1, "column_cards": 52, "face_down": -1, "has_waste": False}
    start = Game.new(mine(members, start=Dealt(plays_up="skip")), seed=1).start
    assert len(start.tableau[0]) < 52
    assert len(start.tableau[0].face_up) == 1


@pytest.mark.parametrize("laps", [1, 2])
def test_an_ace_goes_on_a_king_only_for_another_lap(laps):
    variant = mine({"decks": 2}, foundation_takes=Up(laps=laps))
    assert variant.foundation_takes(0, Pile.parse(run("C", "A", "K")), Card.parse("AC")) == laps - 1


def test_up_or_down_wraps_both_ways():
    variant, (ace, king) = mine(builds=UpOrDown(wrap=True)), cards("AC KC")
    assert (variant.builds(ace, king), variant.builds(king, ace)) == (True, True)
