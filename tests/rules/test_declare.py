"""Declared parts, and how they mix with hooks that are written by hand."""

import functools
import pickle

import attrs
import numpy as np
import pytest
from support import assert_complaints_as_kept, refused, run, table

from patience_rules import (
    Card,
    DealError,
    FortyThieves,
    Game,
    Move,
    Pile,
    PileKind,
    Rank,
    Refusal,
    Rules,
    Spider,
    Streets,
    VariantError,
)
from patience_rules.games import Canfield, Klondike, Penguin
from patience_rules.model.card import DECK
from patience_rules.parts import (
    BELOW_BASE,
    DEALT_RANK,
    NOTHING,
    Dealt,
    Down,
    Groups,
    Only,
    Refill,
    Rows,
    RunsLeave,
    Suits,
    ToFoundation,
    ToReserves,
    ToWaste,
    Up,
    declare,
    explained,
    titled,
)
from patience_rules.rules.any_variant import rulebook_of
from patience_rules.rules.titles import titles_of
from patience_rules.testing.mistakes import sample_positions

NO = Refusal("no", "No.")


def subclass(*parents, **members):
    return type("Mine", parents, {"name": "mine", **members})


def listed(variant, position):
    return " ".join(map(str, variant.legal_moves(position)))


def after(variant, position, move):
    return variant.apply(position, Move.parse(move))


def written(variant):
    return {name for part in rulebook_of(variant).parts for name in part.written}


def test_a_declared_hook_is_an_ordinary_method():
    assert Streets().builds(card=Card(7, "H"), onto=Card(8, "S"))
    assert Streets.builds.__qualname__ == "Streets.builds"
    assert not Rules.builds(Streets(), Card(8, "H"), Card(7, "S"))


@pytest.mark.parametrize(
    ("kind", "hooks"),
    [
        (Spider, "afterwards draw foundation_takes joins refuse_draw"),
        (FortyThieves, "builds joins starts_on_foundation"),
        (Streets, "builds"),
    ],
)
def test_a_public_class_keeps_the_hooks_that_mixins_resolve_against(kind, hooks):
    assert (
        sorted(name for name in vars(kind) if name[0] != "_" and callable(vars(Rules).get(name)))
        == hooks.split()
    )


def test_super_reaches_a_part_and_a_part_reaches_a_def():
    class NoSevens(Klondike):
        name = "no-sevens"

        def builds(self, card, onto):
            return card.rank != 7 and super().builds(card, onto)

    position = table(NoSevens(), "8S 7H", "9D", "8C", "6S", "7D", "KC", "KC")
    assert listed(Klondike(), position) == "t1-t3 t1-t2x2 t3-t2 t4-t1 t4-t5 t5-t3"
    assert listed(NoSevens(), position) == "t3-t2 t4-t1 t4-t5"


def test_a_rule_about_the_table_holds_behind_a_def_only_if_that_calls_super():
    class Passing(Penguin):
        name = "passing"

        def fills_space(self, cards):
            return cards[0].suit != "H" and super().fills_space(cards)

    class Replacing(Penguin):
        name = "replacing"

        def fills_space(self, cards):
            return cards[0].suit != "H"

    position = table(Penguin(), "4H", "4S", "9S", "KD", "KD", "KD", foundations=["5C"])

    def fillers(variant):
        return [m.source.index for m in variant.legal_moves(position) if str(m.target) == "t7"]

    assert [fillers(kind()) for kind in (Penguin, Passing, Replacing)] == [
        [0, 1],
        [1],
        [1, 2, 3, 4, 5],
    ]


def test_a_mixin_behind_spider_acts_and_is_seen():
    class Idle(Rules):
        def refuse_draw(self, position):
            return NO

        def afterwards(self, position):
            return ()

    variant = subclass(Spider, Idle)()
    position = table(variant, "<2C> 7H", *["8S"] * 9, stock="AS")
    assert variant.check(position, Move.DRAW) == NO
    assert after(variant, position, "t1-t2").tableau[0].top is None
    assert written(variant) == {"refuse_draw", "afterwards"}
    assert written(Spider()) == set()


def test_a_wrapped_or_borrowed_hook_is_not_taken_for_its_part():
    wrapped = functools.wraps(Klondike.draw)(lambda self, position: Rules.draw(self, position))
    assert written(subclass(Klondike, draw=wrapped)()) == {"draw"}
    borrowed = subclass(FortyThieves, joins=Streets.builds)()
    assert listed(borrowed, table(borrowed, "8S 7H", "9S", *["KC"] * 8)) == "t1-t2x2"


def test_unlike_parts_add_up_afterwards_and_a_like_one_replaces():
    refilling = declare(afterwards=Refill(PileKind.STOCK))(subclass(Spider))
    twice = declare(afterwards=Refill(PileKind.STOCK, count=2))(subclass(refilling, name="twice"))
    neither = declare(afterwards=NOTHING)(subclass(twice, name="neither"))
    both = declare(afterwards=(Refill(PileKind.STOCK), RunsLeave()))(subclass(neither, name="both"))
    position = table(Spider(), run("S", "K", "2"), "<3D> AS", *["KC"] * 8, stock="4H 5H")
    for kind, column in (
        (refilling, "5H"),
        (twice, "5H 4H"),
        (neither, run("S", "K", "A")),
        (both, "5H"),
    ):
        assert [str(pile) for pile in after(kind(), position, "t2-t1").tableau[:2]] == [
            column,
            "3D",
        ]
        finished = table(Spider(), run("S", "K", "A"), *["KC"] * 9)
        assert bool(kind().afterwards(finished)) == (kind is not neither)


@titled("Tunable", "Knobs")
@attrs.frozen(kw_only=True)
@declare(draw=lambda game: ToWaste(game.turns, passes=None))
class Tunable(Klondike):
    name = "tunable"

    turns: int = 1


def test_a_part_can_follow_an_option_through_attrs_and_pickle():
    variant = pickle.loads(pickle.dumps(Tunable(turns=2)))
    assert len(Game.new(variant, seed=1).play("draw").position.waste) == 2
    assert rulebook_of(variant).drawing == ToWaste(2, passes=None)
    assert titles_of(Tunable, "tunable") == ("Tunable", ("Knobs",), "Klondike")
    assert titles_of(subclass(Tunable), "king-of-the-hill") == ("King of the Hill", (), "Klondike")


def test_a_users_own_attributes_mean_nothing_to_the_library():
    names = "reserves passes wrap title family description _description _parts _builds _draw"
    variant = subclass(FortyThieves, **dict.fromkeys(names.split(), 3))()
    assert list(sample_positions(variant, 2)) == list(sample_positions(FortyThieves(), 2))


def test_the_last_card_that_shows_a_dealt_base_stays_up():
    variant = subclass(Canfield, foundation_returns=True)()
    columns = ["6H", "6D", "KC", "KC"]
    assert listed(variant, table(variant, *columns, foundations=["5C"])) == ""
    assert "f1-t1" in listed(variant, table(variant, *columns, foundations=["5C", "5D"]))


def test_a_start_needs_one_dealt_base():
    start = Game.new("canfield", seed=1).start
    base = next(pile for pile in start.foundations if pile).top
    other = next(c for c in start.stock.cards if c.suit != base.suit and c.rank != base.rank)
    foundations = [
        Pile([other]) if suit == other.suit else pile
        for suit, pile in zip("CDHS", start.foundations, strict=True)
    ]
    stock = Pile(card for card in start.stock.cards if card != other)
    with pytest.raises(DealError, match="start from one dealt rank"):
        Game.from_position("canfield", attrs.evolve(start, foundations=foundations, stock=stock))
    with refused(DealError, "a position of canfield has 1 reserve, not 0"):
        Game.from_position("canfield", attrs.evolve(start, reserves=()))


WRONG_PARTS = [
    (lambda: declare(builds=Down), TypeError, "builds=Down is a class"),
    (lambda: declare(builds=Groups.RUNS), TypeError, "is no part for builds"),
    (lambda: declare(joins=True), TypeError, "True is no part for joins: .* Groups.RUNS"),
    (lambda: declare(builds=Up(base=DEALT_RANK)), VariantError, "base and laps mean nothing"),
    (lambda: declare(foundation_takes=Up(gaps=True)), VariantError, "gaps mean nothing"),
    (lambda: declare(starts_on_foundation=Only(BELOW_BASE)), VariantError, "a rank or a card"),
    (lambda: declare(draw=Rows())(object), TypeError, "decorates a subclass of Rules"),
    (lambda: declare(shape=3), TypeError, "a shape must be Shape"),
    (lambda: Up(base=Rank.TWO), VariantError, "set base_rank on the class"),
    (lambda: Down("alt"), TypeError, "suits must be Suits"),
    (lambda: Down(wrap=True, gaps=True), VariantError, "wrap and gaps"),
    (lambda: Only(14), VariantError, "a rank must be from 1 to 13"),
    (lambda: Only(PileKind.STOCK), VariantError, "declare a Refill"),
    (lambda: Rows(spaces="block"), VariantError, "spaces must be one of fill, refuse, skip"),
    (lambda: ToWaste(passes=0), VariantError, "passes must be from 1"),
    (lambda: Refill(PileKind.CELL), VariantError, "must be one of waste, stock, reserve"),
    (lambda: Refill(PileKind.WASTE, count=2), VariantError, "only the stock refills with more"),
    (lambda: Dealt(reserves=13), TypeError, r"as in \(13,\)"),
    (lambda: Dealt(arrange=3), TypeError, "arrange must be a function"),
    (lambda: ToWaste(0), VariantError, "the count of a draw must be from 1"),
    (lambda: Rows(0), VariantError, "the number of rows must be from 1"),
    (lambda: ToReserves(0), VariantError, "the number of rounds must be from 1"),
    (lambda: Up(laps=0), VariantError, "laps must be at least 1"),
    (lambda: Refill(PileKind.STOCK, count=0), VariantError, "count must be from 1"),
    (lambda: Dealt(cells=(2,)), VariantError, "cards in a cell must be from 0 to 1"),
    (lambda: Dealt(to_foundation=-1), VariantError, "to_foundation must be at least 0"),
    (lambda: Dealt(reserves=np.int64(13)), TypeError, r"as in \(13,\)"),
    (lambda: Down(wrap=np.True_), TypeError, "wrap must be bool, not numpy.bool$"),
    (lambda: FortyThieves(aces_up=np.True_), TypeError, "must be bool, not numpy.bool$"),
    (lambda: Dealt(arrange=lambda: ()), TypeError, "must take only the shuffled cards"),
    (lambda: explained(lambda: ""), TypeError, r"takes \(\), but must take only the variant"),
    (
        lambda: declare(builds=lambda card, onto: True),
        TypeError,
        r"builds takes \(card, onto\), but must take only the variant.* use def builds",
    ),
    (lambda: declare(afterwards=(RunsLeave(), RunsLeave())), VariantError, "at most one"),
]


@pytest.mark.parametrize(("make", "kind", "message"), WRONG_PARTS)
def test_a_wrong_part_is_explained(make, kind, message):
    with pytest.raises(kind, match=message):
        make()


def test_the_whole_wording_for_wrong_parts():
    assert_complaints_as_kept("wrong-parts.txt", [make for make, _, _ in WRONG_PARTS])


MISFITS = [
    (
        {"draw": Rows()},
        {"refuse_draw": Rules.refuse_draw},
        "both declares draw and defines refuse_draw",
    ),
    ({"start": Dealt(reserves=(50,))}, {}, "deals 50 cards after its columns, but only 48"),
    ({"start": Dealt(cells=(1,))}, {}, "deals to 1 cells, but has 0"),
    ({"foundation_takes": Up(base=DEALT_RANK)}, {}, "has a dealt base, but deals no card"),
    ({"afterwards": Refill(PileKind.RESERVE)}, {}, "refills from a reserve, but has none"),
    ({"draw": ToReserves()}, {}, "draws to the reserves, but has none"),
    ({"draw": ToFoundation()}, {"foundations": 0}, "draws to a foundation, but has none"),
    ({"start": Dealt(to_foundation=5)}, {}, r"none takes it: .*Up\(base=DEALT_RANK\)"),
    (
        {"start": Dealt(to_foundation=2), "foundation_takes": Up(base=DEALT_RANK)},
        {},
        "the first sets the base, and the others may not fit it: write to_foundation=1",
    ),
    (
        {
            "start": Dealt(to_foundation=4, arrange=tuple),
            "foundation_takes": Up(base=DEALT_RANK),
        },
        {},
        "none takes it: lower to_foundation, or use arrange",
    ),
    ({"start": Dealt(arrange=lambda cards: None)}, {}, "arrange of Mine gives None: it must"),
    ({"fills_space": Only(PileKind.RESERVE)}, {}, "fills a space from a reserve, but has none"),
    ({"fills_space": Only(PileKind.CELL)}, {}, "fills a space from a cell, but has none"),
    (
        {"fills_space": Only(PileKind.WASTE)},
        {"has_waste": False, "column_cards": 13},
        "from the waste, but has",
    ),
    ({"fills_space": Only(PileKind.FOUNDATION)}, {}, "set foundation_returns"),
    ({}, {"has_waste": False}, "raise column_cards to deal the last 48 too"),
    ({}, {"refuse_draw": None}, "that is a hook: write def refuse_draw"),
    (
        {},
        {"joins": True},
        r"sets joins = True, but that is a hook: write @declare\(joins=Groups.RUNS\)",
    ),
]


def start_with(parts, members):
    Game.new(declare(**parts)(subclass(Rules, columns=4, **members))(), seed=1)


@pytest.mark.parametrize(("parts", "members", "message"), MISFITS)
def test_parts_that_do_not_fit_the_table_are_explained(parts, members, message):
    with pytest.raises(VariantError, match=message):
        start_with(parts, members)


def test_the_whole_wording_of_the_misfits():
    assert_complaints_as_kept(
        "misfits.txt", [functools.partial(start_with, *it[:2]) for it in MISFITS]
    )


def test_a_misfit_behind_a_def_shows_when_a_game_starts():
    def takes(self, index, pile, card):
        return Canfield.foundation_takes(self, index, pile, card)

    kind = declare(start=Dealt(reserves=(13,)))(subclass(Canfield, foundation_takes=takes))
    with pytest.raises(VariantError, match="has a dealt base, but deals no card"):
        Game.new(kind(), seed=1)


def test_two_dealt_cards_never_give_two_bases():
    def second_is_of_another_rank_and_suit(cards):
        odd = [Card(5, "C"), Card(9, "H")]
        rest = [card for card in cards if card not in odd]
        return [*rest[:4], *odd, *rest[4:]]

    start = Dealt(to_foundation=2, arrange=second_is_of_another_rank_and_suit)
    with pytest.raises(VariantError, match="deals 9H to the foundations, but none takes it"):
        Game.new(declare(start=start, afterwards=NOTHING)(subclass(Canfield))(), seed=1)


def test_a_part_keeps_plain_numbers():
    def parts(number):
        one, two = number(1), number(2)
        dealt = Dealt(cells=[one], reserves=[two], to_foundation=one)
        draws = ToWaste(two, passes=two), Rows(two), ToReserves(two)
        return dealt, draws, Only(two), Up(laps=two), Refill(PileKind.STOCK, count=two)

    assert pickle.dumps(parts(np.int64)) == pickle.dumps(parts(int))
    assert Only(Rank.KING).which is Rank.KING


@pytest.mark.parametrize("parent", [Spider, FortyThieves, Canfield, Penguin])
@pytest.mark.parametrize("hook", ["joins", "fills_space", "foundation_takes"])
def test_no_hook_runs_before_its_variant_is_made(parent, hook):
    def post_init(self):
        parent.__attrs_post_init__(self)
        object.__setattr__(self, "is_ready", True)

    def method(self, *arguments):
        return self.is_ready and getattr(parent, hook)(self, *arguments)

    variant = subclass(parent, __attrs_post_init__=post_init, **{hook: method})()
    assert list(sample_positions(variant, 1)) == list(sample_positions(parent(), 1))
    assert written(variant) == {hook}
    ours, theirs = (
        [part.sees_the_table for part in rulebook_of(each).parts] for each in (variant, parent())
    )
    assert ours == theirs


def test_an_arrangement_must_keep_the_pack():
    kind = declare(start=Dealt(arrange=lambda cards: cards[1:]))(subclass(Rules, columns=4))
    with pytest.raises(DealError, match="what arrange gives is not the pack"):
        Game.new(kind(), seed=1)


@pytest.mark.parametrize("slots", [True, False])
def test_attrs_mistakes_say_what_to_write(slots):
    def made(**fields):
        members = {"columns": 4, "name": "mine", "__annotations__": dict.fromkeys(fields, int)}
        return attrs.frozen(type("Mine", (Rules,), members | fields), slots=slots, kw_only=True)()

    with pytest.raises(VariantError, match="option named draw, which hides the hook.*draw_count"):
        made(draw=3)
    with pytest.raises(VariantError, match='write name = "my-game", with no ": str"'):
        made(name="x")


def test_each_rule_for_suits():
    def on_a_spade(suits):
        variant = declare(builds=Down(suits))(subclass(Rules, columns=1))()
        return "".join(card.suit for card in DECK if variant.builds(card, Card(5, "S")))

    assert list(map(on_a_spade, Suits)) == ["S", "CS", "DH", "CDH", "CDHS", "H"]
