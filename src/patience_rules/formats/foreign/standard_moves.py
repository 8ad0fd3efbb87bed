"""The standard FreeCell notation, in which a move names two piles and leaves the rest unsaid."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from patience_rules.errors import NotationError
from patience_rules.model import Card, Move, PileId, Position, Rank, Suit
from patience_rules.model.pile_id import CELL, FOUNDATION, TABLEAU
from patience_rules.model.position import pile_at
from patience_rules.play.expand import expand
from patience_rules.play.typed_move import judge
from patience_rules.rules import IllegalMoveError, Reason, Refusal
from patience_rules.rules.engine.referee import Referee

HOME = PileId.foundation(0)
"""As a target, any foundation."""
_CELLS = "abcdefgklmn"  # fc-solve goes from g to k
_PILE = re.compile(rf"[1-9][0-9]?|[{_CELLS}]")
_WORD = re.compile(r"([0-9a-n]{2,4})(?:v([1-9a-f][0-9a-f]?))?")
_NO_SUCH_GROUP = (Reason.NOT_A_RUN, Reason.ONE_AT_A_TIME, Reason.ONE_OR_WHOLE)
_WRONG_COUNT = (Reason.DOES_NOT_BUILD, Reason.DOES_NOT_FILL, *_NO_SUCH_GROUP)


class StandardMove(NamedTuple):
    """A move as it is written, which only a position can turn into a `Move`."""

    text: str
    routes: tuple[tuple[PileId, PileId], ...]
    """The source and the target. ``112`` has two such pairs, and ``0h`` none."""
    size: int | None
    """How many cards move, if that is written."""


@lru_cache(maxsize=1024)
def read_standard(word: str) -> StandardMove | None:
    """The move that a word in lower case is, if it is one: ``26``, ``3a``, ``ah`` or ``26v4``."""
    match = _WORD.fullmatch(word)
    if match is None:
        return None
    if word == "0h":  # fc-solve counts columns from 0 when it takes a finished run off
        return StandardMove(word, (), None)
    piles = match[1]
    routes = tuple(
        (_named_pile(source), _named_pile(target))
        for source, target in ((piles[:cut], piles[cut:]) for cut in (1, 2))
        if _PILE.fullmatch(source) and (target == "h" or _PILE.fullmatch(target))
    )
    return StandardMove(word, routes, int(match[2], 16) if match[2] else None) if routes else None


def _named_pile(name: str) -> PileId:
    if name.isdigit():
        return PileId.tableau(int(name) - 1)
    return HOME if name == "h" else PileId.cell(_CELLS.index(name))


class Meaning(NamedTuple):
    """What a written move may stand for."""

    move: Move
    steps: tuple[Move, ...]
    """The move, or the legal ones that carry out a group move which the game does not have."""


def meanings(
    referee: Referee, position: Position, written: StandardMove, *, counts_are_written: bool
) -> list[Meaning]:
    """What a move can mean here, likeliest first. If it is illegal, the error says why.

    There are several only for a move into a space, in a text that writes no counts.
    """
    if not written.routes:
        raise IllegalMoveError(Refusal(Reason.NO_SUCH_PILE, "Columns count from 1."))
    routes = [
        route for route in written.routes if all(pile_at(position, at) is not None for at in route)
    ]
    found, refusals = [], []
    for source, target in routes or written.routes[:1]:
        for count in _counts(position, source, target, written.size, counts_are_written):
            move = Move(source, target, count)
            verdict = _judge_route(referee, position, move)
            if isinstance(verdict, Move):
                found.append(Meaning(verdict, (verdict,)))
                continue
            refusals.append(verdict)
            if verdict.reason in _NO_SUCH_GROUP and _is_built(referee, position, move):
                with suppress(IllegalMoveError):
                    found.append(Meaning(move, expand(referee.book.variant, position, move)))
    if not found:
        raise IllegalMoveError(min(refusals, key=lambda refusal: refusal.reason in _WRONG_COUNT))
    first, last = found[0].move, found[-1].move
    if first != last and (position[first.target] or first.source != last.source):
        raise NotationError(f"it could mean {first} or {last}: write the one that you mean")
    return found


def _is_built(referee: Referee, position: Position, move: Move) -> bool:
    onto = pile_at(position, move.target)
    if onto is None or move.target.kind is not TABLEAU or referee.book.is_a_guess:
        return False
    cards = (*onto.cards[-1:], *position[move.source].cards[-move.count :])
    return all(card in referee.book.builds_on[under] for under, card in pairwise(cards))


def _counts(
    position: Position, source: PileId, target: PileId, written: int | None, are_written: bool
) -> list[int]:
    if written is not None:
        return [written]
    pile, onto = pile_at(position, source), pile_at(position, target)
    if not pile or onto is None or not (source.kind is target.kind is TABLEAU):
        return [1]
    return [1] if are_written and not onto else [1, *range(len(pile.face_up), 1, -1)]


def _judge_route(referee: Referee, position: Position, move: Move) -> Move | Refusal:
    is_open = move.target.kind is FOUNDATION
    return judge(referee, position, f"{move.source}-fx{move.count}" if is_open else move)


def automatic_moves(referee: Referee, position: Position) -> tuple[list[Move], Position]:
    """The moves that published solutions leave out, and the position after them.

    The rule belongs to the notation. It is not `safe_moves`, which may come to play more or less.
    """
    moves: list[Move] = []
    while len(position.foundations) >= len(Suit) and (
        move := next(_going_up(referee, position), None)
    ):
        moves.append(move)
        position = referee.apply(position, move)
    return moves, position


def _going_up(referee: Referee, position: Position) -> Iterator[Move]:
    piles = position.piles
    in_play = {
        card for at, pile in piles.items() if at.kind is not FOUNDATION for card in pile.cards
    }
    for source, pile in piles.items():
        card = pile.top
        if card is None or source.kind not in (TABLEAU, CELL):
            continue
        if card.rank <= Rank.TWO or in_play.isdisjoint(_built_on(card)):
            verdict = _judge_route(referee, position, Move(source, HOME))
            if isinstance(verdict, Move):
                yield verdict


@cache
def _built_on(card: Card) -> tuple[Card, ...]:
    lower = (Card(card.rank - 1, suit) for suit in Suit)
    return tuple(other for other in lower if other.color is not card.color)
