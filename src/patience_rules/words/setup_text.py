"""Sentences for what a variant gives as numbers: its pack, its columns and its scoring."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from patience_rules.model import Suit
from patience_rules.model.card import RANKS
from patience_rules.rules import Scoring, Variant
from patience_rules.rules.deal_plan import DealPlan
from patience_rules.rules.description import winning_member
from patience_rules.rules.explained import explanation
from patience_rules.translator import Translator


def pack_text(variant: Variant, say: Translator) -> Iterator[str]:
    """Which cards the game is played with."""
    size, held = len(variant.pack), Counter(variant.pack)
    suits = [suit for suit in Suit if any(card.suit is suit for card in held)]
    has_whole_suits = len(held) == len(suits) * len(RANKS) and len(set(held.values())) == 1
    own = explanation(winning_member(variant, "pack"), variant, say)
    if own is not None or not has_whole_suits:
        yield say.plural(
            "The game is played with one card.", "The game is played with {n} cards.", size
        )
        yield own or say("The game has a pack of its own.")
    elif len(suits) == len(Suit):
        yield say.plural(
            "The game is played with one deck of {size} cards.",
            "The game is played with {n} decks, {size} cards in all.",
            size // len(held),
            size=size,
        )
    else:
        yield say(
            "The game is played with {size} cards, all of them {suits}.",
            size=size,
            suits=say.listed(map(say.suit, suits)),
        )


def columns_dealt(plan: DealPlan, say: Translator) -> Iterator[str]:
    """How many cards each column gets, and how they lie."""
    depths, hidden = plan.depths, plan.hidden
    yield say.plural("There is one column.", "There are {n} columns.", len(depths))
    if len(set(depths)) > 1:
        yield say("From the left, they are dealt {numbers} cards.", numbers=say.listed(depths))
    else:
        yield say.plural("Each is dealt one card.", "Each is dealt {n} cards.", depths[0])
    if not any(hidden):
        yield say("All of these lie face up.")
    elif hidden == [max(0, depth - 1) for depth in depths]:
        yield say("Only the top card of each column lies face up.")
    elif len(set(hidden)) == 1:
        yield say.plural(
            "The bottom card of each column lies face down.",
            "The bottom {n} cards of each column lie face down.",
            hidden[0],
        )
    else:
        numbers = say.listed(hidden)
        yield say("In the same order, {numbers} of them lie face down.", numbers=numbers)


def scoring_text(scoring: Scoring, say: Translator) -> Iterator[str]:
    """What earns and what costs points, and how many hints there are."""

    def points(number: int) -> str:
        return say.plural("{digits} point", "{digits} points", number)

    if scoring.start:
        yield say("The score starts at {number}.", number=scoring.start)
    if number := scoring.move_cost:
        yield say("Each move costs {points}, and so does an undo.", points=points(number))
    if number := scoring.card_points:
        yield say("Each card on a foundation is worth {points}.", points=points(number))
    if number := scoring.run_bonus:
        yield say("Each finished foundation is worth {points}.", points=points(number))
    if number := scoring.waste_points:
        yield say("A card from the waste to a column earns {points}.", points=points(number))
    if number := scoring.flip_points:
        yield say("A card that turns up in a column earns {points}.", points=points(number))
    if scoring.return_cost:
        lost = points(scoring.return_cost + scoring.card_points)
        yield say("Taking a card off a foundation costs {points} in all.", points=lost)
    if number := scoring.redeal_cost:
        yield say("Turning the waste over costs {points}.", points=points(number))
        if free := scoring.free_redeals:
            yield say.plural("The first time is free.", "The first {n} times are free.", free)
    if scoring.free_hints == 0:
        yield say("There are no hints.")
    elif scoring.free_hints is not None:
        yield say.plural("A deal has one hint.", "A deal has {n} hints.", scoring.free_hints)
