"""Turns a variant's hooks into a list of moves, a check and a result."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

from patience_rules.errors import IllegalMoveError, VariantError, require_type
from patience_rules.model import Card, Effect, Move, PileId, Position
from patience_rules.model.effects import trusted_transfer
from patience_rules.model.pile_id import CELL, FOUNDATION, STOCK, TABLEAU, WASTE
from patience_rules.model.position import pile_at
from patience_rules.rules.deal_plan import DealPlan, wrong_shape
from patience_rules.rules.description import Description
from patience_rules.rules.move_table import MoveTable
from patience_rules.rules.parts.constants import NOTHING
from patience_rules.rules.parts.goals import Goal
from patience_rules.rules.refusal import Reason, Refusal, refuse, refuse_unseen

if TYPE_CHECKING:
    from patience_rules.rules.base import Rules

_DRAW = Move.DRAW
MAX_AUTOMATIC_ROUNDS = 1_000


class Referee:
    """What `Rules` does with its hooks. Equal variants share one."""

    def __init__(self, rules: Rules, description: Description, plan: DealPlan) -> None:
        self.description = description
        self._rules = rules
        self._shape = len(plan.depths), len(plan.foundations), len(plan.cells)
        self._table = MoveTable(description, len(plan.foundations))
        self._group_rule, self._space_rule = description.group_rule, description.space_rule
        self._base_rule = description.base_rule
        self._fills_space = description.hook("fills_space")
        self._refuse_draw, self._draw = description.hook("refuse_draw"), description.hook("draw")
        self._afterwards = description.hook("afterwards")

        # A hook that could change no answer is never asked.
        written = description.written
        has_veto = "veto" in written or description.veto is not NOTHING
        ends_with_moves = description.is_won is not Goal.ALL_UP or rules.foundation_returns
        ends_with_moves |= bool(written & {"is_won", "veto", "fills_space"})
        self._veto = description.hook("veto") if has_veto else None
        self._is_won = description.hook("is_won") if ends_with_moves else None
        self._doubts_all = "veto" in written
        self._doubts_groups = has_veto or self._group_rule is not None
        self._doubts_empty_targets = bool(
            "fills_space" in written or self._space_rule or self._base_rule
        )
        self._doubts_any = self._doubts_groups or self._doubts_empty_targets

    def _require_shape(self, position: Position) -> None:
        if type(position) is not Position:
            require_type("a position", position, Position)
        if (len(position.tableau), len(position.foundations), len(position.cells)) != self._shape:
            raise wrong_shape(position, (*self._shape, len(position.reserves)), self._rules.key)

    def legal_moves(self, position: Position) -> tuple[Move, ...]:
        self._require_shape(position)
        if self._is_won is not None and self._is_won(position):
            return ()
        moves = self._table.moves(position)
        if self._refuse_draw(position) is None:
            moves.append(_DRAW)
        if self._doubts_any:
            moves = self._confirmed(position, moves)
        return tuple(moves)

    def _confirmed(self, position: Position, moves: list[Move]) -> list[Move]:
        """Check those moves that a rule which no table can hold may refuse."""
        everything, groups, empty = (
            self._doubts_all,
            self._doubts_groups,
            self._doubts_empty_targets,
        )
        return [
            move
            for move in moves
            if not (
                everything
                or (groups and move.count > 1)
                or (empty and (move.source.kind is FOUNDATION or not position[move.target].cards))
            )
            or self.check(position, move) is None
        ]

    def check(self, position: Position, move: Move) -> Refusal | None:
        self._require_shape(position)
        if type(move) is not Move:
            require_type("a move", move, Move)
        source = move.source
        if source.kind is STOCK and (move is _DRAW or move == _DRAW):
            refusal: Refusal | None = self._refuse_draw(position)
        else:
            lifted = self.lift(position, source, move.count)
            if isinstance(lifted, Refusal):
                return lifted
            refusal = self._refuse_landing(position, move, lifted)
        if refusal is None:
            if self._is_won is not None and self._is_won(position):
                return refuse(Reason.GAME_WON, source)
            if self._veto is not None:
                refusal = self._veto(position, move)
        return refusal

    def lift(self, position: Position, source: PileId, count: int) -> tuple[Card, ...] | Refusal:
        """The top `count` cards of `source`, or why they cannot be picked up."""
        pile, kind = pile_at(position, source), source.kind
        if pile is None or (kind is WASTE and not self._rules.has_waste):
            return refuse(Reason.NO_SUCH_PILE, source)
        if count > len(pile.cards) - pile.hidden:
            return refuse_unseen(pile, source, count)
        cards = pile.cards[-count:]
        if kind is FOUNDATION and not self._may_return(position):
            return refuse(Reason.STAYS_ON_FOUNDATION, source, *cards)
        if count > 1:
            if kind is not TABLEAU or not self._table.lifts_runs:
                return refuse(Reason.ONE_AT_A_TIME, source, *cards)
            for onto, card in pairwise(cards):
                if card not in self._table.joins_on[onto]:
                    return refuse(Reason.NOT_A_RUN, source, onto, card)
            if self._group_rule is not None:
                return self._group_rule._refuse_group(source, pile, cards) or cards
        return cards

    def _may_return(self, position: Position) -> bool:
        # Only the cards on the foundations remember a dealt base, so the last of them stays.
        shows_the_base = self._base_rule and sum(map(len, position.foundations)) == 1
        return self._rules.foundation_returns and not shows_the_base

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
                if not self._fills_space(cards):
                    return refuse(Reason.DOES_NOT_FILL, target, *cards)
                rule = self._space_rule
                return rule and rule._refuse_space(self._rules, position, move, cards)
            if pile.top is None:
                return refuse(Reason.FACE_DOWN, target)
            if cards[0] in self._table.builds_on[pile.top]:
                return None
            return refuse(Reason.DOES_NOT_BUILD, target, cards[0], pile.top)
        if kind is not CELL and kind is not FOUNDATION:
            return refuse(Reason.NOT_A_TARGET, target, *cards)
        if len(cards) > 1:
            return refuse(Reason.ONE_AT_A_TIME, target, *cards)
        if kind is CELL:
            return refuse(Reason.CELL_FULL, target, *pile.cards) if pile.cards else None
        if source.kind is FOUNDATION:
            return refuse(Reason.STAYS_ON_FOUNDATION, source, *cards)
        if not self._rules.foundation_takes(target.index, pile, cards[0]):
            return refuse(Reason.DOES_NOT_GO_UP, target, *cards)
        if self._base_rule is None or pile.cards:
            return None
        return self._base_rule._refuse_start(self._rules, position, target, cards[0])

    def advance(self, position: Position, move: Move) -> tuple[Position, tuple[Effect, ...]]:
        """Check a move and make it: the next position, and the effects that lead there."""
        rules, refusal = self._rules, self._rules.check(position, move)
        if refusal is not None:
            raise IllegalMoveError(refusal)
        source = move.source
        if source.kind is STOCK:
            effects = tuple(self._draw(position))
        else:
            cards = position[source].cards[-move.count :]
            effects = (trusted_transfer(source, move.target, cards),)
        position = position.after(effects)
        rounds = 0
        while following := tuple(self._afterwards(position)):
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
