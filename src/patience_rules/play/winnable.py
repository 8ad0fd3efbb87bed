"""Deals that are proved winnable."""

from __future__ import annotations

from collections.abc import Callable
from hashlib import sha256

from patience_rules.analysis.solver import Solution, Verdict, solve
from patience_rules.errors import DealError, quoted, require_int
from patience_rules.model.deal import SEED_BYTES, fresh_seed, seed_text
from patience_rules.play.game import Game
from patience_rules.rules import Scoring, Variant


def winnable_game(
    variant: Variant | str,
    *,
    seed: int | str | None = None,
    scoring: Scoring | None = None,
    max_nodes: int = 15_000,
    max_deals: int = 100,
    cancel: Callable[[], bool] | None = None,
) -> tuple[Game, Solution]:
    """A new game that can be won, and the moves that win it.

    It tries the deal of `seed`, then deals whose seeds follow from it, giving each `max_nodes`
    positions. No clock is read, so the same arguments give the same game on every machine, within
    one release. If none of `max_deals` deals is won, or `cancel` returns true as in `solve`, it
    raises `DealError`. With no seed, each deal gets a random one, as in `Game.new`.
    """
    max_nodes = require_int("max_nodes", max_nodes, 1)
    max_deals = require_int("max_deals", max_deals, 1)
    first = None if seed is None else seed_text(seed)
    for attempt in range(max_deals):
        game = Game.new(variant, seed=_candidate(first, attempt), scoring=scoring)
        solution = solve(game.variant, game.position, max_nodes=max_nodes, cancel=cancel)
        if solution.verdict is Verdict.WON:
            return game, solution
        if cancel is not None and cancel():
            raise DealError("the search for a winnable deal was cancelled")
    origin = "random deals" if first is None else f"from the seed {quoted(first)}"
    raise DealError(
        f"no winnable deal of {game.variant.key} was found among {max_deals:,} {origin}, "
        f"at {max_nodes:,} nodes each: raise max_nodes or max_deals"
    )


def _candidate(seed: str | None, attempt: int) -> str:
    if seed is None:
        return fresh_seed()
    if not attempt:
        return seed
    # Not the next number, or the seeds 1 and 2 would often lead to the same game. It keeps as many
    # bytes as the seed has, so that a secret seed leads to one that is as hard to guess.
    digest = sha256(f"{seed}:winnable:{attempt}".encode()).digest()
    return digest[: max(SEED_BYTES, len(seed.encode()))].hex()
