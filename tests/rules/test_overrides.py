"""What a def inherits, and what an override of the protocol does to the rest."""

from itertools import islice
from random import Random

import attrs
import pytest
from support import mine, refused, table

from patience_rules import (
    Card,
    DealError,
    Game,
    Move,
    Outcome,
    Pile,
    PileId,
    PileKind,
    Refusal,
    Rules,
    VariantError,
    possible_moves,
)
from patience_rules.games import Accordion, Canfield, FreeCell, Klondike, TriPeaks
from patience_rules.parts import Only, Rows, ToWaste
from patience_rules.rules.authoring.hooks import HOOKS
from patience_rules.testing.player import play_on

NO = Refusal("no", "No.", pile=PileId.STOCK)


def test_the_defaults_join_nothing_and_forbid_nothing():
    variant = mine(members={"columns": 2})
    position = table(variant, "5C", "6D")
    assert not Rules.joins(variant, Card.parse("5C"), Card.parse("6C"))
    assert Rules.veto(variant, position, Move.parse("t1-t2")) is None


@pytest.mark.parametrize("hook", HOOKS)
@pytest.mark.parametrize(
    "parent", [Klondike, FreeCell, Canfield, Accordion, type(mine(members={"columns": 4}))]
)
def test_a_def_that_only_asks_super_changes_nothing(parent, hook):
    def passing_on(self, *given):
        return getattr(super(type(self), self), hook)(*given)

    plain, own = (Game.new(it, seed=1) for it in (parent(), mine(parent, {hook: passing_on})))
    for move in islice(play_on(plain.variant, plain.position, Random(1)), 15):
        assert set(own.legal_moves()) == set(plain.legal_moves())
        plain, own = plain.play(move), own.play(move)
        assert (own.position, own.effects) == (plain.position, plain.effects)


def test_a_def_that_asks_super_keeps_where_a_space_is_filled_from():
    parent = type(mine(Klondike, fills_space=Only(PileKind.WASTE)))
    variant = mine(parent, {"fills_space": lambda self, it: parent.fills_space(self, it)})
    position = table(variant, "", "5C", *["KD"] * 5, waste="9H")
    assert variant.legal_moves(position) == (Move.parse("w-t1"), Move.DRAW)


@pytest.mark.parametrize(("draw", "holds"), [(Rows(spaces="refuse"), True), (ToWaste(3), False)])
def test_an_inherited_def_for_refusing_outlasts_only_a_draw_that_adds_a_condition(draw, holds):
    parent = type(mine(Klondike, {"refuse_draw": lambda self, position: NO}))
    assert (Game.new(mine(parent, draw=draw), seed=1).check("draw") == NO) is holds


def test_a_game_is_lost_just_when_its_own_check_forbids_every_move():
    def only(allowed):
        return mine(Klondike, {"check": lambda self, at, move: None if move in allowed else NO})

    assert Game.new(only([]), seed=1).outcome is Outcome.LOST
    assert Game.new(only([Move.DRAW]), seed=1).outcome is Outcome.PLAYING


def test_an_outcome_of_ones_own_stands_though_no_move_is_left():
    members = {"check": lambda self, at, move: NO, "outcome": lambda self, at: Outcome.PLAYING}
    assert Game.new(mine(Klondike, members), seed=1).outcome is Outcome.PLAYING


def test_any_move_is_possible_where_check_is_overridden():
    variant = mine(Klondike, {"check": lambda self, position, move: NO})
    assert Move.parse("t1-f1x5") in possible_moves(variant)
    assert Move.parse("t1-f1x5") not in possible_moves("klondike")


def test_an_option_of_two_words_has_a_hyphen_in_the_key():
    @attrs.frozen(kw_only=True)
    class Mine(Klondike):
        name = "mine"
        good_luck: int = 1

    assert Mine(good_luck=2).key == "mine+good-luck-2"


def test_a_free_place_of_a_start_may_not_lie_face_down():
    start = Game.new(TriPeaks(), seed=1).start
    *others, last = start.tableau
    turned = attrs.evolve(start, tableau=[*others, attrs.evolve(last, hidden=1)])
    with refused(DealError, "the top card of column 28 is face down, but would have turned up"):
        Game.from_position(TriPeaks(), turned)


@pytest.mark.parametrize("hook", ["veto", "refuse_draw"])
@pytest.mark.parametrize("given", [False, True, "no"])
def test_a_hook_that_refuses_must_give_a_refusal_or_none(hook, given):
    variant = mine(Klondike, {hook: lambda self, *about: given})
    position = Game.new("klondike", seed=1).position
    message = f"Mine.{hook} gives {given!r}, not a Refusal or None: return None to allow a move"
    with refused(VariantError, message):
        variant.legal_moves(position)
    with refused(VariantError, message):
        variant.check(position, Move.DRAW)


def test_a_start_has_one_base_rank_and_may_lack_it_only_if_the_player_chooses():
    def with_foundations(key, *cards):
        start = Game.new(key, seed=1).start
        rest = [card for card in start.cards if str(card) not in cards]
        empty = table(key, foundations=cards)
        return Game.from_position(key, attrs.evolve(empty, waste=Pile(rest)))

    assert not any(with_foundations("duchess").position.foundations)
    for key, shown, *cards in (("canfield", "no card"), ("duchess", "2C 3D", "2C", "3D")):
        rule = f"the foundations of {key} start from one dealt rank"
        with refused(DealError, f"{rule}, but the position has {shown} at their bottom"):
            with_foundations(key, *cards)


def test_a_card_with_nowhere_to_go_may_be_lifted_though_the_outcome_is_ones_own():
    variant = mine(Klondike, {"outcome": lambda self, at: Outcome.PLAYING})
    own, plain = (Game.new(it, seed=1) for it in (variant, "klondike"))
    stuck = next(
        place
        for place in plain.position.piles
        if place.kind is PileKind.TABLEAU and not plain.targets(place)
    )
    assert own.check_lift(stuck) is None
