"""What a front end or an untrusted client gets: effects and views."""

import json
from random import Random

import pytest
from hypothesis import given, settings, strategies as st
from more_games import FreeCell, Golf, Klondike
from support import KEYS

from patience_rules import Game, Position, get_variant
from patience_rules.testing import games, moves
from patience_rules.testing.scatter import shuffle_unseen

VARIANTS = [*map(get_variant, KEYS), FreeCell(), Klondike(), Klondike(passes=2), Golf()]
each_variant = pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.key)


class Client:
    """Knows only the first view and the effects, both as JSON. A face-down card is None."""

    def __init__(self, view):
        self.piles, self.redeals = self.piles_in(view), view["redeals"]

    @staticmethod
    def piles_in(view):
        piles = {"s": view["stock"], "w": view["waste"]}
        for row in ("tableau", "foundations", "cells", "reserves"):
            piles |= {f"{row[0]}{n}": pile for n, pile in enumerate(view.get(row, []), start=1)}
        return {name: [None] * pile["hidden"] + pile["face_up"] for name, pile in piles.items()}

    def follow(self, effect):
        """Carry an effect out, checking that each card it names is face up before or after."""
        if effect["kind"] == "transfer":
            source, target, cards = effect["source"], effect["target"], effect["cards"]
            backs = [None] * len(cards)
            assert self.piles[source][-len(cards) :] == (backs if source == "s" else cards)
            assert (source, target) != ("s", "s")
            del self.piles[source][-len(cards) :]
            self.piles[target] += backs if target == "s" else cards
        elif effect["kind"] == "flip":
            pile, up = self.piles[effect["pile"]], effect["face_up"]
            row = pile.count(None) - up
            assert pile[row] == (None if up else effect["card"])
            pile[row] = effect["card"] if up else None
        elif effect["kind"] == "rearrange":
            for name, before, after in zip(
                effect["piles"], effect["before"], effect["after"], strict=True
            ):
                backs = [None] * self.piles[name].count(None)
                assert self.piles[name] == backs + before
                self.piles[name] = backs + after
        else:
            if effect["backward"]:
                self.piles["w"], self.piles["s"] = effect["cards"], []
            else:
                assert self.piles["w"] == effect["cards"]
                self.piles["w"], self.piles["s"] = [], [None] * len(effect["cards"])
        if effect.get("counted"):
            self.redeals += -1 if effect["backward"] else 1


def over_the_wire(value):
    return json.loads(json.dumps(value.to_dict()))


@each_variant
@settings(max_examples=4)
@given(data=st.data())
@pytest.mark.thorough
def test_a_client_that_only_follows_effects_shows_the_true_table(variant, data):
    script = data.draw(games(variant))
    game = script.restart()
    client = Client(over_the_wire(game.view()))
    for move in script.moves:
        for action in (lambda game: game.play(move), Game.undo, Game.redo):  # noqa: B023
            game = action(game)
            for effect in game.effects:
                client.follow(over_the_wire(effect))
        view = game.view().to_dict()
        assert (client.piles, client.redeals) == (Client.piles_in(view), view["redeals"])


def test_a_client_that_joins_late_can_follow_a_redeal_being_undone():
    game = Game.new(Klondike(passes=2), seed=1)
    while not game.position.redeals:
        game = game.play("draw")
    client = Client(over_the_wire(game.view()))
    for effect in game.undo().effects:
        client.follow(over_the_wire(effect))
    assert client.piles == Client.piles_in(game.undo().view().to_dict())


@each_variant
@settings(max_examples=4)
@given(data=st.data())
@pytest.mark.thorough
def test_shuffling_the_unseen_cards_changes_no_view_and_no_refusal(variant, data):
    position = data.draw(games(variant)).position
    game = Game.from_position(variant, position)
    twin = Game.from_position(variant, shuffle_unseen(position, Random(1)))
    assert twin.view() == game.view()
    for move in data.draw(st.lists(moves(variant), min_size=10)):
        assert twin.check(move) == game.check(move)
        assert twin.check(f"{move.source}-f") == game.check(f"{move.source}-f")
        lifts = (each.check_lift(move.source, count=move.count) for each in (game, twin))
        assert len(set(lifts)) == 1


def test_shuffling_moves_the_unseen_cards_and_no_others():
    position = Position.parse("stock: AS 2S 3S\nwaste: KH\nt1: <4S> <5S> QH JH")
    twin = shuffle_unseen(position, Random(1))
    assert twin != position
    assert (set(twin.cards), twin.tableau[0].face_up) == (set(position.cards), position.cards[-2:])


def test_a_view_shows_the_cells():
    game = Game.new(FreeCell(), seed=1).play("t1-c2")
    assert [len(cell.face_up) for cell in game.view().cells] == [0, 1, 0, 0]


def test_a_view_is_plain_data_with_no_seed():
    game = Game.new("spiderette", seed="secret").play("draw").undo().tick(1.5)
    tops = [str(pile.top) for pile in game.position.tableau]
    empty = {"hidden": 0, "face_up": []}
    view = game.view().to_dict()
    assert type(view["outcome"]) is str
    assert set(view) >= {"piles", "lifts", "can_draw"}
    assert {key: view[key] for key in set(view) - {"piles", "lifts", "can_draw"}} == {
        "key": "spiderette",
        "tableau": [{"hidden": hidden, "face_up": [top]} for hidden, top in enumerate(tops)],
        "foundations": [empty] * 4,
        "cells": [],
        "stock": {"hidden": 24, "face_up": []},
        "waste": empty,
        "redeals": 0,
        "legal_moves": [str(move) for move in game.legal_moves()],
        "outcome": "playing",
        "score": 498,
        "move_count": 2,
        "elapsed": 1.5,
        "hints_left": 3,
        "can_undo": False,
        "can_redo": True,
    }
    assert "secret" not in repr(game.view())
