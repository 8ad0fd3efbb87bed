"""Hypothesis strategies. Each that takes a variant also takes its key."""

from __future__ import annotations

from itertools import islice
from random import Random

from hypothesis import strategies as st

from patience_rules.model import Card, Deal, Move, PileId, Position
from patience_rules.model.card import DECK
from patience_rules.play.game import Game
from patience_rules.rules import Variant
from patience_rules.rules.any_variant import rulebook_of
from patience_rules.testing.player import play_on
from patience_rules.testing.scatter import scatter
from patience_rules.variants.registry import resolve

_SEEDS = st.integers(0, 2**32)
# Left to itself, Hypothesis would mostly pick short games.
_LENGTHS = st.integers(0, 15).map(lambda tens: 10 * tens).flatmap(lambda n: st.integers(n, n + 9))


def cards() -> st.SearchStrategy[Card]:
    """Any of the 52 cards."""
    return st.sampled_from(DECK)


def deals(variant: Variant | str) -> st.SearchStrategy[Deal]:
    """The variant's pack, shuffled by a seed."""
    pack = resolve(variant).pack
    return _SEEDS.map(lambda seed: Deal.from_seed(seed, pack))


def moves(variant: Variant | str) -> st.SearchStrategy[Move]:
    """Any move, legal or not, between the variant's piles and one that it lacks."""
    sample = rulebook_of(resolve(variant)).sample_start
    places = st.sampled_from([*sample.piles, PileId.tableau(len(sample.tableau))])
    return st.just(Move.DRAW) | st.builds(Move, places, places, st.just(1) | st.integers(1, 14))


def arbitrary_positions(variant: Variant | str) -> st.SearchStrategy[Position]:
    """Positions with exactly the pack, which no deal need lead to. Many are near the end."""
    rules = resolve(variant)
    return _SEEDS.map(lambda seed: scatter(rules, Random(seed)))


def reachable_positions(variant: Variant | str) -> st.SearchStrategy[Position]:
    """Positions that legal moves lead to from a seeded deal."""
    rules = resolve(variant)
    dealt = _SEEDS.map(lambda seed: Game.new(rules, seed=seed))
    return st.builds(_played, dealt, _LENGTHS).map(lambda game: game.position)


def games(variant: Variant | str) -> st.SearchStrategy[Game]:
    """Games from a seed or an arbitrary position, with moves, undos, redos and time in them."""
    rules = resolve(variant)
    begun = st.one_of(
        _SEEDS.map(lambda seed: Game.new(rules, seed=seed)),
        arbitrary_positions(rules).map(lambda position: Game.from_position(rules, position)),
    )
    few = st.just(0) | st.integers(0, 5)
    return st.builds(_revisited, st.builds(_played, begun, _LENGTHS), few, few, st.floats(0, 1e4))


def _played(game: Game, length: int) -> Game:
    for move in islice(play_on(game.variant, game.position, Random(str(game.start))), length):
        game = game.play(move)
    return game


def _revisited(game: Game, undos: int, redos: int, seconds: float) -> Game:
    for _ in range(undos):
        game = game.undo() if game.can_undo else game
    for _ in range(redos):
        game = game.redo() if game.can_redo else game
    return game.tick(seconds)
