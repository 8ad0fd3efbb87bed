"""Games of the FreeCell type."""

from __future__ import annotations

from typing import ClassVar

from patience_rules import Card, Rank, Rules, Suit
from patience_rules.parts import (
    BELOW_BASE,
    DEALT_RANK,
    NOTHING,
    Dealt,
    Down,
    Groups,
    Limit,
    Only,
    Suits,
    Up,
    declare,
    explained,
    titled,
)


@explained(
    "The twos and then the aces are dealt first, so they lie at the bottom of the columns.",
    sv="Tvåorna och sedan essen delas ut först, så att de ligger underst i kolumnerna.",
)
def _twos_and_aces_first(cards: tuple[Card, ...]) -> list[Card]:
    return sorted(cards, key=lambda card: (card.rank != Rank.TWO, card.rank != Rank.ACE))


@explained(
    "The cards for the foundations are one ace of each suit.",
    sv="Det är ett ess i varje färg som läggs på grundhögarna.",
)
def _one_ace_of_each_suit_last(cards: tuple[Card, ...]) -> list[Card]:
    rest, aces = list(cards), [Card(Rank.ACE, suit) for suit in Suit]
    for ace in aces:
        rest.remove(ace)
    return rest + aces


@explained(
    "The cards for the foundations are the others of the same rank as the bottom card of column 1.",
    sv="På grundhögarna läggs de övriga korten av samma valör som det understa kortet i kolumn 1.",
)
def _others_of_the_first_rank_last(cards: tuple[Card, ...]) -> list[Card]:
    return sorted(cards, key=lambda card: card.rank == cards[0].rank and card != cards[0])


@titled("FreeCell", "Four Free", family="FreeCell")
@declare(builds=Down(Suits.ALTERNATING), joins=Groups.RUNS, veto=Limit.CELLS_AND_SPACES)
class FreeCell(Rules):
    name = "freecell"
    columns = 8
    column_cards: ClassVar[int | tuple[int, ...]] = (7, 7, 7, 7, 6)
    cells = 4
    has_waste = False


@titled("Relaxed FreeCell")
@declare(veto=NOTHING)
class RelaxedFreeCell(FreeCell):
    name = "relaxed-freecell"


class SevenByFour(FreeCell):
    name = "seven-by-four"
    columns = 7
    column_cards: ClassVar[int | tuple[int, ...]] = (8, 8, 8, 7)


@titled("Double FreeCell")
@declare(
    start=Dealt(to_foundation=4, arrange=_one_ace_of_each_suit_last), foundation_takes=Up(laps=2)
)
class DoubleFreeCell(FreeCell):
    name = "double-freecell"
    decks = 2
    columns = 10
    column_cards: ClassVar[int | tuple[int, ...]] = 10
    cells = 6
    foundations = 4


@titled("Challenge FreeCell")
@declare(start=Dealt(arrange=_twos_and_aces_first))
class ChallengeFreeCell(FreeCell):
    name = "challenge-freecell"


@titled("Super Challenge FreeCell")
@declare(fills_space=Only(Rank.KING), veto=Limit.CELLS)
class SuperChallengeFreeCell(ChallengeFreeCell):
    name = "super-challenge-freecell"


@titled("ForeCell")
@declare(start=Dealt(cells=(1,) * 4), fills_space=Only(Rank.KING), veto=Limit.CELLS)
class ForeCell(FreeCell):
    name = "forecell"
    column_cards: ClassVar[int | tuple[int, ...]] = 6


@titled("Baker's Game")
@declare(builds=Down(Suits.SAME))
class BakersGame(FreeCell):
    name = "bakers-game"


@titled("King Only Baker's Game")
@declare(fills_space=Only(Rank.KING), veto=Limit.CELLS)
class KingOnlyBakersGame(BakersGame):
    name = "king-only-bakers-game"


@declare(start=Dealt(cells=(1, 0, 1, 0, 1, 0, 1)))
class EightOff(KingOnlyBakersGame):
    name = "eight-off"
    column_cards: ClassVar[int | tuple[int, ...]] = 6
    cells = 8


@titled("Seahaven Towers", "Sea Towers", "Tours du Alice", "Towers")
@declare(start=Dealt(cells=(0, 1, 1)))
class SeahavenTowers(KingOnlyBakersGame):
    name = "seahaven-towers"
    columns = 10
    column_cards: ClassVar[int | tuple[int, ...]] = 5


@declare(veto=NOTHING)
class RelaxedSeahavenTowers(SeahavenTowers):
    name = "relaxed-seahaven-towers"


@titled("Penguin", "Beak and Flipper")
@declare(
    start=Dealt(to_foundation=3, arrange=_others_of_the_first_rank_last),
    builds=Down(Suits.SAME, wrap=True),
    fills_space=Only(BELOW_BASE),
    foundation_takes=Up(base=DEALT_RANK),
)
class Penguin(RelaxedFreeCell):
    name = "penguin"
    columns = 7
    column_cards: ClassVar[int | tuple[int, ...]] = 7
    cells = 7
