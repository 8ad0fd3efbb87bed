"""What a draw does. Each of these is declared as `draw`, and gives `refuse_draw` too."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Literal, final

import attrs

from patience_rules.errors import plain_int
from patience_rules.model import Effect, PileId, Position
from patience_rules.model.effects import trusted_recycle, trusted_transfer
from patience_rules.model.pile_id import RESERVE, TABLEAU, places
from patience_rules.model.position import MAX_REDEALS
from patience_rules.rules.base import EMPTY_STOCK, Rules
from patience_rules.rules.checks import optional_int, require_choice, require_int
from patience_rules.rules.refusal import Reason, Refusal, refuse

if TYPE_CHECKING:
    from patience_rules.translator import Translator

_MOST_AT_ONCE = 99
_STOCK, _WASTE = PileId.STOCK, PileId.WASTE
_NO_REDEAL = refuse(Reason.NO_REDEAL, PileId.WASTE)


def from_stock(position: Position, targets: Sequence[PileId]) -> tuple[Effect, ...]:
    """A card for each target in turn, for as long as the stock lasts."""
    cards, effects = position.stock.cards, []
    left = len(cards)
    for target in targets[:left]:
        left -= 1
        effects.append(trusted_transfer(_STOCK, target, (cards[left],)))
    return tuple(effects)


def first_space(position: Position) -> int:
    """The index of the first empty column, of which there must be one."""
    return [pile.cards for pile in position.tableau].index(())


@final
@attrs.frozen
class ToWaste:
    """Cards turn onto the waste one by one. While passes remain, a draw then turns it over."""

    count: int = attrs.field(default=1, converter=plain_int)
    """How many cards a draw turns."""
    passes: int | None = attrs.field(default=1, converter=optional_int, kw_only=True)
    """How often the player may go through the stock, or `None` for no limit."""

    def __attrs_post_init__(self) -> None:
        require_int("the count of a draw", self.count, 1, _MOST_AT_ONCE)
        if self.passes is not None:
            require_int("passes", self.passes, 1, MAX_REDEALS)

    def _refuse_draw(self, rules: Rules, position: Position) -> Refusal | None:
        if position.stock.cards:
            return None
        if not position.waste.cards or self.passes == 1:
            return EMPTY_STOCK
        return None if self.passes is None or position.redeals + 1 < self.passes else _NO_REDEAL

    def _draw(self, rules: Rules, position: Position) -> Iterable[Effect]:
        if position.stock.cards:
            return from_stock(position, (_WASTE,) * self.count)
        counted = self.passes is not None
        return (trusted_recycle(position.waste.cards, counted=counted, backward=False),)

    def _tell_draw(self, rules: Rules, say: Translator) -> Iterator[str]:
        yield say.plural(
            "A draw turns one card from the stock onto the waste, whose top card can be played.",
            "A draw turns {n} cards from the stock onto the waste, whose top card can be played.",
            self.count,
        )

    def _tell_refuse_draw(self, rules: Rules, say: Translator) -> Iterator[str]:
        if self.passes != 1:
            yield say("When the stock is empty, a draw turns the waste over to make a new one.")
        if self.passes is None:
            yield say("You may do that as often as you like.")
        else:
            yield say.plural(
                "You may go through the stock only once.",
                "You may go through the stock {n} times in all.",
                self.passes,
            )


@final
@attrs.frozen
class Rows:
    """A card goes face up on each column, from the left."""

    count: int = attrs.field(default=1, converter=plain_int)
    """How many rows a draw deals."""
    spaces: Literal["fill", "refuse", "skip"] = attrs.field(default="fill", kw_only=True)
    """Whether an empty column gets its card, stands in the way of the draw, or gets none.

    If all are empty and skipped, the first gets one card.
    """

    def __attrs_post_init__(self) -> None:
        require_int("the number of rows", self.count, 1, _MOST_AT_ONCE)
        require_choice("spaces", self.spaces, ("fill", "refuse", "skip"))

    def _refuse_draw(self, rules: Rules, position: Position) -> Refusal | None:
        if not position.stock.cards:
            return EMPTY_STOCK
        if self.spaces == "refuse":
            for pile in position.tableau:
                if not pile.cards:
                    return _fill_first(first_space(position))
        return None

    def _draw(self, rules: Rules, position: Position) -> Iterable[Effect]:
        columns = places(TABLEAU, rules.columns)
        return from_stock(position, [columns[at] for at in self._targets(position.tableau)])

    def _targets(self, columns: Sequence[object]) -> list[int]:
        """The index of the column for each card in turn. An empty column must be false."""
        if self.spaces != "skip":
            return list(range(len(columns))) * self.count
        return [index for index, column in enumerate(columns) if column] * self.count or [0]

    def _tell_draw(self, rules: Rules, say: Translator) -> Iterator[str]:
        yield say.plural(
            "A draw deals one card face up on each column from the left, while the stock lasts.",
            "A draw deals {n} rows face up on the columns from the left, while the stock lasts.",
            self.count,
        )
        if self.spaces == "fill":
            yield say("Empty columns get cards too.")
        elif self.spaces == "skip":
            yield say("Empty columns are skipped, but if all are empty, the first gets one card.")

    def _tell_refuse_draw(self, rules: Rules, say: Translator) -> Iterator[str]:
        if self.spaces == "refuse":
            yield say("You may not draw while a column is empty.")


@cache
def _fill_first(column: int) -> Refusal:
    return refuse(Reason.EMPTY_COLUMN, PileId.tableau(column))


@final
@attrs.frozen
class ToReserves:
    """A card goes face up on each reserve, from the first."""

    count: int = attrs.field(default=1, converter=plain_int)
    """How many such rounds a draw deals."""

    def __attrs_post_init__(self) -> None:
        require_int("the number of rounds", self.count, 1, _MOST_AT_ONCE)

    def _refuse_draw(self, rules: Rules, position: Position) -> Refusal | None:
        return Rules.refuse_draw(rules, position)

    def _draw(self, rules: Rules, position: Position) -> Iterable[Effect]:
        return from_stock(position, places(RESERVE, len(position.reserves)) * self.count)

    def _tell_draw(self, rules: Rules, say: Translator) -> Iterator[str]:
        yield say.plural(
            "A draw deals one card face up on each reserve, while the stock lasts.",
            "A draw deals {n} cards face up on each reserve, while the stock lasts.",
            self.count,
        )

    def _tell_refuse_draw(self, rules: Rules, say: Translator) -> Iterator[str]:
        yield from ()


@final
@attrs.frozen
class ToFoundation:
    """One card goes on the first foundation, whether it fits there or not."""

    def _refuse_draw(self, rules: Rules, position: Position) -> Refusal | None:
        return Rules.refuse_draw(rules, position)

    def _draw(self, rules: Rules, position: Position) -> Iterable[Effect]:
        return from_stock(position, (PileId.foundation(0),))

    def _foundation_holds(self, rules: Rules, index: int, cards: tuple[object, ...]) -> bool:
        return index == 0

    def _tell_draw(self, rules: Rules, say: Translator) -> Iterator[str]:
        yield say("A draw puts the next stock card on foundation 1, whether it fits or not.")

    def _tell_refuse_draw(self, rules: Rules, say: Translator) -> Iterator[str]:
        yield from ()
