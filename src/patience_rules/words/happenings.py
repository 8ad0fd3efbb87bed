"""Sentences for what a move, an undo or a redo did."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal

from patience_rules.errors import require_type
from patience_rules.model import Card, Effect, Flip, PileId, PileKind, Rearrange, Recycle, Transfer
from patience_rules.model.effects import EFFECTS
from patience_rules.translator import Translator
from patience_rules.words.pile_names import PileNames


def effects_text(effects: Iterable[Effect], name: PileNames, say: Translator) -> Iterator[str]:
    """What happened, in order. Cards that are dealt or removed together share a sentence."""
    for errand, group in groupby(effects, key=lambda effect: _errand(effect, name)):
        same = [*group]
        transfers = [effect for effect in same if isinstance(effect, Transfer)]
        if errand is None:
            yield from (_effect_text(effect, name, say) for effect in same)
        elif errand == "dealt":
            yield _dealt_text(transfers, name, say)
        else:
            cards = [card for each in transfers for card in each.cards]
            yield _removal_text(cards, say, is_undone=errand == "back")


def _errand(effect: Effect, name: PileNames) -> Literal["dealt", "removed", "back"] | None:
    require_type("each effect", effect, *EFFECTS)
    if not isinstance(effect, Transfer):
        return None
    # A def need not mark its transfers, so the layout is asked too.
    if effect.removed or "discards" in (name.role(effect.source), name.role(effect.target)):
        return "removed" if effect.target.kind is PileKind.FOUNDATION else "back"
    return "dealt" if effect.source == PileId.STOCK else None


def _dealt_text(transfers: Sequence[Transfer], name: PileNames, say: Translator) -> str:
    landings = [
        say(
            "{cards} to {pile}",
            cards=say.listed(say.the_card(card) for each in group for card in each.cards),
            pile=name(target),
        )
        for target, group in groupby(transfers, key=lambda effect: effect.target)
    ]
    return say("From the stock: {landings}.", landings=", ".join(landings))


def _removal_text(cards: Sequence[Card], say: Translator, *, is_undone: bool) -> str:
    named = say.listed(map(say.the_card, cards))
    if is_undone:
        return say.plural("{cards} comes back.", "{cards} come back.", len(cards), cards=named)
    return say.plural("{cards} is removed.", "{cards} are removed.", len(cards), cards=named)


def _effect_text(effect: Effect, name: PileNames, say: Translator) -> str:
    if isinstance(effect, Rearrange):
        return _rearrangement_text(effect, name, say)
    if isinstance(effect, Recycle):
        if effect.backward:
            return say("The stock is turned back into the waste.")
        return say("The waste is turned over into a new stock.")
    if isinstance(effect, Flip):
        card, pile = say.the_card(effect.card), name(effect.pile)
        if effect.face_up:
            return say("{card} turns up in {pile}.", card=card, pile=pile)
        return say("{card} turns face down in {pile}.", card=card, pile=pile)
    return say.plural(
        "{cards} moves from {source} to {target}.",
        "{cards} move from {source} to {target}.",
        len(effect.cards),
        cards=say.the_group(effect.cards),
        source=name(effect.source),
        target=name(effect.target),
    )


def _rearrangement_text(effect: Rearrange, name: PileNames, say: Translator) -> str:
    if effect.how == "draw-out":
        return _draw_out_text(effect, name, say)
    if effect.how == "close-up":
        return say("The gaps open again.") if effect.backward else say("The gaps are closed.")
    if effect.backward:
        return say("The redeal is taken back.")
    if effect.how == "shuffle":
        return say("The cards are shuffled and dealt again.")
    return say("The cards are dealt again.")


def _draw_out_text(effect: Rearrange, name: PileNames, say: Translator) -> str:
    piles = [
        *zip(effect.piles, map(Counter, effect.before), map(Counter, effect.after), strict=True)
    ]
    left = [(place, card) for place, old, new in piles for card in (old - new).elements()]
    if len(left) != 1:  # it stays in its pile, or is one of several
        if effect.backward:
            return say("What was drawn out is put back.")
        return say("A card is drawn out from under others.")
    ((source, card),), target = left, next(place for place, old, new in piles if new - old)
    if "discards" in (name.role(source), name.role(target)):
        return _removal_text([card], say, is_undone=name.role(source) == "discards")
    names = {"card": say.the_card(card), "source": name(source), "target": name(target)}
    if effect.backward:
        return say("{card} goes back from {source} into {target}.", **names)
    return say("{card} is drawn out of {source} to {target}.", **names)
