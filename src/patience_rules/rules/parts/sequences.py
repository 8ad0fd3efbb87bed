"""Which card follows which, in a column or on a foundation."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from itertools import takewhile
from typing import TYPE_CHECKING, Final, final

import attrs

from patience_rules.errors import VariantError, plain_int, require_type
from patience_rules.model import Card, Pile, Position, Rank, Suit
from patience_rules.model.card import RANKS
from patience_rules.rules.base import Rules
from patience_rules.rules.checks import require_int
from patience_rules.rules.parts.constants import Constant

if TYPE_CHECKING:
    from patience_rules.translator import Translator

_KING = len(RANKS)
_NEXT_IN_CYCLE = {
    Suit.SPADES: Suit.HEARTS,
    Suit.HEARTS: Suit.CLUBS,
    Suit.CLUBS: Suit.DIAMONDS,
    Suit.DIAMONDS: Suit.SPADES,
}


class Suits(Enum):
    """How a card's suit must stand to that of the card under it."""

    SAME = "same"
    COLOR = "color"
    """The same colour."""
    ALTERNATING = "alternating"
    """The other colour."""
    OTHER = "other"
    """Any suit but the same."""
    ANY = "any"
    CYCLE = "cycle"
    """A heart on a spade, a club on a heart, a diamond on a club, and a spade on a diamond."""

    def _fit(self, card: Card, onto: Card) -> bool:
        match self:
            case Suits.SAME:
                return card.suit is onto.suit
            case Suits.COLOR:
                return card.color is onto.color
            case Suits.ALTERNATING:
                return card.color is not onto.color
            case Suits.OTHER:
                return card.suit is not onto.suit
            case Suits.CYCLE:
                return card.suit is _NEXT_IN_CYCLE[onto.suit]
            case Suits.ANY:
                return True

    def _manner(self, say: Translator) -> str:
        """The words that follow "built down"."""
        return {
            Suits.SAME: say("in suit"),
            Suits.COLOR: say("with red on red and black on black"),
            Suits.ALTERNATING: say("in alternating colours"),
            Suits.OTHER: say("in any suit but the same"),
            Suits.ANY: say("regardless of suit"),
            Suits.CYCLE: say("in the order spades, hearts, clubs, diamonds, and round again"),
        }[self]


class DealtBase(Constant):
    """The type of `DEALT_RANK`."""

    DEALT_RANK = "dealt"


DEALT_RANK: Final = DealtBase.DEALT_RANK


def base_rank_of(rules: Rules, position: Position) -> int:
    """The rank that the foundations start from on this table."""
    for pile in position.foundations:
        if pile.cards:
            return pile.cards[0].rank
    return rules.base_rank


def is_next(card: Card, onto: Card, step: int, *, wrap: bool) -> bool:
    """Whether `card` is `step` ranks from `onto`."""
    gap = card.rank - onto.rank - step
    return not (gap % _KING if wrap else gap)


@attrs.frozen
class OneWay:
    """What `Up` and `Down` share."""

    suits: Suits = Suits.SAME
    """How the suits must fit."""
    wrap: bool = attrs.field(default=False, kw_only=True)
    """In a column, whether the king and the ace are neighbours. On a foundation they always are."""
    or_equal: bool = attrs.field(default=False, kw_only=True)
    """In a column, whether any card of the same rank fits too."""
    gaps: bool = attrs.field(default=False, kw_only=True)
    """In a column, whether ranks may be skipped."""
    base: DealtBase | None = attrs.field(default=None, kw_only=True)
    """`DEALT_RANK` if the foundations start from the rank dealt to them, not from `base_rank`."""
    laps: int = attrs.field(default=1, converter=plain_int, kw_only=True)
    """How many times a foundation goes through the thirteen ranks."""

    def __attrs_post_init__(self) -> None:
        require_type("suits", self.suits, Suits)
        for name in ("wrap", "or_equal", "gaps"):
            require_type(name, getattr(self, name), bool)
        require_int("laps", self.laps, 1)
        if self.base not in (None, DEALT_RANK):
            raise VariantError(
                "base can only be DEALT_RANK: for a fixed one, set base_rank on the class"
            )
        if self.wrap and self.gaps:
            raise VariantError("wrap and gaps together would let any rank follow any other")

    @property
    def _sees_the_table(self) -> bool:
        return self.base is DEALT_RANK

    @property
    def _step(self) -> int:
        return 1 if isinstance(self, Up) else -1

    def _builds(self, rules: Rules, card: Card, onto: Card) -> bool:
        if card.rank == onto.rank:
            return self.or_equal
        if self.gaps:
            follows = (card.rank - onto.rank) * self._step > 0
        else:
            follows = is_next(card, onto, self._step, wrap=self.wrap)
        return follows and self.suits._fit(card, onto)

    _joins = _builds

    def _foundation_takes(self, rules: Rules, index: int, pile: Pile, card: Card) -> bool:
        if not pile.cards:
            return any(
                card is first or (self.base is DEALT_RANK and card.suit is first.suit)
                for first in rules._bases[:: self.laps][index : index + 1]
            )
        return _continues(pile, card, self._step, self.suits, self.laps)

    def _may_start(self, rules: Rules, position: Position, card: Card) -> bool:
        """Whether `card` is of the dealt base, which a foundation alone does not show."""
        return card.rank == base_rank_of(rules, position) or not any(position.foundations)

    def _direction(self, say: Translator) -> str:
        suits = self.suits._manner(say)
        if self._step > 0:
            return say("up {suits}", suits=suits)
        return say("down {suits}", suits=suits)

    def _tell_order(self, rules: Rules, say: Translator) -> Iterator[str]:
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

    def _tell_builds(self, rules: Rules, say: Translator) -> Iterator[str]:
        return _tell_building(self, rules, say)

    def _tell_joins(self, rules: Rules, say: Translator) -> Iterator[str]:
        yield from _tell_joining(self, say)
        if self.gaps:
            yield say("Such a group may skip ranks.")
        if self.or_equal:
            yield say("In such a group, a card may also lie on any card of its own rank.")

    def _ranks_reached(self, rules: Rules) -> list[int]:
        """The ranks of one lap from a fixed base, as far as the pack has them."""
        held = {card.rank for card in rules.pack}
        first, *later = [(rules.base_rank - 1 + n * self._step) % _KING + 1 for n in range(_KING)]
        return [first, *takewhile(held.__contains__, later)]

    def _tell_foundation_takes(self, rules: Rules, say: Translator) -> Iterator[str]:
        how, first = self._direction(say), rules.base_rank
        if self.base is DEALT_RANK:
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
                last=say.a_rank(self._ranks_reached(rules)[-1]),
            )
        if self.base is DEALT_RANK or self.laps > 1 or first != (1 if self._step > 0 else _KING):
            rises = self._step > 0
            yield say("The ace follows the king.") if rises else say("The king follows the ace.")
        if self.laps > 1:
            yield say.plural(
                "Each goes through the ranks once.",
                "Each goes through the ranks {n} times.",
                self.laps,
            )


def _tell_building(part: OneWay | UpOrDown, rules: Rules, say: Translator) -> Iterator[str]:
    yield say("The columns are built {how}.", how=part._direction(say))
    yield from part._tell_order(rules, say)


def _tell_joining(part: OneWay | UpOrDown, say: Translator) -> Iterator[str]:
    yield say(
        "The top card of a column may be moved, "
        "and so may a group of face-up cards there that goes {how}.",
        how=part._direction(say),
    )
    if part.wrap:
        yield say("In such a group, the king and the ace count as neighbours.")


def _continues(pile: Pile, card: Card, step: int, suits: Suits, laps: int) -> bool:
    top = pile.cards[-1]
    has_room = len(pile.cards) < laps * _KING
    return has_room and is_next(card, top, step, wrap=True) and suits._fit(card, top)


@final
class Up(OneWay):
    """Each card is one rank higher than the last. For `builds`, `joins` and `foundation_takes`."""

    __slots__ = ()


@final
class Down(OneWay):
    """Each card is one rank lower than the last. It takes what `Up` takes."""

    __slots__ = ()


@final
@attrs.frozen
class UpOrDown:
    """Each card is one rank higher or lower than the last. An empty foundation takes any card."""

    suits: Suits = Suits.SAME
    """How the suits must fit."""
    wrap: bool = attrs.field(default=False, kw_only=True)
    """Whether the king and the ace are neighbours."""

    def __attrs_post_init__(self) -> None:
        require_type("suits", self.suits, Suits)
        require_type("wrap", self.wrap, bool)

    def _builds(self, rules: Rules, card: Card, onto: Card) -> bool:
        is_beside = any(is_next(card, onto, step, wrap=self.wrap) for step in (1, -1))
        return is_beside and self.suits._fit(card, onto)

    _joins = _builds

    def _foundation_takes(self, rules: Rules, index: int, pile: Pile, card: Card) -> bool:
        return not pile.cards or self._builds(rules, card, pile.cards[-1])

    def _direction(self, say: Translator) -> str:
        return say("up or down {suits}", suits=self.suits._manner(say))

    def _tell_order(self, rules: Rules, say: Translator) -> Iterator[str]:
        yield say("A card goes on one that is one rank higher or lower.")
        if self.wrap:
            yield say("The king and the ace count as neighbours.")
        else:
            yield say("The king and the ace do not count as neighbours.")

    def _tell_builds(self, rules: Rules, say: Translator) -> Iterator[str]:
        return _tell_building(self, rules, say)

    def _tell_joins(self, rules: Rules, say: Translator) -> Iterator[str]:
        yield from _tell_joining(self, say)

    def _tell_foundation_takes(self, rules: Rules, say: Translator) -> Iterator[str]:
        yield say(
            "A foundation takes any card when it is empty, and is then built {how}.",
            how=self._direction(say),
        )
        yield from self._tell_order(rules, say)


@final
@attrs.frozen
class FromBothEnds:
    """For two decks: each suit has a foundation that rises from the ace, then one that falls."""

    def _foundation_takes(self, rules: Rules, index: int, pile: Pile, card: Card) -> bool:
        first, step = (Rank.KING, -1) if index % 2 else (Rank.ACE, 1)
        if pile.cards:
            return _continues(pile, card, step, Suits.SAME, 1)
        return any(card is Card(first, base.suit) for base in rules._bases[index : index + 1])

    def _tell_foundation_takes(self, rules: Rules, say: Translator) -> Iterator[str]:
        yield say(
            "Each suit has one that is built up from the ace to the king, "
            "and one that is built down from the king to the ace."
        )
