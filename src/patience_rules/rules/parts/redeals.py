"""Draws that gather the cards of the columns and lay them out again, as one effect."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from math import ceil
from typing import TYPE_CHECKING, final

import attrs

from patience_rules.errors import plain_int
from patience_rules.model import Card, Deal, Effect, PileId, Position
from patience_rules.model.changes import MAX_REDEALS
from patience_rules.model.effects import Manner
from patience_rules.model.pile_id import TABLEAU, places
from patience_rules.model.trusted import trusted_rearrange
from patience_rules.rules.checks import optional_int, require_int
from patience_rules.rules.parts.stock import UNLIMITED
from patience_rules.rules.refusal import Reason, Refusal, refuse
from patience_rules.rules.rulebook import Drawing, HouseRule, Rulebook

if TYPE_CHECKING:
    from patience_rules.translator import Translator

Columns = Sequence[tuple[Card, ...]]


def shuffle_seed(position: Position) -> str:
    """The seed for the next redeal. docs/seeds.md fixes it for good."""
    return f"{position.shuffle}:{position.redeals + 1}"


def _laid_out(position: Position, after: Columns, how: Manner, *, counted: bool) -> Effect:
    before = tuple([pile.face_up for pile in position.tableau])
    return trusted_rearrange(places(TABLEAU, len(before)), before, tuple(after), how, counted)


@attrs.frozen
class Redeal(Drawing):
    """What the redeals share. One is legal at any time, even if it changes nothing."""

    times: int | None = attrs.field(converter=optional_int)
    """How many redeals a game has, or `None` for no limit."""

    needs_a_stock, rearranges = False, True

    def __attrs_post_init__(self) -> None:
        if self.times is not None:
            require_int("the number of redeals", self.times, 0, MAX_REDEALS)

    @property
    def most_redeals(self) -> int | None:
        return self.times

    @abstractmethod
    def _columns_after(self, book: Rulebook, position: Position) -> Columns: ...

    def misfit(self, book: Rulebook) -> str | None:
        if any(book.plan.hidden):
            return "redeals its columns, which must lie face up for that: set face_down = 0"
        if book.dealing.stock_size(book):
            return "has cards left to draw, but its draw is a redeal: raise column_cards"
        return None

    def refuse_draw(self, book: Rulebook, position: Position) -> Refusal | None:
        if self.times is None or position.redeals < self.times:
            return None
        return refuse(Reason.NO_REDEALS_LEFT, PileId.STOCK)

    def draw(self, book: Rulebook, position: Position) -> tuple[Effect, ...]:
        how: Manner = "shuffle" if self.shuffles else "redeal"
        counted = self.shuffles or self.times is not None
        return (_laid_out(position, self._columns_after(book, position), how, counted=counted),)

    def conditions(self, book: Rulebook, say: Translator) -> Iterator[str]:
        if self.times is None:
            yield say("You may do that as often as you like.")
        elif self.times == 0:
            yield say("This game allows no redeal.")
        else:
            yield say.plural(
                "You may do that once, at any time.",
                "You may do that {n} times, at any time.",
                self.times,
            )

    def house_rules(self, book: Rulebook) -> Iterator[HouseRule]:
        is_endless = self.times is None or not self.shuffles
        yield HouseRule(
            "redeals",
            UNLIMITED if self.times is None else self.times,
            (0, 1, 2, 3, 4, 5, *[UNLIMITED] * is_endless),
            change=lambda book, times: book.changing(
                "drawing", times=None if times == UNLIMITED else times
            ),
            title=lambda say: say("Redeals"),
            label=lambda say, times: (
                say("unlimited redeals")
                if times == UNLIMITED
                else say.plural("{digits} redeal", "{digits} redeals", times)
            ),
        )


@attrs.frozen
class _IntoFans(Redeal):
    size: int = attrs.field(converter=plain_int, kw_only=True)
    """How many cards each new column gets. The last may be short, and later ones are empty."""

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        require_int("the size of a redealt column", self.size, 1)

    def misfit(self, book: Rulebook) -> str | None:
        if book.shape.holds_one:
            return "redeals into columns, but its places hold one card each: give its Shape a fan"
        in_play = len(book.pack) - sum(map(len, book.plan.foundations))
        if in_play > book.columns * self.size:
            least = ceil(in_play / max(1, book.columns))
            return f"has too few columns to redeal all its cards: raise size to {least}"
        return super().misfit(book)

    def _size_for(self, book: Rulebook, count: int) -> int:
        """Cards that came back from the foundations can be too many for the usual size."""
        return max(self.size, ceil(count / book.columns))


@final
@attrs.frozen
class Reshuffle(_IntoFans):
    """For `draw`: the columns are gathered, shuffled and dealt again, as in La Belle Lucie."""

    shuffles = True

    def _columns_after(self, book: Rulebook, position: Position) -> Columns:
        gathered = [card for pile in position.tableau for card in pile.face_up]
        cards = Deal.from_seed(shuffle_seed(position), gathered).cards
        size = self._size_for(book, len(cards))
        return [cards[at * size : (at + 1) * size] for at in range(book.columns)]

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        yield say(
            "A draw is a redeal: the cards of the columns are gathered, shuffled, and dealt "
            "again to columns of {number}, as far as they go.",
            number=say.number(self.size),
        )


@final
@attrs.frozen
class Regather(_IntoFans):
    """For `draw`: the columns are gathered and dealt again in the same order, as in Cruel."""

    def _columns_after(self, book: Rulebook, position: Position) -> Columns:
        cards = tuple([card for pile in position.tableau for card in pile.face_up[::-1]])
        size = self._size_for(book, len(cards))
        return [cards[at * size : (at + 1) * size][::-1] for at in range(book.columns)]

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        yield say(
            "A draw is a redeal without a shuffle. The columns are gathered from the first, each "
            "top card first, and cut into columns of {number}, each with its first card on top.",
            number=say.number(self.size),
        )


@final
@attrs.frozen
class Rotate(Redeal):
    """For `draw`: the bottom card of each column moves to its top, as in Crescent."""

    def _columns_after(self, book: Rulebook, position: Position) -> Columns:
        return [pile.face_up[1:] + pile.face_up[:1] for pile in position.tableau]

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        yield say("A draw is a redeal: the bottom card of each column moves to its top.")
