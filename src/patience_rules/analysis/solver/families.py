"""Which variants a tuned search can represent exactly."""

from __future__ import annotations

from patience_rules.analysis.solver.tables import LEVELS, tables_of
from patience_rules.analysis.traits import traits_of
from patience_rules.model import Position
from patience_rules.rules import Rules
from patience_rules.variants.spider import Spider


def plays_like_thieves(rules: Rules, position: Position) -> bool:
    """Whether only its layout, `builds` and `joins` set a variant apart from Forty Thieves."""
    if not (traits_of(rules).builds_up and rules.has_waste):
        return False
    tables = tables_of(rules, rules.base_rank)
    runs_are_built = not any(
        joins & ~builds for joins, builds in zip(tables.joins_on, tables.builds_on, strict=True)
    )
    return runs_are_built and _is_plain_table(rules, position)


def plays_like_spider(rules: Rules, position: Position) -> bool:
    """Whether only its layout, `builds`, `joins` and a relaxed draw set it apart from Spider."""
    return (
        isinstance(rules, Spider)
        and traits_of(rules).gathers_runs
        and not position.waste
        and _has_room_for_every_run(position)
        and _is_plain_table(rules, position)
    )


def _has_room_for_every_run(position: Position) -> bool:
    in_play = len(position.stock) + sum(map(len, position.tableau))
    return in_play // LEVELS <= sum(not pile for pile in position.foundations)


def _is_plain_table(rules: Rules, position: Position) -> bool:
    at_rest = not tuple(rules.afterwards(position))
    return at_rest and not rules.cells and not rules.foundation_returns
