"""The parts that say no, or yes, to everything."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum
from typing import Final

from patience_rules.model import Card, Effect, Move, Pile, PileId, Position
from patience_rules.rules.base import Rules
from patience_rules.rules.refusal import Reason, Refusal, refuse


class Constant(Enum):
    """A value that is known by its name alone."""

    def __repr__(self) -> str:
        return self.name


class Nothing(Constant):
    """The type of `NOTHING`."""

    NOTHING = "nothing"

    def _starts_on_foundation(self, rules: Rules, card: Card) -> bool:
        return False

    def _builds(self, rules: Rules, card: Card, onto: Card) -> bool:
        return False

    def _fills_space(self, rules: Rules, cards: tuple[Card, ...]) -> bool:
        return False

    def _foundation_takes(self, rules: Rules, index: int, pile: Pile, card: Card) -> bool:
        return False

    def _veto(self, rules: Rules, position: Position, move: Move) -> Refusal | None:
        return None

    def _refuse_draw(self, rules: Rules, position: Position) -> Refusal | None:
        return refuse(Reason.NO_DRAW, PileId.STOCK)

    def _draw(self, rules: Rules, position: Position) -> Iterable[Effect]:
        return ()

    def _afterwards(self, rules: Rules, position: Position) -> tuple[Effect, ...]:
        return ()


class Anything(Constant):
    """The type of `ANYTHING`."""

    ANYTHING = "anything"

    def _fills_space(self, rules: Rules, cards: tuple[Card, ...]) -> bool:
        return True


NOTHING: Final = Nothing.NOTHING
ANYTHING: Final = Anything.ANYTHING
