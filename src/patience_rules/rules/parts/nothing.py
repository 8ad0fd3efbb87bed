"""`NOTHING`, which stands for a different part under each hook."""

from __future__ import annotations

from enum import Enum
from typing import Final

from patience_rules.rules.parts.afterwards import InTurn
from patience_rules.rules.parts.foundations import ShutFoundations
from patience_rules.rules.parts.limits import NoExtraMoves, NoLimit
from patience_rules.rules.parts.sequences import NoBuilding
from patience_rules.rules.parts.spaces import NoFilling, Placed
from patience_rules.rules.parts.stock import NoDraw
from patience_rules.rules.rulebook import Part

_BY_HOOK = {
    "starts_on_foundation": Placed(None),
    "builds": NoBuilding(),
    "fills_space": NoFilling(),
    "foundation_takes": ShutFoundations(),
    "extra_moves": NoExtraMoves(),
    "veto": NoLimit(),
    "draw": NoDraw(),
    "afterwards": InTurn(()),
}


class Nothing(Enum):
    """The type of `NOTHING`."""

    NOTHING = "nothing"

    def __repr__(self) -> str:
        return self.name

    def for_hook(self, hook: str) -> Part | None:
        """The part that allows, refuses or does nothing, if `hook` has one."""
        return _BY_HOOK.get(hook)


NOTHING: Final = Nothing.NOTHING
