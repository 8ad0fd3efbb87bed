"""No answer changes when the face-down and stock cards change places."""

import random

import attrs
import pytest
from small_endings import random_game, run, table
from support import KEYS
from support.odd_games import EVERY_KIND, OnlyProtocol

from patience_rules import Pile, Spider, get_variant, suggest
from patience_rules.analysis.autoplay import finishing_moves, safe_moves
from patience_rules.analysis.dead_ends import dead_end
from patience_rules.analysis.hints import next_hint
from patience_rules.model.position import unseen_cards
from patience_rules.rules.any_variant import referee_of
from patience_rules.testing.scatter import shuffle_unseen


def answers(variant, position):
    return (
        suggest(variant, position),
        [suggest(variant, position, source=pile) for pile in position.piles],
        dead_end(variant, position, max_nodes=200),
        safe_moves(variant, position),
        finishing_moves(variant, position),
    )


def assert_fair(variant, position, shuffles):
    rng = random.Random(0)
    others = {shuffle_unseen(position, rng) for _ in range(shuffles)} - {position}
    assert others
    expected = answers(variant, position)
    for other in others:
        assert answers(variant, other) == expected


WITH_UNSEEN_CARDS = [
    variant
    for variant in dict.fromkeys([*EVERY_KIND, *map(get_variant, [*KEYS, "klondike", "yukon"])])
    if unseen_cards(random_game(variant, 7, 7).position)[1:]
]


@pytest.mark.parametrize("variant", WITH_UNSEEN_CARDS, ids=lambda variant: variant.key)
def test_in_random_games(variant):
    for length in (2, 7):
        assert_fair(variant, random_game(variant, length, length).position, shuffles=1)


@pytest.mark.parametrize("variant", [Spider(), OnlyProtocol(Spider())])
def test_where_a_card_that_turns_up_could_complete_a_run(variant):
    # Both fives can move, and only the hidden ace would make one of them the better choice.
    position = table(variant, "<AS> 5H", "<9D> 5C", "6D", run(13, 2), *["KC"] * 6)
    assert_fair(variant, position, shuffles=8)


def test_where_a_reserve_hides_cards():
    canfield = get_variant("canfield")
    start = random_game(canfield, 3, 0).position
    assert_fair(canfield, attrs.evolve(start, stock=Pile()), shuffles=8)


@pytest.mark.parametrize("key", ["klondike", "klondike-draw-3"])
def test_where_finishing_goes_through_the_stock(key):
    variant = get_variant(key)
    position = table(variant, "KC QD", "KD QC", stock="JD KH JC KS", up="TC TD QH QS")
    others = [shuffle_unseen(position, random.Random(seed)) for seed in range(8)]
    assert all(finishing_moves(variant, other) for other in others)


def test_where_a_column_refills_from_the_stock():
    courtyard = get_variant("courtyard")
    position = table(courtyard, "7H", "8H", "AC", *["KS"] * 9, stock="9D 2C 6H")
    assert_fair(courtyard, position, shuffles=12)


@pytest.mark.parametrize("key", ["spider-2", "emperor", "courtyard"])
def test_with_a_history(key):
    game = random_game(get_variant(key), 5, 10)
    way_back = []
    earlier = game
    while earlier.can_undo:
        earlier = earlier.undo()
        way_back.append(earlier.effects)
    other = shuffle_unseen(game.position, random.Random(0))
    assert other != game.position
    assert (
        next_hint(referee_of(game.variant), other, lambda: way_back) == game.hint()[1] is not None
    )
