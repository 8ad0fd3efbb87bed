"""Turns a variant's hooks into a list of moves, a check and a result."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

from patience_rules.errors import IllegalMoveError, VariantError, require_type
from patience_rules.model import Card, Effect, Move, PileId, PileKind, Position
from patience_rules.model.card import RANKS
from patience_rules.model.effects import trusted_transfer
from patience_rules.model.pile_id import CELL, FOUNDATION, RESERVE, STOCK, TABLEAU, WASTE, places
from patience_rules.model.position import pile_at
from patience_rules.rules.deal_plan import DealPlan, wrong_shape
from patience_rules.rules.description import Description
from patience_rules.rules.move_table import MoveTable
from patience_rules.rules.parts.constants import NOTHING
from patience_rules.rules.parts.goals import Goal
from patience_rules.rules.parts.sequences import base_rank_of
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
        self._columns, self._cells = len(plan.depths), len(plan.cells)
        self._foundations = len(plan.foundations)
        self._move_table = MoveTable(description, len(plan.foundations))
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
        self._trusts_its_list = "check" not in written
        self._last_listed: tuple[Position | None, tuple[Move, ...]] = None, ()

        # A column that shows this many cards sets nothing off. With a def, there is no telling.
        too_many = len(RANKS) if description.runs_leave else len(rules.pack)
        self._calm_sizes = frozenset(() if "afterwards" in written else range(1, too_many))
        self._last_at_rest: Position | None = None

        # What no table can hold is asked about each move that it may refuse.
        self._doubts_all = "veto" in written
        self._doubts_spaces = "fills_space" in written or bool(
            self._space_rule and isinstance(self._space_rule.which, PileKind)
        )
        self._doubts_returns = self._base_rule is not None and rules.foundation_returns
        self._doubts_any = self._doubts_all or self._doubts_spaces or self._doubts_returns

    def _require_shape(self, position: Position) -> None:
        if type(position) is not Position:
            require_type("a position", position, Position)
        if (
            len(position.tableau) != self._columns
            or len(position.foundations) != self._foundations
            or len(position.cells) != self._cells
        ):
            shape = self._columns, self._foundations, self._cells, len(position.reserves)
            raise wrong_shape(position, shape, self._rules.key)

    def legal_moves(self, position: Position) -> tuple[Move, ...]:
        self._require_shape(position)
        if self._is_won is not None and self._is_won(position):
            return ()
        moves = self._move_table.moves(position)
        if self._refuse_draw(position) is None:
            moves.append(_DRAW)
        if self._doubts_any:
            moves = self._confirmed(position, moves)
        listed = tuple(moves)
        if self._trusts_its_list:
            self._last_listed = position, listed
        return listed

    def _confirmed(self, position: Position, moves: list[Move]) -> list[Move]:
        if self._doubts_all:
            return [move for move in moves if self.check(position, move) is None]
        if self._doubts_returns and not self._may_return(position):
            moves = [move for move in moves if move.source.kind is not FOUNDATION]
        columns = position.tableau
        if not self._doubts_spaces or all([pile.cards for pile in columns]):  # noqa: C419
            return moves
        return [
            move
            for move in moves
            if move.target.kind is not TABLEAU
            or columns[move.target.index].cards
            or self._fills(position, move, position[move.source].cards[-move.count :])
        ]

    def _fills(self, position: Position, move: Move, cards: tuple[Card, ...]) -> bool:
        rule = self._space_rule
        return self._fills_space(cards) and (
            rule is None
            or rule._admits(cards[0], move.source.kind, base_rank_of(self._rules, position))
        )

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
            if kind is not TABLEAU or not self._move_table.lifts_runs:
                return refuse(Reason.ONE_AT_A_TIME, source, *cards)
            for onto, card in pairwise(cards):
                if card not in self._move_table.joins_on[onto]:
                    return refuse(Reason.NOT_A_RUN, source, onto, card)
            if self._group_rule is not None:
                return self._group_rule._refuse_group(source, pile, cards) or cards
        return cards

    def liftable(self, position: Position) -> list[tuple[PileId, int]]:
        """Each source and count that `lift` allows, in the order of the notation."""
        lifts = [(PileId.WASTE, 1)] if position.waste.cards and self._rules.has_waste else []
        for kind, row in (
            (FOUNDATION, position.foundations if self._may_return(position) else ()),
            (CELL, position.cells),
            (RESERVE, position.reserves),
            (TABLEAU, position.tableau),
        ):
            has_groups = kind is TABLEAU and self._move_table.lifts_runs
            for place, pile in zip(places(kind, len(row)), row) if row else ():  # noqa: B905
                if pile.top is not None:
                    lifts.append((place, 1))
                    for count in self._move_table.group_sizes(pile) if has_groups else ():
                        lifts.append((place, count))
        return lifts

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
                fills = self._fills(position, move, cards)
                return None if fills else refuse(Reason.DOES_NOT_FILL, target, *cards)
            if pile.top is None:
                return refuse(Reason.FACE_DOWN, target)
            if cards[0] in self._move_table.builds_on[pile.top]:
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
        goes_up = self._move_table.foundations.takes(position, target.index, cards[0])
        return None if goes_up else refuse(Reason.DOES_NOT_GO_UP, target, *cards)

    def advance(self, position: Position, move: Move) -> tuple[Position, tuple[Effect, ...]]:
        """Check a move and make it: the next position, and the effects that lead there."""
        # A move that has just been listed for this very position needs no second look.
        listed_at, listed = self._last_listed
        for known in listed if listed_at is position else ():
            if known is move:
                break
        else:
            if (refusal := self._rules.check(position, move)) is not None:
                raise IllegalMoveError(refusal)
        source, target = move.source, move.target
        if source.kind is STOCK:
            effects = tuple(self._draw(position))
        else:
            pile = position.tableau[source.index] if source.kind is TABLEAU else position[source]
            effects = (trusted_transfer(source, target, pile.cards[-move.count :]),)
        was_at_rest = position is self._last_at_rest
        position = position.after(effects)
        if was_at_rest and source.kind is target.kind is TABLEAU:
            left, grown = position.tableau[source.index], position.tableau[target.index]
            calm = self._calm_sizes
            if len(left.cards) - left.hidden in calm and len(grown.cards) - grown.hidden in calm:
                self._last_at_rest = position
                return position, effects
        rounds = 0
        while following := tuple(self._afterwards(position)):
            rounds += 1
            if rounds > MAX_AUTOMATIC_ROUNDS:
                raise VariantError(
                    f"{type(self._rules).__name__}.afterwards never ends: {MAX_AUTOMATIC_ROUNDS:,} "
                    f"rounds after {move} it still gives {following[0]}. It must return "
                    "nothing once the table is at rest"
                )
            position = position.after(following)
            effects += following
        self._last_at_rest = position
        return position, effects
