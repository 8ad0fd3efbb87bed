"""Every move that a variant could ever allow, as a fixed list."""

from __future__ import annotations

from patience_rules.model import Move, PileId, PileKind
from patience_rules.model.card import DECK
from patience_rules.rules import Variant
from patience_rules.rules.any_variant import rulebook_of
from patience_rules.rules.rulebook import Rulebook
from patience_rules.variants.registry import resolve


def possible_moves(variant: Variant | str) -> tuple[Move, ...]:
    """A fixed list that holds every legal move of every position, such as a learner's actions.

    The draw is first. Where the rules cannot be read, the list has each count from each pile to
    each other one.
    """
    book = rulebook_of(resolve(variant))
    places, cards = list(book.sample_start.piles), len(book.pack)
    is_read, longest = "check" not in book.overruling, _longest_group(book)
    moves = [Move.DRAW]
    for source in places:
        for target in places:
            most = _most_cards(book, source, target, longest) if is_read else cards
            moves += [Move(source, target, n) for n in range(1, most + 1) if source != target]
    return tuple(dict.fromkeys(moves))


def _most_cards(book: Rulebook, source: PileId, target: PileId, longest: int) -> int:
    gives = {
        PileKind.STOCK: False,
        PileKind.WASTE: book.has_waste,
        PileKind.FOUNDATION: book.foundation_returns and target.kind is not source.kind,
    }
    takes = {
        PileKind.TABLEAU: True,
        PileKind.CELL: True,
        PileKind.FOUNDATION: not book.founding.facts(book).takes_nothing,
    }
    if not (gives.get(source.kind, True) and takes.get(target.kind, False)):
        return int(bool(book.amendments) and source.kind is not PileKind.STOCK)
    return longest if source.kind is target.kind is PileKind.TABLEAU else 1


def _longest_group(book: Rulebook) -> int:
    """The longest chain of cards that join. One that can go round is as long as the pack."""
    tops, length, cards = set(DECK), 1, len(book.pack)
    while length < cards and (tops := {card for top in tops for card in book.joins_on[top]}):
        length += 1
    return length
