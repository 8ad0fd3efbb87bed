"""Which card follows which: in a column, in a moving group, or on a foundation."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterator
from enum import Enum
from itertools import takewhile
from typing import TYPE_CHECKING, ClassVar, Final, final

import attrs

from patience_rules.errors import VariantError, plain_int, require_type
from patience_rules.model import Card, Pile, PileKind
from patience_rules.model.card import RANKS
from patience_rules.rules.checks import optional_int, require_int
from patience_rules.rules.facts import FoundationFacts
from patience_rules.rules.parts.foundations import Returnable, continues
from patience_rules.rules.parts.suits import Suits, is_next
from patience_rules.rules.rulebook import Building, Founding, HouseRule, Joining, Part, Rulebook

if TYPE_CHECKING:
    from patience_rules.translator import Translator

_KING = len(RANKS)


class DealtBase(Enum):
    """The type of `DEALT_RANK` and `CHOSEN_RANK`."""

    DEALT_RANK = "dealt"
    CHOSEN_RANK = "chosen"

    def __repr__(self) -> str:
        return self.name


DEALT_RANK: Final = DealtBase.DEALT_RANK
CHOSEN_RANK: Final = DealtBase.CHOSEN_RANK


@attrs.frozen
class Order(Building):
    """What `Up`, `Down` and `UpOrDown` share. By itself, an order is a rule for building."""

    suits: Suits = Suits.SAME
    """How the suits must fit."""
    wrap: bool = attrs.field(default=False, kw_only=True)
    """Whether the king and the ace are neighbours. On a one-way foundation they always are."""

    def __attrs_post_init__(self) -> None:
        require_type("suits", self.suits, Suits)
        require_type("wrap", self.wrap, bool)

    @abstractmethod
    def _direction(self, say: Translator) -> str:
        """The words that follow "built", such as "down in suit"."""

    @abstractmethod
    def _ranks(self, say: Translator) -> Iterator[str]:
        """The sentences that say which ranks fit."""

    def _oddities(self, say: Translator) -> Iterator[str]:
        """The further sentences for a group that lies in this order."""
        yield from ()

    @abstractmethod
    def _on_foundations(self) -> Founding: ...

    def for_hook(self, hook: str) -> Part:
        if hook == "foundation_takes":
            return self._on_foundations()
        return _InOrder(self) if hook == "joins" else self

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        yield say("The columns are built {how}.", how=self._direction(say))
        yield from self._ranks(say)

    def house_rules(self, book: Rulebook) -> Iterator[HouseRule]:
        if book.columns:
            yield _wrapping(self.wrap, lambda book, wrap: book.changing("building", wrap=wrap))


def _wrapping(value: bool, change: Callable[[Rulebook, bool], Rulebook]) -> HouseRule:
    return HouseRule(
        "wrap",
        value,
        (False, True),
        change,
        title=lambda say: say("King and ace as neighbours"),
        label=lambda say, is_on: say("king next to ace") if is_on else say("king not next to ace"),
    )


@attrs.frozen
class OneWay(Order):
    """What `Up` and `Down` share."""

    _step: ClassVar[int]

    or_equal: bool = attrs.field(default=False, kw_only=True)
    """In a column, whether any card of the same rank fits too."""
    gaps: bool = attrs.field(default=False, kw_only=True)
    """In a column, whether ranks may be skipped."""
    base: DealtBase | None = attrs.field(default=None, kw_only=True)
    """`DEALT_RANK` if the foundations start from the rank dealt to them, not from `base_rank`.

    With `CHOSEN_RANK`, the first card that the player puts there sets the rank.
    """
    laps: int = attrs.field(default=1, converter=plain_int, kw_only=True)
    """How many times a foundation goes through the thirteen ranks."""

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        for name in ("or_equal", "gaps"):
            require_type(name, getattr(self, name), bool)
        require_int("laps", self.laps, 1)
        if self.base not in (None, *DealtBase):
            raise VariantError(
                "base can only be DEALT_RANK or CHOSEN_RANK: "
                "for a fixed one, set base_rank on the class"
            )
        if self.wrap and self.gaps:
            raise VariantError("wrap and gaps together would let any rank follow any other")

    def for_hook(self, hook: str) -> Part:
        for_foundations = hook == "foundation_takes"
        if (self.or_equal or self.gaps) if for_foundations else (self.base or self.laps > 1):
            names = "or_equal and gaps" if for_foundations else "base and laps"
            raise VariantError(f"{names} mean nothing for {hook}")
        return super().for_hook(hook)

    def builds(self, book: Rulebook, card: Card, onto: Card) -> bool:
        if card.rank == onto.rank:
            return self.or_equal
        if self.gaps:
            follows = (card.rank - onto.rank) * self._step > 0
        else:
            follows = is_next(card, onto, self._step, wrap=self.wrap)
        return follows and self.suits._fit(card, onto)

    def house_rules(self, book: Rulebook) -> Iterator[HouseRule]:
        if not self.gaps:
            yield from super().house_rules(book)

    def _on_foundations(self) -> Founding:
        return _OneWayFoundations(self)

    def _direction(self, say: Translator) -> str:
        suits = self.suits._manner(say)
        if self._step > 0:
            return say("up {suits}", suits=suits)
        return say("down {suits}", suits=suits)

    def _ranks(self, say: Translator) -> Iterator[str]:
        if self._step > 0 and self.gaps:
            yield say("A card goes on any lower one.")
        elif self._step > 0:
            yield say("A card goes on one that is one rank lower.")
        elif self.gaps:
            yield say("A card goes on any higher one.")
        else:
            yield say("A card goes on one that is one rank higher.")
        if self.wrap and self._step > 0:
            yield say("An ace goes on a king.")
        elif self.wrap:
            yield say("A king goes on an ace.")
        if self.or_equal:
            yield say("A card also goes on any card of its own rank.")

    def _oddities(self, say: Translator) -> Iterator[str]:
        if self.gaps:
            yield say("Such a group may skip ranks.")
        if self.or_equal:
            yield say("In such a group, a card may also lie on any card of its own rank.")


@final
class Up(OneWay):
    """Each card is one rank higher than the last. For `builds`, `joins` and `foundation_takes`."""

    _step = 1


@final
class Down(OneWay):
    """Each card is one rank lower than the last. It takes what `Up` takes."""

    _step = -1


@final
@attrs.frozen
class UpOrDown(Order):
    """Each card is one rank higher or lower than the last. An empty foundation takes any card."""

    stops_at: int | None = attrs.field(default=None, converter=optional_int, kw_only=True)
    """A rank on which nothing goes, such as the king in some books' Golf."""

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        if self.stops_at is not None:
            require_int("stops_at", self.stops_at, 1, _KING)

    def builds(self, book: Rulebook, card: Card, onto: Card) -> bool:
        is_beside = is_next(card, onto, 1, wrap=self.wrap) or is_next(onto, card, 1, wrap=self.wrap)
        return is_beside and onto.rank != self.stops_at and self.suits._fit(card, onto)

    def _on_foundations(self) -> Founding:
        return _TwoWayFoundations(self)

    def _direction(self, say: Translator) -> str:
        return say("up or down {suits}", suits=self.suits._manner(say))

    def _ranks(self, say: Translator) -> Iterator[str]:
        yield say("A card goes on one that is one rank higher or lower.")
        if self.wrap:
            yield say("The king and the ace count as neighbours.")
        else:
            yield say("The king and the ace do not count as neighbours.")
        if self.stops_at is not None:
            yield say("Nothing goes on {card}.", card=say.a_rank(self.stops_at))


class NoBuilding(Building):
    """What `NOTHING` stands for as a rule for building."""

    def builds(self, book: Rulebook, card: Card, onto: Card) -> bool:
        return False

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        yield say("No card may be put on another in a column.")


@attrs.frozen
class _InOrder(Joining):
    """An order that is declared for `joins`: cards that lie in it move together."""

    order: Order

    def joins(self, book: Rulebook, card: Card, onto: Card) -> bool:
        return self.order.builds(book, card, onto)

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        yield say(
            "The top card of a column may be moved, "
            "and so may a group of face-up cards there that goes {how}.",
            how=self.order._direction(say),
        )
        if self.order.wrap:
            yield say("In such a group, the king and the ace count as neighbours.")
        yield from self.order._oddities(say)

    def house_rules(self, book: Rulebook) -> Iterator[HouseRule]:
        """Groups wrap along with the building, and never by themselves."""
        if any(book.building.house_rules(book)) and any(self.order.house_rules(book)):
            yield _wrapping_in("joining", self.order)


def _wrapping_in(slot: str, order: Order) -> HouseRule:
    return _wrapping(
        order.wrap, lambda book, wrap: book.changing(slot, order=attrs.evolve(order, wrap=wrap))
    )


@attrs.frozen
class _TwoWayFoundations(Founding):
    """`UpOrDown`, declared for the foundations."""

    order: UpOrDown

    def foundation_takes(self, book: Rulebook, index: int, pile: Pile, card: Card) -> bool:
        return not pile.cards or self.order.builds(book, card, pile.cards[-1])

    def facts(self, book: Rulebook) -> FoundationFacts:
        return FoundationFacts(is_regular=True, goes_up_or_down=True)

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        yield say(
            "A foundation takes any card when it is empty, and is then built {how}.",
            how=self.order._direction(say),
        )
        yield from self.order._ranks(say)

    def house_rules(self, book: Rulebook) -> Iterator[HouseRule]:
        yield _wrapping_in("founding", self.order)


@attrs.frozen
class _OneWayFoundations(Returnable):
    """`Up` or `Down`, declared for the foundations."""

    order: OneWay

    @property
    def has_dealt_base(self) -> bool:
        return self.order.base is not None

    @property
    def base_is_chosen(self) -> bool:
        return self.order.base is CHOSEN_RANK

    def foundation_takes(self, book: Rulebook, index: int, pile: Pile, card: Card) -> bool:
        order = self.order
        if pile.cards:
            if order.laps == 1 and not self.has_dealt_base:
                has_room = card.rank != book.base_rank  # even if a def has skipped some ranks
            else:
                has_room = len(pile.cards) < order.laps * _KING
            return has_room and continues(pile, card, order._step, order.suits)
        return any(
            card is first or (self.has_dealt_base and card.suit is first.suit)
            for first in book.bases[:: order.laps][index : index + 1]
        )

    def facts(self, book: Rulebook) -> FoundationFacts:
        order = self.order
        return FoundationFacts(
            is_regular=True,
            step=order._step,
            rises_in_suit=order == Up(),
            capacity=None if self.has_dealt_base else len(self._ranks_reached(book)) * order.laps,
        )

    def misfit(self, book: Rulebook) -> str | None:
        if self.order.base is DEALT_RANK and not any(book.dealing.cards_for(PileKind.FOUNDATION)):
            return (
                "has a dealt base, but deals no card for it: declare start=Dealt(to_foundation=1)"
            )
        return None

    def _ranks_reached(self, book: Rulebook) -> list[int]:
        """The ranks of one lap from a fixed base, as far as the pack has them."""
        held, step = {card.rank for card in book.pack}, self.order._step
        first, *later = [(book.base_rank - 1 + n * step) % _KING + 1 for n in range(_KING)]
        return [first, *takewhile(held.__contains__, later)]

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        how, first, laps = self.order._direction(say), book.base_rank, self.order.laps
        rises = self.order._step > 0
        if self.base_is_chosen:
            yield say(
                "The first card that you put there sets the rank that each starts with. "
                "Each is built {how} through all thirteen ranks.",
                how=how,
            )
        elif self.has_dealt_base:
            yield say(
                "Each starts with a card of the rank that was dealt there, "
                "and is built {how} through all thirteen ranks.",
                how=how,
            )
        else:
            yield say(
                "Each starts with {first}, is built {how}, and ends with {last}.",
                first=say.a_rank(first),
                how=how,
                last=say.a_rank(self._ranks_reached(book)[-1]),
            )
        if self.has_dealt_base or laps > 1 or first != (1 if rises else _KING):
            yield say("The ace follows the king.") if rises else say("The king follows the ace.")
        if laps > 1:
            yield say.plural(
                "Each goes through the ranks once.",
                "Each goes through the ranks {n} times.",
                laps,
            )
