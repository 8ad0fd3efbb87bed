"""Games that are laid out as a clock."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from math import cos, sin, tau

from patience_rules import (
    Deal,
    Effect,
    Flip,
    Move,
    Pile,
    PileId,
    Position,
    Rank,
    Rearrange,
    Rules,
    Scoring,
    Transfer,
)
from patience_rules.parts import (
    NOTHING,
    Dealt,
    Series,
    Shape,
    Steps,
    declare,
    explained,
    titled,
)

_TURNED = PileId.reserve(0)
_PILES = [PileId.tableau(rank - 1) for rank in Rank]
_TO_ITS_PILE = [Move(_TURNED, place) for place in _PILES]
_flip = cache(Flip)


def _on_the_dial(hour: int) -> tuple[float, float]:
    return round(3.5 + 3.5 * sin(hour / 12 * tau), 2), round(2.4 - 2.4 * cos(hour / 12 * tau), 2)


_HOURS = [*range(5, 13), *range(1, 5)]
_FIRST_CARDS = Pile.parse("2S 3H 4C 5D 6S 7H 8C 9D TS JH QC KD").cards


@titled("Grandfather's Clock", family="Clock")
@declare(
    shape=Shape(at={f"f{at}": _on_the_dial(hour) for at, hour in enumerate(_HOURS, start=1)}),
    start=Dealt(starts_foundations=True),
    foundation_takes=Steps(*map(Series, _FIRST_CARDS, _HOURS)),
)
class GrandfathersClock(Rules):
    name = "grandfathers-clock"
    columns = 8
    column_cards = 5
    has_waste = False


@titled("Clock", "Sundial", "Travellers", family="Clock")
@declare(
    shape=Shape([*map(_on_the_dial, range(1, 13)), (3, 2.4)], at={"r1": (4, 2.4)}, fan="none"),
    builds=NOTHING,
    fills_space=NOTHING,
    draw=NOTHING,
)
class Clock(Rules):
    name = "clock"
    column_cards = 4
    foundations = 0
    has_waste = False
    default_scoring = Scoring()

    @explained(
        "They are dealt face down to 13 piles: one for each hour, from the aces at one o'clock "
        "to the queens at twelve, and one in the middle for the kings. The top card of that one "
        "is turned up into the reserve.",
        sv="De läggs med baksidan upp i 13 högar: en för varje timme, från essen klockan ett till "
        "damerna klockan tolv, och en i mitten för kungarna. Dess översta kort vänds upp och "
        "läggs på reservhögen.",
    )
    def start(self, deal: Deal) -> Position:
        piles = [Pile(pile.cards, len(pile)) for pile in super().start(deal).tableau]
        position = Position(piles, reserves=[Pile()])
        while effects := self.afterwards(position):
            position = position.after(effects)
        return position

    @explained(
        "The only move puts the reserve's card face up on the pile of its rank.",
        sv="Det enda draget är att lägga reservhögens kort uppvänt på högen för dess valör.",
    )
    def extra_moves(self, position: Position) -> Iterator[Move]:
        if card := position.reserves[0].top:
            yield _TO_ITS_PILE[card.rank - 1]

    @explained(
        "That pile's highest face-down card is then turned up into the reserve. A king goes to "
        "the middle by itself, and the fourth king ends the game.",
        sv="Högens översta nedvända kort vänds sedan upp och läggs på reservhögen. En kung går "
        "till mitten av sig själv, och den fjärde kungen avslutar spelet.",
    )
    def afterwards(self, position: Position) -> list[Effect]:
        turned = position.reserves[0].top
        if turned is not None:
            is_king = turned.rank == len(_PILES)
            return [Transfer(_TURNED, _PILES[-1], [turned])] if is_king else []
        for place, pile in zip(_PILES, position.tableau, strict=True):  # noqa: B007
            if len(pile.cards) > 4:  # or else it is the last, in the middle
                break
        if not pile.hidden:
            return []
        shown = pile.cards[pile.hidden - 1 :]
        before, after = (shown, ()), (shown[1:], shown[:1])
        return [_flip(place, shown[0]), Rearrange((place, _TURNED), before, after, how="draw-out")]

    @explained(
        "You win if no card is face down when the fourth king comes.",
        sv="Du vinner om inget kort är nedvänt när den fjärde kungen kommer.",
    )
    def is_won(self, position: Position) -> bool:
        return not (position.reserves[0].cards or any(pile.hidden for pile in position.tableau))
