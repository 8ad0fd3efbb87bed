"""The parts that say no, or yes, to everything."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import Enum
from typing import TYPE_CHECKING, Final

from patience_rules.model import Card, Effect, Move, Pile, PileId, Position
from patience_rules.rules.base import Rules
from patience_rules.rules.refusal import Reason, Refusal, refuse

if TYPE_CHECKING:
    from patience_rules.translator import Translator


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

    def _tell_builds(self, rules: Rules, say: Translator) -> Iterator[str]:
        yield say("No card may be put on another in a column.")

    def _tell_fills_space(self, rules: Rules, say: Translator) -> Iterator[str]:
        yield say("You may put nothing in an empty column.")

    def _tell_foundation_takes(self, rules: Rules, say: Translator) -> Iterator[str]:
        yield say("You cannot put a card there yourself.")

    def _tell_draw(self, rules: Rules, say: Translator) -> Iterator[str]:
        yield say("You cannot draw from the stock.")

    def _tell_veto(self, rules: Rules, say: Translator) -> Iterator[str]:
        yield from ()

    _tell_starts_on_foundation = _tell_refuse_draw = _tell_veto


class Anything(Constant):
    """The type of `ANYTHING`."""

    ANYTHING = "anything"

    def _fills_space(self, rules: Rules, cards: tuple[Card, ...]) -> bool:
        return True

    def _tell_fills_space(self, rules: Rules, say: Translator) -> Iterator[str]:
        yield say("An empty column takes whatever may be moved.")


NOTHING: Final = Nothing.NOTHING
ANYTHING: Final = Anything.ANYTHING
