"""A quick player that gets far into games, where a random one goes round in circles."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, pairwise
from random import Random

from patience_rules.model import Move, Position
from patience_rules.rules import Variant

_WHIM = 0.15  # how often it makes a move that gains nothing, to reach odd positions too
_MOST_CHOICES = 20


def play_on(variant: Variant, position: Position, random: Random) -> Iterator[Move]:
    """Moves that lead on from `position` and never repeat one, until there is none left."""
    seen = {position}
    while True:
        legal = variant.legal_moves(position)
        tried = ((move, variant.apply(position, move)) for move in random.sample(legal, len(legal)))
        steps = list(islice((step for step in tried if step[1] not in seen), _MOST_CHOICES))
        if not steps:
            return
        move, position = _choose(position, steps, random)
        seen.add(position)
        yield move


def _choose(
    position: Position, steps: list[tuple[Move, Position]], random: Random
) -> tuple[Move, Position]:
    best = max(steps, key=lambda step: _promise(step[1]))
    if random.random() < _WHIM:
        return steps[0]
    if _promise(best[1]) > _promise(position):
        return best
    return next((step for step in steps if step[0] == Move.DRAW), best)


def _promise(position: Position) -> int:
    promise = 8 * sum(map(len, position.foundations)) - len(position.waste)
    promise -= 4 * sum(map(len, position.reserves))
    for pile in position.tableau:
        promise -= 4 * pile.hidden + 2 * bool(pile)
        for onto, card in pairwise(pile.face_up):
            promise += (card.rank + 1 == onto.rank) * (2 + (card.suit == onto.suit)) - 2
    return promise
