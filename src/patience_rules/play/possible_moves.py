"""Every move that a variant could ever allow, as a fixed list."""

from __future__ import annotations

from patience_rules.model import Move, PileId, PileKind
from patience_rules.model.card import DECK
from patience_rules.rules import Rules, Variant
from patience_rules.rules.any_variant import sample_start
from patience_rules.rules.description import Description, describe
from patience_rules.rules.parts.constants import NOTHING
from patience_rules.variants.registry import resolve


def possible_moves(variant: Variant | str) -> tuple[Move, ...]:
    """A fixed list that holds every legal move of every position, such as a learner's actions.

    The draw is first. Where the rules cannot be read, the list has each count from each pile to
    each other one.
    """
    variant = resolve(variant)
    places, cards = list(sample_start(variant).piles), len(variant.pack)
    found = describe(variant) if isinstance(variant, Rules) else None
    if found is not None and found.written & {"check", "legal_moves"}:
        found = None
    longest = cards if found is None else _longest_group(found)
    moves = [Move.DRAW]
    for source in places:
        for target in places:
            most = cards if found is None else _most_cards(found, source, target, longest)
            moves += [Move(source, target, n) for n in range(1, most + 1) if source != target]
    return tuple(dict.fromkeys(moves))


def _most_cards(found: Description, source: PileId, target: PileId, longest: int) -> int:
    gives = {
        PileKind.STOCK: False,
        PileKind.WASTE: found.rules.has_waste,
        PileKind.FOUNDATION: found.rules.foundation_returns and target.kind is not source.kind,
    }
    takes = {
        PileKind.TABLEAU: True,
        PileKind.CELL: True,
        PileKind.FOUNDATION: found.foundation_takes is not NOTHING
        or "foundation_takes" in found.written,
    }
    if not (gives.get(source.kind, True) and takes.get(target.kind, False)):
        return 0
    return longest if source.kind is target.kind is PileKind.TABLEAU else 1


def _longest_group(found: Description) -> int:
    """The longest chain of cards that join. One that can go round is as long as the pack."""
    tops, length, cards = set(DECK), 1, len(found.rules.pack)
    while length < cards and (tops := {card for top in tops for card in found.joins_on[top]}):
        length += 1
    return length
