"""What a rule is declared with."""

from patience_rules.rules.authoring.declare import declare as declare
from patience_rules.rules.authoring.fields import option as option
from patience_rules.rules.explained import explained as explained
from patience_rules.rules.parts.afterwards import Refill as Refill, RunsLeave as RunsLeave
from patience_rules.rules.parts.dealing import Dealt as Dealt
from patience_rules.rules.parts.foundations import FromBothEnds as FromBothEnds
from patience_rules.rules.parts.goals import Goal as Goal
from patience_rules.rules.parts.groups import Groups as Groups
from patience_rules.rules.parts.limits import Limit as Limit
from patience_rules.rules.parts.nothing import NOTHING as NOTHING
from patience_rules.rules.parts.sequences import (
    DEALT_RANK as DEALT_RANK,
    Down as Down,
    Up as Up,
    UpOrDown as UpOrDown,
)
from patience_rules.rules.parts.spaces import (
    ANYTHING as ANYTHING,
    BELOW_BASE as BELOW_BASE,
    Only as Only,
)
from patience_rules.rules.parts.stock import (
    Rows as Rows,
    ToFoundation as ToFoundation,
    ToReserves as ToReserves,
    ToWaste as ToWaste,
)
from patience_rules.rules.parts.suits import Suits as Suits
from patience_rules.rules.titles import titled as titled

__all__ = [name for name in dir() if not name.startswith("_")]
