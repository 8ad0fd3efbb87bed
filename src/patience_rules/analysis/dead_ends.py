"""Finds out whether the moves that remain can lead anywhere."""

from __future__ import annotations

from collections.abc import Mapping
from enum import StrEnum
from heapq import heappop, heappush
from typing import final

import attrs

from patience_rules.analysis.board.choice import fair_board
from patience_rules.analysis.board.protocol import DRAW
from patience_rules.analysis.board.shortcuts import Shortcuts, is_read_in_full
from patience_rules.analysis.costs.weights import weights_for
from patience_rules.analysis.traits import traits_of
from patience_rules.analysis.unseen import as_seen
from patience_rules.errors import require_int, require_type
from patience_rules.model import PileId, Position
from patience_rules.rules import Outcome, Variant
from patience_rules.rules.engine.referee import Referee
from patience_rules.variants.registry import referee_for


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

    For yes: ``no-moves``, ``draw-blocked``, ``dead-stock``, ``no-progress`` or ``no-sorting``.
    For no: ``won``, ``can-win``, ``can-draw``, ``can-turn``, ``can-go-up`` or ``can-sort``.
    For unknown: ``search-limit``.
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


# The catalogues' tool reads this mapping by its name.
SENTENCES: Mapping[str, str] = {
    "no-moves": "No move is left.",
    "draw-blocked": (
        "Moves remain, but no draw can ever be made, and no card can turn up or reach a foundation."
    ),
    "no-progress": "Moves remain, but none can ever turn a card or reach a foundation.",
    "no-sorting": "Moves remain, but none can ever put another card in order.",
    "dead-stock": "The stock can be turned for ever, but no pass can offer a move.",
    "won": "The game is won.",
    "can-win": "The game can still be won.",
    "can-draw": "A draw can still be made.",
    "can-turn": "A card can still be turned up.",
    "can-go-up": "A card can still reach a foundation.",
    "can-sort": "A card can still be put in order.",
    "search-limit": "No way forward was found, but not every move was tried.",
}


def _found(answer: Answer, reason: str) -> DeadEnd:
    return DeadEnd(answer, reason, SENTENCES[reason])


def dead_end(variant: Variant | str, position: Position, *, max_nodes: int = 50_000) -> DeadEnd:
    """Whether no line of play can ever turn a card, draw, add to the foundations or win.

    It tries at most `max_nodes` moves, looks at no hidden card, and is never wrong: when the
    moves run out first, the answer is unknown. A lost game is a dead end, and a won one is not.
    Where redeals are endless and the whole stock is in the waste, a draw alone is no way forward.
    Nor is a redeal without a shuffle. Where rows are sorted, to put a card in order is one.
    """
    referee, position = referee_for(variant), as_seen(position)
    max_nodes = require_int("max_nodes", max_nodes, 1)
    outcome = referee.outcome(position)
    if outcome is not Outcome.PLAYING:
        return (
            _found(Answer.NO, "won") if outcome is Outcome.WON else _found(Answer.YES, "no-moves")
        )
    return _search(referee, position, max_nodes)


def _search(referee: Referee, position: Position, max_nodes: int) -> DeadEnd:
    traits = traits_of(referee.book, position)
    are_alike = is_read_in_full(traits, position)
    shortcuts = Shortcuts(one_of_each=are_alike, any_space=are_alike)
    board = fair_board(referee, traits, position, weights_for(traits, "hints"), shortcuts)
    has_seen_the_stock = traits.redeals_for_ever and not position.stock
    drawing, sorts_rows = traits.book.drawing.like, traits.book.winning.like.sorts_rows
    only_rearranges = drawing.rearranges and not (drawing.shuffles or position.stock)
    start = board.start()
    cards = board.cards_in_play(start)
    seen = {start.key}
    waiting = [(0, 0, 0, start)]
    tried, can_redeal, waste_can_move = 0, False, False
    while waiting:
        *_, state = heappop(waiting)
        if board.is_won(state):
            return _found(Answer.NO, "can-win")
        may_draw = not only_rearranges and board.may_draw(state)
        if may_draw and not has_seen_the_stock:
            return _found(Answer.NO, "can-draw")
        can_redeal |= may_draw
        for child in board.children(state, 0):
            if tried == max_nodes:
                return _found(Answer.UNKNOWN, "search-limit")
            tried += 1
            cost, key, _, _, step = child
            if has_seen_the_stock and not waste_can_move and step != DRAW:
                waste_can_move = board.moves(state, step)[0].source == PileId.WASTE
            if key in seen or (after := board.enter(state, child, 0)) is None:
                continue
            if after.has_turned:
                return _found(Answer.NO, "can-turn")
            if board.cards_in_play(after) < cards:
                return _found(Answer.NO, "can-sort" if sorts_rows else "can-go-up")
            seen.add(key)
            # A space may be what stands in the way of a draw.
            spaces = board.spaces(after) if position.stock else 0
            heappush(waiting, (spaces, cost, tried, after))
    if can_redeal and not waste_can_move:
        return _found(Answer.YES, "dead-stock")
    if position.stock:
        return _found(Answer.YES, "draw-blocked")
    return _found(Answer.YES, "no-sorting" if sorts_rows else "no-progress")
