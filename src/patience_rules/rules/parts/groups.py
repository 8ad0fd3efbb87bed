"""Which cards of a column move together."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from typing import TYPE_CHECKING

from patience_rules.model import Card, Pile, PileId
from patience_rules.rules.facts import GroupRule
from patience_rules.rules.parts.loops.groups import run_or_set
from patience_rules.rules.refusal import Reason, Refusal, refuse
from patience_rules.rules.rulebook import Joining, Rulebook

if TYPE_CHECKING:
    from patience_rules.translator import Translator


class Groups(Joining, Enum):
    """For `joins`: which face-up top parts of a column move as one."""

    ONE = "one"
    """One card at a time."""
    RUNS = "runs"
    """Any in which each card builds on the one under it."""
    SUIT_RUNS = "suit-runs"
    """Any such run that is all of one suit."""
    SUIT_RUNS_OR_SETS = "suit-runs-or-sets"
    """Those, or any that is all of one rank, but no mixture of the two."""
    ONE_OR_WHOLE = "one-or-whole"
    """The top card, or the whole column if it is a run."""
    ANY = "any"
    """Any at all, in whatever order."""

    @property
    def group_rule(self) -> GroupRule | None:
        if self is Groups.ONE_OR_WHOLE:
            return GroupRule(_whole_column, _refuse_a_part, whole_only=True)
        if self is Groups.SUIT_RUNS_OR_SETS:
            return GroupRule(run_or_set, _refuse_a_mixture, keeps_sets_apart=True)
        return None

    def joins(self, book: Rulebook, card: Card, onto: Card) -> bool:
        match self:
            case Groups.ONE | Groups.ANY:
                return self is Groups.ANY
            case Groups.RUNS | Groups.ONE_OR_WHOLE:
                return book.building.builds(book, card, onto)
            case Groups.SUIT_RUNS_OR_SETS if card.rank == onto.rank:
                return True
            case _:
                return card.suit is onto.suit and book.building.builds(book, card, onto)

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        if self not in (Groups.ONE, Groups.ANY):
            yield say("Face-up cards that are built on each other make a run.")
        match self:
            case Groups.ONE:
                yield say("Only the top card of a column may be moved, one card at a time.")
            case Groups.RUNS:
                yield say("A run at the top of a column may be moved as one, whole or in part.")
            case Groups.SUIT_RUNS | Groups.SUIT_RUNS_OR_SETS:
                yield say(
                    "The top card of a column may be moved, "
                    "and so may a run there that is all of one suit, whole or in part."
                )
            case Groups.ONE_OR_WHOLE:
                yield say(
                    "You may move the top card of a column, or the whole column if it is a run."
                )
            case Groups.ANY:
                yield say(
                    "Any face-up card in a column may be moved with all the cards on it, "
                    "whatever their order."
                )
        if self is Groups.SUIT_RUNS_OR_SETS:
            yield say("Cards of one rank may be moved together too, but not along with a run.")


def _whole_column(pile: Pile) -> range:
    return range(len(pile.cards), len(pile.cards) + 1)


def _refuse_a_part(source: PileId, pile: Pile, cards: tuple[Card, ...]) -> Refusal:
    return refuse(Reason.ONE_OR_WHOLE, source, *cards)


def _refuse_a_mixture(source: PileId, pile: Pile, cards: tuple[Card, ...]) -> Refusal:
    return refuse(Reason.NOT_A_RUN, source, cards[-run_or_set(pile).stop], cards[-1])
