"""Games in which the foundations are the puzzle: Sir Tommy, Calculation and their like."""

from __future__ import annotations

from patience_rules import Card, Move, Pile, PileKind, Position, Rank, Refusal, Rules
from patience_rules.parts import (
    ANYTHING,
    NOTHING,
    Dealt,
    FollowTheLeader,
    Hand,
    Never,
    Only,
    Rows,
    Series,
    Shape,
    Steps,
    Suits,
    ToWaste,
    Up,
    declare,
    explained,
    titled,
)


@titled("Sir Tommy", "Numerica", "Old Patience", "Try Again", family="Calculation")
@declare(
    builds=ANYTHING,
    foundation_takes=Up(Suits.ANY),
    veto=Never(PileKind.TABLEAU, PileKind.TABLEAU),
    draw=ToWaste(waits=True),
)
class SirTommy(Rules):
    name = "sir-tommy"
    columns = 4
    column_cards = 0


@titled("Calculation", "Broken Intervals", "Progression")
@declare(
    start=Dealt(starts_foundations=True),
    foundation_takes=Steps(*(Series(step, step=step) for step in (1, 2, 3, 4))),
)
class Calculation(SirTommy):
    name = "calculation"


_UNDER_THEIR_STEPS = {f"f{at + 1}": (3 + at % 4, 1 - at // 4) for at in range(8)}


@titled(
    *("Betsy Ross", "Fairest", "Four Kings", "Musical Patience", "Plus Belle"),
    "Quadruple Alliance",
    family="Calculation",
)
@declare(
    shape=Shape(at={"stock": (0, 1), "waste": (1, 1), **_UNDER_THEIR_STEPS}),
    start=Dealt(starts_foundations=True),
    foundation_takes=Steps(
        *(Series(2 * step, step=step) for step in (1, 2, 3, 4)),
        *(Series(step, step) for step in (1, 2, 3, 4)),  # these only show the steps
    ),
    draw=ToWaste(passes=3),
)
class BetsyRoss(Rules):
    name = "betsy-ross"
    columns = 0


@titled(family="Calculation")
@declare(starts_on_foundation=Only(Rank.ACE), builds=ANYTHING, draw=Hand(draws=False))
class Strategy(Rules):
    name = "strategy"
    columns = 8
    column_cards = 0
    has_waste = False

    @explained(
        "Only the card in hand goes to a column, and it can go nowhere else. No card goes to a "
        "foundation until the hand and the stock are empty.",
        sv="Bara kortet på hand läggs i en kolumn, och det kan inte läggas någon annanstans. "
        "Inget kort läggs på en grundhög förrän handen och talongen är tomma.",
    )
    def veto(self, position: Position, move: Move) -> Refusal | None:
        if move.source.kind is move.target.kind:
            return _STAYS
        is_early = move.target.kind is PileKind.FOUNDATION and position.reserves[0]
        return _DEAL_FIRST if is_early else None


_DEAL_FIRST = Refusal(
    "deal-first",
    "Put all the cards on the columns first.",
    translations={"sv": "Lägg först ut alla kort i kolumnerna."},
)
_STAYS = Refusal(
    "stays-in-column",
    "No card moves from one column to another.",
    translations={"sv": "Inget kort flyttas från en kolumn till en annan."},
)


@titled("Auld Lang Syne", "Patience", family="Calculation")
@declare(
    starts_on_foundation=Only(Rank.ACE),
    builds=NOTHING,
    fills_space=NOTHING,
    foundation_takes=Up(Suits.ANY),
    draw=Rows(),
)
class AuldLangSyne(Rules):
    name = "auld-lang-syne"
    columns = 4
    has_waste = False


@titled("Osmosis", "Treasure Trove", family="Osmosis")
@declare(
    shape=Shape(at={"stock": (0, 0), "waste": (1, 0), **{f"f{y + 1}": (3, y) for y in range(4)}}),
    start=Dealt(to_foundation=1),
    builds=NOTHING,
    fills_space=NOTHING,
    foundation_takes=FollowTheLeader(),
    draw=ToWaste(3, passes=None),
)
class Osmosis(Rules):
    name = "osmosis"
    columns = 4
    column_cards = 4
    face_down = -1


class Peek(Osmosis):
    name = "peek"
    face_down = 0


_CORNERS = {"f1": (3, 0), "f2": (5, 0), "f3": (3, 2), "f4": (5, 2)}
_SIDES = {"c1": (4, 0), "c2": (3, 1), "c3": (5, 1), "c4": (4, 2)}


@titled("Napoleon's Tomb", family="Calculation")
@declare(
    shape=Shape(at={"stock": (0, 0), "waste": (1, 0), **_CORNERS, **_SIDES, "f5": (4, 1)}),
    foundation_takes=Steps(*[Series(Rank.SEVEN)] * 4, Series(Rank.SIX, Rank.ACE, step=-1, laps=4)),
    veto=Never(PileKind.CELL, PileKind.CELL),
)
class NapoleonsTomb(Rules):
    name = "napoleons-tomb"
    columns = 0
    cells = 4


_COURT = [Series(card, Rank.QUEEN) for card in Pile.parse("KC AH KC KD KD KS KH KS").cards]
_THRONE_ROOM = {f"f{at + 1}": (4.5 + at % 3, at // 3) for at in range(9)}
_DIVANS = {f"c{at + 1}": (3 + at // 3 * 5, at % 3) for at in range(6)}


@titled("Sultan", "Emperor of Germany", "Sultan of Turkey", family="Calculation")
@declare(
    shape=Shape(at={"stock": (0, 0), "waste": (1, 0), **_THRONE_ROOM, **_DIVANS}),
    start=Dealt(cells=(1,) * 6, starts_foundations=True),
    foundation_takes=Steps(*_COURT[:4], Series(Card.parse("KH")), *_COURT[4:]),
    draw=ToWaste(passes=3),
)
class Sultan(Rules):
    name = "sultan"
    decks = 2
    columns = 0
    cells = 6
