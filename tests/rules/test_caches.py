"""What is remembered or skipped for speed changes no answer."""

import pickle
from random import Random

import attrs
import pytest
from support import ALL_KEYS, KEYS, table

from patience_rules import Game, IllegalMoveError, Move, Refusal, get_variant
from patience_rules.games import FreeCell, Klondike, Yukon
from patience_rules.parts import Groups, Limit, declare
from patience_rules.rules.any_variant import referee_of
from patience_rules.rules.engine import foundation_takers, move_lists
from patience_rules.testing.laws import check_position
from patience_rules.testing.scatter import scatter


def playout(variant, steps=60):
    position, choose, lists = Game.new(variant, seed=3).start, Random(0).choice, []
    while len(lists) < steps and (moves := variant.legal_moves(position)):
        lists.append(moves)
        position = variant.apply(position, choose(moves))
    return lists


def test_what_a_move_makes_is_frozen_and_of_the_public_class():
    game = Game.new("klondike", seed=1)
    kinds = set()
    for _ in range(60):
        game = game.play(game.legal_moves()[-1 if game.move_count < 25 else 0])
        for made in (game, game.position, *game.position.piles.values(), *game.undo().effects):
            kinds.add(type(made).__name__)
            assert pickle.loads(pickle.dumps(made)) == made or made is game
            with pytest.raises(attrs.exceptions.FrozenInstanceError):
                setattr(made, attrs.fields(type(made))[0].name, None)
    assert kinds == {"Game", "Position", "Pile", "Transfer", "Flip", "Recycle"}


def test_a_move_that_was_listed_elsewhere_is_checked():
    variant = Klondike()
    here, there = table(variant, "8S", "7H"), table(variant, "8S", "7S")
    (move,) = variant.legal_moves(here)
    with pytest.raises(IllegalMoveError, match="7S does not go on 8S"):
        variant.apply(there, move)
    with pytest.raises(IllegalMoveError, match="8S does not go on 7H"):
        variant.apply(here, Move.parse("t1-t2"))


def test_a_listed_move_still_meets_a_check_that_is_written_by_hand():
    class Strict(Klondike):
        name = "strict"

        def check(self, position, move):
            return Refusal("no", "No.")

    position = table(Strict(), "8S", "7H")
    with pytest.raises(IllegalMoveError, match="No."):
        Strict().apply(position, Strict().legal_moves(position)[0])


def test_a_table_that_is_not_at_rest_comes_to_rest_after_any_move():
    position = table(Klondike(), "9D 8S 7H", "8C", "<KD>")
    assert Klondike().apply(position, Move.parse("t1-t2")).tableau[2].top is not None


def test_what_is_remembered_has_a_bound_and_forgetting_changes_nothing(monkeypatch):
    expected = playout(FreeCell())
    monkeypatch.setattr(move_lists, "_MOST_REMEMBERED", 20)
    monkeypatch.setattr(foundation_takers, "_REMEMBERED_FOR_EACH", 1)
    playout(type("Wide", (FreeCell,), {"name": "wide", "cells": 9})(), 3)
    assert playout(type("Twin", (FreeCell,), {"name": "twin"})()) == expected
    assert sum(map(len, move_lists.MoveLists._all.values())) <= 2 * 20


@pytest.mark.thorough
def test_playing_every_game_in_turn_builds_no_referee_again():
    first = Klondike()._referee
    for key in ALL_KEYS:
        attrs.evolve(get_variant(key))._referee  # noqa: B018
    assert Klondike()._referee is first


@pytest.mark.parametrize("limit", Limit)
@pytest.mark.parametrize("groups", [Groups.ANY, Groups.ONE_OR_WHOLE, Groups.SUIT_RUNS_OR_SETS])
def test_each_limit_with_each_rule_for_groups_lists_what_it_allows(groups, limit):
    kind = type("Mine", (Yukon,), {"name": "mine", "cells": 1})
    variant = declare(joins=groups, veto=limit)(kind)()
    for seed in range(3):
        check_position(variant, scatter(variant, Random(seed), ending=seed == 2))


@pytest.mark.parametrize("key", KEYS)
def test_the_list_of_lifts_is_what_the_check_allows(key):
    variant = get_variant(key)
    for seed in range(4):
        position = scatter(variant, Random(seed))
        assert referee_of(variant).lifts(position) == [
            (place, count)
            for place, pile in position.piles.items()
            for count in range(1, len(pile.face_up) + 1)
            if referee_of(variant).check_lift(position, place, count) is None
        ]
