"""A quick player that gets far into games, where a random one goes round in circles."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, pairwise
from random import Random
from typing import NamedTuple

from patience_rules.model import Move, Position
from patience_rules.rules import Variant

_WHIM = 0.15  # how often it makes a move that gains nothing, to reach odd positions too
_MOST_CHOICES = 20


class _Candidate(NamedTuple):
    move: Move
    result: Position


def play_on(variant: Variant, position: Position, random: Random) -> Iterator[Move]:
    """Moves that lead on from `position` and never repeat one, until there is none left."""
    seen = {position}
    while True:
        legal = variant.legal_moves(position)
        shuffled = random.sample(legal, len(legal))
        tried = (_Candidate(move, variant.apply(position, move)) for move in shuffled)
        choices = list(islice((each for each in tried if each.result not in seen), _MOST_CHOICES))
        if not choices:
            return
        move, position = _choose(position, choices, random)
        seen.add(position)
        yield move


def _choose(position: Position, choices: list[_Candidate], random: Random) -> _Candidate:
    if random.random() < _WHIM:
        return choices[0]
    best = max(choices, key=lambda choice: _promise(choice.result))
    if _promise(best.result) > _promise(position):
        return best
    return next((choice for choice in choices if choice.move == Move.DRAW), best)


def _promise(position: Position) -> int:
    promise = 8 * sum(map(len, position.foundations)) - len(position.waste)
    promise -= 4 * sum(map(len, position.reserves))
    for pile in position.tableau:
        promise -= 4 * pile.hidden + 2 * bool(pile)
        for onto, card in pairwise(pile.face_up):
            promise += (card.rank + 1 == onto.rank) * (2 + (card.suit == onto.suit)) - 2
    return promise
