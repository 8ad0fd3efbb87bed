import dataclasses
import pickle
import sys

import attrs
import pytest
from more_games import FreeCell, Golf, Klondike
from support import refused, run, table

from patience_rules import (
    Card,
    Deal,
    DealError,
    Flip,
    FortyThieves,
    Game,
    IllegalMoveError,
    Josephine,
    Move,
    Outcome,
    Pile,
    PileId,
    Refusal,
    Rules,
    Scoring,
    Spider,
    Transfer,
    Variant,
    VariantError,
    suggest,
)
from patience_rules.rules.authoring.choices import with_words


def from_key(kind, key):
    return with_words(kind(), key.split("+")[1:])


def subclass(parent, **members):
    return type("Mine", (parent,), {"name": "mine", **members})


def listed(variant, position):
    return " ".join(map(str, variant.legal_moves(position)))


def test_one_hook_changes_the_list_the_check_the_runs_and_the_taps():
    upward = subclass(Josephine, builds=lambda self, card, onto: card.rank == onto.rank + 1)()
    position = table(upward, "5C 6D", "4H", "7D", *["KS"] * 7)
    assert listed(upward, position) == "t1-t2x2 t3-t1"
    assert upward.check(position, Move.parse("t1-t3")).reason == "does-not-build"
    assert suggest(upward, position, source=PileId.tableau(2)) == (Move.parse("t3-t1"),)
    assert listed(Josephine(), position) == "t1-t3"


def test_the_defaults_make_a_game():
    plain = subclass(Rules, columns=3)()
    start = plain.start(Deal(plain.pack))
    assert [str(pile) for pile in start.tableau] == ["AC", "2C", "3C"]
    assert (len(start.stock), len(start.foundations), start.cells) == (49, 4, ())
    assert listed(plain, table(plain, "6H 5D", "6S", "7C", stock="2C")) == "t1-t2 t2-t3 draw"
    assert isinstance(plain, Variant)
    assert (plain.key, plain.scoring) == ("mine", Scoring.FOUNDATIONS)


@pytest.mark.parametrize(
    ("members", "layout"),
    [
        ({"column_cards": 2, "face_down": (1, 1, 0)}, ["<AC> 5C", "<2C> 6C", "3C 7C", "4C 8C"]),
        ({"column_cards": (0, 1, 3), "face_down": 1}, ["", "AC", "<2C> 4C 6C", "<3C> 5C 7C"]),
        ({"column_cards": (1, 3, 2, 0), "face_down": 9}, ["AC", "<2C> <4C> 6C", "<3C> 5C", ""]),
        ({"column_cards": (1, 3, 2, 0), "face_down": -2}, ["AC", "<2C> 4C 6C", "3C 5C", ""]),
    ],
)
def test_class_variables_give_the_layout(members, layout):
    variant = subclass(Rules, columns=4, **members)()
    assert [str(pile) for pile in variant.start(Deal(variant.pack)).tableau] == layout


def test_spider_can_lose_or_gain_columns():
    start = Game.new(subclass(Spider, columns=8)(), seed=1).start
    assert [len(pile) for pile in start.tableau] == [6, 6, 6, 6, 5, 5, 5, 5]


def test_cards_placed_before_the_deal_go_up_in_order():
    variant = subclass(
        Rules,
        columns=1,
        column_cards=40,
        base_rank=12,
        starts_on_foundation=lambda self, card: card.rank in (12, 13, 1),
    )()
    start = Game.new(variant, seed=1).start
    assert [str(pile) for pile in start.foundations] == [f"Q{s} K{s} A{s}" for s in "CDHS"]
    assert not start.stock


@pytest.mark.parametrize(("count", "takers"), [(0, ""), (1, "t1-f1"), (5, "t1-f1 t2-f4")])
def test_the_number_of_foundations_can_be_set(count, takers):
    variant = subclass(Rules, columns=2, foundations=count)()
    assert listed(variant, table(variant, "AC", "AS")) == takers


def test_each_hook_that_needs_no_table_is_asked_for_the_list_too():
    position = table(FortyThieves(), "KS", "AD", *["2C"] * 7, stock="5H")
    kings = subclass(FortyThieves, fills_space=lambda self, cards: cards[0].rank == 13)()
    assert listed(kings, position) == "t1-t10 t2-f3 t2-f4 draw"
    no = Refusal("no", "No.")
    draws = subclass(FortyThieves, veto=lambda self, at, move: None if move == Move.DRAW else no)()
    assert listed(draws, position) == "draw"
    assert draws.check(position, Move.parse("t1-t2")).reason == "does-not-build"
    easy = subclass(FortyThieves, is_won=lambda self, at: len(at.stock) == 1)()
    assert (listed(easy, position), easy.outcome(position)) == ("", Outcome.WON)


@pytest.mark.parametrize("place", [{"cells": ["KS"]}, {"waste": "KS"}, {"stock": "KS"}])
def test_a_card_anywhere_but_on_a_foundation_keeps_a_game_from_being_won(place):
    assert FreeCell().outcome(table(FreeCell(), **place)) is not Outcome.WON


def test_freecell_limits_a_group_by_the_room_on_the_table():
    position = table(FreeCell(), "9S 8H 7S 6H", "TD", *["KC"] * 5, cells=["KD"] * 3)
    assert FreeCell().check(position, Move.parse("t1-t2x4")) is None
    assert FreeCell().check(position, Move.parse("t1-t8x3")).reason == "no-room"


def test_klondike_draws_three_redeals_and_takes_cards_back():
    variant = Klondike(passes=2)
    position = table(variant, "3H", foundations=["AC 2C"], stock="9D 8D 7D 6D")
    assert listed(variant, position) == "f1-t1 draw"
    wastes = []
    while Move.DRAW in variant.legal_moves(position):
        position = variant.apply(position, Move.DRAW)
        wastes.append(str(position.waste))
    assert wastes == ["6D 7D 8D", "6D 7D 8D 9D", "", "6D 7D 8D", "6D 7D 8D 9D"]
    assert position.redeals == 1


def test_a_card_never_goes_from_one_foundation_to_another():
    variant = subclass(FortyThieves, foundation_returns=True)()
    assert listed(variant, table(variant, *["2C"] * 10, foundations=["AC"])).endswith("f1-t10")


def test_game_uses_the_effects_of_a_subclass_that_overrides_them():
    def effects(self, position, move):
        return (*FortyThieves.effects(self, position, move), turn)

    start = Game.new("forty-thieves", seed=1).start
    turn = Flip(PileId.tableau(0), start.tableau[0].cards[0], face_up=False)
    game = Game.new(subclass(FortyThieves, effects=effects)(), seed=1).play("draw")
    assert (game.effects[-1], game.position.tableau[0].hidden) == (turn, 1)


def test_game_checks_a_move_for_a_variant_whose_effects_do_not():
    careless = type("Careless", (Golf,), {"effects": lambda self, position, move: ()})()
    with refused(IllegalMoveError, "t1-t2 is not one card from a column to the foundation."):
        Game.new(careless, seed=1).play(Move.parse("t1-t2"))


@attrs.frozen(kw_only=True)
class Tuned(FortyThieves):
    name = "tuned"

    aces_up: bool = True
    size: int = 1
    size_limit: int = 2
    _mood: str = "calm"


@pytest.mark.parametrize(
    ("options", "key"),
    [
        ({}, "tuned"),
        ({"aces_up": False, "move_runs": True}, "tuned+move-runs+no-aces-up"),
        ({"size": -3, "size_limit": 4, "mood": "a-b"}, "tuned+size--3+size-limit-4+mood-a-b"),
    ],
)
def test_options_go_into_the_key_and_come_back(options, key):
    variant = Tuned(**options)
    Game.new(variant, seed=1).legal_moves()
    assert variant.key == key
    assert from_key(Tuned, key) == pickle.loads(pickle.dumps(variant)) == variant


@pytest.mark.parametrize(
    ("kind", "key", "message"),
    [
        (Tuned, "tuned+size-x", "'x' is no value for size: write size-N"),
        (Tuned, "tuned+size-1+size-2", "the key gives the option size twice"),
        (
            FreeCell,
            "freecell+x",
            "freecell has no option 'x'; it has cells-N, spaces-any|kings, returns",
        ),
        (
            Tuned,
            "tuned+big",
            "tuned has no option 'big'; it has alternate-colors, move-runs, no-aces-up, "
            "size-N, size-limit-N, mood-TEXT, draw-N, passes-N|unlimited, spaces-any|kings, "
            "returns, wrap",
        ),
    ],
)
def test_a_bad_option_in_a_key_is_explained(kind, key, message):
    with refused(VariantError, message):
        from_key(kind, key)


@pytest.mark.parametrize(
    ("make", "kind", "message"),
    [
        (lambda: Spider(suits=3), VariantError, "suits must be 1, 2 or 4, not 3"),
        (lambda: Spider(suits=True), TypeError, "suits must be int, not bool"),
        (lambda: FortyThieves(aces_up=1), TypeError, "aces_up must be bool, not int"),
        (lambda: Tuned(size=True), TypeError, "size must be int, not bool"),
        (lambda: Tuned(mood=1), TypeError, "mood must be str, not int"),
        (lambda: Tuned(mood="a+b"), VariantError, "mood cannot hold '+', which divides a key"),
    ],
)
def test_a_bad_option_is_refused(make, kind, message):
    FortyThieves(aces_up=True), Tuned(size=1)  # equal to a bad one, which must not slip through
    with refused(kind, message):
        make()


SHADOWED = (
    "Mine sets suits, but that is an option, so the value would be ignored: pass suits=... when "
    "you make the variant, or give it a new default with an annotation, under "
    "@attrs.frozen(kw_only=True)"
)
UNSEEN_STATE = (
    "Mine has options that its key would not show: declare them as fields under "
    "@attrs.frozen(kw_only=True), and write no __init__"
)


def test_a_shadowed_option_is_refused_when_the_class_is_made():
    with refused(VariantError, SHADOWED):
        subclass(Spider, suits=1)
    with pytest.raises(VariantError, match="^Mine sets move_runs,"):
        subclass(FortyThieves, move_runs=True)


@pytest.mark.parametrize(
    "members", [{"suits": 1, "__annotations__": {"suits": int}}, {"suits": attrs.field(default=1)}]
)
def test_a_new_default_needs_the_decorator(members):
    kind = subclass(Spider, **members)
    with refused(VariantError, SHADOWED):
        kind()
    assert attrs.frozen(kind, kw_only=True)().suits == 1


def test_a_decorated_subclass_does_not_hide_its_parents_mistake():
    parent = subclass(Spider, size=attrs.field(default=1))
    with refused(VariantError, UNSEEN_STATE):
        attrs.frozen(type("Child", (parent,), {"name": "child"}), slots=False)()


def test_a_mixin_cannot_shadow_an_option_either():
    mixin = type("Mixin", (), {"suits": 1})
    with refused(VariantError, SHADOWED):
        type("Mine", (mixin, Spider), {"name": "mine"})


def test_state_that_a_key_would_lose_is_refused():
    with refused(VariantError, UNSEEN_STATE):
        subclass(Spider, __init__=lambda self: Spider.__init__(self))()
    with refused(VariantError, UNSEEN_STATE):
        subclass(Spider, size=attrs.field(default=1))()
    with refused(VariantError, UNSEEN_STATE):
        Game.new(dataclasses.dataclass(frozen=True)(subclass(Rules, columns=1))(), seed=1)
    with refused(VariantError, "Mine.size needs a default that is a bool, int or str"):
        attrs.frozen(subclass(Spider, size=attrs.field(default=1.5)))()


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        (
            {"columns": 27},
            "its columns need 108 cards, but the pack has 104 to deal: "
            "lower columns or column_cards, or raise decks",
        ),
        ({"column_cards": (4,) * 11}, "column_cards has 11 numbers for 10 columns"),
        ({"column_cards": ()}, "column_cards has 0 numbers for 10 columns"),
        ({"column_cards": -1}, "column_cards must be at least 0, not -1"),
        ({"columns": -1}, "columns must be from 0 to 99, not -1"),
        ({"decks": 0}, "decks must be from 1 to 24, not 0"),
        ({"cells": -1}, "cells must be from 0 to 99, not -1"),
        ({"foundations": -1}, "foundations must be from 0 to 99, not -1"),
        ({"base_rank": 14}, "base_rank must be from 1 to 13, not 14"),
        ({"face_down": -105}, "face_down must be at least -104, not -105"),
        (
            {"starts_on_foundation": lambda self, card: card == Card(5, "H")},
            "5H is to start on a foundation, but none takes it",
        ),
    ],
)
def test_a_layout_that_cannot_be_dealt_is_refused_when_the_variant_is_made(members, cause):
    with refused(VariantError, f"Mine cannot be dealt: {cause}"):
        subclass(FortyThieves, **members)()


def test_a_stock_needs_somewhere_to_go():
    message = (
        "Mine has cards left to draw, but no waste for them: "
        "raise column_cards to deal the last 4 too, set has_waste = True, "
        "or declare another draw, such as Rows()"
    )
    with refused(VariantError, message):
        subclass(FreeCell, column_cards=6)()
    for hook in ("start", "refuse_draw", "draw"):
        assert (
            subclass(FreeCell, column_cards=6, **{hook: lambda self, given: None})().key == "mine"
        )


@pytest.mark.parametrize("hook", ["builds", "joins"])
def test_a_hook_with_no_return_is_reported(hook):
    variant = subclass(FortyThieves, **{hook: lambda self, card, onto: None})()
    with refused(VariantError, f"Mine.{hook} gives only None: is a return missing?"):
        Game.new(variant, seed=1)


def test_a_game_whose_cards_never_turn_may_start_with_one_face_down():
    variant = subclass(FortyThieves, afterwards=lambda self, position: ())()
    start = Game.new(variant, seed=1).start
    start = attrs.evolve(start, tableau=[Pile(pile.cards, 4) for pile in start.tableau])
    assert Game.from_position(variant, start).legal_moves() == (Move.DRAW,)


def test_placed_cards_are_not_there_to_deal():
    with pytest.raises(VariantError, match="need 100 cards, but the pack has 96"):
        subclass(FortyThieves, column_cards=10)(aces_up=True)


def test_a_game_needs_a_name_and_columns():
    with refused(VariantError, 'Mine has no name: add name = "my-game"'):
        type("Mine", (Rules,), {"columns": 3})()
    with refused(VariantError, "Mine has no columns: add columns = 10"):
        subclass(Rules)()
    with refused(TypeError, "Mine.name must be str, not int"):
        subclass(Spider, name=1)()
    for name in ("", "my game", "a+b"):
        message = f"Mine.name must be one word with no '+', such as 'my-game', not {name!r}"
        with refused(VariantError, message):
            subclass(Spider, name=name)()


def test_automatic_effects_that_never_end_are_reported():
    def afterwards(self, position):
        column = position.tableau[0]
        return [Flip(PileId.tableau(0), column.cards[0], face_up=bool(column.hidden))]

    variant = subclass(FortyThieves, afterwards=afterwards)()
    first = Flip(PileId.tableau(0), Card(5, "H"), face_up=False)
    message = (
        f"Mine.afterwards never ends: 1,000 rounds after draw it still gives {first}. "
        "It must return nothing once the table is at rest"
    )
    with refused(VariantError, message):
        variant.apply(table(variant, "5H", stock="2C"), Move.DRAW)


def test_a_deal_must_be_the_pack():
    cards = [*Spider(suits=1).pack[4:], *[Card(1, "H")] * 3, *[Card(2, "H")] * 2]
    message = "the deal is not the pack of spider: missing AS 2S 3S 4S; extra AH(x3) 2H 2H"
    with refused(DealError, message):
        Spider(suits=1).start(Deal(cards))


def test_a_finished_run_waits_when_no_foundation_is_free():
    position = table(Spider(), run("S", "K", "2"), "AS", foundations=["AH"] * 8)
    assert len(Spider().apply(position, Move.parse("t2-t1")).tableau[0]) == 13


@pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are lazy from Python 3.14")
def test_an_annotation_may_name_what_is_not_defined_yet():
    class Mine(Spider):
        name = "mine"
        suits: int = 1
        helper: NotDefinedYet  # noqa: F821

    assert Mine.suits == 1


def test_no_hook_is_asked_about_a_foundation_that_play_never_has():
    class NoFoundations(Spider):
        name = "no-foundations"
        foundations = 0

        def foundation_takes(self, index, pile, card):
            return card == [][index]

    class NeverEmpty(Spider):
        name = "never-empty"
        foundations = 1

        def start(self, deal):
            start = super().start(deal)
            return start.after(
                [Transfer(PileId.STOCK, PileId.foundation(0), start.stock.cards[-1:])]
            )

        def foundation_takes(self, index, pile, card):
            return abs(card.rank - pile.cards[-1].rank) == 1

    for kind in (NoFoundations, NeverEmpty):
        game = Game.new(kind(), seed=1).play("draw")
        assert game.view().legal_moves == game.legal_moves() != ()
