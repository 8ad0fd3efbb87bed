"""What follows a move by itself. Cards turn up as ever, and two unlike parts add up."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, final

import attrs

from patience_rules.errors import VariantError, plain_int, require_type
from patience_rules.model import Card, Effect, PileId, PileKind, Position
from patience_rules.model.card import RANKS
from patience_rules.model.effects import trusted_transfer
from patience_rules.model.pile import EMPTY
from patience_rules.model.pile_id import RESERVE, WASTE
from patience_rules.rules.base import Rules
from patience_rules.rules.checks import require_choice, require_int
from patience_rules.rules.parts.sequences import Suits, is_next
from patience_rules.rules.parts.stock import ToWaste, first_space, from_stock

if TYPE_CHECKING:
    from patience_rules.translator import Translator

_RUN_LENGTH = len(RANKS)


def _space(position: Position) -> PileId:
    return PileId.tableau(first_space(position))


@final
@attrs.frozen
class Refill:
    """An empty column is filled at once, for as long as the source has cards."""

    source: PileKind
    """The waste, the stock, or the first reserve that has a card.

    If the waste is empty, a draw is made first.
    """
    count: int = attrs.field(default=1, converter=plain_int, kw_only=True)
    """How many cards the stock gives."""
    turns_waste: bool = attrs.field(default=False, kw_only=True)
    """Whether an empty waste is filled at once too, with the stock's next card."""

    def __attrs_post_init__(self) -> None:
        require_type("a refill's source", self.source, PileKind)
        sources = (PileKind.WASTE, PileKind.STOCK, PileKind.RESERVE)
        require_choice("a refill's source", self.source, sources)
        require_int("a refill's count", self.count, 1, _RUN_LENGTH)
        require_type("turns_waste", self.turns_waste, bool)
        if self.count > 1 and self.source is not PileKind.STOCK:
            raise VariantError("only the stock refills with more than one card")

    def _afterwards(self, rules: Rules, position: Position) -> tuple[Effect, ...]:
        for pile in position.tableau:
            if not pile.cards:
                if effects := self._fill(rules, position):
                    return effects
                break
        if self.turns_waste and not position.waste.cards:
            return from_stock(position, (PileId.WASTE,))
        return ()

    def _fill(self, rules: Rules, position: Position) -> tuple[Effect, ...]:
        """Fill the first space."""
        if self.source is RESERVE:
            for index, pile in enumerate(position.reserves):
                if pile.top:
                    return (trusted_transfer(PileId.reserve(index), _space(position), (pile.top,)),)
            return ()
        if self.source is WASTE and position.waste.cards:
            return (trusted_transfer(PileId.WASTE, _space(position), position.waste.cards[-1:]),)
        if not position.stock.cards:
            return ()
        draw = rules._referee.description.draw
        if self.source is WASTE and isinstance(draw, ToWaste) and draw.count > 1:
            return from_stock(position, (PileId.WASTE,) * draw.count)
        return from_stock(position, (_space(position),) * self.count)

    def _tell_afterwards(self, rules: Rules, say: Translator) -> Iterator[str]:
        if self.source is PileKind.RESERVE:
            yield say("While a reserve lasts, a column that empties gets its top card at once.")
        elif self.source is PileKind.WASTE:
            yield say(
                "While the waste or the stock has cards, a column that empties is refilled "
                "at once from the waste, after a draw if that is empty."
            )
        else:
            yield say.plural(
                "While the stock lasts, a column that empties gets one card from it at once.",
                "While the stock lasts, a column that empties gets {n} cards from it at once.",
                self.count,
            )
        if self.turns_waste:
            yield say("If a move leaves the waste empty, the next stock card is turned onto it.")


@final
@attrs.frozen
class RunsLeave:
    """Thirteen face-up cards from king to ace, on top of a column, go to a free foundation."""

    suits: Suits = Suits.SAME
    """How the suits in the run must fit."""
    wrap: bool = attrs.field(default=False, kw_only=True)
    """Whether the run may start from any rank, with a king on its ace."""

    def __attrs_post_init__(self) -> None:
        require_type("suits", self.suits, Suits)
        require_type("wrap", self.wrap, bool)

    def _follows(self, card: Card, onto: Card) -> bool:
        return is_next(card, onto, -1, wrap=self.wrap) and self.suits._fit(card, onto)

    def _foundation_holds(self, rules: Rules, index: int, cards: tuple[Card, ...]) -> bool:
        return len(cards) == _RUN_LENGTH and all(
            self._follows(card, onto) for onto, card in pairwise(cards)
        )

    def _afterwards(self, rules: Rules, position: Position) -> tuple[Effect, ...]:
        for pile in position.tableau:
            cards = pile.cards
            if len(cards) < _RUN_LENGTH or len(cards) - pile.hidden < _RUN_LENGTH:
                continue
            spans_all_ranks = cards[-_RUN_LENGTH].rank % _RUN_LENGTH + 1 == cards[-1].rank
            if not (spans_all_ranks and self._follows(cards[-1], cards[-2])):  # two quick looks
                continue
            if EMPTY in position.foundations:
                run, free = cards[-_RUN_LENGTH:], position.foundations.index(EMPTY)
                if self._foundation_holds(rules, free, run):
                    source = PileId.tableau(position.tableau.index(pile))
                    return (trusted_transfer(source, PileId.foundation(free), run),)
        return ()

    def _tell_afterwards(self, rules: Rules, say: Translator) -> Iterator[str]:
        yield say(
            "Thirteen face-up cards at the top of a column that go from king down to ace {suits} "
            "leave for a foundation at once.",
            suits=self.suits._manner(say),
        )
        if self.wrap:
            yield say("The thirteen may also start from any other rank, with the king on the ace.")
