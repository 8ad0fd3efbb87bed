"""Other libraries' numbers are taken, and are kept as plain ones."""

import pickle
import re
from fractions import Fraction

import attrs
import numpy as np
import pytest

import patience_rules as rules
from patience_rules import Card, Game, Move, Pile, PileId, Position, Rank, Scoring, Suit
from patience_rules.testing import check_variant

GAME = Game.new("spider-1", seed=1386)
T1, T2 = PileId.tableau(0), PileId.tableau(1)


class Index:
    """A number to `operator.index`, and to nothing else."""

    __hash__ = None

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


@attrs.frozen(kw_only=True)
class Sized(rules.Streets):
    name = "sized"
    size: int = 4


USES = {
    "seed": lambda n: Game.new("maria", seed=n(7)),
    "deal": lambda n: rules.Deal(GAME.variant.pack, n(7)),
    "pysol": lambda n: rules.pysol_game("maria", n(7)),
    "code": lambda n: [rules.share_code("maria", **{kind: n(7)}) for kind in ("seed", "pysol")],
    "card": lambda n: Card(n(7), "S"),
    "pile": lambda n: Pile([Card(1, "S")], n(1)),
    "place": lambda n: [PileId("cell", n(127)), PileId.tableau(n(3)), PileId.foundation(n(3))],
    "move": lambda n: Move(T1, T2, n(2)),
    "redeals": lambda n: Position([], redeals=n(2)),
    "scoring": lambda n: Scoring(start=n(100), move_cost=n(100), free_hints=n(2)),
    "option": lambda n: (Sized(size=n(5)), Sized(size=n(5)).key),
    "lift": lambda n: (GAME.check_lift(T1, count=n(2)), GAME.targets(T1, count=n(1))),
    "tick": lambda n: GAME.tick(n(100)),
    "dead end": lambda n: rules.dead_end("spider-1", GAME.position, max_nodes=n(5)),
    "solve": lambda n: rules.solve("spider-1", GAME.position, max_nodes=n(5), timeout=n(100)),
    "solution": lambda n: rules.Solution(rules.Verdict.LOST, nodes=n(5)),
    "survey": lambda n: next(rules.survey("maria", [n(1)], max_nodes=n(5), max_in_flight=n(1)))[1],
    "kit": lambda n: check_variant("spiderette", seed=n(1), positions=n(1)),
}


@pytest.mark.parametrize("kind", [np.uint8, Index])
@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_a_whole_number_of_any_kind_gives_what_an_int_does(use, kind):
    result = use(kind)
    assert result == use(int)
    assert not re.search(b"numpy|Index", pickle.dumps(result))


@pytest.mark.parametrize("kind", [bool, np.bool_])
@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_a_truth_value_is_no_number(use, kind):
    with pytest.raises(TypeError, match="not bool"):
        use(kind)


def test_a_save_made_with_numpy_is_the_same_text():
    def saved(n):
        game = Game.new(rules.Spider(suits=n(1)), seed=n(1386), scoring=Scoring(start=n(9)))
        return rules.dumps(game.play(Move(PileId.tableau(n(0)), PileId.tableau(n(5)), n(1))))

    assert saved(np.int64) == saved(int)
    assert Scoring.COUNTDOWN.score(GAME.position, np.uint8(3)) == 497


@pytest.mark.parametrize("seconds", [np.float16(1.5), np.float32(1.5), Fraction(3, 2)])
def test_any_real_number_is_a_time_and_is_no_seed(seconds):
    assert rules.dumps(GAME.tick(seconds)) == rules.dumps(GAME.tick(1.5))
    assert rules.solve("spider-1", GAME.position, max_nodes=5, timeout=seconds).nodes == 5
    with pytest.raises(TypeError, match="a seed must be int or str"):
        Game.new("maria", seed=seconds)


def test_what_is_no_time():
    with pytest.raises(TypeError, match="not timedelta64"):
        GAME.tick(np.timedelta64(5, "ns"))
    for seconds in (np.float32("nan"), Fraction(10**400), Fraction(-(10**400))):
        with pytest.raises(rules.PatienceError, match="finite"):
            GAME.tick(seconds)


def test_the_ranks_and_suits_make_a_deck():
    assert (
        tuple(Card(rank, suit) for suit in Suit for rank in Rank)
        == rules.get_variant("simple-simon").pack
    )
    assert (Rank.TWO, Rank.TEN) == (2, 10)
