import pytest
from support import refused

from patience_rules import (
    Card,
    Flip,
    PatienceError,
    Pile,
    PileId,
    Position,
    Rearrange,
    Recycle,
    Transfer,
)

T1, T2, T3 = map(PileId.tableau, range(3))
TEXT = "stock: 4D 9C\nwaste: 2H 3H\nf1:\nc1:\nt1: <5C> <JS> 9S 8S\nt2: TD"
POSITION = Position.parse(TEXT)


def transfer(source, target, cards):
    return Transfer(PileId.parse(source), PileId.parse(target), Pile.parse(cards).cards)


@pytest.mark.parametrize(
    ("effect", "changes"),
    [
        (transfer("t1", "t2", "9S 8S"), {" 9S 8S": "", "TD": "TD 9S 8S"}),
        (transfer("t2", "t1", "TD"), {" TD": "", "8S": "8S TD"}),
        (transfer("s", "w", "9C"), {" 9C": "", "3H": "3H 9C"}),
        (transfer("w", "s", "3H"), {" 3H": "", "9C": "9C 3H"}),
        (transfer("t2", "f1", "TD"), {" TD": "", "f1:": "f1: TD"}),
        (transfer("t2", "c1", "TD"), {" TD": "", "c1:": "c1: TD"}),
        (transfer("t2", "t2", "TD"), {}),
        (Flip(T1, Card.parse("JS")), {"<JS>": "JS"}),
        (Flip(T1, Card.parse("9S"), face_up=False), {"9S": "<9S>"}),
    ],
)
def test_an_effect_changes_only_its_piles_and_can_be_taken_back(effect, changes):
    text = TEXT
    for old, new in changes.items():
        text = text.replace(old, new)
    after = POSITION.after([effect])
    assert after == Position.parse(text)
    assert [pile.top for pile in after.piles.values()] == [
        pile.top for pile in Position.parse(text).piles.values()
    ]
    assert after.after([effect.inverse()]) == POSITION


@pytest.mark.parametrize(("counted", "redeals"), [(True, 3), (False, 2)])
def test_the_waste_turns_over(counted, redeals):
    before = Position.parse("waste: 2H 3H 4H\nredeals: 2")
    recycle = Recycle(before.waste.cards, counted=counted)
    after = before.after([recycle])
    assert after == Position.parse(f"stock: 4H 3H 2H\nredeals: {redeals}")
    assert after.after([recycle.inverse()]) == before


@pytest.mark.parametrize(
    ("effect", "message"),
    [
        (transfer("t1", "t2", "9S"), "9S cannot be taken from the top of column 1"),
        (transfer("t1", "t2", "JS 9S 8S"), "JS 9S 8S cannot be taken from the top of column 1"),
        (transfer("s", "w", "AS 4D 9C"), "AS 4D 9C cannot be taken from the top of the stock"),
        (Flip(T1, Card.parse("5C")), "5C is not the next card to turn in column 1"),
        (Flip(T2, Card.parse("TD")), "TD is not the next card to turn in column 2"),
        (Recycle([]), "the waste cannot turn over while the stock has cards"),
        (Recycle([], backward=True), "the stock cannot turn over while the waste has cards"),
        (
            Flip(T3, Card.parse("TD")),
            f"{Flip(T3, Card(10, 'D'))} names a pile that is not on the table",
        ),
    ],
)
def test_an_effect_that_does_not_fit_is_refused(effect, message):
    with refused(PatienceError, message):
        POSITION.after([effect])


def test_a_recycle_must_name_the_whole_waste():
    with refused(PatienceError, "the cards that turn over are not those of the waste"):
        Position.parse("waste: 2H 3H").after([Recycle([Card(3, "H")])])


def test_a_redeal_that_was_never_made_cannot_be_taken_back():
    with refused(PatienceError, "a position's redeals must be from 0 to 999999999, not -1"):
        Position.parse("stock: 2H").after([Recycle([Card(2, "H")], counted=True, backward=True)])


def test_effects_as_plain_data():
    effects = [
        transfer("t1", "f2", "9S 8S"),
        Flip(T1, Card(1, "S")),
        Recycle([Card(2, "H")], counted=True),
    ]
    assert [effect.to_dict() for effect in effects] == [
        {"kind": "transfer", "source": "t1", "target": "f2", "cards": ["9S", "8S"]},
        {"kind": "flip", "pile": "t1", "card": "AS", "face_up": True},
        {"kind": "recycle", "cards": ["2H"], "counted": True, "backward": False},
    ]


def test_a_rearrangement_leaves_face_down_cards_and_is_taken_back_by_its_inverse():
    start = Position.parse("waste: 4H\nt1: <5C> 9S 8D\nt2: 2C\nshuffle: 0AF")
    places = [PileId.parse(name) for name in ("t1", "t2", "w")]
    before, after = (
        [Pile.parse(it).cards for it in row]
        for row in (("9S 8D", "2C", "4H"), ("4H", "", "8D 2C 9S"))
    )
    effect = Rearrange(places, before, after, counted=True)
    end = start.after([effect])
    assert end == Position.parse("waste: 8D 2C 9S\nt1: <5C> 4H\nt2:\nredeals: 1\nshuffle: 0af")
    assert end.after([effect.inverse()]) == start
    with pytest.raises(PatienceError, match="column 1 does not show the cards"):
        end.after([effect])
    with pytest.raises(PatienceError, match="the same cards must lie there before and after"):
        Rearrange(places, before, [(), (), ()])
    with pytest.raises(PatienceError, match="name each pile once"):
        Rearrange([places[0]] * 3, before, after)


@pytest.mark.parametrize(
    ("pile", "more", "kind", "message"),
    [
        (PileId.STOCK, {}, PatienceError, "the stock has no face-up cards to rearrange"),
        ("t1", {}, TypeError, "each of the piles must be PileId, not str"),
        (T1, {"counted": 1}, TypeError, "counted must be bool, not int"),
        (T1, {"backward": 1}, TypeError, "backward must be bool, not int"),
        (T1, {"how": "x"}, PatienceError, "how must be one of redeal, shuffle, close-up, draw-out"),
    ],
)
def test_a_wrong_rearrangement_is_named(pile, more, kind, message):
    with refused(kind, message):
        Rearrange([pile], [()], [()], **more)


def test_removed_is_a_yes_or_a_no():
    with refused(TypeError, "removed must be bool, not int"):
        Transfer(T1, T2, Pile.parse("2C").cards, removed=1)


def test_a_shuffle_is_text():
    with refused(TypeError, "a position's shuffle must be str, not int"):
        Position([Pile()], shuffle=7)


def test_two_cells_change_places():
    cells, (two, three) = [PileId.cell(0), PileId.cell(1)], Pile.parse("2C 3C").cards
    swap = Rearrange(cells, [(two,), (three,)], [(three,), (two,)])
    before, after = (
        Position.parse(f"t1:\nc1: {a}\nc2: {b}") for a, b in ((two, three), (three, two))
    )
    assert before.after([swap]) == after
