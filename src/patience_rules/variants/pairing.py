"""Games in which cards are removed, in pairs or alone, from columns or from rows."""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar

from patience_rules import (
    Card,
    Effect,
    Move,
    PileId,
    PileKind,
    Position,
    Rank,
    Rules,
    Suit,
    Transfer,
)
from patience_rules.parts import (
    NOTHING,
    CloseUp,
    Dealt,
    Discards,
    Jumps,
    Only,
    Pairs,
    Rows,
    Shape,
    declare,
    explained,
    titled,
)

_DISCARDS = PileId.foundation(0)
_DECK = [Card(rank, suit) for rank in Rank for suit in Suit]


@titled("Fourteen", "Fourteen Out", "Fourteen Puzzle", "Take Fourteen", family="Pairing")
@declare(foundation_takes=Pairs(14))
class Fourteen(Rules):
    name = "fourteen"
    columns = 12
    column_cards = (5, 5, 5, 5, 4)
    has_waste = False


@explained(
    "A card is held back if its column already has that rank, as long as there is another.",
    sv="Ett kort får vänta om dess kolumn redan har den valören, så länge det finns ett annat.",
)
def _no_rank_twice(cards: tuple[Card, ...]) -> list[Card]:
    left, columns = list(cards), [list[Card]() for _ in range(Nestor.columns)]
    for column in columns:
        while len(column) < Nestor.column_cards:
            ranks = {card.rank for card in column}
            column.append(next((card for card in left if card.rank not in ranks), left[0]))
            left.remove(column[-1])
    return [card for row in zip(*columns, strict=True) for card in row] + left


@titled(family="Pairing")
@declare(start=Dealt(reserves=(1,) * 4, arrange=_no_rank_twice), foundation_takes=Pairs("rank"))
class Nestor(Rules):
    name = "nestor"
    columns = 8
    column_cards: ClassVar[int] = 6
    has_waste = False


@titled("Monte Carlo", "Quilt", family="Pairing")
@declare(shape=Shape.grid(5, 5), foundation_takes=Pairs("rank", neighbours=True), draw=CloseUp())
class MonteCarlo(Rules):
    name = "monte-carlo"
    has_waste = False


@declare(draw=CloseUp("top"))
class Weddings(MonteCarlo):
    name = "weddings"


@titled("Baroness", "Five Piles", "Foxfire 13", family="Pairing")
@declare(
    start=Dealt(reserves=(0, 0)),
    fills_space=Only(PileKind.TABLEAU),
    foundation_takes=Pairs(13),
    draw=Rows(),
)
class Baroness(Rules):
    name = "baroness"
    columns = 5
    has_waste = False

    @explained(
        "When two cards are left in the stock, they go to the two reserves.",
        sv="När två kort är kvar i talongen läggs de på de två reservhögarna.",
    )
    def afterwards(self, position: Position) -> Iterator[Effect]:
        if len(position.stock) == len(position.reserves):
            for index, card in enumerate(reversed(position.stock.cards)):
                yield Transfer(PileId.STOCK, PileId.reserve(index), [card])


def _aces_high(card: Card) -> int:
    return Rank.KING + 1 if card.rank == Rank.ACE else card.rank


_HIGHER = {
    card: {it for it in _DECK if it.suit is card.suit and _aces_high(it) > _aces_high(card)}
    for card in _DECK
}


@titled("Aces Up", "Aces High", "Discard", "Drivel", family="Discarding")
@declare(builds=NOTHING, foundation_takes=Discards(), draw=Rows())
class AcesUp(Rules):
    name = "aces-up"
    columns = 4
    has_waste = False

    @explained(
        "A top card may be removed if another column's top card is a higher one of its suit. "
        "Aces are high.",
        sv="Ett översta kort får tas bort om det översta kortet i en annan kolumn är ett högre "
        "i samma färg. Ess är högst.",
    )
    def extra_moves(self, position: Position) -> Iterator[Move]:
        tops = [pile.top for pile in position.tableau]
        for index, card in enumerate(tops):
            if card and not _HIGHER[card].isdisjoint(tops):
                yield Move(PileId.tableau(index), _DISCARDS)

    @explained(
        "You win when only the aces are left, one in each column.",
        sv="Du vinner när bara essen är kvar, ett i varje kolumn.",
    )
    def is_won(self, position: Position) -> bool:
        return not position.stock and all(
            len(pile) == 1 and pile.cards[0].rank == Rank.ACE for pile in position.tableau
        )


@titled(
    *("Accordion", "Idle Year", "Methuselah", "One Away Three Away", "One-Handed"),
    "Tower of Babel",
    family="Discarding",
)
@declare(
    shape=Shape.grid(13, 4),
    foundation_takes=Discards(),
    extra_moves=Jumps((1, 3)),
    draw=NOTHING,
    afterwards=CloseUp(),
)
class Accordion(Rules):
    name = "accordion"
    has_waste = False

    @explained("You win when one card is left.", sv="Du vinner när ett enda kort är kvar.")
    def is_won(self, position: Position) -> bool:
        return len(position.foundations[0]) == self.columns - 1
