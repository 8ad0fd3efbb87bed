"""Turns a variant's hooks into a list of moves, a check and a result."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

from patience_rules.errors import DealError, IllegalMoveError, VariantError, require_type
from patience_rules.model import Card, Effect, Move, Pile, PileId, Position
from patience_rules.model.effects import trusted_transfer
from patience_rules.model.pile_id import CELL, FOUNDATION, STOCK, TABLEAU, WASTE
from patience_rules.model.position import pile_at
from patience_rules.rules.layout import Layout
from patience_rules.rules.move_table import MoveTable
from patience_rules.rules.refusal import Reason, Refusal, refuse

if TYPE_CHECKING:
    from patience_rules.rules.base import Rules

_DRAW = Move.DRAW
MAX_AUTOMATIC_ROUNDS = 1_000


def shape_of(position: Position) -> tuple[int, int, int]:
    """How many columns, foundations and cells a position has."""
    return len(position.tableau), len(position.foundations), len(position.cells)


def wrong_shape(position: Position, shape: tuple[int, int, int], key: str) -> DealError:
    """The error for a position whose piles are not those of the game."""
    faults = [
        f"{wanted} {name}, not {held}"
        for name, wanted, held in zip(
            ("columns", "foundations", "cells"), shape, shape_of(position), strict=True
        )
        if wanted != held
    ]
    return DealError(f"a position of {key} has {', and '.join(faults)}")


class Referee:
    """What `Rules` does with its hooks. Equal variants share one."""

    def __init__(self, rules: Rules, layout: Layout, *, asks_hooks: bool) -> None:
        self._rules = rules
        self._shape = len(layout.depths), len(layout.foundations), len(layout.cells)
        self._table = MoveTable(rules, len(layout.foundations))
        # False while the hooks that no table can hold all have their defaults, which allow all.
        self._asks_hooks = asks_hooks

    def _require_shape(self, position: Position) -> None:
        if type(position) is not Position:
            require_type("a position", position, Position)
        if (len(position.tableau), len(position.foundations), len(position.cells)) != self._shape:
            raise wrong_shape(position, self._shape, self._rules.key)

    def legal_moves(self, position: Position) -> tuple[Move, ...]:
        self._require_shape(position)
        moves = self._table.moves(position)
        if self._rules.refuse_draw(position) is None:
            moves.append(_DRAW)
        if self._asks_hooks:
            moves = [move for move in moves if self.check(position, move) is None]
        return tuple(moves)

    def check(self, position: Position, move: Move) -> Refusal | None:
        self._require_shape(position)
        if type(move) is not Move:
            require_type("a move", move, Move)
        rules, source = self._rules, move.source
        if source.kind is STOCK and (move is _DRAW or move == _DRAW):
            refusal = rules.refuse_draw(position)
        else:
            lifted = self.lift(position, source, move.count)
            if isinstance(lifted, Refusal):
                return lifted
            refusal = self._refuse_landing(position, move, lifted)
        if refusal is None and self._asks_hooks:
            if rules.is_won(position):
                return refuse(Reason.GAME_WON, source)
            return rules.veto(position, move)
        return refusal

    def lift(self, position: Position, source: PileId, count: int) -> tuple[Card, ...] | Refusal:
        """The top `count` cards of `source`, or why they cannot be picked up."""
        pile, kind = pile_at(position, source), source.kind
        if pile is None or (kind is WASTE and not self._rules.has_waste):
            return refuse(Reason.NO_SUCH_PILE, source)
        if count > len(pile.cards) - pile.hidden:
            return refuse_unseen(pile, source, count)
        cards = pile.cards[-count:]
        if kind is FOUNDATION and not self._rules.foundation_returns:
            return refuse(Reason.STAYS_ON_FOUNDATION, source, *cards)
        if count > 1:
            if kind is not TABLEAU or not self._table.lifts_runs:
                return refuse(Reason.ONE_AT_A_TIME, source, *cards)
            for onto, card in pairwise(cards):
                if card not in self._table.joins_on[onto]:
                    return refuse(Reason.NOT_A_RUN, source, onto, card)
        return cards

    def _refuse_landing(
        self, position: Position, move: Move, cards: tuple[Card, ...]
    ) -> Refusal | None:
        source, target = move.source, move.target
        pile, kind = pile_at(position, target), target.kind
        if pile is None:
            return refuse(Reason.NO_SUCH_PILE, target)
        if kind is source.kind and target.index == source.index:
            return refuse(Reason.SAME_PILE, target, *cards)
        if kind is TABLEAU:
            if not pile.cards:
                fills = self._rules.fills_space(cards)
                return None if fills else refuse(Reason.DOES_NOT_FILL, target, *cards)
            if pile.top is None:
                return refuse(Reason.FACE_DOWN, target)
            if cards[0] in self._table.builds_on[pile.top]:
                return None
            return refuse(Reason.DOES_NOT_BUILD, target, cards[0], pile.top)
        if kind is STOCK or kind is WASTE:
            return refuse(Reason.NOT_A_TARGET, target, *cards)
        if len(cards) > 1:
            return refuse(Reason.ONE_AT_A_TIME, target, *cards)
        if kind is CELL:
            return refuse(Reason.CELL_FULL, target, *pile.cards) if pile.cards else None
        if source.kind is FOUNDATION:
            return refuse(Reason.STAYS_ON_FOUNDATION, source, *cards)
        takes = self._rules.foundation_takes(target.index, pile, cards[0])
        return None if takes else refuse(Reason.DOES_NOT_GO_UP, target, *cards)

    def advance(self, position: Position, move: Move) -> tuple[Position, tuple[Effect, ...]]:
        """Check a move and make it: the next position, and the effects that lead there."""
        rules, refusal = self._rules, self._rules.check(position, move)
        if refusal is not None:
            raise IllegalMoveError(refusal)
        source = move.source
        if source.kind is STOCK:
            effects = tuple(rules.draw(position))
        else:
            cards = position[source].cards[-move.count :]
            effects = (trusted_transfer(source, move.target, cards),)
        position = position.after(effects)
        rounds = 0
        while following := tuple(rules.afterwards(position)):
            rounds += 1
            if rounds > MAX_AUTOMATIC_ROUNDS:
                raise VariantError(
                    f"{type(rules).__name__}.afterwards never ends: {MAX_AUTOMATIC_ROUNDS:,} "
                    f"rounds after {move} it still gives {following[0]}. It must return "
                    "nothing once the table is at rest"
                )
            position = position.after(following)
            effects += following
        return position, effects


def refuse_unseen(pile: Pile, source: PileId, count: int) -> Refusal:
    """Why a pile with fewer than `count` face-up cards cannot give that many."""
    if not pile:
        return refuse(Reason.EMPTY_PILE, source)
    if source.kind is STOCK:
        return refuse(Reason.DRAW_ONLY, source)
    return refuse(Reason.TOO_FEW_CARDS if count > len(pile) else Reason.FACE_DOWN, source)
