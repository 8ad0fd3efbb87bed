"""Choosing the searches for a variant, and turning what they find into a verdict."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from patience_rules.analysis.solver.budget import Budget, OutOfBudgetError
from patience_rules.analysis.solver.families import plays_like_spider, plays_like_thieves
from patience_rules.analysis.solver.general import GeneralSpace
from patience_rules.analysis.solver.shorten import shorten, wins
from patience_rules.analysis.solver.solution import Solution, Verdict
from patience_rules.analysis.solver.space import Space
from patience_rules.analysis.solver.spider import SpiderSpace
from patience_rules.analysis.solver.sweep import search
from patience_rules.analysis.solver.thieves import ThievesSpace
from patience_rules.errors import require_type
from patience_rules.model import Position
from patience_rules.rules import Outcome, Rules, Variant
from patience_rules.variants.registry import resolve


def solve(
    variant: Variant | str,
    position: Position,
    *,
    max_nodes: int | None = None,
    timeout: float | None = None,
    progress: Callable[[int], object] | None = None,
    cancel: Callable[[], bool] | None = None,
) -> Solution:
    """Search for a win from `position`, knowing every card.

    The search stops after `max_nodes` positions or `timeout` seconds, whichever comes first, and
    after 500,000 positions if neither is given. Without a timeout, the result is the same on every
    machine. `progress` is given the count of positions after each thousand. `cancel` is asked
    after each hundred, and stops the search by returning true.
    """
    budget = Budget(max_nodes=max_nodes, timeout=timeout, progress=progress, cancel=cancel)
    variant = resolve(variant)
    require_type("a position", position, Position)
    if (outcome := variant.outcome(position)) != Outcome.PLAYING:
        return Solution(Verdict.WON if outcome == Outcome.WON else Verdict.LOST)
    with suppress(OutOfBudgetError):
        for space in _spaces(variant, position, budget):
            found = search(space, budget)
            if found is None:
                if space.is_complete:
                    return Solution(Verdict.LOST, nodes=budget.nodes)
                continue
            for line in (shorten(variant, position, found, budget.is_interrupted), found):
                if wins(variant, position, line):
                    return Solution(Verdict.WON, line, budget.nodes)
    return Solution(Verdict.UNKNOWN, nodes=budget.nodes)


def _spaces(variant: Variant, position: Position, budget: Budget) -> Iterator[Space[Any, Any, Any]]:
    """The searches to try in turn: one that skips unlikely moves, then one that skips none."""
    sort_columns = False
    if isinstance(variant, Rules) and plays_like_thieves(variant, position):
        yield ThievesSpace(variant, position, is_complete=False)
        yield ThievesSpace(variant, position, is_complete=True)
    elif isinstance(variant, Rules) and plays_like_spider(variant, position):
        yield SpiderSpace(variant, position)
        sort_columns = True
    yield GeneralSpace(variant, position, budget, sort_columns=sort_columns)
