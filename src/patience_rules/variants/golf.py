"""Games of the Golf type."""

from __future__ import annotations

from typing import ClassVar

from patience_rules import Card, Rules
from patience_rules.parts import (
    NOTHING,
    Dealt,
    Goal,
    Only,
    Suits,
    ToFoundation,
    UpOrDown,
    declare,
    explained,
    titled,
)


@explained(
    "The ace of spades is dealt last.",
    sv="Spader ess delas ut sist.",
)
def _ace_of_spades_last(cards: tuple[Card, ...]) -> list[Card]:
    return sorted(cards, key=lambda card: card == Card.parse("AS"))


@titled("Golf", "One Foundation", family="Golf")
@declare(
    start=Dealt(to_foundation=1),
    builds=NOTHING,
    fills_space=NOTHING,
    foundation_takes=UpOrDown(Suits.ANY),
    draw=ToFoundation(),
    is_won=Goal.CLEAR_COLUMNS,
)
class Golf(Rules):
    name = "golf"
    columns = 7
    column_cards: ClassVar[int | tuple[int, ...]] = 5
    foundations = 1
    has_waste = False


@titled("Relaxed Golf", "Putt Putt")
@declare(foundation_takes=UpOrDown(Suits.ANY, wrap=True))
class RelaxedGolf(Golf):
    name = "relaxed-golf"


@titled("All in a Row", "Quasar")
@declare(start=Dealt(arrange=_ace_of_spades_last), is_won=Goal.ALL_UP)
class AllInARow(RelaxedGolf):
    name = "all-in-a-row"
    columns = 13
    column_cards: ClassVar[int | tuple[int, ...]] = 4


@declare(start=Dealt(), starts_on_foundation=Only(Card.parse("AS")))
class BlackHole(AllInARow):
    name = "black-hole"
    columns = 17
    column_cards: ClassVar[int | tuple[int, ...]] = 3
