"""Which cards move together, and how many."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from typing import TYPE_CHECKING

from patience_rules.model import Card, Move, Pile, PileId, Position
from patience_rules.rules.base import Rules
from patience_rules.rules.refusal import Reason, Refusal, refuse

if TYPE_CHECKING:
    from patience_rules.translator import Translator


class Groups(Enum):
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
    def _sees_the_table(self) -> bool:
        return self is Groups.ONE_OR_WHOLE or self is Groups.SUIT_RUNS_OR_SETS

    def _joins(self, rules: Rules, card: Card, onto: Card) -> bool:
        match self:
            case Groups.ONE | Groups.ANY:
                return self is Groups.ANY
            case Groups.RUNS | Groups.ONE_OR_WHOLE:
                return rules.builds(card, onto)
            case Groups.SUIT_RUNS_OR_SETS if card.rank == onto.rank:
                return True
            case _:
                return card.suit is onto.suit and rules.builds(card, onto)

    def _sizes(self, pile: Pile) -> range:
        """How many top cards may make a group, if each joins the next."""
        cards = pile.cards
        if self is _ONE_OR_WHOLE:
            return range(len(cards), len(cards) + 1)
        rank = cards[-2].rank
        is_set, most = cards[-1].rank == rank, 2
        for card in cards[pile.hidden : -2][::-1]:
            if (card.rank == rank) != is_set:
                break
            rank, most = card.rank, most + 1
        return range(2, most + 1)

    def _refuse_group(self, source: PileId, pile: Pile, cards: tuple[Card, ...]) -> Refusal | None:
        sizes = self._sizes(pile)
        if len(cards) < sizes.start:
            return refuse(Reason.ONE_OR_WHOLE, source, *cards)
        if len(cards) >= sizes.stop:
            return refuse(Reason.NOT_A_RUN, source, cards[-sizes.stop], cards[-1])
        return None

    def _tell_joins(self, rules: Rules, say: Translator) -> Iterator[str]:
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


class Limit(Enum):
    """For `veto`: how many cards may move as one."""

    CELLS = "cells"
    """One more than there are free cells."""
    CELLS_AND_SPACES = "cells-and-spaces"
    """That, doubled for each empty column other than the target, as in FreeCell."""
    TO_SPACES = "to-spaces"
    """Any number to an empty column, and one anywhere else."""

    def _most(self, free_cells: int, other_spaces: int, *, to_space: bool) -> int | None:
        if self is _TO_SPACES:
            return None if to_space else 1
        return (free_cells + 1) << (0 if self is _CELLS else other_spaces)

    def _veto(self, rules: Rules, position: Position, move: Move) -> Refusal | None:
        if move.count == 1:
            return None
        to_space = not position[move.target].cards
        free_cells = sum([not pile.cards for pile in position.cells])
        spaces = sum([not pile.cards for pile in position.tableau])
        most = self._most(free_cells, spaces - to_space, to_space=to_space)
        if most is None or move.count <= most:
            return None
        if self is Limit.TO_SPACES:
            cards = position[move.source].cards[-move.count :]
            return refuse(Reason.ONLY_TO_A_SPACE, move.target, *cards)
        return refuse(Reason.NO_ROOM, move.source, numbers=(most, move.count))

    def _tell_veto(self, rules: Rules, say: Translator) -> Iterator[str]:
        if self is Limit.TO_SPACES:
            yield say("Several cards may be moved together only to an empty column.")
            return
        yield say("The most cards that you can move together is the number of free cells plus one.")
        if self is Limit.CELLS_AND_SPACES:
            yield say("That doubles for each empty column, other than the one that they go to.")


# Looking a member up on an enum is slow in Python 3.11.
_ONE_OR_WHOLE, _CELLS, _TO_SPACES = Groups.ONE_OR_WHOLE, Limit.CELLS, Limit.TO_SPACES
