"""What follows a move by itself. Cards turn up as ever, and two unlike parts add up."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, cast, final

import attrs

from patience_rules.errors import VariantError, plain_int, require_type
from patience_rules.model import Card, Effect, Flip, Pile, PileId, PileKind, Position
from patience_rules.model.card import RANKS
from patience_rules.model.pile import EMPTY
from patience_rules.model.pile_id import RESERVE, WASTE
from patience_rules.model.trusted import trusted_flip, trusted_transfer
from patience_rules.rules.checks import require_choice, require_int
from patience_rules.rules.facts import Aftermath, LeavingRuns, Refilling, first_space, from_stock
from patience_rules.rules.parts.loops.columns import first_to_turn, with_a_run_in_sight
from patience_rules.rules.parts.scorings import scoring_rules
from patience_rules.rules.parts.suits import Suits, is_next
from patience_rules.rules.rulebook import Following, HouseRule, Rulebook
from patience_rules.rules.scoring import Scoring

if TYPE_CHECKING:
    from patience_rules.translator import Translator

_RUN_LENGTH = len(RANKS)
LAST_TURN = 100
"""The turn of the part that ends every game's list: `TurnUp`, or a def in its place."""


@final
@attrs.frozen
class Refill(Following):
    """An empty column is filled at once, for as long as the source has cards."""

    source: PileKind
    """The waste, the stock, or the first reserve that has a card.

    If the waste is empty, a draw is made first.
    """
    count: int = attrs.field(default=1, converter=plain_int, kw_only=True)
    """How many cards the stock gives."""
    turns_waste: bool = attrs.field(default=False, kw_only=True)
    """Whether an empty waste is filled at once too, with the stock's next card."""

    def __attrs_post_init__(self) -> None:
        require_type("a refill's source", self.source, PileKind)
        sources = (PileKind.WASTE, PileKind.STOCK, PileKind.RESERVE)
        require_choice("a refill's source", self.source, sources)
        require_int("a refill's count", self.count, 1, _RUN_LENGTH)
        require_type("turns_waste", self.turns_waste, bool)
        if self.count > 1 and self.source is not PileKind.STOCK:
            raise VariantError("only the stock refills with more than one card")

    @property
    def turn(self) -> int:
        return 10

    @property
    def aftermath(self) -> Aftermath:
        return Aftermath(refill=Refilling(self.source, self.count, self.turns_waste))

    def misfit(self, book: Rulebook) -> str | None:
        if self.source is RESERVE and not book.dealing.cards_for(RESERVE):
            return "refills from a reserve, but has none: declare start=Dealt(reserves=(13,))"
        return None

    def afterwards(self, book: Rulebook, position: Position) -> tuple[Effect, ...]:
        for pile in position.tableau:
            if not pile.cards:
                if effects := self._fill(book, position):
                    return effects
                break
        if self.turns_waste and not position.waste.cards:
            return from_stock(position, (PileId.WASTE,))
        return ()

    def _fill(self, book: Rulebook, position: Position) -> tuple[Effect, ...]:
        """Fill the first space."""
        if self.source is RESERVE:
            for index, pile in enumerate(position.reserves):
                if pile.top:
                    return (
                        trusted_transfer(PileId.reserve(index), first_space(position), (pile.top,)),
                    )
            return ()
        if self.source is WASTE and position.waste.cards:
            return (
                trusted_transfer(PileId.WASTE, first_space(position), position.waste.cards[-1:]),
            )
        if not position.stock.cards:
            return ()
        route = book.drawing.like.route
        if self.source is WASTE and route and route.to is WASTE and route.rounds > 1:
            return route.effects(position)
        return from_stock(position, (first_space(position),) * self.count)

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        if self.source is PileKind.RESERVE:
            yield say("While a reserve lasts, a column that empties gets its top card at once.")
        elif self.source is PileKind.WASTE:
            yield say(
                "While the waste or the stock has cards, a column that empties is refilled "
                "at once from the waste, after a draw if that is empty."
            )
        else:
            yield say.plural(
                "While the stock lasts, a column that empties gets one card from it at once.",
                "While the stock lasts, a column that empties gets {n} cards from it at once.",
                self.count,
            )
        if self.turns_waste:
            yield say("If a move leaves the waste empty, the next stock card is turned onto it.")


@final
@attrs.frozen
class RunsLeave(Following):
    """Thirteen face-up cards from king to ace, on top of a column, go to a free foundation."""

    suits: Suits = Suits.SAME
    """How the suits in the run must fit."""
    wrap: bool = attrs.field(default=False, kw_only=True)
    """Whether the run may start from any rank, with a king on its ace."""

    def __attrs_post_init__(self) -> None:
        require_type("suits", self.suits, Suits)
        require_type("wrap", self.wrap, bool)

    def _follows(self, card: Card, onto: Card) -> bool:
        return is_next(card, onto, -1, wrap=self.wrap) and self.suits._fit(card, onto)

    @property
    def turn(self) -> int:
        return 20

    @property
    def aftermath(self) -> Aftermath:
        return Aftermath(runs=LeavingRuns(self._follows))

    def leaves_on_foundation(self, index: int, cards: tuple[Card, ...]) -> bool:
        return LeavingRuns(self._follows).is_run(cards)

    def afterwards(self, book: Rulebook, position: Position) -> tuple[Effect, ...]:
        for index in with_a_run_in_sight(position.tableau, _RUN_LENGTH):
            run = position.tableau[index].cards[-_RUN_LENGTH:]
            if self._follows(run[-1], run[-2]) and EMPTY in position.foundations:  # quick looks
                free = position.foundations.index(EMPTY)
                if self.leaves_on_foundation(free, run):
                    return (trusted_transfer(PileId.tableau(index), PileId.foundation(free), run),)
        return ()

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        yield say(
            "Thirteen face-up cards at the top of a column that go from king down to ace {suits} "
            "leave for a foundation at once.",
            suits=self.suits._manner(say),
        )
        if self.wrap:
            yield say("The thirteen may also start from any other rank, with the king on the ace.")

    def house_rules(self, book: Rulebook) -> Iterator[HouseRule]:
        return scoring_rules(book, {"countdown": Scoring.COUNTDOWN, "windows": Scoring.WINDOWS})


class TurnUp(Following):
    """A face-down card that is uncovered turns up."""

    turn, aftermath = LAST_TURN, Aftermath()

    def afterwards(self, book: Rulebook, position: Position) -> tuple[Flip, ...]:
        columns, reserves = position.tableau, position.reserves
        if (index := first_to_turn(columns)) is not None:
            if not book.shape.covers:
                return (trusted_flip(PileId.tableau(index), columns[index].cards[-1]),)
            if flips := _turn_up_the_free(book, columns):
                return flips
        if reserves and (index := first_to_turn(reserves)) is not None:
            return (trusted_flip(PileId.reserve(index), reserves[index].cards[-1]),)
        return ()

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        if book.hides_cards:
            yield say("A face-down card turns up as soon as it is uncovered.")


def _turn_up_the_free(book: Rulebook, columns: tuple[Pile, ...]) -> tuple[Flip, ...]:
    return tuple(
        trusted_flip(PileId.tableau(index), pile.cards[-1])
        for index, pile in enumerate(columns)
        if pile.top is None and pile.cards and not book.shape.is_covered(columns, index)
    )


@attrs.frozen
class InTurn(Following):
    """All of a game's parts for `afterwards`. The first that has anything to do does it."""

    parts: tuple[Following, ...]

    def afterwards(self, book: Rulebook, position: Position) -> Iterable[Effect]:
        effects: Iterable[Effect] = ()
        for part in self.parts:
            if effects := part.afterwards(book, position):
                break
        return effects

    def under(self, newer: InTurn) -> InTurn:
        """A part replaces an inherited one of its own class, and an empty list all but the last."""
        kept = self.parts if newer.parts else self.parts[-1:]
        by_class = {type(part): part for part in (*kept, *newer.parts)}
        return InTurn(tuple(sorted(by_class.values(), key=lambda part: part.turn)))

    @property
    def written(self) -> tuple[str, ...]:
        return self.parts[-1].written

    @property
    def like(self) -> InTurn:
        *declared, last = self.parts
        if not last.written:
            return self
        inherited = cast("InTurn", last.like)
        return inherited.under(InTurn(tuple(declared))) if declared else inherited

    @property
    def aftermath(self) -> Aftermath | None:
        each = [part.aftermath for part in self.parts]
        refills = [it.refill for it in each if it and it.refill]
        runs = [it.runs for it in each if it and it.runs]
        if None in each or len(refills) > 1 or len(runs) > 1:
            return None
        fills_hand = any(it and it.fills_hand for it in each)
        return Aftermath(next(iter(refills), None), next(iter(runs), None), fills_hand)

    def leaves_on_foundation(self, index: int, cards: tuple[Card, ...]) -> bool:
        return any(part.leaves_on_foundation(index, cards) for part in self.like.parts)

    def misfit(self, book: Rulebook) -> str | None:
        faults = (part.misfit(book) for part in self.parts if not self.written)
        return next(filter(None, faults), None)

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        for part in self.parts:
            yield from part.sentences(book, say)

    def house_rules(self, book: Rulebook) -> Iterator[HouseRule]:
        for part in self.parts:
            yield from part.house_rules(book)
