"""Checks that a position can start a game."""

from __future__ import annotations

from collections import Counter

from patience_rules.errors import DealError, require_type
from patience_rules.model import PileId, Position, show_cards
from patience_rules.model.pile_id import FLIPPING, TABLEAU
from patience_rules.rules.deal_plan import require_pack, shape_of, wrong_shape
from patience_rules.rules.rulebook import Rulebook


def require_start(book: Rulebook, position: Position) -> None:
    """Refuse a position that lacks the game's piles or its pack, or that play could not leave."""
    require_type("a position", position, Position)
    key, shape = book.variant.key, shape_of(book.sample_start)
    if shape_of(position) != shape:
        raise wrong_shape(position, shape, key)
    held = Counter(position.cards)
    nearest = min((book.pack, *book.other_packs), key=lambda pack: (held - Counter(pack)).total())
    require_pack("the position", position.cards, nearest, key)
    if book.is_a_guess:
        return
    for index, pile in enumerate(position.cells):
        if len(pile) > 1:
            raise DealError(f"{PileId.cell(index).label} holds {pile}, but has room for one card")
    for place, pile in position.piles.items():
        if place.kind is TABLEAU and book.shape.holds_one and len(pile) > 1:
            raise DealError(f"{place} holds {pile}, but has room for one card")
        is_face_down = place.kind in FLIPPING and pile and pile.top is None
        if place.kind is TABLEAU and book.shape.covers:
            is_face_down = is_face_down and not book.shape.is_covered(position.tableau, place.index)
        if is_face_down and tuple(book.following.afterwards(book, position)):
            raise DealError(f"the top card of {place.label} is face down, but would have turned up")
    if position.waste and not book.has_waste:
        raise DealError(f"{key} has no waste, but the position has {position.waste} there")
    for index, pile in enumerate(position.foundations):
        if not book.foundation_holds(index, pile.cards):
            raise DealError(f"{PileId.foundation(index).label} cannot hold {pile} in {key}")
    if book.founding.has_dealt_base:
        bases = [pile.cards[0] for pile in position.foundations if pile]
        if len({card.rank for card in bases}) != 1 and (bases or not book.founding.base_is_chosen):
            raise DealError(
                f"the foundations of {key} start from one dealt rank, but the position "
                f"has {show_cards(bases) or 'no card'} at their bottom"
            )
