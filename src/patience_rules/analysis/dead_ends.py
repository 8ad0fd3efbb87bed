"""Finds out whether the moves that remain can lead anywhere."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from enum import StrEnum
from heapq import heappop, heappush
from itertools import pairwise
from typing import final

import attrs

from patience_rules.analysis.spaces import one_space_each
from patience_rules.analysis.traits import Link, Traits, cards_up, traits_of
from patience_rules.analysis.unseen import as_seen, first_reveal
from patience_rules.errors import require_int, require_type
from patience_rules.model import Card, Move, Position
from patience_rules.rules import Outcome, Variant, any_variant
from patience_rules.variants.registry import resolve


class Answer(StrEnum):
    """Whether a position is a dead end. Only `YES` is true in an ``if``."""

    YES = "yes"
    NO = "no"
    UNKNOWN = "unknown"

    def __bool__(self) -> bool:
        return self is Answer.YES


@final
@attrs.frozen
class DeadEnd:
    """What `dead_end` found. It is true in an ``if`` only when the dead end is proved."""

    answer: Answer
    """Yes, no or unknown."""
    reason: str
    """A word for programs. More may be added.

    For yes: ``no-moves``, ``draw-blocked`` or ``no-progress``. For no: ``won``, ``can-win``,
    ``can-draw``, ``can-turn`` or ``can-go-up``. For unknown: ``search-limit``.
    """
    message: str
    """A sentence in English."""

    def __attrs_post_init__(self) -> None:
        require_type("an answer", self.answer, Answer)
        require_type("a dead end's reason", self.reason, str)
        require_type("a dead end's message", self.message, str)

    def __bool__(self) -> bool:
        return bool(self.answer)

    def __str__(self) -> str:
        return self.message


_NO_MOVES = DeadEnd(Answer.YES, "no-moves", "No move is left.")
_DRAW_BLOCKED = DeadEnd(
    Answer.YES,
    "draw-blocked",
    "Moves remain, but no draw can ever be made, and no card can turn up or reach a foundation.",
)
_NO_PROGRESS = DeadEnd(
    Answer.YES, "no-progress", "Moves remain, but none can ever turn a card or reach a foundation."
)
_WON = DeadEnd(Answer.NO, "won", "The game is won.")
_CAN_WIN = DeadEnd(Answer.NO, "can-win", "The game can still be won.")
_CAN_DRAW = DeadEnd(Answer.NO, "can-draw", "A draw can still be made.")
_CAN_TURN = DeadEnd(Answer.NO, "can-turn", "A card can still be turned up.")
_CAN_GO_UP = DeadEnd(Answer.NO, "can-go-up", "A card can still reach a foundation.")
_SEARCH_LIMIT = DeadEnd(
    Answer.UNKNOWN, "search-limit", "No way forward was found, but not every move was tried."
)


def dead_end(variant: Variant | str, position: Position, *, max_nodes: int = 50_000) -> DeadEnd:
    """Whether no line of play can ever turn a card, draw, add to the foundations or win.

    It tries at most `max_nodes` moves, looks at no hidden card, and is never wrong: when the
    moves run out first, the answer is unknown. A lost game is a dead end, and a won one is not.
    """
    variant, position = resolve(variant), as_seen(position)
    max_nodes = require_int("max_nodes", max_nodes, 1)
    outcome = variant.outcome(position)
    if outcome is not Outcome.PLAYING:
        return _WON if outcome is Outcome.WON else _NO_MOVES
    return _search(variant, position, max_nodes)


def _search(variant: Variant, start: Position, max_nodes: int) -> DeadEnd:
    traits, advance = traits_of(variant), any_variant.advancer(variant)
    already_up = cards_up(start)
    identify = _identifier(traits)
    seen = {identify(start)}
    waiting = [((0, 0), 0, start)]
    tried = 0
    while waiting:
        position = heappop(waiting)[-1]
        if variant.outcome(position) is Outcome.WON:
            return _CAN_WIN
        moves = variant.legal_moves(position)
        if Move.DRAW in moves:
            return _CAN_DRAW
        for move in one_space_each(position, moves) if traits.columns_are_alike else moves:
            if tried == max_nodes:
                return _SEARCH_LIMIT
            tried += 1
            after, effects = advance(position, move)
            if first_reveal(effects) is not None:
                return _CAN_TURN
            if cards_up(after) > already_up:
                return _CAN_GO_UP
            if (identity := identify(after)) not in seen:
                seen.add(identity)
                heappush(waiting, (_distance(traits, after), tried, after))
    return _DRAW_BLOCKED if start.stock else _NO_PROGRESS


def _identifier(traits: Traits) -> Callable[[Position], Hashable]:
    """A function that is equal for two positions only if the same can be reached from both."""
    numbers: dict[tuple[tuple[Card, ...], int], int] = {}

    def in_any_order(position: Position) -> Hashable:
        columns = [numbers.setdefault((p.cards, p.hidden), len(numbers)) for p in position.tableau]
        others = (position.waste, *position.cells, *position.foundations)
        return *sorted(columns), *[pile.cards for pile in others]

    return in_any_order if traits.columns_are_alike else lambda position: position


def _distance(traits: Traits, position: Position) -> tuple[int, int]:
    """A guess at how far off a way forward is: spaces that may block a draw, then disorder."""
    spaces = sum(not pile.cards for pile in position.tableau)
    faults = len(position.waste) - spaces
    for pile in position.tableau:
        for onto, card in pairwise(pile.face_up):
            faults += Link.RUN - traits.link(card, onto)
    return spaces if position.stock else 0, faults
