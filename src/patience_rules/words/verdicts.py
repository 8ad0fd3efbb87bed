"""Refusals and dead ends, said again in a language by their reasons."""

from __future__ import annotations

from string import Formatter

from patience_rules.analysis.dead_ends import SENTENCES as DEAD_ENDS, DeadEnd
from patience_rules.model import Card, PileId, PileKind
from patience_rules.rules.refusal import SENTENCES, Reason, Refusal, refuse, refuse_everywhere
from patience_rules.translator import SOURCE_LANGUAGE, Translator, capitalized
from patience_rules.words.pile_names import PileNames


def refusal_text(refusal: Refusal, name: PileNames, say: Translator) -> str:
    """An author's own sentence where there is one in the language, and else the library's."""
    if own := dict(refusal.translations).get(say.language):
        return own
    cards = refusal.cards
    if cards and any(refusal in _not_taken(place, cards) for place in name.with_role("discards")):
        return capitalized(say("{cards} cannot be removed that way.", cards=say.the_group(cards)))
    if cards and refusal == refuse_everywhere(PileKind.FOUNDATION, cards):
        return say("No foundation takes {cards}.", cards=say.the_group(cards))
    if cards and refusal == refuse_everywhere(PileKind.CELL, cards):
        return say("No cell is free for {cards}.", cards=say.the_group(cards))
    if refusal.reason not in SENTENCES or refusal.pile is None:
        return refusal.message

    reason, values = Reason(refusal.reason), {"pile": name(refusal.pile)}
    if cards:
        first, last = say.the_card(cards[0]), say.the_card(cards[-1])
        # The cards that cover another lie side by side, and are no group.
        each = say.listed(map(say.the_card, cards))
        named = each if reason is Reason.COVERED else say.the_group(cards)
        values |= {"cards": named, "first": first, "last": last}
    needed = {field for _, field, _, _ in Formatter().parse(SENTENCES[reason]) if field}
    if not needed <= {*values, *map(str, range(len(refusal.numbers)))}:
        return refusal.message
    ours = refuse(reason, refusal.pile, *cards, numbers=refusal.numbers)
    if say.language == SOURCE_LANGUAGE and refusal.message != ours.message:
        return refusal.message
    counts = (say.plural("one card", "{n} cards", number) for number in refusal.numbers)
    return f"{capitalized(say(SENTENCES[reason], *counts, **values))}."


def _not_taken(foundation: PileId, cards: tuple[Card, ...]) -> tuple[Refusal, Refusal]:
    everywhere = refuse_everywhere(PileKind.FOUNDATION, cards)
    return refuse(Reason.DOES_NOT_GO_UP, foundation, *cards), everywhere


def dead_end_text(found: DeadEnd, say: Translator) -> str:
    """The sentence for its reason. One that is not known keeps its English message."""
    is_ours = found.reason in DEAD_ENDS and say.language != SOURCE_LANGUAGE
    return say(DEAD_ENDS[found.reason]) if is_ours else found.message
