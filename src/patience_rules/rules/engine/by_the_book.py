"""The referee that plays by the parts of a rulebook."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Final

from patience_rules.errors import VariantError, require_type
from patience_rules.model import Effect, Move, Pile, PileId, Position
from patience_rules.model.changes import (
    FOUNDATION,
    STOCK,
    TABLEAU,
    WASTE,
    carried_out,
    pile_of,
    shifted,
)
from patience_rules.model.fields import MoveFields, PositionFields
from patience_rules.model.trusted import trusted_transfer
from patience_rules.rules.deal_plan import wrong_shape
from patience_rules.rules.engine.amended import AmendedLister
from patience_rules.rules.engine.lister import Lister
from patience_rules.rules.engine.reasons import why_not_landed, why_not_lifted
from patience_rules.rules.engine.referee import Referee
from patience_rules.rules.facts import ALL_UP, Aftermath
from patience_rules.rules.refusal import IllegalMoveError, Reason, Refusal, refuse
from patience_rules.rules.rulebook import Rulebook
from patience_rules.rules.variant import Outcome, outcome_from

_DRAW: Final = Move.DRAW
_NOWHERE: Final = Position([Pile()])
MAX_AUTOMATIC_ROUNDS: Final = 1_000


class BookReferee(Referee):
    """What `Rules` does with its hooks. Equal variants share one."""

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        book.require_fitting(book.parts)
        self._columns, self._cells = book.columns, book.cells
        self._foundations = len(book.plan.foundations)
        self._lister = AmendedLister(book) if book.amendments else Lister(book)
        self._is_plain = not (book.amendments or book.founding.removes)

        # Where a part gives its rule as data, that is quicker to play than the part.
        route, ending, aftermath = book.drawing.route, book.winning.ending, book.following.aftermath
        self._refuse_draw: Callable[[Position], Refusal | None] = (
            route.refuse if route else partial(book.drawing.refuse_draw, book)
        )
        self._draw: Callable[[Position], Iterable[Effect]] = (
            route.effects if route else partial(book.drawing.draw, book)
        )
        self._draws_freely = route is not None and route.to is not None and not route.waits
        self._minds_spaces = route is not None and route.spaces == "refuse"
        self._draws_one = route is not None and route.to is WASTE and route.rounds == 1
        self._must_use_the_stock = ending is not None and ending.clears_the_rest
        self._is_won = ending.is_met if ending else partial(book.winning.is_won, book)
        self._afterwards = book.following.afterwards
        self._veto = None if book.limiting.room else book.limiting.veto
        self._only_turning_follows = aftermath == Aftermath()
        self._only_turns_up = self._only_turning_follows and route is not None
        calm = aftermath.calm_sizes if aftermath else range(0)
        self._fewest_calm, self._most_calm = calm.start, min(calm.stop - 1, len(book.pack))

        # With every card up for good there is no move anyway, so the goal need not be asked.
        self._may_win_with_moves_left = ending != ALL_UP or book.foundation_returns or not route
        self._own_check = book.variant.check if "check" in book.overruling else None
        self._last_listed: tuple[Position, tuple[Move, ...]] = _NOWHERE, ()
        self._last_at_rest = _NOWHERE

    def _require_shape(self, position: Position) -> None:
        if type(position) is not Position:
            require_type("a position", position, Position)
        if (
            len(position.tableau) != self._columns
            or len(position.foundations) != self._foundations
            or len(position.cells) != self._cells
        ):
            shape = self._columns, self._foundations, self._cells, len(position.reserves)
            raise wrong_shape(position, shape, self.book.variant.key)

    def legal_moves(self, position: Position) -> tuple[Move, ...]:
        listed_at, listed = self._last_listed
        if listed_at is position:
            return listed
        if position is not self._last_at_rest:
            self._require_shape(position)
        if self._may_win_with_moves_left and self._has_won(position):
            return ()
        table: PositionFields = position
        moves = self._lister.moves(position)
        plainly_draws = self._draws_freely and table.stock.cards != ()  # which saves asking
        if plainly_draws and self._minds_spaces:
            for pile in table.tableau:
                if not pile.cards:
                    plainly_draws = False
        if plainly_draws or self._refuse_draw(position) is None:
            moves.append(_DRAW)
        if self._veto is not None:
            moves = self.book.limiting.allowed(self.book, position, moves)
        listed = tuple(moves)
        self._last_listed = position, listed
        return listed

    def _has_won(self, position: Position) -> bool:
        table: PositionFields = position
        if self._must_use_the_stock and (table.stock.cards or table.waste.cards):
            return False
        return self._is_won(position)

    def check(self, position: Position, move: Move) -> Refusal | None:
        self._require_shape(position)
        if type(move) is not Move:
            require_type("a move", move, Move)
        source = move.source
        if source.kind is STOCK and (move is _DRAW or move == _DRAW):
            if (refusal := self._refuse_draw(position)) is not None:
                return refusal
        elif not self._lister.allows(position, move):
            unlifted = self.check_lift(position, source, move.count)
            return unlifted or why_not_landed(self.book, position, move)
        if self._may_win_with_moves_left and self._has_won(position):
            return refuse(Reason.GAME_WON, source)
        return None if self._veto is None else self._veto(self.book, position, move)

    def outcome(self, position: Position) -> Outcome:
        can_move = bool(self.legal_moves(position))
        return outcome_from(is_won=not can_move and self._has_won(position), can_move=can_move)

    def lifts(self, position: Position) -> list[tuple[PileId, int]]:
        return self._lister.lifts(position)

    def check_lift(self, position: Position, source: PileId, count: int) -> Refusal | None:
        if self._lister.may_lift(position, source, count):
            return None
        return why_not_lifted(self.book, position, source, count)

    def apply(self, position: Position, move: Move) -> Position:
        return self._play(position, move, None)

    def advance(self, position: Position, move: Move) -> tuple[Position, tuple[Effect, ...]]:
        effects: list[Effect] = []
        return self._play(position, move, effects), tuple(effects)

    def _play(self, position: Position, move: Move, told: list[Effect] | None) -> Position:
        """The position after a move. Its effects are added to `told`, if anyone wants them."""
        # A move that has just been listed for this very position needs no second look.
        listed_at, listed = self._last_listed
        for known in listed if listed_at is position and self._own_check is None else ():
            if known is move:
                break
        else:
            if (refusal := (self._own_check or self.check)(position, move)) is not None:
                raise IllegalMoveError(refusal)
        table: PositionFields = position
        made: MoveFields = move
        source, target, count = made.source, made.target, made.count
        is_draw = source.kind is STOCK
        if (self._draws_one and table.stock.cards) if is_draw else self._is_plain:
            if told is not None:
                told.append(trusted_transfer(source, target, pile_of(table, source).cards[-count:]))
            table = after = shifted(position, source, target, count)
        else:
            effects = tuple(self._draw(position)) if is_draw else self._amended(position, move)
            if told is not None:
                told += effects
            table = after = carried_out(position, effects)
        # After a table at rest, only the piles that have changed can set anything off.
        if position is not self._last_at_rest:
            is_calm = False
        elif is_draw:
            is_calm = self._only_turns_up
        elif not self._is_plain:
            is_calm = False
        elif self._only_turns_up:
            left = table.tableau[source.index] if source.kind is TABLEAU else pile_of(table, source)
            is_calm = left.top is not None or not left.cards
        elif is_calm := source.kind is TABLEAU and target.kind is TABLEAU:
            left, grown = table.tableau[source.index], table.tableau[target.index]
            fewest, most = self._fewest_calm, self._most_calm
            is_calm = fewest <= len(left.cards) - left.hidden <= most
            is_calm = is_calm and fewest <= len(grown.cards) - grown.hidden <= most
        self._last_at_rest = after = after if is_calm else self._settled(after, move, told)
        return after

    def _settled(self, position: Position, move: Move, told: list[Effect] | None) -> Position:
        """The position once nothing more follows by itself."""
        if self._only_turning_follows and not _has_a_card_to_turn(position):
            return position
        rounds = 0
        while following := tuple(self._afterwards(self.book, position)):
            rounds += 1
            if rounds > MAX_AUTOMATIC_ROUNDS:
                raise VariantError(
                    f"{type(self.book.variant).__name__}.afterwards never ends: "
                    f"{MAX_AUTOMATIC_ROUNDS:,} rounds after {move} it still gives {following[0]}. "
                    "It must return nothing once the table is at rest"
                )
            position = carried_out(position, following)
            if told is not None:
                told += following
        return position

    def _amended(self, position: Position, move: Move) -> tuple[Effect, ...]:
        book, source, target = self.book, move.source, move.target
        for amendment in book.amendments:
            if effects := amendment.effects(book, position, move):
                return effects
        removed = book.founding.removes and target.kind is FOUNDATION
        return (trusted_transfer(source, target, position[source].cards[-move.count :], removed),)


def _has_a_card_to_turn(table: PositionFields) -> bool:
    for pile in table.tableau + table.reserves:  # noqa: SIM110
        if pile.top is None and pile.cards:
            return True
    return False
