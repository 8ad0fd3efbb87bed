"""What the layers above need of any variant, beyond the protocol's own methods.

Each function works through the protocol alone, and does better for a subclass of `Rules`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from patience_rules.errors import (
    DealError,
    IllegalMoveError,
    VariantError,
    require_int,
    require_type,
)
from patience_rules.model import Deal, Effect, Move, PileId, Position, show_cards
from patience_rules.model.pile_id import FLIPPING
from patience_rules.model.position import pile_at
from patience_rules.rules.base import Rules
from patience_rules.rules.deal_plan import require_pack, shape_of, wrong_shape
from patience_rules.rules.refusal import Reason, Refusal, refuse, refuse_unseen
from patience_rules.rules.variant import Outcome, Variant, outcome_from

Advance = Callable[[Position, Move], tuple[Position, tuple[Effect, ...]]]
_MEMBERS = [name for name in vars(Variant) if not name.startswith("_")]


def require_variant(variant: object) -> None:
    """Raise `TypeError` unless `variant` fits the protocol, naming what it lacks."""
    if isinstance(variant, Rules):
        return
    if isinstance(variant, type):
        raise TypeError(f"a variant must be an instance: write {variant.__name__}()")
    if isinstance(variant, str):
        raise TypeError("a variant must be an instance, not a key: use get_variant(key)")
    if missing := [name for name in _MEMBERS if not hasattr(variant, name)]:
        advice = (
            "pass its .variant" if hasattr(variant, "variant") else f"it lacks {', '.join(missing)}"
        )
        raise TypeError(f"{type(variant).__name__} is no Variant: {advice}")


def require_own_name(variant: Variant) -> None:
    """Refuse a subclass that goes by its parent's name, and would be restored as its parent."""
    kind = type(variant)
    if isinstance(variant, Rules) and any(
        getattr(parent, "name", None) == variant.name and issubclass(parent, Rules)
        for parent in kind.__mro__[1:]
    ):
        raise VariantError(
            f"{kind.__name__} has no name of its own, so it would be taken for "
            f"{variant.name}: add name = '...' to the class"
        )


def _writes(rules: Rules, *methods: str) -> bool:
    return not rules._referee.description.written.isdisjoint(methods)


def advancer(variant: Variant) -> Advance:
    """A function that checks a move and gives both the next position and the effects."""
    if isinstance(variant, Rules) and not _writes(variant, "effects"):
        return variant._referee.advance
    return partial(_advance_by_protocol, variant)


def _advance_by_protocol(
    variant: Variant, position: Position, move: Move
) -> tuple[Position, tuple[Effect, ...]]:
    if (refusal := variant.check(position, move)) is not None:
        raise IllegalMoveError(refusal)
    effects = tuple(variant.effects(position, move))
    return position.after(effects), effects


def sample_start(variant: Variant) -> Position:
    """A start position, to learn the shape of the variant's table from."""
    # Kings first, or a deal that plays cards up as it goes would leave none.
    return variant.start(Deal(variant.pack[::-1]))


def require_start(variant: Variant, position: Position) -> None:
    """Refuse a position that is not the variant's table, with exactly its pack."""
    require_type("a position", position, Position)
    shape = shape_of(sample_start(variant))
    if shape_of(position) != shape:
        raise wrong_shape(position, shape, variant.key)
    held = Counter(position.cards)
    packs = (variant.pack, *(variant.other_packs if isinstance(variant, Rules) else ()))
    nearest = min(packs, key=lambda pack: (held - Counter(pack)).total())
    require_pack("the position", position.cards, nearest, variant.key)
    if not isinstance(variant, Rules):
        return
    for index, pile in enumerate(position.cells):
        if len(pile) > 1:
            raise DealError(f"{PileId.cell(index).label} holds {pile}, but has room for one card")
    for place, pile in position.piles.items():
        is_face_down = place.kind in FLIPPING and pile and pile.top is None
        if is_face_down and tuple(variant.afterwards(position)):
            raise DealError(f"the top card of {place.label} is face down, but would have turned up")
    if position.waste and not variant.has_waste:
        raise DealError(f"{variant.key} has no waste, but the position has {position.waste} there")
    for index, pile in enumerate(position.foundations):
        if not variant.foundation_holds(index, pile.cards):
            label = PileId.foundation(index).label
            raise DealError(f"{label} cannot hold {pile} in {variant.key}")
    if variant._referee.description.base_rule:
        bases = [pile.cards[0] for pile in position.foundations if pile]
        if len({card.rank for card in bases}) != 1:
            raise DealError(
                f"the foundations of {variant.key} start from one dealt rank, but the position "
                f"has {show_cards(bases) or 'no card'} at their bottom"
            )


def check_lift(variant: Variant, position: Position, source: PileId, count: int) -> Refusal | None:
    """Why the top `count` cards of `source` cannot be picked up, or `None`.

    The protocol alone cannot say what may be lifted, so there it is whatever can also land.
    """
    count = require_int("a count", count, 1)
    if isinstance(variant, Rules) and not _writes(variant, "check", "legal_moves"):
        lifted = variant._referee.lift(position, source, count)
        return lifted if isinstance(lifted, Refusal) else None
    pile = pile_at(position, source)
    if pile is None:
        return refuse(Reason.NO_SUCH_PILE, source)
    if count > len(pile.face_up):
        return refuse_unseen(pile, source, count)
    if targets(variant, position, source, count):
        return None
    return refuse(Reason.NOWHERE_TO_GO, source, *pile.cards[-count:])


def liftable(variant: Variant, position: Position) -> Iterable[tuple[PileId, int]]:
    """Each source and count that may be picked up, if the variant can say so without a target."""
    if isinstance(variant, Rules) and not _writes(variant, "check", "legal_moves"):
        return variant._referee.liftable(position)
    return ()


def outcome_of(variant: Variant, position: Position, legal_moves: tuple[Move, ...]) -> Outcome:
    """The outcome of a position whose moves are already listed."""
    if isinstance(variant, Rules) and not _writes(variant, "outcome"):
        return outcome_from(is_won=variant.is_won(position), can_move=bool(legal_moves))
    return variant.outcome(position)


def targets(variant: Variant, position: Position, source: PileId, count: int) -> tuple[PileId, ...]:
    """Where the top `count` cards of `source` may land."""
    count = require_int("a count", count, 1)
    return tuple(
        move.target
        for move in variant.legal_moves(position)
        if (move.source, move.count) == (source, count) and move != Move.DRAW
    )
