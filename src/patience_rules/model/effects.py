"""The small steps that a move is made of. None can make or lose a card."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain
from typing import TYPE_CHECKING, Literal, TypeAlias, final, get_args

import attrs

from patience_rules.errors import PatienceError, require_type
from patience_rules.model.card import Card, as_cards
from patience_rules.model.fields import TransferFields
from patience_rules.model.pile_id import FLIPPING, STOCK, PileId

if TYPE_CHECKING:
    from patience_rules.json_types import FlipDict, RearrangeDict, RecycleDict, TransferDict


def _as_source(place: PileId) -> PileId:
    require_type("a transfer's source", place, PileId)
    return place


def _as_target(place: PileId) -> PileId:
    require_type("a transfer's target", place, PileId)
    return place


@final
@attrs.frozen
class Transfer(TransferFields):
    """Cards going from the top of one pile to the top of another, in the same order.

    They land face up, except on the stock. Only the stock gives up face-down cards.
    """

    source: PileId = attrs.field(converter=_as_source)
    """Where the cards come from."""
    target: PileId = attrs.field(converter=_as_target)
    """Where they go."""
    cards: tuple[Card, ...] = attrs.field(converter=as_cards)
    """The cards, bottom card first."""
    removed: bool = attrs.field(default=False, kw_only=True, repr=False)
    """Whether the foundation that they go to, or come back from, only holds cards out of play."""

    def __attrs_post_init__(self) -> None:
        require_type("removed", self.removed, bool)
        if not self.cards:
            raise PatienceError("a transfer needs at least one card")

    def inverse(self) -> Transfer:
        """The effect that takes this one back."""
        return Transfer(self.target, self.source, self.cards, removed=self.removed)

    def to_dict(self) -> TransferDict:
        """The effect as plain data, for JSON."""
        plain: TransferDict = {
            "kind": "transfer",
            "source": str(self.source),
            "target": str(self.target),
            "cards": [str(card) for card in self.cards],
        }
        if self.removed:
            plain["removed"] = True
        return plain


@final
@attrs.frozen
class Flip:
    """A pile's highest face-down card turning up, or its lowest face-up card turning down."""

    pile: PileId
    """A column or a reserve."""
    card: Card
    """The card that turns."""
    face_up: bool = attrs.field(default=True, kw_only=True)
    """How the card lies afterwards."""

    def __attrs_post_init__(self) -> None:
        require_type("a flip's pile", self.pile, PileId)
        require_type("a flip's card", self.card, Card)
        require_type("face_up", self.face_up, bool)
        if self.pile.kind not in FLIPPING:
            raise PatienceError(
                f"cards flip only in a column or a reserve, not in {self.pile.label}"
            )

    def inverse(self) -> Flip:
        """The effect that takes this one back."""
        return Flip(self.pile, self.card, face_up=not self.face_up)

    def to_dict(self) -> FlipDict:
        """The effect as plain data, for JSON."""
        return {
            "kind": "flip",
            "pile": str(self.pile),
            "card": str(self.card),
            "face_up": self.face_up,
        }


@final
@attrs.frozen
class Recycle:
    """The waste turning over to become the stock, which must be empty."""

    cards: tuple[Card, ...] = attrs.field(converter=as_cards)
    """All of the waste, bottom card first, so that an undo can show the cards again."""
    counted: bool = attrs.field(default=False, kw_only=True)
    """Whether it adds to `Position.redeals`. Count only where redeals are limited."""
    backward: bool = attrs.field(default=False, kw_only=True)
    """True in an undo: the stock turns over to become the waste again."""

    def __attrs_post_init__(self) -> None:
        require_type("counted", self.counted, bool)
        require_type("backward", self.backward, bool)

    def inverse(self) -> Recycle:
        """The effect that takes this one back."""
        return Recycle(self.cards, counted=self.counted, backward=not self.backward)

    def to_dict(self) -> RecycleDict:
        """The effect as plain data, for JSON."""
        return {
            "kind": "recycle",
            "cards": [str(card) for card in self.cards],
            "counted": self.counted,
            "backward": self.backward,
        }


Manner: TypeAlias = Literal["redeal", "shuffle", "close-up", "draw-out"]
_MANNERS = get_args(Manner)
_Hands: TypeAlias = tuple[tuple[Card, ...], ...]


def _as_places(places: Iterable[PileId]) -> tuple[PileId, ...]:
    return tuple(places)


def _for_each_pile(cards: Iterable[Iterable[Card]]) -> _Hands:
    return (*map(tuple, cards),)


@final
@attrs.frozen
class Rearrange:
    """The face-up cards of some piles being laid out anew, as in a redeal."""

    piles: tuple[PileId, ...] = attrs.field(converter=_as_places)
    """The piles, of which the stock is never one."""
    before: _Hands = attrs.field(converter=_for_each_pile)
    """All the face-up cards of each, bottom card first."""
    after: _Hands = attrs.field(converter=_for_each_pile)
    """The same cards, as they lie afterwards."""
    how: Manner = attrs.field(default="redeal", kw_only=True)
    """What a player sees: cards that are dealt again, in order or shuffled, that close their gaps,
    or one that is drawn out from under others."""
    counted: bool = attrs.field(default=False, kw_only=True)
    """Whether it adds to `Position.redeals`."""
    backward: bool = attrs.field(default=False, kw_only=True)
    """True in an undo, which takes the count back."""

    def __attrs_post_init__(self) -> None:
        piles, before, after = self.piles, self.before, self.after
        old, new, names = [*chain(*before)], [*chain(*after)], set()
        as_cards(old + new)
        for place in piles:
            require_type("each of the piles", place, PileId)
            names.add((place.kind, place.index))
        if (STOCK, 0) in names:
            raise PatienceError("the stock has no face-up cards to rearrange")
        require_type("counted", self.counted, bool)
        require_type("backward", self.backward, bool)
        if self.how not in _MANNERS:
            raise PatienceError(f"how must be one of {', '.join(_MANNERS)}")
        if not len(piles) == len(names) == len(before) == len(after):
            raise PatienceError("name each pile once, with its cards before and after")
        # Equal cards are one object, so sorting by identity lines them up.
        if sorted(old, key=id) != sorted(new, key=id):
            raise PatienceError("the same cards must lie there before and after")

    def inverse(self) -> Rearrange:
        """The effect that takes this one back."""
        return attrs.evolve(self, before=self.after, after=self.before, backward=not self.backward)

    def to_dict(self) -> RearrangeDict:
        """The effect as plain data, for JSON."""
        return {
            "kind": "rearrange",
            "piles": [str(place) for place in self.piles],
            "before": [[str(card) for card in cards] for cards in self.before],
            "after": [[str(card) for card in cards] for cards in self.after],
            "how": self.how,
            "counted": self.counted,
            "backward": self.backward,
        }


Effect: TypeAlias = Transfer | Flip | Recycle | Rearrange
EFFECTS = (Transfer, Flip, Recycle, Rearrange)


def inverses(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """The effects that take `effects` back."""
    if len(effects) == 1:
        return (effects[0].inverse(),)
    return tuple([effect.inverse() for effect in reversed(effects)])
