"""Games of the Beleaguered Castle type."""

from __future__ import annotations

from typing import ClassVar

from patience_rules import Rank, Rules
from patience_rules.parts import Dealt, Down, Groups, Limit, Only, Suits, UpOrDown, declare, titled


@titled(family="Beleaguered Castle")
class StreetsAndAlleys(Rules):
    name = "streets-and-alleys"
    columns = 8
    column_cards: ClassVar[int | tuple[int, ...]] = (7, 7, 7, 7, 6)
    has_waste = False


@titled("Beleaguered Castle", "Laying Siege", "Sham Battle")
@declare(starts_on_foundation=Only(Rank.ACE))
class BeleagueredCastle(StreetsAndAlleys):
    name = "beleaguered-castle"
    column_cards: ClassVar[int | tuple[int, ...]] = 6


@titled("Citadel", "Under Siege")
@declare(start=Dealt(plays_up="skip"))
class Citadel(BeleagueredCastle):
    name = "citadel"


@declare(joins=Groups.RUNS, veto=Limit.CELLS_AND_SPACES)
class Stronghold(StreetsAndAlleys):
    name = "stronghold"
    cells = 1


@declare(joins=Groups.RUNS)
class Canister(StreetsAndAlleys):
    name = "canister"
    column_cards: ClassVar[int | tuple[int, ...]] = (6, 6, 7, 7, 7, 7, 6)


@declare(builds=UpOrDown(Suits.SAME))
class Fortress(StreetsAndAlleys):
    name = "fortress"
    columns = 10
    column_cards: ClassVar[int | tuple[int, ...]] = (6, 6, 5)


@declare(builds=Down(Suits.ALTERNATING))
class Somerset(StreetsAndAlleys):
    name = "somerset"
    columns = 10
    column_cards: ClassVar[int | tuple[int, ...]] = (1, 2, 3, 4, 5, 6, 7, 8)
