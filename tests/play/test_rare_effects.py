"""Effects that only an author's game has, or that no game has."""

import pytest
from support import mine, table

from patience_rules import (
    Card,
    Flip,
    Game,
    Move,
    PatienceError,
    Pile,
    PileId,
    PileKind,
    Recycle,
    Refusal,
    Scoring,
    Transfer,
    expand,
    get_variant,
    layout_of,
)
from patience_rules.games import Accordion, Cruel, FreeCell, Klondike
from patience_rules.parts import Dealt, Refill, ToWaste
from patience_rules.play.scene import opening_scene
from patience_rules.play.tally import NO_TALLY
from patience_rules.rules.engine.by_the_book import MAX_AUTOMATIC_ROUNDS

T1 = PileId.tableau(0)


@pytest.mark.parametrize(
    ("effect", "points"),
    [
        (Flip(T1, Card.parse("2C"), face_up=False), -5),
        (Transfer(PileId.WASTE, T1, Pile.parse("3D 2C").cards), 10),
    ],
)
def test_their_points(effect, points):
    assert NO_TALLY.after(Scoring.STANDARD, (effect,), lambda: 100).points == points


def test_a_scene_refuses_a_card_for_a_pile_that_it_lacks():
    game = Game.new("klondike", seed=1)
    with pytest.raises(PatienceError, match="does not fit the scene"):
        game.scene().after([Transfer(T1, PileId.cell(0), game.position.tableau[0].cards)])


def test_a_scene_refuses_to_rearrange_cards_that_it_does_not_show():
    game = Game.new("cruel", seed=1)
    with pytest.raises(PatienceError, match="does not fit the scene"):
        game.scene().after(Game.new("la-belle-lucie", seed=1).play("draw").effects)


def test_twins_that_close_up_keep_their_order():
    variant = mine(Accordion, {"pack": Accordion().pack[:26] * 2})
    start = table(variant, "", "2C", "2C")
    scene = opening_scene(layout_of(variant), start)
    closed = scene.after(variant.afterwards(start))
    before, after = (
        [it.id for it in sorted(each.sprites, key=lambda it: it.x)] for each in (scene, closed)
    )
    assert before == after


def test_each_turn_of_the_waste_in_one_move_is_a_redeal():
    turn = Recycle(Pile.parse("2C").cards)
    assert NO_TALLY.after(Scoring.STANDARD, (turn, turn), lambda: 100).redeals == 2


def test_a_check_of_ones_own_hides_whether_a_group_is_only_a_shortcut():
    variant = mine(FreeCell, {"cells": 0, "check": lambda self, *it: FreeCell.check(self, *it)})
    position = table(variant, "KD 9S 8H", "TD", "", *["KC"] * 5)
    assert expand(variant, position, "t1-t2x2") == (Move.parse("t1-t2x2"),)


def test_a_space_that_takes_only_a_pair_helps_to_carry_a_run():
    def at_most_two(self, position, move):
        return Refusal("too-many", "Too many.", pile=move.source) if move.count > 2 else None

    variant = mine(Klondike, {"veto": at_most_two, "fills_space": lambda self, it: len(it) == 2})
    position = table(variant, "KC 8H 7C 6H 5C", "9C", "", *["KD"] * 4)
    steps = expand(variant, position, Move.parse("t1-t2x4"))
    assert " ".join(map(str, steps)) == "t1-t3x2 t1-t2x2 t3-t2x2"


def test_a_move_may_set_off_as_many_rounds_as_the_limit():
    card, rounds = Pile.parse("2C").cards, []
    there_and_back = Transfer(T1, PileId.WASTE, card), Transfer(PileId.WASTE, T1, card)
    variant = mine(Klondike, {"afterwards": lambda self, position: rounds.pop() if rounds else ()})
    position = table(variant, "2C", stock="5D")
    rounds += [there_and_back] * MAX_AUTOMATIC_ROUNDS
    assert len(variant.effects(position, Move.DRAW)) == 1 + 2 * MAX_AUTOMATIC_ROUNDS


def test_a_reserve_turns_up_its_next_card_after_any_earlier_move():
    variant = mine(Klondike, start=Dealt(reserves=(2,)), afterwards=Refill(PileKind.STOCK))
    columns = ["TS", "4C 5C", "6D", *["KC"] * 4]
    position = variant.apply(table(variant, *columns, reserves=["<2C> 9H"]), Move.parse("t2-t3"))
    assert variant.apply(position, Move.parse("r1-t1")).reserves[0] == Pile.parse("2C")


def test_a_stock_that_holds_cards_is_no_button_for_redeals():
    def start(self, deal):
        dealt = Cruel.start(self, deal)
        return dealt.after([Transfer(T1, PileId.STOCK, dealt[T1].cards[-1:])])

    roles = [layout_of(it)["s"].role for it in (Cruel(), mine(Cruel, {"start": start}))]
    assert roles == ["redeal", None]


def test_a_waste_that_refills_the_columns_still_fans_its_three_cards():
    variant = mine(Klondike, draw=ToWaste(3), afterwards=Refill(PileKind.WASTE, turns_waste=True))
    assert layout_of(variant)["w"].fanned == 3


def test_a_space_is_refilled_straight_from_the_stock_whatever_a_draw_turns():
    variant = mine(Klondike, draw=ToWaste(3), afterwards=Refill(PileKind.STOCK))
    position = table(variant, "5C", "6D", *["KC"] * 5, stock="2H 3H 4H")
    after = variant.apply(position, Move.parse("t1-t2"))
    assert (len(after[T1]), len(after.stock), len(after.waste)) == (1, 2, 0)


def test_a_redeal_with_too_few_gaps_gives_them_to_the_first_rows():
    full = table("montana", *["KC"] * 51)
    after = get_variant("montana").apply(full, Move.DRAW)
    assert [at for at, pile in enumerate(after.tableau) if not pile] == [0]
