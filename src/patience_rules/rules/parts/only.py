"""Choosing some cards: for an empty column, or to start on the foundations."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Final, final

import attrs

from patience_rules.errors import VariantError, plain_number, require_type
from patience_rules.model import Card, PileKind, Rank
from patience_rules.model.card import RANKS
from patience_rules.rules.base import Rules
from patience_rules.rules.checks import require_int
from patience_rules.rules.parts.constants import Constant

if TYPE_CHECKING:
    from patience_rules.translator import Translator


class BelowBase(Constant):
    """The type of `BELOW_BASE`."""

    BELOW_BASE = "below-base"


BELOW_BASE: Final = BelowBase.BELOW_BASE
_SEE_THE_TABLE = (PileKind, BelowBase)


def _with_a_plain_rank(
    which: int | Card | PileKind | BelowBase,
) -> int | Card | PileKind | BelowBase:
    return which if isinstance(which, Rank) else plain_number(which)


@final
@attrs.frozen
class Only:
    """For `fills_space` and `starts_on_foundation`: just these cards."""

    which: int | Card | PileKind | BelowBase = attrs.field(converter=_with_a_plain_rank)
    """A rank or one card. For a space, also `BELOW_BASE`, or the kind of pile it must come from."""

    def __attrs_post_init__(self) -> None:
        require_type("what Only takes", self.which, int, Card, PileKind, BelowBase)
        if isinstance(self.which, int):
            require_int("a rank", self.which, Rank.ACE, Rank.KING)
        if self.which is PileKind.STOCK:
            raise VariantError("a player moves no card from the stock: declare a Refill instead")

    @property
    def _sees_the_table(self) -> bool:
        return type(self.which) in _SEE_THE_TABLE

    def _starts_on_foundation(self, rules: Rules, card: Card) -> bool:
        return self.which in (card, card.rank)

    def _fills_space(self, rules: Rules, cards: tuple[Card, ...]) -> bool:
        which = self.which
        return which == cards[0].rank or which is cards[0] or type(which) in _SEE_THE_TABLE

    def _admits(self, card: Card, source: PileKind, base_rank: int) -> bool:
        """The part of the rule that needs the table."""
        if self.which is BELOW_BASE:
            return card.rank % len(RANKS) + 1 == base_rank
        return source is self.which

    def _tell_starts_on_foundation(self, rules: Rules, say: Translator) -> Iterator[str]:
        if isinstance(self.which, Card):
            yield say("{card} starts on a foundation.", card=say.the_card(self.which))
        elif isinstance(self.which, int):
            yield say("{cards} start on the foundations.", cards=say.the_ranks(self.which))

    def _tell_fills_space(self, rules: Rules, say: Translator) -> Iterator[str]:
        if isinstance(self.which, PileKind):
            sources = {
                PileKind.TABLEAU: say("another column"),
                PileKind.FOUNDATION: say("a foundation"),
                PileKind.CELL: say("a cell"),
                PileKind.WASTE: say("the waste"),
                PileKind.RESERVE: say("a reserve"),
            }
            yield say("An empty column may be filled only from {pile}.", pile=sources[self.which])
            return
        if isinstance(self.which, BelowBase):
            card = say(
                "a card one rank below that which starts the foundations (a king, if aces do)"
            )
        elif isinstance(self.which, Card):
            card = say.the_card(self.which)
        else:
            card = say.a_rank(self.which)
        yield say(
            "An empty column takes only {card}, with any cards that may move along.", card=card
        )
