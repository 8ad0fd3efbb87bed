"""What an empty column takes, and which cards start on the foundations."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator
from enum import Enum
from typing import TYPE_CHECKING, Final, final

import attrs

from patience_rules.errors import VariantError, plain_number, require_type
from patience_rules.model import Card, PileKind, Rank
from patience_rules.model.card import RANKS
from patience_rules.rules.checks import require_int
from patience_rules.rules.rulebook import Building, Filling, HouseRule, Part, Placing, Rulebook

if TYPE_CHECKING:
    from patience_rules.translator import Translator


class BelowBase(Enum):
    """The type of `BELOW_BASE`."""

    BELOW_BASE = "below-base"

    def __repr__(self) -> str:
        return self.name


BELOW_BASE: Final = BelowBase.BELOW_BASE


class _ByBottomCard(Filling):
    """A rule for spaces that the house rule ``spaces`` can swap for another."""

    @property
    def goes_by_bottom_card(self) -> bool:
        return True

    @property
    @abstractmethod
    def _setting(self) -> str:
        """This rule as a value of that house rule."""

    @abstractmethod
    def _filler(self, say: Translator) -> str:
        """What a space takes, as a noun."""

    def house_rules(self, book: Rulebook) -> Iterator[HouseRule]:
        if not book.columns or book.shape.holds_one:
            return
        has_kings = any(card.rank == Rank.KING for card in book.pack)
        offered = (ANYTHING, *[Only(Rank.KING)] * has_kings, self)
        parts = {part._setting: part for part in offered}
        yield HouseRule(
            "spaces",
            self._setting,
            tuple(parts),
            change=lambda book, setting: attrs.evolve(book, filling=parts[setting]),
            title=lambda say: say("What fills an empty column"),
            label=lambda say, setting: say(
                "{card} in an empty column", card=parts[setting]._filler(say)
            ),
        )


@final
class Anything(_ByBottomCard, Enum):
    """The type of `ANYTHING`."""

    ANYTHING = "any"

    def __repr__(self) -> str:
        return self.name

    @property
    def _setting(self) -> str:
        return self.value

    def for_hook(self, hook: str) -> Part:
        return _AnyBuilding() if hook == "builds" else self

    def _filler(self, say: Translator) -> str:
        return say("any card")

    def fills_space(self, book: Rulebook, cards: tuple[Card, ...]) -> bool:
        return True

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        yield say("An empty column takes whatever may be moved.")


ANYTHING: Final = Anything.ANYTHING


@attrs.frozen
class _AnyBuilding(Building):
    """What `ANYTHING` stands for as a rule for building."""

    def builds(self, book: Rulebook, card: Card, onto: Card) -> bool:
        return True

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        yield say("Any card may be put on any other in a column.")


class NoFilling(_ByBottomCard):
    """What `NOTHING` stands for as a rule for spaces."""

    _setting = "none"

    def _filler(self, say: Translator) -> str:
        return say("no card")

    def fills_space(self, book: Rulebook, cards: tuple[Card, ...]) -> bool:
        return False

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        if not book.shape.holds_one:
            yield say("You may put nothing in an empty column.")


def _with_a_plain_rank(
    which: int | Card | PileKind | BelowBase,
) -> int | Card | PileKind | BelowBase:
    return which if isinstance(which, Rank) else plain_number(which)


@final
@attrs.frozen
class Only(_ByBottomCard):
    """For `fills_space` and `starts_on_foundation`: just these cards."""

    which: int | Card | PileKind | BelowBase = attrs.field(converter=_with_a_plain_rank)
    """A rank or one card. For a space, also `BELOW_BASE`, or the kind of pile it must come from."""

    def __attrs_post_init__(self) -> None:
        require_type("what Only takes", self.which, int, Card, PileKind, BelowBase)
        if isinstance(self.which, int):
            require_int("a rank", self.which, Rank.ACE, Rank.KING)
        if self.which is PileKind.STOCK:
            raise VariantError("a player moves no card from the stock: declare a Refill instead")

    def for_hook(self, hook: str) -> Part:
        if hook != "starts_on_foundation":
            return self
        if isinstance(self.which, PileKind | BelowBase):
            raise VariantError("starts_on_foundation takes Only a rank or a card")
        return Placed(self.which)

    @property
    def sees_the_table(self) -> bool:
        return isinstance(self.which, PileKind | BelowBase)

    def fills_space(self, book: Rulebook, cards: tuple[Card, ...]) -> bool:
        return self.which == cards[0].rank or self.which is cards[0] or self.sees_the_table

    def admits(self, card: Card, source: PileKind, base_rank: int) -> bool:
        if self.which is BELOW_BASE:
            return card.rank % len(RANKS) + 1 == base_rank
        return source is self.which

    def misfit(self, book: Rulebook) -> str | None:
        source = self.which
        if source is PileKind.RESERVE and not book.dealing.cards_for(source):
            return "fills a space from a reserve, but has none: declare start=Dealt(reserves=(13,))"
        if source is PileKind.CELL and not book.cells:
            return "fills a space from a cell, but has none: set cells on the class"
        if source is PileKind.WASTE and not book.has_waste:
            return "fills a space from the waste, but has none: set has_waste = True"
        if source is PileKind.FOUNDATION and not book.foundation_returns:
            return "fills a space from a foundation, but cards stay there: set foundation_returns"
        return None

    @property
    def _setting(self) -> str:
        which = self.which
        if isinstance(which, int):
            return f"{Rank(which).name.lower()}{'es' if which == Rank.SIX else 's'}"
        return str(which).lower() if isinstance(which, Card) else str(which.value)

    def _filler(self, say: Translator) -> str:
        which = self.which
        if isinstance(which, PileKind):
            return say("a card from {pile}", pile=_a_pile(which, say))
        if isinstance(which, BelowBase):
            return say(
                "a card one rank below that which starts the foundations (a king, if aces do)"
            )
        return say.the_card(which) if isinstance(which, Card) else say.a_rank(which)

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        if isinstance(self.which, PileKind):
            source = _a_pile(self.which, say)
            yield say("An empty column may be filled only from {pile}.", pile=source)
        else:
            yield say(
                "An empty column takes only {card}, with any cards that may move along.",
                card=self._filler(say),
            )


def _a_pile(kind: PileKind, say: Translator) -> str:
    return say("another column") if kind is PileKind.TABLEAU else say.a_pile(kind)


@attrs.frozen
class Placed(Placing):
    """What `Only` and `NOTHING` stand for as `starts_on_foundation`: a rank, a card or none."""

    which: int | Card | None

    def starts_on_foundation(self, book: Rulebook, card: Card) -> bool:
        return self.which in (card, card.rank)

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        if isinstance(self.which, Card):
            yield say("{card} starts on a foundation.", card=say.the_card(self.which))
        elif self.which is not None:
            yield say("{cards} start on the foundations.", cards=say.the_ranks(self.which))
