"""The shortcuts that serve a declared game give way to a hook that is written by hand."""

import functools

import attrs
import pytest
from support import mine, run, table

from patience_rules import (
    Card,
    Deal,
    FormatError,
    FortyThieves,
    Game,
    IllegalMoveError,
    Move,
    Outcome,
    Pile,
    PileId,
    PileKind,
    Rank,
    Refusal,
    Scoring,
    Spider,
    Transfer,
    VariantError,
    Verdict,
    about,
    analysis_report,
    dead_end,
    dumps,
    layout_of,
    loads,
    safe_moves,
    solve,
    suggest,
)
from patience_rules.games import Canfield, FreeCell, Klondike
from patience_rules.parts import Only, Rows, ToWaste, declare, explained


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


def subclass(parent, **members):
    return type("Mine", (parent,), {"name": "mine", **members})()


def takes_pairs_and_kings(self, cards):
    match cards:
        case (_, _):
            return True
    return cards[0].rank == 13


def test_no_proof_rests_on_a_guess_about_a_def():
    variant = subclass(Klondike, fills_space=takes_pairs_and_kings, foundation_returns=False)
    up = [run("C", "A", "K"), run("D", "A", "K"), run("H", "A", "9"), run("S", "A", "9")]
    position = table(variant, "<KS> <KH> <QS> <JH> <TH> <TS> QH JS", foundations=up)
    assert not dead_end(variant, position)
    assert solve(variant, position).verdict is Verdict.WON


def test_a_def_that_is_shown_to_go_by_the_bottom_card_costs_nothing():
    variant = subclass(Klondike, fills_space=lambda self, cards: cards[0].rank == 13)
    assert analysis_report(variant) == analysis_report("klondike")


def test_a_card_is_not_safe_if_it_holds_down_one_that_a_def_puts_under_it():
    def falls(self, index, pile, card):
        return card.suit == "CDHS"[index] and card.rank == 13 - len(pile)

    variant = subclass(Klondike, foundation_takes=falls)
    # The king of clubs must come back to carry the queen of hearts.
    position = table(variant, "QC", "KH QH", foundations=["KC"])
    assert safe_moves(variant, position) == ()


def without_the_draw(self, position):
    return tuple(move for move in Klondike.legal_moves(self, position) if move != Move.DRAW)


def refusing_the_draw(self, position, move):
    if move == Move.DRAW:
        raise IllegalMoveError(Refusal("no", "No."))
    return Klondike.apply(self, position, move)


def checking_the_draw(self, position, move):
    return Refusal("no", "No.") if move == Move.DRAW else Klondike.check(self, position, move)


@pytest.mark.parametrize(
    "members",
    [{"legal_moves": without_the_draw}, {"apply": refusing_the_draw}, {"check": checking_the_draw}],
    ids=" ".join,
)
def test_any_method_of_the_protocol_can_forbid_a_move_everywhere(members):
    variant = subclass(Klondike, **members)
    game = Game.new(variant, seed=1)
    assert game.check("draw") is not None
    assert Move.DRAW not in (*game.legal_moves(), *suggest(variant, game.position))
    with pytest.raises(IllegalMoveError):
        game.play(Move.DRAW)
    position = table(variant, "AC", stock="2C")
    assert solve("klondike", position).verdict is Verdict.WON
    assert solve(variant, position).verdict is Verdict.LOST


def test_an_override_that_cannot_be_obeyed_is_refused_with_the_hook_to_use():
    idle = subclass(Klondike, apply=lambda self, position, move: position)
    with pytest.raises(VariantError, match="Mine.apply gives another .* afterwards or draw"):
        Game.new(idle, seed=1)
    wider = subclass(FreeCell, legal_moves=lambda self, position: (Move.DRAW,))
    with pytest.raises(VariantError, match="lists draw, which its hooks refuse .* refuse_draw"):
        Game.new(wider, seed=1).legal_moves()


def test_a_hand_written_draw_needs_no_stock_to_be_told_and_tapped():
    @explained("A draw moves a card from the first column to the second.")
    def draw(self, position):
        return [Transfer(PileId.tableau(0), PileId.tableau(1), position.tableau[0].cards[-1:])]

    def refuse_draw(self, position):
        return None if position.tableau[0] else Refusal("no", "No.")

    variant = subclass(FreeCell, draw=draw, refuse_draw=refuse_draw)
    assert "A draw moves a card from the first column" in about(variant).rules
    assert layout_of(variant)["s"] == Game.new(variant, seed=1).view().layout["s"]


@pytest.mark.parametrize("actions", ["draw", "draw undo", "draw draw w-t2"])
def test_a_save_says_that_the_rules_have_changed(actions):
    before, after = (
        declare(draw=ToWaste(n))(type("Mine", (Klondike,), {"name": "mine"}))() for n in (1, 2)
    )
    game = Game.new(before, seed=37)
    for action in actions.split():
        game = game.undo() if action == "undo" else game.play(action)
    assert loads(dumps(game), variant=before) == game
    with pytest.raises(FormatError, match="the rules of 'mine' (may )?have changed"):
        loads(dumps(game), variant=after)


def test_a_cached_def_that_asks_super_gets_true_answers():
    class Mine(Canfield):
        name = "mine"

        @functools.cache  # noqa: B019
        def joins(self, card, onto):
            return super().joins(card, onto)

        @functools.cache  # noqa: B019
        def foundation_takes(self, index, pile, card):
            return super().foundation_takes(index, pile, card)

    assert Game.new(Mine(), seed=1).start == Game.new("canfield", seed=1).start
    position = table(Mine(), "TD 9S 8H", "TH", "2C", "2D", foundations=["5C"])
    assert Mine().legal_moves(position) == Canfield().legal_moves(position)
    assert Mine().joins(Card.parse("8H"), Card.parse("9S"))


def test_an_inherited_check_holds_if_super_is_asked_whatever_comes_of_the_answer():
    @declare(fills_space=Only(PileKind.WASTE))
    class Parent(FortyThieves):
        name = "parent"

    class Mine(Parent):
        name = "mine"

        def fills_space(self, cards):
            return super().fills_space(cards) or len(cards) == 1

    assert Mine().check(table(Mine(), "", "5C"), Move.parse("t2-t1")).reason == "does-not-fill"


def test_a_property_or_a_declared_function_may_ask_a_hook():
    king, ace = Card.parse("KS"), Card.parse("AS")

    @attrs.frozen(kw_only=True)
    @declare(fills_space=lambda game: Only(Rank.TWO if game.builds(ace, king) else Rank.KING))
    class Mine(FortyThieves):
        name = "mine"

        @property
        def pack(self):
            return tuple(card for card in super().pack if not self.starts_on_foundation(card))

        @property
        def scoring(self):
            return Scoring(start=len(self.start(Deal(self.pack)).stock))

    game = Game.new(Mine(aces_up=True), seed=1)
    assert (len(game.start.cards), game.score) == (96, 56)
    assert game.variant.fills_space((king,))
    assert not game.variant.fills_space((ace,))


def test_a_hook_that_a_property_asks_sees_the_default_in_its_place():
    class Mine(FortyThieves):
        name = "mine"

        @property
        def pack(self):
            starts_with_clubs = self.foundation_takes(0, Pile(), Card.parse("AC"))
            return super().pack[: 52 if starts_with_clubs else None]

    assert len(Mine().pack) == 52


def test_a_def_for_the_foundations_may_read_a_buried_card():
    def takes(self, index, pile, card):
        return not pile or card.suit is pile.cards[0].suit

    variant = mine(Klondike, {"foundation_takes": takes})
    for pile, is_taken in (("2C 5H", True), ("2D 5H", False)):
        position = table(variant, "9C", foundations=[pile])
        assert (Move.parse("t1-f1") in variant.legal_moves(position)) is is_taken


def test_the_number_of_columns_may_come_from_a_hook():
    def columns(self):
        return 4 + len(self.start(Deal(self.pack)).tableau)  # which has one column meanwhile

    assert len(Game.new(mine(members={"columns": property(columns)}), seed=1).start.tableau) == 5


def test_a_property_that_lists_moves_leaves_nothing_of_the_default_behind():
    def columns(self):
        return 4 + bool(self.legal_moves(self.start(Deal(self.pack))))

    variant = mine(members={"columns": property(columns)})
    assert Move.DRAW in variant.legal_moves(Game.new(variant, seed=1).start)
