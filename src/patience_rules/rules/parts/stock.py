"""What a draw does. Each of these is declared as `draw`, and gives `refuse_draw` too."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, partial
from typing import TYPE_CHECKING, Literal, final

import attrs

from patience_rules.errors import VariantError, plain_int, require_type
from patience_rules.model import Card, Effect, PileKind, Position
from patience_rules.model.card import DECK
from patience_rules.model.changes import MAX_REDEALS
from patience_rules.rules.checks import optional_int, require_choice, require_int
from patience_rules.rules.facts import Route
from patience_rules.rules.parts.scorings import scoring_rules
from patience_rules.rules.refusal import Refusal
from patience_rules.rules.rulebook import Drawing, HouseRule, Rulebook, Value
from patience_rules.rules.scoring import Scoring, for_a_draw_of

if TYPE_CHECKING:
    from patience_rules.translator import Translator

_MOST_AT_ONCE = 99
UNLIMITED = "unlimited"
"""The word in a key for no limit on passes or redeals."""


class Routed(Drawing):
    """A draw that a `Route` describes. Its rule is read from that, so the two cannot differ."""

    @property
    @abstractmethod
    def route(self) -> Route: ...

    def refuse_draw(self, book: Rulebook, position: Position) -> Refusal | None:
        return self.route.refuse(position)

    def draw(self, book: Rulebook, position: Position) -> Iterable[Effect]:
        return self.route.effects(position)

    @property
    def most_redeals(self) -> int | None:
        return (self.route.passes or 1) - 1 or None

    def leaves_on_foundation(self, index: int, cards: tuple[Card, ...]) -> bool:
        route = self.route
        return route.to is PileKind.FOUNDATION and index in (route.only or [index])

    def misfit(self, book: Rulebook) -> str | None:
        target, left = self.route.to, max(0, book.dealing.stock_size(book) or 0)
        if target is PileKind.TABLEAU and max(self.route.only or [0]) >= book.columns:
            return f"draws to column {max(self.route.only or [0]) + 1}, but has {book.columns}"
        if left and target is PileKind.WASTE and not book.has_waste:
            return (
                f"has cards left to draw, but no waste for them: raise column_cards to deal the "
                f"last {left} too, set has_waste = True, or declare another draw, such as Rows()"
            )
        if left and target is PileKind.RESERVE and not book.dealing.cards_for(target):
            return "draws to the reserves, but has none: declare start=Dealt(reserves=(1, 1))"
        if left and target is PileKind.FOUNDATION and not book.plan.foundations:
            return "draws to a foundation, but has none: set foundations = 1"
        return None


@final
@attrs.frozen
class ToWaste(Routed):
    """Cards turn onto the waste one by one. While passes remain, a draw then turns it over."""

    count: int = attrs.field(default=1, converter=plain_int)
    """How many cards a draw turns."""
    passes: int | None = attrs.field(default=1, converter=optional_int, kw_only=True)
    """How often the player may go through the stock, or `None` for no limit."""
    waits: bool = attrs.field(default=False, kw_only=True, repr=False)
    """Whether a card must be played before the next is drawn, as in Calculation."""

    def __attrs_post_init__(self) -> None:
        require_int("the count of a draw", self.count, 1, _MOST_AT_ONCE)
        if self.passes is not None:
            require_int("passes", self.passes, 1, MAX_REDEALS)
        require_type("waits", self.waits, bool)
        if self.waits and (self.count, self.passes) != (1, 1):
            raise VariantError("a waste that waits holds one card, and is never turned over")

    @cached_property
    def route(self) -> Route:
        return Route(PileKind.WASTE, self.count, passes=self.passes, waits=self.waits)

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        yield say.plural(
            "A draw turns one card from the stock onto the waste, whose top card can be played.",
            "A draw turns {n} cards from the stock onto the waste, whose top card can be played.",
            self.count,
        )

    def conditions(self, book: Rulebook, say: Translator) -> Iterator[str]:
        if self.waits:
            yield say("You must play that card before you draw again.")
        else:
            yield from tell_passes(self.passes, say)

    def house_rules(self, book: Rulebook) -> Iterator[HouseRule]:
        if self.waits or not book.has_stock:
            return
        yield HouseRule(
            "draw",
            self.count,
            (1, 2, 3, 4, 5),
            change=lambda book, count: attrs.evolve(
                book.changing("drawing", count=count), scoring=for_a_draw_of(count, book.scoring)
            ),
            title=lambda say: say("Cards in a draw"),
            label=lambda say, count: say("draw {number}", number=count),
        )
        yield passes_rule(self.passes)._replace(follows=partial(self._usual_passes, book.scoring))
        offered = {"standard": Scoring.STANDARD, "timed": Scoring.TIMED}
        if len(book.pack) == len(DECK):  # the stake is a point a card
            offered["vegas"] = Scoring.VEGAS
        yield from scoring_rules(book, offered)

    def _usual_passes(self, own: Scoring, chosen: Mapping[str, Value]) -> Value:
        """Vegas has its passes by the draw, unless the game has another limit of its own."""
        is_vegas = chosen["scoring"] == "vegas" if "scoring" in chosen else own == Scoring.VEGAS
        is_open = self.passes is None and own != Scoring.VEGAS
        if is_vegas and (is_open or self.passes == _vegas_passes(self.count)):
            return _vegas_passes(chosen.get("draw", self.count))
        return self.passes or UNLIMITED


def _vegas_passes(draw: Value) -> int:
    return 1 if draw == 1 else 3


def tell_passes(passes: int | None, say: Translator) -> Iterator[str]:
    """How often the waste may be turned over."""
    if passes != 1:
        yield say("When the stock is empty, a draw turns the waste over to make a new one.")
    if passes is None:
        yield say("You may do that as often as you like.")
    else:
        yield say.plural(
            "You may go through the stock only once.",
            "You may go through the stock {n} times in all.",
            passes,
        )


def passes_rule(passes: int | None) -> HouseRule:
    """The house rule for a draw with a field `passes`."""
    return HouseRule(
        "passes",
        passes or UNLIMITED,
        (1, 2, 3, 4, 5, UNLIMITED),
        change=lambda book, passes: book.changing(
            "drawing", passes=None if passes == UNLIMITED else passes
        ),
        title=lambda say: say("Passes through the stock"),
        label=lambda say, passes: (
            say("unlimited passes")
            if passes == UNLIMITED
            else say.plural("{digits} pass", "{digits} passes", passes)
        ),
    )


@final
@attrs.frozen
class Rows(Routed):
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

    @cached_property
    def route(self) -> Route:
        return Route(PileKind.TABLEAU, self.count, spaces=self.spaces)

    @property
    def adds_a_condition(self) -> bool:
        return self.spaces == "refuse"

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        yield say.plural(
            "A draw deals one card face up on each column from the left, while the stock lasts.",
            "A draw deals {n} rows face up on the columns from the left, while the stock lasts.",
            self.count,
        )
        if self.spaces == "fill":
            yield say("Empty columns get cards too.")
        elif self.spaces == "skip":
            yield say("Empty columns are skipped, but if all are empty, the first gets one card.")

    def conditions(self, book: Rulebook, say: Translator) -> Iterator[str]:
        if self.spaces == "refuse":
            yield say("You may not draw while a column is empty.")

    def house_rules(self, book: Rulebook) -> Iterator[HouseRule]:
        aftermath = book.following.aftermath
        refill = aftermath and aftermath.refill
        # Where the stock refills a space at once, no draw ever meets one.
        if book.has_stock and not (refill and refill.source is not PileKind.RESERVE):
            yield HouseRule(
                "draw-on-spaces",
                self.spaces == "fill",
                (False, True),
                change=lambda book, is_on: book.changing(
                    "drawing", spaces="fill" if is_on else "refuse"
                ),
                title=lambda say: say("Drawing onto empty columns"),
                label=lambda say, is_on: (
                    say("draws onto empty columns") if is_on else say("no draws onto empty columns")
                ),
            )


@final
@attrs.frozen
class ToReserves(Routed):
    """A card goes face up on each reserve, from the first."""

    count: int = attrs.field(default=1, converter=plain_int)
    """How many such rounds a draw deals."""

    def __attrs_post_init__(self) -> None:
        require_int("the number of rounds", self.count, 1, _MOST_AT_ONCE)

    @property
    def route(self) -> Route:
        return Route(PileKind.RESERVE, self.count)

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        yield say.plural(
            "A draw deals one card face up on each reserve, while the stock lasts.",
            "A draw deals {n} cards face up on each reserve, while the stock lasts.",
            self.count,
        )


@final
@attrs.frozen
class ToFoundation(Routed):
    """One card goes on the first foundation, whether it fits there or not."""

    @property
    def route(self) -> Route:
        return Route(PileKind.FOUNDATION, only=(0,))

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        yield say("A draw puts the next stock card on foundation 1, whether it fits or not.")


class NoDraw(Routed):
    """What `NOTHING` stands for as a draw."""

    @property
    def route(self) -> Route:
        return Route(None)

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        yield say("You cannot draw from the stock.")
