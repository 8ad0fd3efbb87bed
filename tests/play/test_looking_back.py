"""What a game's history adds to hints, safe moves and dead ends."""

import json

import pytest
from support import played, run, table

from patience_rules import Game, Move, NoHintsLeftError, dead_end, dumps, loads, safe_moves

SPIDER = Game.new("spider-1", seed=1386)


def texts(moves):
    return [str(move) for move in moves]


def test_asking_twice_on_one_position_costs_one_hint():
    once, move = SPIDER.hint()
    assert once.hint() == loads(dumps(once)).hint() == (once, move)
    assert once.tick(5).hint()[0].hints_left == 2
    back, again = once.play("draw").hint()[0].undo().hint()
    assert (back.hints_left, back.effects, again) == (1, (), move)


def test_the_last_hint_can_be_seen_again():
    game, move = SPIDER.hint()[0].play("draw").hint()[0].play("draw").hint()
    assert (game.hints_left, game.hint()) == (0, (game, move))
    with pytest.raises(NoHintsLeftError):
        game.play(move).hint()


def test_an_old_save_that_paid_twice_for_a_hint_opens_as_it_was():
    game = loads(json.dumps({**json.loads(dumps(SPIDER)), "log": ["hint", "hint"]}))
    assert game.hints_left == loads(dumps(game)).hints_left == game.hint()[0].hints_left == 1


def with_the_three_of_hearts_down():
    rest = " ".join(run(suit, "5", "K") for suit in "CDHS")
    up = [run("C", "A", "3"), run("D", "A", "3"), run("H", "A", "3"), run("S", "A", "2")]
    start = table("klondike", "4S", "4C", "4D", "4H 3S", stock=rest, foundations=up)
    return Game.from_position("klondike", start).play("f3-t1")


def test_a_card_that_was_taken_down_stays_while_the_other_safe_cards_go_up():
    game = with_the_three_of_hearts_down()
    assert "t1-f3" in texts(safe_moves(game.variant, game.position))
    assert texts(game.safe_moves()) == ["t2-f1", "t3-f2", "t4-f4"]
    game = game.play_all(game.safe_moves())
    assert game.safe_moves() == game.play("draw").safe_moves() == ()
    assert loads(dumps(game)).safe_moves() == game.undo().redo().safe_moves() == ()


def test_the_card_is_free_again_once_its_pile_has_changed():
    down = with_the_three_of_hearts_down()
    for game in (down.undo(), down.play("t1-t2"), played(down, ["f4-t1", "t1-f4"])):
        assert game.safe_moves() == safe_moves(game.variant, game.position) != ()


@pytest.fixture(scope="module")
def stuck():
    game = Game.new("klondike-draw-3", seed=4)
    while not dead_end(game.variant, game.position):
        game = game.play(game.hint()[1] or Move.DRAW)
    return game


def test_a_dead_end_lasts_through_redeals_and_a_save(stuck):
    game, proof = stuck, dead_end(stuck.variant, stuck.position)
    assert dead_end(game.variant, game.play("draw").position).reason == "can-draw"
    for _ in range(30):
        game = game.play("draw")
        assert game.dead_end() == proof
    assert loads(dumps(game)).dead_end() == proof


def test_no_position_before_the_proof_is_a_dead_end(stuck):
    game = stuck
    while game.can_undo:
        game = game.undo()
        assert game.dead_end() == dead_end(game.variant, game.position)


@pytest.mark.parametrize("line", ["f1-t1", "draw f1-t1", "f1-t1 draw draw draw t1-f1"])
def test_a_card_that_comes_down_is_no_way_out_of_a_dead_end(line):
    shown = ["3H", "KC", "KD", "KH", "KS", "9C", "9S"]
    cards = Game.new("klondike", seed=1).start.cards
    rest = [f"<{card}>" for card in cards if str(card) not in [*shown, "AC", "2C", "5D"]]
    columns = [" ".join([*rest[index::7], top]) for index, top in enumerate(shown)]
    start = table("klondike", *columns, waste="5D", foundations=["AC 2C"])
    game = played(Game.from_position("klondike", start), line.split())
    assert not dead_end(game.variant, game.position)
    assert game.dead_end().reason == "dead-stock"
