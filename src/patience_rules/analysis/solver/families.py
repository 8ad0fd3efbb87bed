"""Which variants a tuned search can represent exactly."""

from __future__ import annotations

import inspect

from patience_rules.analysis.solver.tables import LEVELS, tables_of
from patience_rules.model import Position
from patience_rules.rules import Rules
from patience_rules.rules.base import overrides
from patience_rules.variants.spider import RelaxedSpider, Spider

# The hooks that are read into tables, and those that have had their say once the cards are dealt.
_OPEN_HOOKS = {"builds", "joins", "start", "starts_on_foundation", "foundation_holds"}
# Found and not listed, so that a hook which is added later is fixed until someone opens it.
_FIXED_HOOKS = frozenset(
    name
    for name, _ in inspect.getmembers(Rules, inspect.isfunction)
    if not name.startswith("_") and name not in _OPEN_HOOKS
)


def plays_like_thieves(rules: Rules, position: Position) -> bool:
    """Whether only its layout, `builds` and `joins` set a variant apart from Forty Thieves."""
    if overrides(rules, Rules, *_FIXED_HOOKS) or not rules.has_waste:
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
        and not overrides(rules, Spider, *_FIXED_HOOKS - {"refuse_draw"})
        and (draws_onto_spaces(rules) or not overrides(rules, Spider, "refuse_draw"))
        and not position.waste
        and _has_room_for_every_run(position)
        and _is_plain_table(rules, position)
    )


def draws_onto_spaces(rules: Rules) -> bool:
    """Whether a kind of Spider draws while columns are empty, as Relaxed Spider does."""
    return not overrides(rules, RelaxedSpider, "refuse_draw")


def _has_room_for_every_run(position: Position) -> bool:
    in_play = len(position.stock) + sum(map(len, position.tableau))
    return in_play // LEVELS <= sum(not pile for pile in position.foundations)


def _is_plain_table(rules: Rules, position: Position) -> bool:
    at_rest = not tuple(rules.afterwards(position))
    return at_rest and not rules.cells and not rules.foundation_returns
