"""What compiling could change. These hold in both builds, and `nox -s compiled` runs the other."""

import copy
import inspect
import pickle
import signal
import subprocess
import sys
import weakref
from pathlib import Path

import attrs
import numpy as np
import pytest
from support import python

import patience_rules
from patience_rules import (
    Game,
    Move,
    PatienceError,
    Pile,
    PileId,
    Position,
    Transfer,
    games,
    parts,
    solve,
    suggest,
)
from patience_rules.native import build_name

GAME = Game.new("klondike", seed=1).play("draw")
VALUES = [GAME.position, GAME.position.waste, Move.DRAW, PileId.tableau(2), *GAME.effects]
FAR = PileId.tableau(10**30)


@pytest.mark.skipif(build_name() != "compiled", reason="only the compiled wheel holds both builds")
def test_both_builds_give_the_same_answers():
    script = [sys.executable, Path(__file__).with_name("answers.py")]
    compiled, pure = (
        subprocess.check_output([*script, *more], text=True).splitlines()
        for more in ([], ["--pure"])
    )
    assert (compiled[0], pure[0]) == ("compiled", "pure Python")
    assert compiled[1:] == pure[1:]


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_a_value_is_a_frozen_attrs_value(value):
    protocols = range(pickle.HIGHEST_PROTOCOL + 1)
    copies = [pickle.loads(pickle.dumps(value, protocol)) for protocol in protocols]
    for same in (*copies, copy.copy(value), copy.deepcopy(value), attrs.evolve(value)):
        assert (type(same), same, hash(same)) == (type(value), value, hash(value))
    assert weakref.ref(value)() is value
    name = attrs.fields(type(value))[0].name
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        setattr(value, name, getattr(value, name))


@pytest.mark.parametrize("module", [patience_rules, parts], ids=lambda module: module.__name__)
def test_every_public_function_and_class_is_plain_python(module):
    for name in module.__all__:
        member = getattr(module, name)
        if inspect.isclass(member) or inspect.isroutine(member):
            assert inspect.getfile(inspect.unwrap(member)).endswith(".py"), name


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Move("t1", FAR), "a move's source must be PileId, not str"),
        (lambda: Move(FAR, FAR, "2"), "a move's count must be int, not str"),
        (lambda: Pile((), None), "a pile's number of hidden cards must be int, not NoneType"),
        (lambda: Position([], waste=()), "the waste must be Pile, not tuple"),
        (lambda: Position([], redeals=1.5), "a position's redeals must be int, not float"),
        (lambda: Transfer(FAR, "w", ()), "a transfer's target must be PileId, not str"),
        (lambda: GAME.variant.legal_moves(GAME), "a position must be Position, not Game"),
        (lambda: GAME.variant.apply(GAME.position, "draw"), "a move must be Move, not str"),
        (lambda: GAME.variant.apply(None, Move.DRAW), "a position must be Position, not NoneType"),
        (lambda: GAME.position.after([Move.DRAW]), "each effect must be Transfer or .*, not Move"),
    ],
)
def test_a_wrong_type_is_refused_in_our_own_words(make, message):
    with pytest.raises(TypeError, match=f"^{message}$"):
        make()


def test_numbers_too_large_for_c_are_refused_like_any_others():
    near = PileId.tableau(0)
    for move in (Move(FAR, near), Move(near, FAR), Move(near, PileId.tableau(1), 10**30)):
        assert GAME.check(move) is not None
    with pytest.raises(PatienceError, match="names a pile that is not on the table"):
        GAME.position.after([Transfer(PileId.WASTE, FAR, GAME.position.waste.cards)])


class Loose:
    """A mixin whose hooks give what counts as true or false, and lists in place of tuples."""

    def builds(self, card, onto):
        return np.bool_(super().builds(card, onto))

    def joins(self, card, onto):
        return int(super().joins(card, onto))

    def fills_space(self, cards):
        return super().fills_space(cards) and cards

    def foundation_takes(self, index, pile, card):
        return super().foundation_takes(index, pile, card) or None

    def is_won(self, position):
        return np.bool_(super().is_won(position))

    def draw(self, position):
        yield from super().draw(position)

    def afterwards(self, position):
        return list(super().afterwards(position))


class LooseKlondike(Loose, games.Klondike):
    name = "loose-klondike"


class ListingKlondike(games.Klondike):
    name = "listing-klondike"

    def legal_moves(self, position):
        return list(super().legal_moves(position))


@pytest.mark.parametrize("kind", [LooseKlondike, ListingKlondike])
def test_a_subclass_need_not_give_the_exact_types(kind):
    game = Game.new(kind(), seed=3)
    assert suggest(game.variant, game.position)
    line = solve("klondike", game.position).moves
    assert solve(game.variant, game.play_all(line[:-30]).position, max_nodes=2_000)
    assert game.play_all(line).outcome == "won"


INTERRUPTED_SEARCHES = """
import signal
from patience_rules import Game, solve

position = Game.new("forty-thieves", seed=1).position  # a million nodes do not decide it
solve("forty-thieves", position, max_nodes=3_000)
signal.signal(signal.SIGVTALRM, signal.default_int_handler)
for turn in range(60):  # a few of these fall inside a multiplication
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.02 + turn / 1_000)
        print(solve("forty-thieves", position).verdict)
    except KeyboardInterrupt:
        print("stopped")
"""


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer that signals")
def test_ctrl_c_stops_a_search_wherever_it_is():
    # In a process of its own, since Hypothesis's hook in the collector can swallow a Ctrl-C.
    assert python("-c", INTERRUPTED_SEARCHES).stdout.split() == ["stopped"] * 60
