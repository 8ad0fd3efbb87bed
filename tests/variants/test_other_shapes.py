"""The games with places, pairs, gaps, redeals or series, at the positions that the kit makes."""

from collections import Counter
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings, strategies as st
from support import DEPTH, plain_rules, table
from support.plain_shapes import KINDS, assert_same_rules, plain

from patience_rules import Game, Outcome, PileKind, about, get_variant, possible_moves
from patience_rules.testing import arbitrary_positions, moves, reachable_positions
from patience_rules.testing.player import play_on
from patience_rules.testing.scatter import scatter

each_game = pytest.mark.parametrize("key", KINDS)
pytestmark = pytest.mark.thorough


@each_game
@settings(max_examples=4 * DEPTH)
@given(data=st.data())
def test_the_plain_rules_moves_are_legal_and_keep_the_pack(key, data):
    variant = get_variant(key)
    position = data.draw(arbitrary_positions(key) | reachable_positions(key))
    assert_same_rules(variant, position)
    legal = plain(key).legal_moves(plain_rules.read(position))
    for move in data.draw(st.lists(moves(key), min_size=5, max_size=5)):
        assert (variant.check(position, move) is None) == (str(move) in legal)
    for move in variant.legal_moves(position):
        assert Counter(variant.apply(position, move).cards) == Counter(variant.pack)


def winning_line(variant, start, most_positions=200):
    lines, seen = [(start, ())], {start}
    while lines and len(seen) < most_positions:
        position, line = lines.pop()
        if variant.outcome(position) is Outcome.WON:
            return line
        upward_last = sorted(
            variant.legal_moves(position), key=lambda move: move.target.kind is PileKind.FOUNDATION
        )
        for move in upward_last:
            if (after := variant.apply(position, move)) not in seen:
                seen.add(after)
                lines.append((after, (*line, move)))
    return None


def late_positions(variant):
    if variant.key != "weddings":
        return (scatter(variant, Random(seed), ending=True) for seed in range(60))
    # The kit's hasty player leaves cards in files that never meet. These pairs need a draw.
    left = {1: "AC", 17: "AD", 15: "KC", 25: "KD"}
    gone = " ".join(card for card in map(str, variant.pack) if card not in left.values())
    return [table(variant, *(left.get(place, "") for place in range(1, 26)), foundations=[gone])]


@each_game
def test_a_late_position_can_be_won(key):
    variant = get_variant(key)
    endings = late_positions(variant)
    start, line = next((it, line) for it in endings if (line := winning_line(variant, it)))
    game = Game.from_position(key, start)
    for move in line:
        assert_same_rules(variant, game.position)
        game = game.play(move)
    assert (game.outcome, game.legal_moves()) == (Outcome.WON, ())
    assert plain(key).outcome(plain_rules.read(game.position)) == "won"


@each_game
def test_the_possible_moves_are_few_and_hold_every_legal_one(key):
    variant, possible = get_variant(key), set(possible_moves(key))
    assert len(possible) < 6_000
    for seed in range(4 * DEPTH):
        position = scatter(variant, random := Random(seed))
        for move in islice(play_on(variant, position, random), 15):
            assert possible >= set(variant.legal_moves(position))
            position = variant.apply(position, move)


@each_game
@pytest.mark.parametrize(
    ("language", "untold"), [("en", "of its own"), ("sv", "egen regel"), ("sv", "egna regler")]
)
def test_the_rules_text_tells_every_rule(key, language, untold):
    def text(variant):
        return about(variant, language=language).rules

    assert untold not in text(key)
    hook = "check" if untold == "egna regler" else "veto"
    mute = type("Mute", (type(get_variant(key)),), {"name": "mute", hook: lambda *_: None})
    assert untold in text(mute())
