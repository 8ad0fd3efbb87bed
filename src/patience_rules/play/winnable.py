"""Deals that are proved winnable, and the way back to a position that is."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from hashlib import sha256

from patience_rules.analysis.difficulty import rate_deal
from patience_rules.analysis.difficulty.grades import GRADES, Grade
from patience_rules.analysis.solver import Solution, solve
from patience_rules.analysis.solver.budget import NODES_FOR_A_PLAYER, Budget
from patience_rules.errors import DealError, quoted, require_choice, require_int, require_type
from patience_rules.model.deal import SEED_BYTES, fresh_seed, seed_text
from patience_rules.play.game import Game
from patience_rules.rules import Scoring, Variant


def winnable_game(
    variant: Variant | str,
    *,
    seed: int | str | None = None,
    difficulty: Grade | None = None,
    scoring: Scoring | None = None,
    short: bool = True,
    max_nodes: int = NODES_FOR_A_PLAYER,
    max_deals: int = 100,
    cancel: Callable[[], bool] | None = None,
) -> tuple[Game, Solution]:
    """A new game that can be won, and the moves that win it, which are `short` as in `solve`.

    It tries the deal of `seed`, then deals whose seeds follow from it, giving each `max_nodes`
    positions. No clock is read, so the same arguments give the same game on every machine, within
    one release. If none of `max_deals` deals is won, or `cancel` returns true as in `solve`, it
    raises `DealError`. With no seed, each deal gets a random one, as in `Game.new`.

    With a `difficulty`, it takes only a deal that `rate_deal` gives that grade.
    """
    max_nodes = require_int("max_nodes", max_nodes, 1)
    max_deals = require_int("max_deals", max_deals, 1)
    require_choice("difficulty", difficulty, (*GRADES, None))
    first = None if seed is None else seed_text(seed)
    is_cancelled = Budget.unlimited(cancel).is_interrupted
    for attempt in range(max_deals):
        game = Game.new(variant, seed=_candidate(first, attempt), scoring=scoring)
        deal = game.variant, game.position
        if difficulty is None or (
            rate_deal(*deal, max_nodes=max_nodes, cancel=is_cancelled).difficulty == difficulty
        ):
            solution = solve(*deal, short=short, max_nodes=max_nodes, cancel=is_cancelled)
            if solution and not is_cancelled():
                return game, solution
        if is_cancelled():
            raise DealError("the search for a winnable deal was cancelled")
    origin = "random deals" if first is None else f"from the seed {quoted(first)}"
    raise DealError(
        f"no winnable {f'{difficulty} ' if difficulty else ''}deal of {game.variant.key} was found "
        f"among {max_deals:,} {origin}, with max_nodes={max_nodes}: raise max_nodes or max_deals"
        + (f", unless this game has no {difficulty} deals" if difficulty else "")
    )


def last_winnable(
    game: Game, *, max_nodes: int = NODES_FOR_A_PLAYER, cancel: Callable[[], bool] | None = None
) -> Game | None:
    """The game undone to its latest position that is proved winnable. `redo` leads on from there.

    It peeks at all the cards. Each search gets `max_nodes` positions, and halves the moves that
    are left to look at. It gives `None` if not even the start is won, or if `cancel` returns true.
    """
    require_type("a game", game, Game)
    max_nodes = require_int("max_nodes", max_nodes, 1)
    is_cancelled = Budget.unlimited(cancel).is_interrupted

    def is_winnable(each: Game) -> bool:
        return bool(solve(each.variant, each.position, max_nodes=max_nodes, cancel=is_cancelled))

    if is_winnable(game):
        return game
    earlier = []
    while game.can_undo and not is_cancelled():
        earlier.append(game := game.undo())
    # If a position can be won, so can all before it.
    latest = bisect_left(earlier, True, key=is_winnable)
    return earlier[latest] if latest < len(earlier) and not is_cancelled() else None


def _candidate(seed: str | None, attempt: int) -> str:
    if seed is None:
        return fresh_seed()
    if not attempt:
        return seed
    # Not the next number, or the seeds 1 and 2 would often lead to the same game. It keeps as many
    # bytes as the seed has, so that a secret seed leads to one that is as hard to guess.
    digest = sha256(f"{seed}:winnable:{attempt}".encode()).digest()
    return digest[: max(SEED_BYTES, len(seed.encode()))].hex()
