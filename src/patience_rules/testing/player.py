"""A quick player that gets far into games, where a random one goes round in circles."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, pairwise
from random import Random
from typing import NamedTuple

from patience_rules.model import Move, Position
from patience_rules.rules import Variant
from patience_rules.rules.any_variant import rulebook_of
from patience_rules.rules.rulebook import Rulebook

_WHIM = 0.15  # how often it makes a move that gains nothing, to reach odd positions too
_MOST_CHOICES = 20


class _Candidate(NamedTuple):
    move: Move
    result: Position


def play_on(variant: Variant, position: Position, random: Random) -> Iterator[Move]:
    """Moves that lead on from `position` and never repeat one, until there is none left."""
    book, seen = rulebook_of(variant), {position}
    while True:
        legal = variant.legal_moves(position)
        shuffled = random.sample(legal, len(legal))
        tried = (_Candidate(move, variant.apply(position, move)) for move in shuffled)
        choices = list(islice((each for each in tried if each.result not in seen), _MOST_CHOICES))
        if not choices:
            return
        move, position = _choose(book, position, choices, random)
        seen.add(position)
        yield move


def cards_in_order(book: Rulebook, position: Position) -> int:
    """Where a gap's neighbours say what it takes, how many cards begin the rows in order."""
    if not (book.shape.holds_one and book.filling.amendment):
        return 0
    count = 0
    for row in book.shape.rows:
        first = position.tableau[row[0]].top
        for rank, index in enumerate(row, start=book.base_rank):
            card = position.tableau[index].top
            if not (first and card and card.rank == rank and card.suit is first.suit):
                break
            count += 1
    return count


def _choose(
    book: Rulebook, position: Position, choices: list[_Candidate], random: Random
) -> _Candidate:
    if random.random() < _WHIM:
        return choices[0]
    best = max(choices, key=lambda choice: _promise(book, choice.result))
    if _promise(book, best.result) > _promise(book, position):
        return best
    return next((choice for choice in choices if choice.move == Move.DRAW), best)


def _promise(book: Rulebook, position: Position) -> int:
    promise = 8 * sum(map(len, position.foundations)) - len(position.waste)
    promise += cards_in_order(book, position) - 4 * sum(map(len, position.reserves))
    for pile in position.tableau:
        promise -= 4 * pile.hidden + 2 * bool(pile)
        for onto, card in pairwise(pile.face_up):
            promise += (card.rank + 1 == onto.rank) * (2 + (card.suit == onto.suit)) - 2
    return promise
