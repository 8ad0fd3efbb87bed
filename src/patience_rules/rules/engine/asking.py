"""The referee for a variant that writes methods of the protocol itself."""

from __future__ import annotations

from patience_rules.errors import VariantError
from patience_rules.model import Effect, Move, PileId, Position
from patience_rules.model.position import pile_at
from patience_rules.rules.engine.reasons import why_not_shown
from patience_rules.rules.engine.referee import Referee
from patience_rules.rules.refusal import IllegalMoveError, Reason, Refusal, refuse
from patience_rules.rules.variant import Outcome


class AskingReferee(Referee):
    """Takes every answer from the variant's methods, which the variant keeps in step."""

    def legal_moves(self, position: Position) -> tuple[Move, ...]:
        return tuple(self.book.variant.legal_moves(position))

    def check(self, position: Position, move: Move) -> Refusal | None:
        return self.book.variant.check(position, move)

    def advance(self, position: Position, move: Move) -> tuple[Position, tuple[Effect, ...]]:
        if (refusal := self.check(position, move)) is not None:
            raise IllegalMoveError(refusal)
        effects = tuple(self.book.variant.effects(position, move))
        return position.after(effects), effects

    def outcome(self, position: Position) -> Outcome:
        return Outcome(self.book.variant.outcome(position))

    def lifts(self, position: Position) -> list[tuple[PileId, int]]:
        """The protocol cannot say what may be lifted, so it is whatever can also land."""
        moves = (move for move in self.legal_moves(position) if move != Move.DRAW)
        return list(dict.fromkeys((move.source, move.count) for move in moves))

    def check_lift(self, position: Position, source: PileId, count: int) -> Refusal | None:
        if refusal := why_not_shown(pile_at(position, source), source, count):
            return refusal
        if self.targets(position, source, count):
            return None
        return refuse(Reason.NOWHERE_TO_GO, source, *position[source].cards[-count:])


class ReconcilingReferee(AskingReferee):
    """For a subclass of `Rules` that overrides some of those methods, and inherits the others.

    A move is legal only if `legal_moves`, `check` and `apply` all allow it, so any can forbid one.
    """

    def __init__(self, plain: Referee) -> None:
        super().__init__(plain.book)
        self._plain, self._overruling = plain, plain.book.overruling
        self._judges = not self._overruling.keys().isdisjoint({"legal_moves", "check", "apply"})
        self._name = type(self.book.variant).__name__
        if "apply" in self._overruling:  # most that cannot be obeyed show it before any game
            self.legal_moves(self.book.sample_start)

    def legal_moves(self, position: Position) -> tuple[Move, ...]:
        listed = super().legal_moves(position)
        if not self._judges:
            return listed
        return tuple(move for move in listed if self._refuse_listed(position, move) is None)

    def check(self, position: Position, move: Move) -> Refusal | None:
        if self._judges and move in super().legal_moves(position):
            return self._refuse_listed(position, move)
        refusal = super().check(position, move)
        return refusal or (refuse(Reason.NOT_ALLOWED, move.source) if self._judges else None)

    def _refuse_listed(self, position: Position, move: Move) -> Refusal | None:
        variant, refusal = self.book.variant, super().check(position, move)
        if refusal is not None and "check" not in self._overruling:
            raise VariantError(
                f"{self._name}.legal_moves lists {move}, which its hooks refuse ({refusal}): allow "
                "it in a hook such as builds, joins or refuse_draw, or override check as well"
            )
        if refusal is not None or "apply" not in self._overruling:
            return refusal
        try:
            after = variant.apply(position, move)
        except IllegalMoveError as error:
            return error.refusal
        if after != position.after(variant.effects(position, move)):
            raise VariantError(
                f"{self._name}.apply gives another position for {move} than its effects lead to, "
                "which undo could not follow: move the cards in the hook afterwards or draw"
            )
        return None

    def outcome(self, position: Position) -> Outcome:
        outcome = super().outcome(position)
        is_stuck = outcome is Outcome.PLAYING and self._judges and not self.legal_moves(position)
        return Outcome.LOST if is_stuck and "outcome" not in self._overruling else outcome

    def lifts(self, position: Position) -> list[tuple[PileId, int]]:
        return super().lifts(position) if self._judges else self._plain.lifts(position)

    def check_lift(self, position: Position, source: PileId, count: int) -> Refusal | None:
        check_lift = super().check_lift if self._judges else self._plain.check_lift
        return check_lift(position, source, count)
