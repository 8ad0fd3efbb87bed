"""The small steps that a move is made of. None can make or lose a card."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias, final

import attrs

from patience_rules.errors import PatienceError, require_type
from patience_rules.model.card import Card, as_cards
from patience_rules.model.drafts import drafts_of
from patience_rules.model.pile_id import FLIPPING, PileId

if TYPE_CHECKING:
    from patience_rules.json_types import FlipDict, RecycleDict, TransferDict


@final
@attrs.frozen
class Transfer:
    """Cards going from the top of one pile to the top of another, in the same order.

    They land face up, except on the stock. Only the stock gives up face-down cards.
    """

    source: PileId
    """Where the cards come from."""
    target: PileId
    """Where they go."""
    cards: tuple[Card, ...] = attrs.field(converter=as_cards)
    """The cards, bottom card first."""

    def __attrs_post_init__(self) -> None:
        require_type("a transfer's source", self.source, PileId)
        require_type("a transfer's target", self.target, PileId)
        if not self.cards:
            raise PatienceError("a transfer needs at least one card")

    def inverse(self) -> Transfer:
        """The effect that takes this one back."""
        return trusted_transfer(self.target, self.source, self.cards)

    def to_dict(self) -> TransferDict:
        """The effect as plain data, for JSON."""
        return {
            "kind": "transfer",
            "source": str(self.source),
            "target": str(self.target),
            "cards": [str(card) for card in self.cards],
        }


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
        return trusted_flip(self.pile, self.card, face_up=not self.face_up)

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
        return trusted_recycle(self.cards, counted=self.counted, backward=not self.backward)

    def to_dict(self) -> RecycleDict:
        """The effect as plain data, for JSON."""
        return {
            "kind": "recycle",
            "cards": [str(card) for card in self.cards],
            "counted": self.counted,
            "backward": self.backward,
        }


Effect: TypeAlias = Transfer | Flip | Recycle


def inverses(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """The effects that take `effects` back."""
    if len(effects) == 1:
        return (effects[0].inverse(),)
    return tuple([effect.inverse() for effect in reversed(effects)])


_TransferDraft, _FlipDraft, _RecycleDraft = map(drafts_of, (Transfer, Flip, Recycle))


def trusted_transfer(source: PileId, target: PileId, cards: tuple[Card, ...]) -> Transfer:
    """Make a transfer from parts that are known to be sound, skipping the constructor's checks."""
    transfer = _TransferDraft()
    transfer.source = source
    transfer.target = target
    transfer.cards = cards
    transfer.__class__ = Transfer
    return transfer  # type: ignore[no-any-return]


def trusted_flip(pile: PileId, card: Card, *, face_up: bool) -> Flip:
    """Make a flip in the same way."""
    flip = _FlipDraft()
    flip.pile = pile
    flip.card = card
    flip.face_up = face_up
    flip.__class__ = Flip
    return flip  # type: ignore[no-any-return]


def trusted_recycle(cards: tuple[Card, ...], *, counted: bool, backward: bool) -> Recycle:
    """Make a recycle in the same way."""
    recycle = _RecycleDraft()
    recycle.cards = cards
    recycle.counted = counted
    recycle.backward = backward
    recycle.__class__ = Recycle
    return recycle  # type: ignore[no-any-return]
