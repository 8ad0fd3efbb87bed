import copy
import pickle

import attrs
import pytest
from support import refused

import patience_rules
from patience_rules import (
    Card,
    Color,
    Deal,
    Flip,
    IllegalMoveError,
    Move,
    PatienceError,
    Pile,
    PileId,
    PileKind,
    Position,
    Recycle,
    Refusal,
    Scoring,
    Suit,
    Transfer,
)

T1, T2 = PileId.tableau(0), PileId.tableau(1)
ACE, TEN = Card(1, "S"), Card(10, Suit.HEARTS)
POSITION = Position.parse("stock: 4D\nwaste: 2C\nf1: AC\nc1: KH\nt1: <5C> 9S\nredeals: 1")
WITH_NOTATION = [TEN, Pile([ACE, TEN], 1), T2, Move(T1, T2, 3), Move.DRAW, POSITION]
VALUES = [
    *WITH_NOTATION,
    Deal([ACE], "x"),
    Transfer(T1, T2, [ACE]),
    Flip(T1, ACE),
    Recycle([ACE]),
    Refusal("why", "Because.", pile=T1, cards=[ACE]),
    Scoring.WINDOWS,
]


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_a_value_is_frozen_slotted_hashable_and_picklable(value):
    for twin in (pickle.loads(pickle.dumps(value)), copy.deepcopy(value), attrs.evolve(value)):
        assert (twin, hash(twin)) == (value, hash(value))
    assert not hasattr(value, "__dict__")
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        setattr(value, attrs.fields(type(value))[0].name, None)


@pytest.mark.parametrize("value", WITH_NOTATION, ids=lambda value: type(value).__name__)
def test_str_and_repr_give_the_value_back(value):
    assert type(value).parse(str(value)) == value
    assert (
        eval(repr(value), {type(value).__name__: getattr(patience_rules, type(value).__name__)})
        == value
    )


def test_a_card_knows_its_rank_suit_and_colour():
    assert (TEN.rank, TEN.suit, str(TEN)) == (10, Suit.HEARTS, "TH")
    assert [Card(1, suit).color for suit in "CDHS"] == [Color.BLACK, "red", "red", "black"]
    assert "".join(suit.symbol for suit in Suit) == "♣♦♥♠"


def test_a_pile_shows_only_what_is_face_up():
    pile = Pile([ACE, TEN], 1)
    assert (len(pile), pile.face_up, pile.top, str(pile)) == (2, (TEN,), TEN, "<AS> TH")
    assert (Pile().top, Pile([ACE], 1).top, bool(Pile())) == (None, None, False)


def test_a_place_has_a_name_and_a_label():
    places = [
        T2,
        PileId.foundation(7),
        PileId.cell(0),
        PileId.STOCK,
        PileId("waste"),
        PileId.reserve(2),
    ]
    assert [str(place) for place in places] == ["t2", "f8", "c1", "s", "w", "r3"]
    labels = ["column 2", "foundation 8", "cell 1", "the stock", "the waste", "reserve 3"]
    assert [place.label for place in places] == labels
    assert [place.kind for place in places] == list(PileKind)


def test_a_position_gives_its_piles_and_cards():
    assert [str(place) for place in POSITION.piles] == ["s", "w", "f1", "c1", "t1"]
    assert all(POSITION[place] is pile for place, pile in POSITION.piles.items())
    assert " ".join(map(str, POSITION.cards)) == "4D 2C AC KH 5C 9S"
    assert POSITION.stock.hidden == 1


def test_no_value_keeps_a_callers_list():
    cards, piles = [ACE], [Pile()]
    values = Pile(cards), Deal(cards), Transfer(T1, T2, cards), Position(piles, cells=piles)
    cards.append(TEN)
    piles.append(Pile([TEN]))
    assert [value.cards for value in values] == [(ACE,), (ACE,), (ACE,), ()]


def test_an_illegal_move_error_survives_pickling():
    error = pickle.loads(pickle.dumps(IllegalMoveError(Refusal("why", "Because."))))
    assert (str(error), error.refusal.reason) == ("Because.", "why")


FACE_DOWN = "only a column, a reserve and the stock can hold face-down cards"
NONSENSE = {
    "a card's rank must be from 1 to 13, not 14": lambda: Card(14, "S"),
    "a card's rank must be from 1 to 13, not 0": lambda: Card(0, "S"),
    "a card's rank must be from 1 to 13, not a number that long": lambda: Card(10**5000, "S"),
    "a card's suit must be C, D, H or S, not 'X'": lambda: Card(1, "X"),
    "a pile's number of hidden cards must be from 0 to 1, not 2": lambda: Pile([ACE], 2),
    "a pile's number of hidden cards must be from 0 to 1, not -1": lambda: Pile([ACE], -1),
    "a tableau pile's index must be at least 0, not -1": lambda: PileId.tableau(-1),
    "a stock pile's index must be from 0 to 0, not 1": lambda: PileId("stock", 1),
    "a pile's kind must be one of tableau, foundation, cell, stock, waste, reserve, not 'x'": (
        lambda: PileId("x")
    ),
    "a move's count must be at least 1, not 0": lambda: Move(T1, T2, 0),
    "a transfer needs at least one card": lambda: Transfer(T1, T2, []),
    "cards flip only in a column or a reserve, not in the waste": lambda: Flip(PileId.WASTE, ACE),
    "a position's redeals must be from 0 to 999999999, not -1": lambda: Position([], redeals=-1),
    FACE_DOWN: lambda: Position([], waste=Pile([ACE], 1)),
    "there is no column 2": lambda: POSITION[T2],
    "a refusal needs a reason and a message": lambda: Refusal("why", ""),
    "move_cost must be from 0 to 1000000000, not -1": lambda: Scoring(move_cost=-1),
    "card_points must be from 0 to 1000000000, not -1": lambda: Scoring(card_points=-1),
    "run_bonus must be from 0 to 1000000000, not 2000000000": lambda: Scoring(run_bonus=2 * 10**9),
    "free_hints must be from 0 to 1000000000, not -1": lambda: Scoring(free_hints=-1),
    "start must be from -1000000000 to 1000000000, not 2000000000": (
        lambda: Scoring(start=2 * 10**9)
    ),
}
WRONG_TYPES = {
    "a card's rank must be int, not bool": lambda: Card(True, "S"),
    "a card's suit must be str, not int": lambda: Card(1, 1),
    "each card must be Card, not str": lambda: Pile(["AS"]),
    "a pile's kind must be str, not int": lambda: PileId(1),
    "a pile's index must be int, not float": lambda: PileId.tableau(1.0),
    "a move's source must be PileId, not str": lambda: Move("t1", T2),
    "a move's target must be PileId, not str": lambda: Move(T1, "t2"),
    "a transfer's source must be PileId, not str": lambda: Transfer("t1", T2, [ACE]),
    "a transfer's target must be PileId, not str": lambda: Transfer(T1, "t2", [ACE]),
    "a flip's pile must be PileId, not str": lambda: Flip("t1", ACE),
    "a flip's card must be Card, not str": lambda: Flip(T1, "AS"),
    "face_up must be bool, not int": lambda: Flip(T1, ACE, face_up=1),
    "counted must be bool, not int": lambda: Recycle([ACE], counted=1),
    "backward must be bool, not int": lambda: Recycle([ACE], backward=1),
    "each pile must be Pile, not list": lambda: Position([[ACE]]),
    "the stock must be Pile, not list": lambda: Position([], stock=[ACE]),
    "the waste must be Pile, not list": lambda: Position([], waste=[ACE]),
    "a place must be PileId or str, not int": lambda: POSITION[1],
    "each effect must be Transfer or Flip or Recycle or Rearrange, not Move": lambda: (
        POSITION.after([Move.DRAW])
    ),
    "a card's text must be str, not int": lambda: Card.parse(1),
    "a pile's text must be str, not int": lambda: Pile.parse(1),
    "a pile's name must be str, not int": lambda: PileId.parse(1),
    "a move's text must be str, not int": lambda: Move.parse(1),
    "a position's text must be str, not bytes": lambda: Position.parse(b"t1:"),
    "a refusal's reason must be str, not int": lambda: Refusal(1, "Because."),
    "a refusal's message must be str, not int": lambda: Refusal("why", 1),
    "a refusal's pile must be PileId, not str": lambda: Refusal("why", "Because.", pile="t1"),
}


@pytest.mark.parametrize("message", NONSENSE)
def test_nonsense_is_refused(message):
    with refused(PatienceError, message):
        NONSENSE[message]()


@pytest.mark.parametrize("message", WRONG_TYPES)
def test_a_wrong_type_is_a_type_error(message):
    with refused(TypeError, message):
        WRONG_TYPES[message]()


@pytest.mark.parametrize("row", ["foundations", "cells"])
def test_no_face_down_card_lies_outside_the_columns(row):
    with refused(PatienceError, FACE_DOWN):
        Position([], **{row: [Pile([ACE], 1)]})
