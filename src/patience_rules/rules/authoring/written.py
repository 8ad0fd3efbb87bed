"""Hand-written hooks as parts. Each calls its def, and vouches for nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self, cast

import attrs

from patience_rules.errors import VariantError
from patience_rules.model import Card, Deal, Effect, Move, Pile, PileKind, Position
from patience_rules.model.pile_id import TABLEAU
from patience_rules.rules.amendment import Amendment
from patience_rules.rules.engine.amended import impossible_among, without_repeats
from patience_rules.rules.explained import explanation
from patience_rules.rules.facts import GroupRule, Pairing
from patience_rules.rules.parts.afterwards import LAST_TURN
from patience_rules.rules.refusal import Reason, Refusal, refuse
from patience_rules.rules.rulebook import (
    Building,
    Dealing,
    Drawing,
    Extending,
    Filling,
    Following,
    Founding,
    Joining,
    Limiting,
    Part,
    Placing,
    Rulebook,
    Winning,
)

if TYPE_CHECKING:
    from patience_rules.translator import Translator


@attrs.frozen(eq=False, slots=False)
class Written(Part):
    """A def of a variant. By itself, this stands for a method of the protocol."""

    hook: str
    function: object
    """The def as its class has it, which may be marked with `explained`."""
    call: Callable[..., Any]
    """The same, bound to the variant."""
    inherited: Part | None = None
    """The part that the def overrides."""
    find_asked: Callable[[], Part | None] = lambda: None
    """Finds the inherited part, if any, that sees the table and that the def asks."""

    @property
    def written(self) -> tuple[str, ...]:
        return (self.hook,)

    @property
    def like(self) -> Self:
        return cast("Self", self.inherited.like if self.inherited else self)

    @property
    def amendment(self) -> Amendment[Rulebook] | None:
        """No def can stand in for an inherited one, since its hook does not see the table."""
        return self.inherited.amendment if self.inherited else None

    @cached_property
    def _asked(self) -> Any:
        """The part whose test of the table holds on top of the def's answer, or `None`."""
        return self.find_asked()

    def misfit(self, book: Rulebook) -> str | None:
        return cast("str | None", self._asked and self._asked.misfit(book))

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        topic = {
            "is_won": say("when it is won"),
            "start": say("the deal"),
            "starts_on_foundation": say("which cards start on the foundations"),
            "builds": say("which card goes on which in a column"),
            "joins": say("which cards move together"),
            "fills_space": say("what fills an empty column"),
            "foundation_takes": say("what a foundation takes"),
            "extra_moves": say("some further moves"),
            "veto": say("forbidding some moves"),
            "draw": say("what a draw does"),
            "refuse_draw": say("when you may draw"),
            "afterwards": say("what follows a move"),
        }.get(self.hook)
        yield explanation(self.function, book.variant, say) or (
            say("This game has a rule of its own for {topic}.", topic=topic)
            if topic
            else say("This game also has rules of its own, which may overrule these.")
        )


class WrittenDealing(Written, Dealing):
    def start(self, book: Rulebook, deal: Deal) -> Position:
        return cast("Position", self.call(deal))


class WrittenPlacing(Written, Placing):
    def starts_on_foundation(self, book: Rulebook, card: Card) -> bool:
        return cast("bool", self.call(card))


class WrittenBuilding(Written, Building):
    def builds(self, book: Rulebook, card: Card, onto: Card) -> bool:
        return cast("bool", self.call(card, onto))


class WrittenJoining(Written, Joining):
    def joins(self, book: Rulebook, card: Card, onto: Card) -> bool:
        return cast("bool", self.call(card, onto))

    @property
    def group_rule(self) -> GroupRule | None:
        return cast("GroupRule | None", self._asked and self._asked.group_rule)


class WrittenFilling(Written, Filling):
    def fills_space(self, book: Rulebook, cards: tuple[Card, ...]) -> bool:
        return bool(self.call(cards))

    @property
    def sees_the_table(self) -> bool:
        return self._asked is not None

    def admits(self, card: Card, source: PileKind, base_rank: int) -> bool:
        return bool(self._asked.admits(card, source, base_rank))


class WrittenFounding(Written, Founding):
    def foundation_takes(self, book: Rulebook, index: int, pile: Pile, card: Card) -> bool:
        return cast("bool", self.call(index, pile, card))

    @property
    def has_dealt_base(self) -> bool:
        return self._asked is not None

    @property
    def base_is_chosen(self) -> bool:
        return self.has_dealt_base and self.like.base_is_chosen

    @property
    def removes(self) -> bool:
        return self.like.removes

    @property
    def pairing(self) -> Pairing | None:
        return self.like.pairing


class WrittenExtending(Written, Extending, Amendment[Rulebook]):
    def extra_moves(self, book: Rulebook, position: Position) -> Iterable[Move]:
        return cast("Iterable[Move]", self.call(position))

    @property
    def amendment(self) -> Amendment[Rulebook]:
        return self

    def amend(self, book: Rulebook, position: Position, moves: list[Move]) -> list[Move]:
        if (given := self.call(position)) is None:
            raise _unsound(book, "None: is a return missing?")
        if unsound := impossible_among(position, extra := [*given]):
            advice = "each must be a Move of one face-up card to another pile of the table"
            raise _unsound(book, f"{unsound[0]!r}: {advice}")
        return without_repeats(moves + extra) if moves or len(extra) > 1 else extra

    def effects(self, book: Rulebook, position: Position, move: Move) -> tuple[Effect, ...]:
        """The def says which moves there are, and an inherited part still says what they do."""
        inherited = self.inherited and self.inherited.amendment
        return inherited.effects(book, position, move) if inherited else ()

    def why_not_landed(self, book: Rulebook, position: Position, move: Move) -> Refusal | None:
        """Where only the def puts a card on another, no rule for building can be the reason."""
        if (
            move.target.kind is TABLEAU
            and position[move.target]
            and not any(book.builds_on.values())
        ):
            return refuse(Reason.NOT_A_TARGET, move.target, *position[move.source].cards[-1:])
        return None


def _unsound(book: Rulebook, given: str) -> VariantError:
    return VariantError(f"{type(book.variant).__name__}.extra_moves gives {given}")


def _as_a_refusal(book: Rulebook, hook: str, given: object) -> Refusal | None:
    """Anything else, even `False`, would forbid the move with no reason to show."""
    if given is None or isinstance(given, Refusal):
        return given
    raise VariantError(
        f"{type(book.variant).__name__}.{hook} gives {given!r}, not a Refusal or None: "
        "return None to allow a move"
    )


class WrittenLimiting(Written, Limiting):
    def veto(self, book: Rulebook, position: Position, move: Move) -> Refusal | None:
        return _as_a_refusal(book, self.hook, self.call(position, move))

    def allowed(self, book: Rulebook, position: Position, moves: list[Move]) -> list[Move]:
        veto = self.call
        return [
            move
            for move in moves
            if type(answer := veto(position, move)) is not Refusal  # which saves most calls
            and _as_a_refusal(book, self.hook, answer) is None
        ]


class WrittenWinning(Written, Winning):
    def is_won(self, book: Rulebook, position: Position) -> bool:
        return bool(self.call(position))


class WrittenFollowing(Written, Following):
    turn = LAST_TURN

    def afterwards(self, book: Rulebook, position: Position) -> Iterable[Effect]:
        return cast("Iterable[Effect]", self.call(position))


class WrittenDrawing(Written, Drawing):
    """A def for `draw`, or one for `refuse_draw`. It is only ever asked as that half."""

    def draw(self, book: Rulebook, position: Position) -> Iterable[Effect]:
        return cast("Iterable[Effect]", self.call(position))

    def refuse_draw(self, book: Rulebook, position: Position) -> Refusal | None:
        return _as_a_refusal(book, self.hook, self.call(position))

    def conditions(self, book: Rulebook, say: Translator) -> Iterator[str]:
        return self.sentences(book, say)

    def under(self, newer: Drawing) -> Drawing:
        adds_to_it = self.hook == "refuse_draw" and newer.adds_a_condition
        return Halves(newer, self, is_asked_first=True) if adds_to_it else newer


@attrs.frozen(eq=False)
class Halves(Drawing):
    """A draw whose effects come from one part, and whose refusal from another."""

    doing: Drawing
    refusing: Drawing
    is_asked_first: bool = False
    """Whether `doing` may refuse a draw from the stock before `refusing` is asked."""

    def draw(self, book: Rulebook, position: Position) -> Iterable[Effect]:
        return self.doing.draw(book, position)

    def refuse_draw(self, book: Rulebook, position: Position) -> Refusal | None:
        first = self.is_asked_first and position.stock and self.doing.refuse_draw(book, position)
        return first or self.refusing.refuse_draw(book, position)

    def under(self, newer: Drawing) -> Part:
        return self.refusing.under(newer)

    def sentences(self, book: Rulebook, say: Translator) -> Iterable[str]:
        return self.doing.sentences(book, say)

    def conditions(self, book: Rulebook, say: Translator) -> Iterator[str]:
        if self.is_asked_first:
            yield from self.doing.conditions(book, say)
        # A part's other conditions, such as its passes, speak of its own way to draw.
        if self.refusing.written or self.refusing.adds_a_condition or not self.doing.written:
            yield from self.refusing.conditions(book, say)

    @property
    def written(self) -> tuple[str, ...]:
        return (*self.doing.written, *self.refusing.written)

    @property
    def like(self) -> Drawing:  # type: ignore[override]
        return self.doing.like

    @property
    def needs_a_stock(self) -> bool:
        return self.doing.needs_a_stock or self.refusing.needs_a_stock

    def leaves_on_foundation(self, index: int, cards: tuple[Card, ...]) -> bool:
        return self.like.leaves_on_foundation(index, cards)
