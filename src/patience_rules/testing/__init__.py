"""The kit for variant authors: one call that checks a variant, and Hypothesis strategies."""

from importlib.util import find_spec as _find_spec

if _find_spec("hypothesis") is None:
    raise ModuleNotFoundError(
        "patience_rules.testing needs Hypothesis: install patience-rules with its 'testing' extra",
        name="hypothesis",
    )

from patience_rules.testing.checker import check_variant as check_variant
from patience_rules.testing.machine import game_machine as game_machine
from patience_rules.testing.strategies import (
    arbitrary_positions as arbitrary_positions,
    cards as cards,
    deals as deals,
    games as games,
    moves as moves,
    reachable_positions as reachable_positions,
)

__all__ = [name for name, member in globals().items() if callable(member) and name[0] != "_"]
