"""Makes values from parts that are known to be sound, skipping their constructors' checks."""

from __future__ import annotations

from typing import Final

from patience_rules.model.card import Card
from patience_rules.model.drafts import drafts_of
from patience_rules.model.effects import Flip, Manner, Rearrange, Recycle, Transfer
from patience_rules.model.fields import PileFields, PileIdFields, TransferFields
from patience_rules.model.pile import Pile
from patience_rules.model.pile_id import PileId

_PILE: Final = Pile
_TRANSFER: Final = Transfer
_FlipDraft, _RecycleDraft, _RearrangeDraft = map(drafts_of, (Flip, Recycle, Rearrange))


def trusted_pile(cards: tuple[Card, ...], hidden: int) -> Pile:
    """A `Pile`."""
    pile = PileFields()
    pile.cards = cards
    pile.hidden = hidden
    pile.top = cards[-1] if hidden < len(cards) else None
    pile.__class__ = _PILE
    return pile  # type: ignore[return-value]


def trusted_transfer(
    source: PileIdFields, target: PileIdFields, cards: tuple[Card, ...], removed: bool = False
) -> Transfer:
    """A `Transfer`."""
    transfer = TransferFields()
    transfer.source = source
    transfer.target = target
    transfer.cards = cards
    transfer.removed = removed
    transfer.__class__ = _TRANSFER
    return transfer  # type: ignore[return-value]


def trusted_flip(pile: PileId, card: Card) -> Flip:
    """A `Flip` that turns a card up."""
    flip = _FlipDraft()
    flip.pile, flip.card, flip.face_up = pile, card, True
    flip.__class__ = Flip
    return flip  # type: ignore[no-any-return]


def trusted_recycle(cards: tuple[Card, ...], *, counted: bool) -> Recycle:
    """A `Recycle` that is no undo."""
    recycle = _RecycleDraft()
    recycle.cards, recycle.counted, recycle.backward = cards, counted, False
    recycle.__class__ = Recycle
    return recycle  # type: ignore[no-any-return]


def trusted_rearrange(
    piles: tuple[PileId, ...],
    before: tuple[tuple[Card, ...], ...],
    after: tuple[tuple[Card, ...], ...],
    how: Manner,
    counted: bool = False,
) -> Rearrange:
    """A `Rearrange` that is no undo."""
    effect = _RearrangeDraft()
    effect.piles, effect.before, effect.after = piles, before, after
    effect.how, effect.counted, effect.backward = how, counted, False
    effect.__class__ = Rearrange
    return effect  # type: ignore[no-any-return]
