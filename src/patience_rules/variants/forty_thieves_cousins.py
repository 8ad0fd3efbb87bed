"""Games of the Forty Thieves type that have no easements."""

from __future__ import annotations

from typing import ClassVar

from typing_extensions import override

from patience_rules import Card, Pile, PileKind, Rank, Rules
from patience_rules.parts import (
    DEALT_RANK,
    Dealt,
    Down,
    FromBothEnds,
    Groups,
    Limit,
    Only,
    Refill,
    Suits,
    ToReserves,
    ToWaste,
    Up,
    UpOrDown,
    declare,
    explained,
    titled,
)


@titled(family="Forty Thieves")
@declare(builds=Down(Suits.SAME), joins=Groups.RUNS)
class Lucas(Rules):
    name = "lucas"
    decks = 2
    columns = 13
    column_cards: ClassVar[int | tuple[int, ...]] = 4


@titled("Napoleon's Square")
class NapoleonsSquare(Lucas):
    name = "napoleons-square"
    columns = 12


class Malmaison(Lucas):
    name = "malmaison"
    decks = 4
    columns = 10
    column_cards: ClassVar[int | tuple[int, ...]] = 8


class MarieRose(Lucas):
    name = "marie-rose"
    decks = 3
    columns = 12
    column_cards: ClassVar[int | tuple[int, ...]] = 5


@titled("McClellan")
class McClellan(Lucas):
    name = "mcclellan"
    columns = 8
    face_down: ClassVar[int | tuple[int, ...]] = -1


@declare(afterwards=Refill(PileKind.WASTE))
class BigCourtyard(Lucas):
    name = "big-courtyard"
    decks = 3
    columns = 12
    column_cards: ClassVar[int | tuple[int, ...]] = 1


@titled(family="Forty Thieves")
@declare(builds=Down(Suits.ALTERNATING))
class Roosevelt(Rules):
    name = "roosevelt"
    decks = 2
    columns = 7
    column_cards: ClassVar[int | tuple[int, ...]] = 4


class BigStreets(Roosevelt):
    name = "big-streets"
    decks = 3
    columns = 12


@declare(joins=Groups.RUNS)
class NumberTwelve(BigStreets):
    name = "number-twelve"
    face_down: ClassVar[int | tuple[int, ...]] = 2


@titled("Forty-Nine")
@declare(joins=Groups.RUNS, veto=Limit.TO_SPACES)
class FortyNine(Roosevelt):
    name = "forty-nine"
    column_cards: ClassVar[int | tuple[int, ...]] = 7


@declare(joins=Groups.RUNS, draw=ToWaste(passes=2), afterwards=Refill(PileKind.WASTE))
class TripleLine(Roosevelt):
    name = "triple-line"
    columns = 12
    column_cards: ClassVar[int | tuple[int, ...]] = 3


@declare(foundation_takes=Up(Suits.ALTERNATING))
class Cascade(Roosevelt):
    name = "cascade"
    decks = 1
    column_cards: ClassVar[int | tuple[int, ...]] = 5
    cells = 2


@declare(
    starts_on_foundation=Only(Rank.ACE), joins=Groups.RUNS, foundation_takes=Up(Suits.ALTERNATING)
)
class RedAndBlack(Roosevelt):
    name = "red-and-black"
    columns = 8
    column_cards: ClassVar[int | tuple[int, ...]] = 1


@declare(joins=Groups.ONE, draw=ToWaste(passes=2), afterwards=Refill(PileKind.WASTE))
class Zebra(RedAndBlack):
    name = "zebra"


@declare(builds=UpOrDown(Suits.ALTERNATING))
class Foothold(Roosevelt):
    name = "foothold"
    columns = 8
    column_cards: ClassVar[int | tuple[int, ...]] = 5


@titled(family="Forty Thieves")
class Diplomat(Rules):
    name = "diplomat"
    decks = 2
    columns = 8
    column_cards: ClassVar[int | tuple[int, ...]] = 4


@declare(draw=ToWaste(passes=3))
class RowsOfFour(Diplomat):
    name = "rows-of-four"


@declare(joins=Groups.RUNS)
class LadyPalk(Diplomat):
    name = "lady-palk"


@declare(start=Dealt(plays_up="replace"))
class Dieppe(LadyPalk):
    name = "dieppe"
    column_cards: ClassVar[int | tuple[int, ...]] = 3


@declare(joins=Groups.SUIT_RUNS)
class LittleNapoleon(Diplomat):
    name = "little-napoleon"
    face_down: ClassVar[int | tuple[int, ...]] = -1


@titled("Napoleon's Exile")
class NapoleonsExile(Diplomat):
    name = "napoleons-exile"
    columns = 10


@declare(joins=Groups.SUIT_RUNS, draw=ToWaste(3, passes=4), afterwards=Refill(PileKind.WASTE))
class LittleForty(NapoleonsExile):
    name = "little-forty"


@titled("Napoleon's Folly")
@declare(builds=Down(Suits.OTHER))
class NapoleonsFolly(NapoleonsExile):
    name = "napoleons-folly"


class Midshipman(NapoleonsFolly):
    name = "midshipman"
    columns = 9
    face_down: ClassVar[int | tuple[int, ...]] = 2


class Mumbai(Midshipman):
    name = "mumbai"
    decks = 3
    columns = 13
    column_cards: ClassVar[int | tuple[int, ...]] = 3
    face_down: ClassVar[int | tuple[int, ...]] = 1


@titled("Napoleon's Shoulder")
@declare(fills_space=Only(PileKind.WASTE))
class NapoleonsShoulder(Diplomat):
    name = "napoleons-shoulder"
    columns = 12


@titled("Congress", "President's Cabinet")
@declare(afterwards=Refill(PileKind.WASTE))
class Congress(Diplomat):
    name = "congress"
    column_cards: ClassVar[int | tuple[int, ...]] = 1


@declare(starts_on_foundation=Only(Rank.ACE))
class Parliament(Congress):
    name = "parliament"


class Floradora(Diplomat):
    name = "floradora"
    columns = 6
    column_cards: ClassVar[int | tuple[int, ...]] = 6
    foundations = 9

    @explained(
        "The last one takes the kings, at any time and in any order. Each of the others "
        "starts with an ace, is built up in suit, and ends with a queen.",
        sv="På den sista läggs kungarna, när som helst och i valfri ordning. De övriga börjar "
        "med ett ess, byggs uppåt i färg och slutar med en dam.",
    )
    @override
    def foundation_takes(self, index: int, pile: Pile, card: Card) -> bool:
        if card.rank == Rank.KING:
            return index == 4 * self.decks
        return super().foundation_takes(index, pile, card)


@titled("Single Rail", "Auxiliary Sequences", family="Forty Thieves")
@declare(joins=Groups.RUNS)
class SingleRail(Rules):
    name = "single-rail"
    columns = 4


class DoubleRail(SingleRail):
    name = "double-rail"
    decks = 2
    columns = 5


class TripleRail(SingleRail):
    name = "triple-rail"
    decks = 3
    columns = 9


class FinalBattle(DoubleRail):
    name = "final-battle"
    columns = 6


@declare(starts_on_foundation=Only(Rank.ACE), joins=Groups.SUIT_RUNS)
class Waterloo(FinalBattle):
    name = "waterloo"


@declare(builds=Down(Suits.CYCLE), foundation_takes=Up(Suits.CYCLE), draw=ToWaste(passes=2))
class Following(SingleRail):
    name = "following"
    columns = 6


@declare(builds=Down(Suits.ALTERNATING))
class Junction(SingleRail):
    name = "junction"
    decks = 4
    columns = 7

    @property
    @explained(
        "The twos to the sixes are left out of each deck.",
        sv="Tvåorna till och med sexorna har tagits bort ur lekarna.",
    )
    @override
    def pack(self) -> tuple[Card, ...]:
        return tuple(card for card in super().pack if not Rank.ACE < card.rank < Rank.SEVEN)

    @explained(
        "Each starts with an ace, and is built up in suit from the seven to the king. Only "
        "there are the ace and the seven neighbours.",
        sv="Var och en börjar med ett ess och byggs sedan uppåt i färg från sjuan till kungen."
        " Det är bara där som sjuan följer på esset.",
    )
    @override
    def foundation_takes(self, index: int, pile: Pile, card: Card) -> bool:
        if len(pile) == 1:
            return card == Card(Rank.SEVEN, pile.cards[0].suit)
        return super().foundation_takes(index, pile, card)


@titled("Fortune's Favor", family="Forty Thieves")
@declare(
    starts_on_foundation=Only(Rank.ACE),
    builds=Down(Suits.SAME),
    afterwards=Refill(PileKind.WASTE, turns_waste=True),
)
class FortunesFavor(Rules):
    name = "fortunes-favor"
    columns = 12


class Preference(FortunesFavor):
    name = "preference"
    columns = 8


@titled(family="Forty Thieves")
@declare(
    starts_on_foundation=Only(Rank.ACE),
    builds=Down(Suits.SAME),
    draw=ToWaste(passes=4),
    afterwards=Refill(PileKind.WASTE),
)
class Octagon(Rules):
    name = "octagon"
    decks = 2
    columns = 4
    column_cards: ClassVar[int | tuple[int, ...]] = 5


@titled(family="Forty Thieves")
@declare(
    start=Dealt(plays_up="after-row"),
    starts_on_foundation=Only(Rank.ACE),
    builds=Down(Suits.SAME),
    fills_space=Only(Rank.KING),
)
class CarreNapoleon(Rules):
    name = "carre-napoleon"
    decks = 2
    columns = 12
    column_cards: ClassVar[int | tuple[int, ...]] = 4


@titled(family="Forty Thieves")
@declare(builds=Down(Suits.SAME), draw=ToWaste(passes=2), afterwards=Refill(PileKind.WASTE))
class TwinQueens(Rules):
    name = "twin-queens"
    decks = 2
    columns = 8
    base_rank = Rank.KING


@titled(family="Forty Thieves")
@declare(
    builds=UpOrDown(Suits.SAME), foundation_takes=FromBothEnds(), afterwards=Refill(PileKind.WASTE)
)
class Wheatsheaf(Rules):
    name = "wheatsheaf"
    decks = 2
    columns = 8


@titled("Pluto", "Square", family="Forty Thieves")
@declare(builds=Down(Suits.SAME, wrap=True))
class Pluto(Rules):
    name = "pluto"
    decks = 2
    columns = 12
    base_rank = Rank.TWO


@declare(starts_on_foundation=Only(Rank.JACK))
class JacksInTheBox(Pluto):
    name = "jacks-in-the-box"
    columns = 6
    cells = 4
    base_rank = Rank.JACK


@titled(family="Forty Thieves")
@declare(
    start=Dealt(to_foundation=1),
    builds=Down(Suits.SAME, wrap=True),
    foundation_takes=Up(base=DEALT_RANK),
    afterwards=Refill(PileKind.WASTE),
)
class Quadrangle(Rules):
    name = "quadrangle"
    decks = 2
    columns = 12
    column_cards: ClassVar[int | tuple[int, ...]] = 3


@titled(family="Forty Thieves")
@declare(
    start=Dealt(reserves=(3, 3), open_reserves=True),
    builds=Up(Suits.SAME),
    foundation_takes=Down(),
    draw=ToReserves(3),
)
class TheSpark(Rules):
    name = "the-spark"
    decks = 2
    columns = 12
    base_rank = Rank.KING
    has_waste = False


@titled("Single Spark", "Simple Spark")
class SingleSpark(TheSpark):
    name = "single-spark"
    decks = 1
    columns = 8


@declare(starts_on_foundation=Only(Rank.KING), builds=Down(Suits.SAME), foundation_takes=Up())
class Kilowatt(TheSpark):
    name = "kilowatt"
