"""A variant with options, redeals, and cards that come back from the foundations."""

from collections.abc import Iterable

import attrs
from typing_extensions import override

from patience_rules import Card, Effect, PileId, Position, Rank, Recycle, Refusal, Rules, Transfer


@attrs.frozen(kw_only=True)
class Klondike(Rules):
    """Draw three cards at a time, and build down in alternating colours."""

    name = "klondike"
    columns = 7
    column_cards = (1, 2, 3, 4, 5, 6, 7)
    face_down = -1
    foundation_returns = True

    passes: int = attrs.field(default=0, validator=attrs.validators.ge(0))
    """How often the player may go through the stock; 0 is without limit."""

    @override
    def builds(self, card: Card, onto: Card) -> bool:
        return card.rank + 1 == onto.rank and card.color != onto.color

    @override
    def joins(self, card: Card, onto: Card) -> bool:
        return self.builds(card, onto)

    @override
    def fills_space(self, cards: tuple[Card, ...]) -> bool:
        return cards[0].rank == Rank.KING

    @override
    def refuse_draw(self, position: Position) -> Refusal | None:
        if position.stock or not position.waste:
            return super().refuse_draw(position)
        if self.passes and position.redeals + 1 >= self.passes:
            return Refusal("no-redeal", "The waste cannot be turned again.", pile=PileId.WASTE)
        return None

    @override
    def draw(self, position: Position) -> Iterable[Effect]:
        if not position.stock:
            return [Recycle(position.waste.cards, counted=self.passes > 0)]
        three = reversed(position.stock.cards[-3:])
        return [Transfer(PileId.STOCK, PileId.WASTE, [card]) for card in three]
