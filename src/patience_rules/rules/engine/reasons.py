"""Says why a move is illegal. The lister has already decided that it is, so nothing here can."""

from __future__ import annotations

from itertools import pairwise

from patience_rules.model import Move, Pile, PileId, Position
from patience_rules.model.pile_id import CELL, FOUNDATION, STOCK, TABLEAU, WASTE
from patience_rules.model.position import pile_at
from patience_rules.rules.refusal import Reason, Refusal, refuse
from patience_rules.rules.rulebook import Rulebook


def why_not_shown(pile: Pile | None, source: PileId, count: int) -> Refusal | None:
    """Why `source` does not show `count` cards, or `None` if it does."""
    if pile is None:
        return refuse(Reason.NO_SUCH_PILE, source)
    if count <= len(pile.cards) - pile.hidden:
        return None
    if not pile:
        return refuse(Reason.EMPTY_PILE, source)
    if source.kind is STOCK:
        return refuse(Reason.DRAW_ONLY, source)
    return refuse(Reason.TOO_FEW_CARDS if count > len(pile) else Reason.FACE_DOWN, source)


def why_not_lifted(book: Rulebook, position: Position, source: PileId, count: int) -> Refusal:
    """Why the top `count` cards of `source` cannot be picked up."""
    pile = pile_at(position, source) if book.has_waste or source.kind is not WASTE else None
    for amendment in book.amendments if pile else ():
        if refusal := amendment.why_not_lifted(book, position, source):
            return refusal
    if refusal := why_not_shown(pile, source, count):
        return refusal
    cards = position[source].cards[-count:]
    if source.kind is FOUNDATION and not book.may_return(position):
        return refuse(Reason.STAYS_ON_FOUNDATION, source, *cards)
    if source.kind is TABLEAU and any(book.joins_on.values()):
        for onto, card in pairwise(cards):
            if card not in book.joins_on[onto]:
                return refuse(Reason.NOT_A_RUN, source, onto, card)
        if rule := book.joining.group_rule:
            return rule.refuse(source, position[source], cards)
    return refuse(Reason.ONE_AT_A_TIME, source, *cards)


def why_not_landed(book: Rulebook, position: Position, move: Move) -> Refusal:
    """Why cards that can be picked up cannot be put on the move's target."""
    source, target = move.source, move.target
    cards, pile = position[source].cards[-move.count :], pile_at(position, target)
    if pile is None:
        return refuse(Reason.NO_SUCH_PILE, target)
    if target == source:
        return refuse(Reason.SAME_PILE, target, *cards)
    for amendment in book.amendments:
        if refusal := amendment.why_not_landed(book, position, move):
            return refusal
    if target.kind is TABLEAU:
        if pile.top is not None and cards[0] not in book.builds_on[pile.top]:
            return refuse(Reason.DOES_NOT_BUILD, target, cards[0], pile.top)
        if pile.top is None and pile.cards:
            return refuse(Reason.FACE_DOWN, target)
        fits = pile.cards or book.fills(cards, source.kind, book.base_rank_in(position))
        too_many = book.limiting.veto(book, position, move) if fits else None
        return too_many or refuse(Reason.DOES_NOT_FILL, target, *cards)
    if target.kind is not CELL and target.kind is not FOUNDATION:
        return refuse(Reason.NOT_A_TARGET, target, *cards)
    if len(cards) > 1:
        return refuse(Reason.ONE_AT_A_TIME, target, *cards)
    if target.kind is CELL:
        return refuse(Reason.CELL_FULL, target, *pile.cards)
    if source.kind is FOUNDATION:
        return refuse(Reason.STAYS_ON_FOUNDATION, source, *cards)
    return refuse(Reason.DOES_NOT_GO_UP, target, *cards)
