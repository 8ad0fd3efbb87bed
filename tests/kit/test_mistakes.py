"""The kit tells authors of the mistakes that break no law at any one position."""

import attrs
import pytest
from house_games import Carpet, Chameleon, DeadKingGolf
from release_0_2.plug_in.aces_up import AcesUp

from patience_rules import (
    Flip,
    FortyThieves,
    Move,
    PileId,
    PileKind,
    Rank,
    Refusal,
    Rules,
    Spider,
    Streets,
    VariantError,
)
from patience_rules.games import Canfield, Klondike, Storehouse
from patience_rules.parts import (
    DEALT_RANK,
    NOTHING,
    Dealt,
    Down,
    Groups,
    Refill,
    Suits,
    ToWaste,
    Up,
    declare,
)
from patience_rules.testing import check_variant

NO = Refusal("no", "No.")


def subclass(parent, **members):
    return type("Mine", (parent,), {"name": "mine", **members})


def fills_space(self, cards):  # noqa: RET503
    if len(cards) == 1:
        return cards[0].rank == Rank.KING
    Klondike.fills_space(self, cards)


def is_won(self, position):
    any(position.tableau)


def foundation_takes(self, index, pile, card):  # noqa: RET503
    if pile:
        return Klondike.foundation_takes(self, index, pile, card)
    Klondike.foundation_takes(self, index, pile, card)


def starts_on_foundation(self, card):
    bool(card.rank == Rank.ACE)


def veto(self, position, move):
    if move.count > 1:
        Refusal("no", "No.")


def refuse_draw(self, position):
    Klondike.refuse_draw(self, position)


def afterwards(self, position):
    Klondike.afterwards(self, position)


@pytest.mark.parametrize(
    "hook",
    [fills_space, is_won, foundation_takes, starts_on_foundation, veto, refuse_draw, afterwards],
)
def test_a_missing_return_fails(hook):
    with pytest.raises(AssertionError, match=f"law of answers: {hook.__name__} gives None"):
        check_variant(subclass(Klondike, **{hook.__name__: hook})(), positions=1)


def test_a_none_that_is_meant_passes():
    def takes(self, index, pile, card):
        return (not pile or pile.top) and Klondike.foundation_takes(self, index, pile, card)

    check_variant(subclass(Klondike, foundation_takes=takes, veto=lambda *_: None)(), positions=1)


def test_a_refusal_in_a_conditional_expression_is_no_missing_return():
    def veto(self, position, move):
        return Refusal("rare", "Seldom.") if position.redeals > 99 else None

    check_variant(subclass(Klondike, veto=veto)(), positions=1)


def test_a_veto_that_gives_a_bool_is_named():
    def veto(self, position, move):
        return move == Move.DRAW or None

    with pytest.raises(AssertionError, match="Mine.veto gives True, not a Refusal or None"):
        check_variant(subclass(Klondike, veto=veto)(), positions=5)


def test_a_pack_that_is_a_method_is_refused():
    with pytest.raises(VariantError, match="Mine.pack is a method: write @property"):
        subclass(Rules, columns=4, pack=lambda self: Klondike().pack)()


@pytest.mark.parametrize(
    ("members", "warning"),
    [
        ({"foundations": 3}, "all 52 cards .* only 39"),
        ({"pack": tuple(c for c in Klondike().pack if not 1 < c.rank < 7)}, "all 32 .* only 4:"),
    ],
)
def test_foundations_with_no_room_for_the_pack_warn(members, warning):
    with pytest.warns(UserWarning, match=warning):
        check_variant(subclass(Rules, columns=4, **members)(), positions=1)


def test_a_legal_draw_that_changes_nothing_fails():
    variant = subclass(Spider, refuse_draw=lambda self, position: None)()
    with pytest.raises(
        AssertionError, match="law of real draws: a draw is legal but changes nothing"
    ):
        check_variant(variant, positions=600)


@pytest.mark.parametrize(
    ("variant", "fault"),
    [
        (subclass(Klondike, afterwards=lambda self, position: ()), "an uncovered face-down card"),
        (subclass(Canfield, afterwards=lambda self, position: ()), "an uncovered face-down card"),
        (declare(draw=NOTHING)(subclass(Klondike)), "no card ever leaves the stock"),
        (
            subclass(Klondike, refuse_draw=lambda self, position: NO),
            "no card ever leaves the stock",
        ),
        (subclass(Klondike, draw=lambda *_: (), refuse_draw=lambda *_: NO), "no card ever leaves"),
        (
            declare(draw=NOTHING)(subclass(Klondike, veto=lambda self, at, move: move and None)),
            "no card ever leaves the stock",
        ),
        (
            subclass(Klondike, afterwards=lambda self, position: position.tableau[:0]),
            "an uncovered face-down card",
        ),
    ],
)
def test_cards_that_can_never_turn_up_fail(variant, fault):
    with pytest.raises(AssertionError, match=f"law of cards turn up: {fault}"):
        check_variant(variant(), positions=1)


def draws_when_the_columns_are_empty(self, position):
    return NO if any(position.tableau) else FortyThieves.refuse_draw(self, position)


def vetoes_a_draw_until_then(self, position, move):
    return NO if move == Move.DRAW and any(position.tableau) else None


def turns_the_last_card_up(self, position):
    pile, *others = position.tableau
    if pile and not pile.top and not any(others) and not position.foundations[0]:
        return [Flip(PileId.tableau(0), pile.cards[-1])]
    return []


class AsksAnother:
    """It only fits the protocol."""

    def __init__(self, rules):
        self._rules = rules

    def __getattr__(self, name):
        return getattr(self._rules, name)


@pytest.mark.parametrize(
    "variant",
    [
        subclass(FortyThieves, refuse_draw=draws_when_the_columns_are_empty)(),
        AsksAnother(subclass(FortyThieves, refuse_draw=draws_when_the_columns_are_empty)()),
        subclass(FortyThieves, veto=vetoes_a_draw_until_then)(),
        subclass(Klondike, afterwards=turns_the_last_card_up)(),
        declare(draw=NOTHING, afterwards=Refill(PileKind.STOCK))(subclass(Rules, columns=1))(),
    ],
)
def test_cards_that_turn_up_only_on_a_rare_table_pass(variant):
    check_variant(variant, positions=1)


@pytest.mark.parametrize(
    ("variant", "warning"),
    [
        (subclass(Canfield, base_rank=Rank.TWO), "Mine.base_rank changes nothing"),
        (subclass(Canfield, reserves=(10,)), r"Mine.reserves is never used: try .*reserves=\("),
        (subclass(Klondike, passes=3), "Mine.passes is never used: try .*ToWaste"),
        (subclass(Klondike, title="Mine"), "Mine.title is never used: try @titled"),
        (declare(foundation_takes=NOTHING)(subclass(Klondike)), "no card of a column can get"),
    ],
)
def test_what_has_no_effect_warns(variant, warning):
    with pytest.warns(UserWarning, match=warning):
        check_variant(variant(), positions=1)


@pytest.mark.parametrize(
    ("members", "warning"),
    [
        ({"fill_space": lambda self, cards: False}, "Mine.fill_space .* did you mean fills_space?"),
        ({"colums": 3}, "Mine.colums is never used: did you mean columns?"),
        ({"ace_up": True}, "did you mean aces_up?"),
        ({"builds": lambda self, card, onto: card.rank < onto.rank}, "option alternate_colors"),
        ({"joins": lambda self, card, onto: True}, "option move_runs, which no longer"),
    ],
)  # fmt: skip
def test_a_likely_mistake_warns(members, warning):
    with pytest.warns(UserWarning, match=warning) as caught:
        check_variant(subclass(FortyThieves, **members)(), positions=1)
    assert [each.filename for each in caught] == [__file__]


def test_an_option_that_a_part_or_a_pack_makes_dead_warns():
    with pytest.warns(UserWarning, match="option alternate_colors"):
        check_variant(declare(builds=Down(Suits.ANY))(subclass(FortyThieves))(), positions=1)
    with pytest.warns(UserWarning, match="option suits"):
        check_variant(subclass(Spider, pack=Spider(suits=1).pack)(), positions=1)


def test_a_name_that_became_an_option_warns():
    kind = subclass(FortyThieves, __annotations__={"name": str})
    with pytest.warns(UserWarning, match='with no ": str"'):
        check_variant(attrs.frozen(kind, slots=False, kw_only=True)(), positions=1)


class Helped(Rules):
    name = "helped"
    columns = 5
    cell = 4  # like a class variable's name, but used

    def builds(self, card, onto):
        return card.rank + self.cell == onto.rank


@pytest.mark.parametrize(
    "variant",
    [
        Helped(),
        subclass(Streets, columns=12)(),
        declare(joins=lambda game: Groups.ANY if game.move_runs else Groups.ONE)(
            subclass(Streets)
        )(),
        declare(draw=lambda game: ToWaste(passes=game.passes))(subclass(Klondike, passes=2))(),
        declare(
            start=Dealt(reserves=(13,), to_foundation=1),
            starts_on_foundation=NOTHING,
            foundation_takes=Up(base=DEALT_RANK),
        )(subclass(Storehouse))(),
        Chameleon(passes=2),
        DeadKingGolf(),
        AcesUp(),
        Carpet(),
    ],
    ids=lambda variant: variant.key,
)
@pytest.mark.long
def test_a_sound_variant_gets_no_warning(variant, recwarn):
    check_variant(variant, positions=40)
    assert not recwarn.list
