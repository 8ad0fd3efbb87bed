import json

import pytest
from more_games import FreeCell, Golf, Klondike
from support import refused, run, table

from patience_rules import (
    DealError,
    FortyThieves,
    Game,
    IllegalMoveError,
    Josephine,
    Move,
    Pile,
    PileId,
    Position,
    Reason,
    Refusal,
    Spider,
    get_variant,
)
from patience_rules.rules.any_variant import referee_of

SPIDER = Spider(), table(Spider(), "<4D> 9S 8S", "7H 6S 5S", "<KC>", stock="2C", waste="8D")
THIEVES = (
    FortyThieves(),
    table(FortyThieves(), "9S 8S 7S", "TS", "2C", foundations=["", "AC"], waste="9S 8S"),
)
JOSEPHINE = Josephine(), table(Josephine(), "2C AC", "KD QD JD 3S", waste="9S 8S")
CELLS = FreeCell(), table(FreeCell(), "9S 8H", "2C", cells=["KD"])
KLONDIKE = Klondike(), table(Klondike(), "9S 8H", foundations=["AC 2C"])
KLONDIKE_WON = Klondike(), table(Klondike(), foundations=[run("C", "A", "K")])


def on(key, *columns, **piles):
    return get_variant(key), table(key, *columns, **piles)


# fmt: off
CASES = [
    (SPIDER, "t11-t1", "no-such-pile", "t11", "", "Column 11 is not part of this game."),
    (SPIDER, "t1-c1", "no-such-pile", "c1", "", "Cell 1 is not part of this game."),
    (SPIDER, "t1-f9", "no-such-pile", "f9", "", "Foundation 9 is not part of this game."),
    (SPIDER, "w-t4", "no-such-pile", "w", "", "The waste is not part of this game."),
    (SPIDER, "t4-t1", "empty-pile", "t4", "", "Column 4 is empty."),
    (SPIDER, "t1-t4x4", "too-few-cards", "t1", "", "Column 1 does not have that many cards."),
    (SPIDER, "t1-t4x3", "face-down", "t1", "", "A face-down card in column 1 is in the way."),
    (SPIDER, "t1-t3", "face-down", "t3", "", "A face-down card in column 3 is in the way."),
    (SPIDER, "s-t4", "draw-only", "s", "", "Cards leave the stock only by a draw."),
    (SPIDER, "t2-t4x3", "not-a-run", "t2", "7H 6S", "7H and 6S are not a run that moves as one."),
    (SPIDER, "t1-t1", "same-pile", "t1", "8S", "8S would not leave column 1."),
    (SPIDER, "t1-w", "not-a-target", "w", "8S", "8S cannot be put on the waste."),
    (SPIDER, "t1-sx2", "not-a-target", "s", "9S 8S", "9S 8S cannot be put on the stock."),
    (SPIDER, "t2-t1x2", "does-not-build", "t1", "6S 8S", "6S does not go on 8S in column 1."),
    (SPIDER, "draw", "empty-column", "t4", "", "Fill column 4 before you draw: it is empty."),
    (THIEVES, "draw", "empty-stock", "s", "", "The stock is empty."),
    (THIEVES, "f2-t4", "stays-on-foundation", "f2", "AC", "AC must stay on foundation 2."),
    (THIEVES, "t3-f1", "does-not-go-up", "f1", "2C", "Foundation 1 does not take 2C."),
    (THIEVES, "t1-t2x3", "one-at-a-time", "t1", "9S 8S 7S",
     "9S 8S 7S cannot go together: one card moves at a time."),
    (JOSEPHINE, "w-t4x2", "one-at-a-time", "w", "9S 8S",
     "9S 8S cannot go together: one card moves at a time."),
    (JOSEPHINE, "t1-f1x2", "one-at-a-time", "f1", "2C AC",
     "2C AC cannot go together: one card moves at a time."),
    (JOSEPHINE, "t2-t4x4", "not-a-run", "t2", "JD 3S",
     "JD and 3S are not a run that moves as one."),
    (CELLS, "t2-c1", "cell-full", "c1", "KD", "Cell 1 already holds KD."),
    (KLONDIKE, "t1-t2x2", "does-not-fill", "t2", "9S 8H", "9S 8H cannot fill the empty column 2."),
    (KLONDIKE, "f1-f2", "stays-on-foundation", "f1", "2C", "2C must stay on foundation 1."),
    (KLONDIKE_WON, "f1-t1", "game-won", "f1", "",
     "The game is won, so nothing leaves foundation 1."),
    (on("canfield", "9S 8H 7S", "9C"), "t1-t2x2", "one-or-whole", "t1", "8H 7S",
     "8H 7S cannot leave column 1: move its top card, or all of it."),
    (on("arachnida", "8S 7S 7H", "9C"), "t1-t2x3", "not-a-run", "t1", "8S 7H",
     "8S and 7H are not a run that moves as one."),
    (on("forty-nine", "8S 7H", "9D"), "t1-t2x2", "only-to-a-space", "t2", "8S 7H",
     "8S 7H can go together only to an empty column, not to column 2."),
    (on("napoleons-shoulder", "8S"), "t1-t2", "does-not-fill", "t2", "8S",
     "8S cannot fill the empty column 2."),
    (on("chelicera", "8S"), "draw", "no-draw", "s", "", "This game has no draw from the stock."),
    (on("forty-and-eight", waste="2C", redeals=1), "draw", "no-redeal", "w", "",
     "The waste cannot be turned over again."),
    (on("canfield", "8S"), "t1-r1", "not-a-target", "r1", "8S", "8S cannot be put on reserve 1."),
    (on("klondike", "8S"), "r1-t1", "no-such-pile", "r1", "",
     "Reserve 1 is not part of this game."),
    (on("freecell", "9S 8H 7S", "TD", *["KC"] * 6, cells=["KD"] * 3), "t1-t2x3", "no-room", "t1",
     "", "There is room to move 2 from column 1, not 3."),
    (on("pyramid", "KS", "6D", "7H"), "t1-f1", "covered", "t1", "6D 7H",
     "That card is covered by 6D 7H."),
    (on("pyramid", "6S", "", "7H"), "t3-t1", "covered", "t1", "7H", "That card is covered by 7H."),
    (on("pyramid", "", "6D", "8H"), "t2-t3", "not-a-pair", "t3", "6D 8H",
     "6D and 8H are not a pair."),
    (on("monte-carlo", "6D", "", "6H"), "t1-t3", "too-far", "t3", "6D 6H",
     "6D and 6H do not lie next to each other."),
    (on("shamrocks", "5C", "2D 9H 6H"), "t1-t2", "pile-full", "t2", "5C",
     "Column 2 has no room for 5C."),
    (on("calculation", stock="2C", waste="9H"), "draw", "waste-full", "w", "9H",
     "Play 9H from the waste before you draw."),
    (on("trefoil", "5C", redeals=2), "draw", "no-redeals-left", "s", "", "No redeal is left."),
    (on("monte-carlo", "6D"), "draw", "no-gap", "s", "", "There is no gap to close or to fill."),
    (on("montana", "5H", "", "9C"), "t3-t2", "takes-only", "t2", "6H", "Column 2 takes only 6H."),
    (on("montana", "5H", "6H"), "t2-t1", "pile-full", "t1", "6H", "Column 1 has no room for 6H."),
    (on("clock", "<2C>", "<3C>", reserves=["AC"]), "r1-t2", "not-a-target", "t2", "AC",
     "AC cannot be put on column 2."),
]
# fmt: on


@pytest.mark.parametrize(("setting", "move", "reason", "pile", "cards", "message"), CASES)
def test_a_refusal_has_a_reason_and_names_its_cards(setting, move, reason, pile, cards, message):
    (variant, position), move = setting, Move.parse(move)
    numbers = (2, 3) if reason == "no-room" else ()
    refusal = Refusal(
        reason, message, pile=PileId.parse(pile), cards=Pile.parse(cards).cards, numbers=numbers
    )
    assert variant.check(position, move) == refusal
    plain = {"reason": reason, "message": message, "pile": pile, "cards": cards.split()}
    plain |= {"numbers": [2, 3]} if reason == "no-room" else {}
    assert json.loads(json.dumps(variant.check(position, move).to_dict())) == plain
    assert move not in variant.legal_moves(position)
    for method in (variant.apply, variant.effects):
        with refused(IllegalMoveError, message) as caught:
            method(position, move)
        assert caught.value.refusal == refusal


def test_every_reason_is_tested():
    assert {case[2] for case in CASES} == set(Reason) - {Reason.NOWHERE_TO_GO, Reason.NOT_ALLOWED}


def test_any_move_equal_to_the_draw_is_the_draw():
    position = table(FortyThieves(), stock="2C")
    assert FortyThieves().apply(position, Move(PileId("stock"), PileId("waste"))).waste.top


def test_moves_are_listed_in_a_fixed_order():
    position = table(
        FreeCell(), "9S 8H", "TD", "AC", "9C", *["KS"] * 3, cells=["KD", "7C", "", "KH"], stock="2C"
    )
    listed = " ".join(map(str, FreeCell().legal_moves(position)))
    assert listed.startswith("t1-t4 t1-t8 t1-c3 t1-t2x2 t1-t8x2 t2-t8 t2-c3 t3-t8 t3-f1 t3-c3 ")
    assert listed.endswith(" c1-t8 c1-c3 c2-t1 c2-t8 c2-c3 c4-t8 c4-c3 draw")


def test_no_move_is_listed_from_a_pile_to_itself_or_between_foundations():
    class Anything(FortyThieves):
        name = "anything"
        foundation_returns = True

        def builds(self, card, onto):
            return card == onto

    position = table(Anything(), "5D", *["<2C>"] * 9, foundations=["AC"])
    assert Anything().legal_moves(position) == ()
    itself = type("Itself", (Anything,), {"name": "itself", "foundation_returns": False})()
    assert itself.legal_moves(position) == ()


def test_a_position_of_another_shape_is_refused():
    message = "a position of spider-4 has 10 columns, not 1, and 8 foundations, not 0"
    with refused(DealError, message):
        Spider().legal_moves(Position.parse("t1: AS"))
    with refused(DealError, "a position of spider-4 has 0 cells, not 1"):
        Spider().check(Position.parse(f"{SPIDER[1]}\nc1:"), Move.DRAW)


def test_wrong_types_are_refused():
    with refused(TypeError, "a move must be Move, not str"):
        Spider().check(SPIDER[1], "draw")
    with refused(TypeError, "a position must be Position, not str"):
        Spider().outcome("t1:")
    with refused(TypeError, "a deal must be Deal, not int"):
        Spider().start(1)
    game = Game.new("spider-1", seed=1)
    for ask in (game.check_lift, game.targets):
        with pytest.raises(ValueError, match="^a count must be at least 1, not 0$"):
            ask("t1", count=0)


class Strict(FortyThieves):
    name = "strict"

    def legal_moves(self, position):
        return ()


class Stricter(FortyThieves):
    name = "stricter"

    def check(self, position, move):
        return Refusal("no", "No.")


GOLF = Golf(), table(Golf(), "<2D> 4C 9S", "KH", foundations=["8D"], stock="2C")


@pytest.mark.parametrize(
    ("setting", "source", "count", "refusal", "places"),
    [
        (THIEVES, "t3", 1, None, "t4 t5 t6 t7 t8 t9 t10 f2"),
        (THIEVES, "t1", 2, "8S 7S cannot go together: one card moves at a time.", ""),
        (SPIDER, "t1", 2, None, "t4 t5 t6 t7 t8 t9 t10"),
        (KLONDIKE, "t1", 2, None, ""),
        (GOLF, "t1", 1, None, "f1"),
        (GOLF, "t1", 2, "Nothing takes 4C 9S from column 1.", ""),
        (GOLF, "t1", 3, "A face-down card in column 1 is in the way.", ""),
        (GOLF, "s", 1, "Cards leave the stock only by a draw.", ""),
        (GOLF, "t8", 1, "Column 8 is not part of this game.", ""),
        ((Stricter(), THIEVES[1]), "t1", 2, "Nothing takes 8S 7S from column 1.", ""),
        ((Strict(), THIEVES[1]), "t3", 1, "Nothing takes 2C from column 3.", ""),
    ],
)
def test_what_can_be_lifted_and_where_it_lands(setting, source, count, refusal, places):
    variant, position = setting
    referee, arguments = referee_of(variant), (position, PileId.parse(source), count)
    assert getattr(referee.check_lift(*arguments), "message", None) == refusal
    assert " ".join(map(str, referee.targets(*arguments))) == places


def test_apply_obeys_an_overridden_check():
    with refused(IllegalMoveError, "No."):
        Stricter().apply(THIEVES[1], Move.parse("t3-f2"))


def test_a_refusal_about_no_pile_is_plain_data_too():
    plain = {"reason": "own", "message": "No.", "pile": None, "cards": []}
    assert Refusal("own", "No.").to_dict() == plain
