"""Refusals and dead ends, said again in a language by their reasons."""

from __future__ import annotations

from string import Formatter

from patience_rules.analysis.dead_ends import SENTENCES as DEAD_ENDS, DeadEnd
from patience_rules.model import PileKind
from patience_rules.rules.refusal import SENTENCES, Reason, Refusal, refuse, refuse_everywhere
from patience_rules.translator import SOURCE_LANGUAGE, Translator, capitalized


def refusal_text(refusal: Refusal, say: Translator) -> str:
    """An author's own sentence where there is one in the language, and else the library's."""
    if own := dict(refusal.translations).get(say.language):
        return own
    cards = refusal.cards
    if cards and refusal == refuse_everywhere(PileKind.FOUNDATION, cards):
        return say("No foundation takes {cards}.", cards=say.the_group(cards))
    if cards and refusal == refuse_everywhere(PileKind.CELL, cards):
        return say("No cell is free for {cards}.", cards=say.the_group(cards))
    if refusal.reason not in SENTENCES or refusal.pile is None:
        return refusal.message

    reason, values = Reason(refusal.reason), {"pile": say.pile(refusal.pile)}
    if cards:
        first, last = say.the_card(cards[0]), say.the_card(cards[-1])
        values |= {"cards": say.the_group(cards), "first": first, "last": last}
    needed = {name for _, name, _, _ in Formatter().parse(SENTENCES[reason]) if name}
    if not needed <= {*values, *map(str, range(len(refusal.numbers)))}:
        return refusal.message
    ours = refuse(reason, refusal.pile, *cards, numbers=refusal.numbers)
    if say.language == SOURCE_LANGUAGE and refusal.message != ours.message:
        return refusal.message
    counts = (say.plural("one card", "{n} cards", number) for number in refusal.numbers)
    return f"{capitalized(say(SENTENCES[reason], *counts, **values))}."


def dead_end_text(found: DeadEnd, say: Translator) -> str:
    """The sentence for its reason. One that is not known keeps its English message."""
    is_ours = found.reason in DEAD_ENDS and say.language != SOURCE_LANGUAGE
    return say(DEAD_ENDS[found.reason]) if is_ours else found.message
