"""What a rule is declared with."""

from patience_rules.rules.authoring.declare import declare as declare
from patience_rules.rules.authoring.fields import option as option
from patience_rules.rules.explained import explained as explained
from patience_rules.rules.parts.afterwards import Refill as Refill, RunsLeave as RunsLeave
from patience_rules.rules.parts.closing import CloseUp as CloseUp
from patience_rules.rules.parts.dealing import Dealt as Dealt
from patience_rules.rules.parts.foundations import FromBothEnds as FromBothEnds
from patience_rules.rules.parts.gaps import (
    Gaps as Gaps,
    ReshuffleRows as ReshuffleRows,
    RowsInOrder as RowsInOrder,
)
from patience_rules.rules.parts.goals import Goal as Goal
from patience_rules.rules.parts.groups import Groups as Groups
from patience_rules.rules.parts.hand import Hand as Hand
from patience_rules.rules.parts.jumps import Jumps as Jumps
from patience_rules.rules.parts.limits import AtMost as AtMost, Limit as Limit, Never as Never
from patience_rules.rules.parts.nothing import NOTHING as NOTHING
from patience_rules.rules.parts.pairs import Discards as Discards, Pairs as Pairs
from patience_rules.rules.parts.redeals import (
    Regather as Regather,
    Reshuffle as Reshuffle,
    Rotate as Rotate,
)
from patience_rules.rules.parts.sequences import (
    CHOSEN_RANK as CHOSEN_RANK,
    DEALT_RANK as DEALT_RANK,
    Down as Down,
    Up as Up,
    UpOrDown as UpOrDown,
)
from patience_rules.rules.parts.series import (
    FollowTheLeader as FollowTheLeader,
    Series as Series,
    Steps as Steps,
)
from patience_rules.rules.parts.shapes import Shape as Shape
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
