"""What a rule is declared with."""

from patience_rules.rules.declare import declare
from patience_rules.rules.explained import explained
from patience_rules.rules.parts.afterwards import Refill, RunsLeave
from patience_rules.rules.parts.constants import ANYTHING, NOTHING
from patience_rules.rules.parts.dealing import Dealt
from patience_rules.rules.parts.goals import Goal
from patience_rules.rules.parts.groups import Groups, Limit
from patience_rules.rules.parts.only import BELOW_BASE, Only
from patience_rules.rules.parts.sequences import DEALT_RANK, Down, FromBothEnds, Suits, Up, UpOrDown
from patience_rules.rules.parts.stock import Rows, ToFoundation, ToReserves, ToWaste
from patience_rules.rules.titles import titled

__all__ = [
    "ANYTHING",
    "BELOW_BASE",
    "DEALT_RANK",
    "NOTHING",
    "Dealt",
    "Down",
    "FromBothEnds",
    "Goal",
    "Groups",
    "Limit",
    "Only",
    "Refill",
    "Rows",
    "RunsLeave",
    "Suits",
    "ToFoundation",
    "ToReserves",
    "ToWaste",
    "Up",
    "UpOrDown",
    "declare",
    "explained",
    "titled",
]
