"""The kit makes only possible positions of games with other shapes, and catches their mistakes."""

from random import Random

import attrs
import pytest
from support import plain_rules, table
from support.plain_shapes import KINDS, plain

from patience_rules import (
    Move,
    Outcome,
    PileId,
    Position,
    Rank,
    Rearrange,
    Refusal,
    Rules,
    get_variant,
)
from patience_rules.games import (
    AcesUp,
    Escalator,
    Fourteen,
    LaBelleLucie,
    Montana,
    MonteCarlo,
    Pyramid,
    Sultan,
    TriPeaks,
)
from patience_rules.parts import Discards, Pairs, Rows, Shape, declare
from patience_rules.testing import check_variant
from patience_rules.testing.laws import check_position
from patience_rules.testing.scatter import scatter

DISCARDS = PileId.foundation(0)


def subclass(parent, **members):
    return type("Mine", (parent,), {"name": "mine", **members})


def positions(key, count=12):
    return [scatter(get_variant(key), Random(seed), ending=seed % 3 == 0) for seed in range(count)]


@pytest.mark.parametrize("key", KINDS)
@pytest.mark.long
def test_an_authors_copy_of_each_game_passes_with_no_warning(key, recwarn):
    check_variant(subclass(type(get_variant(key)))(), positions=2)
    assert not recwarn.list


@pytest.mark.parametrize("key", ["pyramid", "giza", "elevator", "tri-peaks"])
def test_no_card_is_gone_from_under_another_and_only_covered_ones_lie_face_down(key):
    for position in positions(key):
        piles = plain_rules.read(position)
        for name in plain_rules.names(piles, "t"):
            is_covered = plain(key).is_covered(piles, name)
            assert len(piles[name]) in ((1,) if is_covered else (0, 1))
            assert ("<" in "".join(piles[name])) == (
                is_covered and key in ("elevator", "tri-peaks")
            )


@pytest.mark.parametrize(
    ("key", "is_possible"),
    [
        ("pyramid", lambda at: len(at.reserves[0]) == 1 or not (at.stock or at.reserves[0])),
        ("strategy", lambda at: not at.reserves[0] or max(map(len, at.foundations)) == 1),
        ("shamrocks", lambda at: max(map(len, at.tableau)) <= 3),
        ("fourteen", lambda at: sum(card.rank for card in at.foundations[0].cards) % 14 == 0),
        ("nestor", lambda at: max(map(len, at.tableau)) <= 6 and max(map(len, at.reserves)) <= 1),
        ("montana", lambda at: sorted(map(len, at.tableau)) == [0] * 4 + [1] * 48),
        ("blue-moon", lambda at: {pile.top.rank for pile in at.tableau[::14]} == {Rank.ACE}),
        ("sir-tommy", lambda at: len(at.waste) <= 1),
        ("eagle-wing", lambda at: len(at.reserves[0].face_up) == (len(at.reserves[0]) == 1)),
        ("accordion", lambda at: all(at.tableau[: 52 - len(at.foundations[0])])),
    ],
)
def test_what_play_keeps_is_kept(key, is_possible):
    assert [position for position in positions(key) if not is_possible(position)] == []


@pytest.mark.parametrize("key", ["la-belle-lucie", "spaces"])
def test_the_shuffle_and_the_redeals_vary(key):
    made = positions(key, 30)
    assert len({position.shuffle for position in made}) > 20
    assert {position.redeals for position in made} == {0, 1, 2}


def start_anew(self, deal):
    dealt = LaBelleLucie.start(self, deal)
    return Position(dealt.tableau, foundations=dealt.foundations)


def start_alike(self, deal):
    return attrs.evolve(Montana.start(self, deal), shuffle="ab" * 16)


def veto_by_shuffle(self, position, move):
    return Refusal("no", "No.") if move == Move.DRAW and position.shuffle < "8" else None


def refusal_by_shuffle(self, position):
    return Refusal("no", f"Not {position.shuffle}.")


def discarding(is_wanted):
    def extra_moves(self, position):
        piles = enumerate(position.tableau)
        return [Move(PileId.tableau(at), DISCARDS) for at, pile in piles if is_wanted(pile)]

    return extra_moves


def waste_under_a_cover(self, position):
    return [Move(PileId.WASTE, PileId.tableau(0))] if position.waste else []


def waste_to_a_full_cell(self, position):
    return [Move(PileId.WASTE, PileId.cell(0))] if position.waste else []


def discards_before_a_high_card(self, position):
    is_next = any(card.rank > Rank.SIX for card in position.stock.cards[-1:])
    return discarding(lambda pile: pile and is_next)(self, position)


def closes_nothing(self, position):
    cards = [position.tableau[0].cards]
    return [Rearrange([PileId.tableau(0)], cards, cards, how="close-up")]


def forgets_its_moves(self, position):
    AcesUp.extra_moves(self, position)


def forgets_to_return_the_start(self, deal):
    Montana.start(self, deal)


BROKEN = {
    "secret shuffle: .* gives no position.shuffle": subclass(LaBelleLucie, start=start_anew),
    "secret shuffle: .* gives the same position.shuffle": subclass(Montana, start=start_alike),
    "secret shuffle: the legal moves depend": subclass(LaBelleLucie, veto=veto_by_shuffle),
    "secret shuffle: the refusal of draw": subclass(LaBelleLucie, refuse_draw=refusal_by_shuffle),
    "places: t1-f1 is legal, but t2 covers t1": subclass(
        Escalator, extra_moves=discarding(lambda pile: pile.top)
    ),
    "places: w-t1 is legal, but t2 covers t1": subclass(Pyramid, extra_moves=waste_under_a_cover),
    "places: draw leaves .* in t1, which has room for one": declare(draw=Rows())(
        subclass(MonteCarlo)
    ),
    "places: w-c1 leaves .* in c1, which has room": subclass(
        Sultan, extra_moves=waste_to_a_full_cell
    ),
    "no crash: .*extra_moves gives .* one face-up card": subclass(
        TriPeaks, extra_moves=discarding(bool)
    ),
    "hidden cards: the legal moves": subclass(AcesUp, extra_moves=discards_before_a_high_card),
    "real draws": subclass(MonteCarlo, draw=closes_nothing, refuse_draw=lambda *_: None),
    "answers: forgets_its_moves gives None": subclass(AcesUp, extra_moves=forgets_its_moves),
    "answers: forgets_to_return_the_start": subclass(Montana, start=forgets_to_return_the_start),
    "cards turn up: an uncovered face-down card": subclass(TriPeaks, afterwards=lambda *_: ()),
    "sound outcome: every card is on a foundation": subclass(Pyramid, is_won=lambda *_: False),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_a_mistake_is_caught_and_its_law_named(fault):
    with pytest.raises(AssertionError, match=f"mine breaks the law of {fault}"):
        check_variant(BROKEN[fault](), positions=200)


@pytest.mark.parametrize("parent", [Pyramid, TriPeaks, MonteCarlo, LaBelleLucie, Montana])
@pytest.mark.long
def test_a_fault_that_shows_only_in_the_winning_move_is_caught(parent):
    def apply(self, position, move):
        after = parent.apply(self, position, move)
        is_won = parent.outcome(self, after) is Outcome.WON
        return attrs.evolve(after, redeals=after.redeals + is_won)

    with pytest.raises(AssertionError, match="law of apply against effects") as caught:
        check_variant(subclass(parent, apply=apply)(), positions=200)
    assert len(str(caught.value).partition("moves: ")[2].splitlines()[0].split()) <= 60


def test_a_pair_with_its_last_cover_is_sound():
    variant = get_variant("pyramid+overlap")
    gone = " ".join(card for card in map(str, variant.pack) if card not in ("6C", "7C"))
    position = table(variant, "6C", "7C", foundations=[gone])
    assert Move.parse("t1-t2") in variant.legal_moves(position)
    check_position(variant, position)


@pytest.mark.parametrize(
    ("variant", "warning"),
    [
        (declare(foundation_takes=Pairs(15))(subclass(Fourteen)), "AC makes a pair with no card"),
        (declare(foundation_takes=Pairs(12))(subclass(Pyramid)), "KC makes a pair with no card"),
        (declare(foundation_takes=Discards())(subclass(Fourteen)), "no card of a column can get"),
        (subclass(Rules, columns=4, layout=Shape.pyramid(7)), r"layout is never used: .*shape="),
        (subclass(Fourteen, pairs=13), r"Mine.pairs is never used: try .*Pairs\(13\)"),
    ],
)
def test_a_likely_mistake_warns(variant, warning):
    with pytest.warns(UserWarning, match=warning):
        check_variant(variant(), positions=1)
