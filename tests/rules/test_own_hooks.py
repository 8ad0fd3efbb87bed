"""The shortcuts that serve a declared game give way to a hook that is written by hand."""

from support import table

from patience_rules import FortyThieves, Game, Move, Outcome, PileId, Refusal, Spider
from patience_rules.games import Klondike
from patience_rules.parts import Rows, declare


def test_a_view_has_the_outcome_of_the_variant():
    class Hopeless(FortyThieves):
        name = "hopeless"

        def outcome(self, position):
            return Outcome.LOST

    assert Game.new(Hopeless(), seed=1).view().outcome is Outcome.LOST


def test_a_view_lifts_nothing_that_check_refuses():
    class Pinned(FortyThieves):
        name = "pinned"

        def check(self, position, move):
            if move.source == PileId.tableau(0):
                return Refusal("pinned", "That column is pinned.")
            return super().check(position, move)

    game = Game.new(Pinned(), seed=1)
    assert game.check_lift("t1") is not None
    assert PileId.tableau(0) not in {lift.source for lift in game.view().lifts}


def test_a_space_may_take_a_group_whose_first_card_it_would_refuse_alone():
    class Pairs(Klondike):
        name = "pairs"

        def fills_space(self, cards):
            return len(cards) == 2

    position = table(Pairs(), "2C 9S 8H", "", *["KS"] * 5)
    assert Pairs().legal_moves(position) == (Move(PileId.tableau(0), PileId.tableau(1), 2),)


def test_a_declared_draw_refuses_first_and_then_asks_the_parent():
    class Shut(Spider):
        name = "shut"

        def refuse_draw(self, position):
            return Refusal("shut", f"The {len(position.stock)} cards stay.")

    @declare(draw=Rows(spaces="refuse"))
    class Strict(Shut):
        name = "strict"

    full, gap = (table(Strict(), *["KS"] * count, stock="<2S> <3S>") for count in (10, 9))
    assert str(Strict().refuse_draw(full)) == "The 2 cards stay."
    assert Strict().refuse_draw(gap) == Spider().check(gap, Move.DRAW)
