"""A stock whose next card lies face up, in the hand."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, cast, final

import attrs

from patience_rules.errors import VariantError, require_type
from patience_rules.model import Effect, PileId, Position
from patience_rules.model.changes import MAX_REDEALS
from patience_rules.model.trusted import trusted_transfer
from patience_rules.rules.checks import optional_int, require_int
from patience_rules.rules.facts import Aftermath, Route, from_stock
from patience_rules.rules.parts.afterwards import InTurn
from patience_rules.rules.parts.stock import ToWaste, passes_rule, tell_passes
from patience_rules.rules.refusal import Refusal
from patience_rules.rules.rulebook import Drawing, Following, HouseRule, Rulebook

if TYPE_CHECKING:
    from patience_rules.translator import Translator

_HAND = PileId.reserve(0)
_NO_ROUTE = Route(None)


@final
@attrs.frozen(kw_only=True)
class Hand(Drawing):
    """For `draw`: the stock's next card lies in `r1`, where it can be played, as in Pyramid.

    A draw puts it on the waste. Whenever the hand is emptied, the stock refills it.
    """

    passes: int | None = attrs.field(default=1, converter=optional_int)
    """How often the player may go through the stock, or `None` for no limit."""
    draws: bool = True
    """Whether there is a draw at all. If not, each card must be played from the hand."""

    has_hand = True
    needs_a_stock = True

    def __attrs_post_init__(self) -> None:
        require_type("draws", self.draws, bool)
        if self.passes is not None:
            require_int("passes", self.passes, 1, MAX_REDEALS)
        if self.passes != 1 and not self.draws:
            raise VariantError("a hand with no draw has no waste to turn over: leave out passes")

    @property
    def hand_route(self) -> Route | None:
        return self._from_the_stock.route if self.draws else None

    @property
    def most_redeals(self) -> int | None:
        return self._from_the_stock.most_redeals

    @cached_property
    def _from_the_stock(self) -> ToWaste:
        """The draw that this one is like whenever the hand is empty."""
        return ToWaste(passes=self.passes)

    def completed(self, book: Rulebook) -> Rulebook:
        following = book.following.under(InTurn((_RefillHand(),)))
        return attrs.evolve(book, following=cast("Following", following))

    def misfit(self, book: Rulebook) -> str | None:
        if self.draws and not book.has_waste:
            return "draws from its hand, but has no waste: set has_waste = True"
        return None

    def refuse_draw(self, book: Rulebook, position: Position) -> Refusal | None:
        if not self.draws:
            return _NO_ROUTE.refuse(position)
        if position.reserves[0].cards:
            return None
        return self._from_the_stock.refuse_draw(book, position)

    def draw(self, book: Rulebook, position: Position) -> tuple[Effect, ...]:
        if cards := position.reserves[0].cards:
            return (trusted_transfer(_HAND, PileId.WASTE, cards[-1:]),)
        return from_stock(position, (_HAND,)) or self._from_the_stock.route.effects(position)

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        yield say(
            "The stock's next card lies face up in the hand, which is reserve 1, and can be "
            "played from there. Whenever the hand is empty, the stock refills it."
        )
        if self.draws:
            yield say("A draw puts that card on the waste, whose top card can be played.")
        else:
            yield say("There is no draw.")

    def conditions(self, book: Rulebook, say: Translator) -> Iterator[str]:
        if self.draws:
            yield from tell_passes(self.passes, say)

    def house_rules(self, book: Rulebook) -> Iterator[HouseRule]:
        if self.draws:
            yield passes_rule(self.passes)
            yield HouseRule(
                "hand",
                True,
                (False, True),
                change=_without_a_hand,
                title=lambda say: say("Playing the stock's next card"),
                label=lambda say, is_on: say("a card in hand") if is_on else say("no card in hand"),
            )


def _without_a_hand(book: Rulebook, _: bool) -> Rulebook:
    return attrs.evolve(book, drawing=cast("Hand", book.drawing)._from_the_stock)


@attrs.frozen
class _RefillHand(Following):
    turn, aftermath = 5, Aftermath(fills_hand=True)

    def afterwards(self, book: Rulebook, position: Position) -> tuple[Effect, ...]:
        return () if position.reserves[0].cards else from_stock(position, (_HAND,))

    def sentences(self, book: Rulebook, say: Translator) -> tuple[()]:
        return ()
