"""The referee that plays by the parts of a rulebook."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial

from patience_rules.errors import VariantError, require_type
from patience_rules.model import Effect, Move, Pile, PileId, Position
from patience_rules.model.effects import trusted_transfer
from patience_rules.model.pile_id import FOUNDATION, STOCK, TABLEAU
from patience_rules.rules.deal_plan import wrong_shape
from patience_rules.rules.engine.amended import AmendedLister
from patience_rules.rules.engine.lister import Lister
from patience_rules.rules.engine.reasons import why_not_landed, why_not_lifted
from patience_rules.rules.engine.referee import Referee
from patience_rules.rules.facts import ALL_UP, Aftermath
from patience_rules.rules.refusal import IllegalMoveError, Reason, Refusal, refuse
from patience_rules.rules.rulebook import Rulebook
from patience_rules.rules.variant import Outcome, outcome_from

_DRAW = Move.DRAW
_NOWHERE = Position([Pile()])
MAX_AUTOMATIC_ROUNDS = 1_000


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
        self._is_won = ending.is_met if ending else partial(book.winning.is_won, book)
        self._afterwards = book.following.afterwards
        self._veto = None if book.limiting.room else book.limiting.veto
        self._only_turns_up = aftermath == Aftermath() and route is not None
        calm_sizes = aftermath.calm_sizes[: len(book.pack)] if aftermath and self._is_plain else ()
        self._calm_sizes = frozenset(calm_sizes)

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
        if self._may_win_with_moves_left and self._is_won(position):
            return ()
        moves = self._lister.moves(position)
        if self._refuse_draw(position) is None:
            moves.append(_DRAW)
        if self._veto is not None:
            moves = self.book.limiting.allowed(self.book, position, moves)
        listed = tuple(moves)
        self._last_listed = position, listed
        return listed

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
        if self._may_win_with_moves_left and self._is_won(position):
            return refuse(Reason.GAME_WON, source)
        return None if self._veto is None else self._veto(self.book, position, move)

    def outcome(self, position: Position) -> Outcome:
        can_move = bool(self.legal_moves(position))
        return outcome_from(is_won=not can_move and self._is_won(position), can_move=can_move)

    def lifts(self, position: Position) -> list[tuple[PileId, int]]:
        return self._lister.lifts(position)

    def check_lift(self, position: Position, source: PileId, count: int) -> Refusal | None:
        if self._lister.may_lift(position, source, count):
            return None
        return why_not_lifted(self.book, position, source, count)

    def advance(self, position: Position, move: Move) -> tuple[Position, tuple[Effect, ...]]:
        # A move that has just been listed for this very position needs no second look.
        listed_at, listed = self._last_listed
        for known in listed if listed_at is position and self._own_check is None else ():
            if known is move:
                break
        else:
            if (refusal := (self._own_check or self.check)(position, move)) is not None:
                raise IllegalMoveError(refusal)
        source, target = move.source, move.target
        if source.kind is STOCK:
            effects, uncovers = tuple(self._draw(position)), False
        elif not self._is_plain:
            effects, uncovers = self._amended_effects(position, move), True
        else:
            pile = position.tableau[source.index] if source.kind is TABLEAU else position[source]
            effects = (trusted_transfer(source, target, pile.cards[-move.count :]),)
            uncovers = pile.hidden > 0 and len(pile.cards) - move.count == pile.hidden
        was_at_rest = position is self._last_at_rest
        position = position.after(effects)
        if was_at_rest:  # then only the piles that have changed can set anything off
            if self._only_turns_up:
                is_calm = not uncovers
            elif is_calm := source.kind is target.kind is TABLEAU:
                left, grown = position.tableau[source.index], position.tableau[target.index]
                calm = self._calm_sizes
                is_calm = len(left.cards) - left.hidden in calm
                is_calm = is_calm and len(grown.cards) - grown.hidden in calm
            if is_calm:
                self._last_at_rest = position
                return position, effects
        rounds = 0
        while following := tuple(self._afterwards(self.book, position)):
            rounds += 1
            if rounds > MAX_AUTOMATIC_ROUNDS:
                raise VariantError(
                    f"{type(self.book.variant).__name__}.afterwards never ends: "
                    f"{MAX_AUTOMATIC_ROUNDS:,} rounds after {move} it still gives {following[0]}. "
                    "It must return nothing once the table is at rest"
                )
            position = position.after(following)
            effects += following
        self._last_at_rest = position
        return position, effects

    def _amended_effects(self, position: Position, move: Move) -> tuple[Effect, ...]:
        book, source, target = self.book, move.source, move.target
        for amendment in book.amendments:
            if effects := amendment.effects(book, position, move):
                return effects
        removed = book.founding.removes and target.kind is FOUNDATION
        return (trusted_transfer(source, target, position[source].cards[-move.count :], removed),)
