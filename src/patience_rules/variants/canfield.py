"""Games of the Canfield type."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

from patience_rules import (
    Deal,
    Effect,
    Flip,
    Move,
    Pile,
    PileId,
    PileKind,
    Position,
    Rank,
    Refusal,
    Rules,
    Transfer,
)
from patience_rules.parts import (
    CHOSEN_RANK,
    DEALT_RANK,
    NOTHING,
    AtMost,
    Dealt,
    Down,
    Groups,
    Only,
    Refill,
    Suits,
    ToWaste,
    Up,
    declare,
    explained,
    titled,
)


@titled(family="Canfield")
@declare(
    start=Dealt(reserves=(13,), to_foundation=1),
    builds=Down(Suits.ALTERNATING, wrap=True),
    joins=Groups.ONE_OR_WHOLE,
    foundation_takes=Up(base=DEALT_RANK),
    draw=ToWaste(3, passes=None),
    afterwards=Refill(PileKind.RESERVE),
)
class Canfield(Rules):
    name = "canfield"
    columns = 4


@declare(start=Dealt(reserves=(13,), open_reserves=True, to_foundation=1), afterwards=NOTHING)
class SuperiorCanfield(Canfield):
    name = "superior-canfield"


class DoubleCanfield(Canfield):
    name = "double-canfield"
    decks = 2
    columns = 5


@declare(builds=Down(Suits.ANY, wrap=True), draw=ToWaste())
class Rainbow(Canfield):
    name = "rainbow"


@titled("Storehouse", "Provisions", "Straight Up", "The Reserve", "Thirteen Up")
@declare(
    start=Dealt(reserves=(13,)),
    starts_on_foundation=Only(Rank.TWO),
    builds=Down(Suits.SAME, wrap=True),
    foundation_takes=Up(),
    draw=ToWaste(passes=3),
)
class Storehouse(Canfield):
    name = "storehouse"
    base_rank = Rank.TWO


@declare(
    start=Dealt(reserves=(20,), open_reserves=True, to_foundation=1),
    builds=Down(Suits.SAME, wrap=True),
    draw=ToWaste(passes=2),
)
class AmericanToad(Canfield):
    name = "american-toad"
    decks = 2
    columns = 8


_BASE_FIRST = Refusal(
    "base-first",
    "First move a reserve's top card to a foundation.",
    translations={"sv": "Lägg först det översta kortet i en reservhög på en grundhög."},
)
_WHOLE_COLUMN = Refusal(
    "whole-column",
    "Only a whole column moves to another column.",
    translations={"sv": "Bara en hel kolumn kan flyttas till en annan kolumn."},
)
_RESERVES_FIRST = Refusal(
    "reserves-first",
    "The waste fills an empty column only when all the reserves are empty.",
    translations={"sv": "Avläggningen fyller en tom kolumn bara när reservhögarna är tomma."},
)


@titled("Duchess", "Dutchess", "Glenwood")
@declare(
    start=Dealt(reserves=(3,) * 4, open_reserves=True),
    foundation_takes=Up(base=CHOSEN_RANK),
    draw=ToWaste(passes=2),
    afterwards=NOTHING,
)
class Duchess(Canfield):
    name = "duchess"

    @explained(
        "Until a reserve's card has gone to a foundation, only the reserves' cards move, and "
        "there is no draw. Only a whole column moves to another column. The waste fills an empty "
        "column only when all the reserves are empty.",
        sv="Tills ett reservkort har lagts på en grundhög flyttas bara reservkort, och du "
        "får inte dra. Bara en hel kolumn kan flyttas till en annan kolumn. Avläggningen fyller en "
        "tom kolumn bara när reservhögarna är tomma.",
    )
    def veto(self, position: Position, move: Move) -> Refusal | None:
        source = move.source.kind
        if source is not PileKind.RESERVE and not any(position.foundations):
            return _BASE_FIRST
        if move.target.kind is not PileKind.TABLEAU:
            return None
        if source is PileKind.TABLEAU and move.count < len(position[move.source]):
            return _WHOLE_COLUMN
        fills_from_waste = source is PileKind.WASTE and not position[move.target]
        return _RESERVES_FIRST if fills_from_waste and any(position.reserves) else None


@titled("Eagle Wing", "Thirteen Down")
@declare(builds=Down(wrap=True), joins=Groups.ONE, veto=AtMost(3), draw=ToWaste(passes=3))
class EagleWing(Canfield):
    name = "eagle-wing"
    columns = 8

    @explained(
        "Eight columns are dealt a card each, a reserve 13 cards, all face down, and a "
        "foundation one card. The other 30 cards are the stock.",
        sv="Åtta kolumner får var sitt kort, en reservhög får 13 nedvända kort, och en "
        "grundhög får ett kort. De övriga 30 korten är talongen.",
    )
    def start(self, deal: Deal) -> Position:
        dealt = super().start(deal)
        return attrs.evolve(dealt, reserves=[Pile(it.cards, len(it)) for it in dealt.reserves])

    @explained(
        "While the reserve lasts, a column that empties gets its top card at once, face up. "
        "The reserve's last card turns up, and only that one can be played.",
        sv="Så länge reservhögen räcker får en tömd kolumn genast dess översta kort, uppvänt. "
        "Reservhögens sista kort vänds upp, och bara det kan spelas.",
    )
    def afterwards(self, position: Position) -> Iterator[Effect]:
        (reserve,), place = position.reserves, PileId.reserve(0)
        spaces = [index for index, pile in enumerate(position.tableau) if not pile.cards]
        if reserve and reserve.top is None and (spaces or len(reserve) == 1):
            yield Flip(place, reserve.cards[-1])
        if reserve and spaces:
            yield Transfer(place, PileId.tableau(spaces[0]), reserve.cards[-1:])
