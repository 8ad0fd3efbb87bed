"""Rules that are only for the foundations. `sequences` has those that serve columns too."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, final

import attrs

from patience_rules.model import Card, Pile, Rank
from patience_rules.model.card import RANKS
from patience_rules.rules.facts import FoundationFacts
from patience_rules.rules.parts.suits import Suits, is_next
from patience_rules.rules.rulebook import Founding, HouseRule, Rulebook

if TYPE_CHECKING:
    from patience_rules.translator import Translator


class Returnable(Founding):
    """Foundations whose cards a house rule may let come back, or keep from coming back."""

    def house_rules(self, book: Rulebook) -> Iterator[HouseRule]:
        if book.plan.foundations:
            yield HouseRule(
                "returns",
                book.foundation_returns,
                (False, True),
                change=lambda book, is_on: attrs.evolve(book, foundation_returns=is_on),
                title=lambda say: say("Taking cards back from the foundations"),
                label=lambda say, is_on: (
                    say("cards come back") if is_on else say("no cards come back")
                ),
            )


def continues(pile: Pile, card: Card, step: int, suits: Suits) -> bool:
    """Whether `card` is next on a started foundation that goes one way, round the corner too."""
    return is_next(card, pile.cards[-1], step, wrap=True) and suits._fit(card, pile.cards[-1])


@final
@attrs.frozen
class FromBothEnds(Returnable):
    """For two decks: each suit has a foundation that rises from the ace, then one that falls."""

    def foundation_takes(self, book: Rulebook, index: int, pile: Pile, card: Card) -> bool:
        first, step = (Rank.KING, -1) if index % 2 else (Rank.ACE, 1)
        if pile.cards:
            return len(pile.cards) < len(RANKS) and continues(pile, card, step, Suits.SAME)
        return any(card is Card(first, base.suit) for base in book.bases[index : index + 1])

    def facts(self, book: Rulebook) -> FoundationFacts:
        return FoundationFacts(is_regular=True)

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        yield say(
            "Each suit has one that is built up from the ace to the king, "
            "and one that is built down from the king to the ace."
        )


class ShutFoundations(Founding):
    """What `NOTHING` stands for as a rule for the foundations."""

    def foundation_takes(self, book: Rulebook, index: int, pile: Pile, card: Card) -> bool:
        return False

    def facts(self, book: Rulebook) -> FoundationFacts:
        return FoundationFacts(is_regular=True, takes_nothing=True)

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        yield say("You cannot put a card there yourself.")
