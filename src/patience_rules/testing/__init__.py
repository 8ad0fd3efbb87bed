"""The kit for variant authors: one call that checks a variant, and Hypothesis strategies."""

from importlib.util import find_spec as _find_spec

if _find_spec("hypothesis") is None:
    raise ModuleNotFoundError(
        "patience_rules.testing needs Hypothesis: install patience-rules with its 'testing' extra",
        name="hypothesis",
    )

from patience_rules.testing.checker import check_variant
from patience_rules.testing.machine import game_machine
from patience_rules.testing.strategies import (
    arbitrary_positions,
    cards,
    deals,
    games,
    moves,
    reachable_positions,
)

__all__ = [
    "arbitrary_positions",
    "cards",
    "check_variant",
    "deals",
    "game_machine",
    "games",
    "moves",
    "reachable_positions",
]
