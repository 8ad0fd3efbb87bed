"""Sentences for a screen reader: a pile, the table, a move, and what a move did."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby

from patience_rules.errors import PatienceError, require_type
from patience_rules.model import Effect, Flip, Move, PileId, PileKind, Rearrange, Recycle, Transfer
from patience_rules.model.effects import EFFECTS
from patience_rules.model.layout import fitting
from patience_rules.play.view import PileView, View
from patience_rules.rules import Outcome
from patience_rules.translator import Translator, capitalized


def _pile_in(view: View, place: PileId) -> PileView:
    if (pile := view.piles.get(place)) is None:
        raise PatienceError(f"there is no {place.label}")
    return pile


def pile_text(view: View, place: PileId, say: Translator) -> str:
    """The cards that the layout shows of a pile, from the bottom up."""
    pile = _pile_in(view, place)
    slots = {slot.pile: slot for slot in fitting(view.layout, view.piles).slots}
    shown = pile.face_up
    if shown and slots[place].fan != "down":
        shown = shown[-(slots[place].fanned or 1) :]
    contents = []
    if pile.hidden:
        contents.append(say.plural("one face-down card", "{n} face-down cards", pile.hidden))
    if covered := len(pile.face_up) - len(shown):
        contents.append(say.plural("one covered card", "{n} covered cards", covered))
    contents += map(say.card, shown)
    if not contents:
        return capitalized(say("{pile} is empty.", pile=say.pile(place)))
    return capitalized(say("{pile}: {cards}.", pile=say.pile(place), cards=", ".join(contents)))


def table_text(view: View, say: Translator) -> Iterator[str]:
    """How the game stands, and then each pile. Empty cells and foundations are only counted."""
    if view.outcome is not Outcome.PLAYING:
        yield say("The game is won.") if view.outcome is Outcome.WON else say("No move is left.")
    yield say.plural(
        "Score {score}, {digits} move.",
        "Score {score}, {digits} moves.",
        view.move_count,
        score=view.score,
    )
    piles = view.piles
    places = (slot.pile for slot in fitting(view.layout, piles).slots)
    for kind, same in groupby(places, key=lambda place: place.kind):
        is_counted, empty = kind in (PileKind.FOUNDATION, PileKind.CELL), 0
        for place in same:
            if is_counted and not piles[place].face_up:
                empty += 1
            else:
                yield pile_text(view, place, say)
        if empty and kind is PileKind.CELL:
            yield say.plural("One cell is free.", "{n} cells are free.", empty)
        elif empty:
            yield say.plural("One foundation is empty.", "{n} foundations are empty.", empty)


def move_text(view: View, move: Move, say: Translator) -> str:
    """A move as advice, before it is made."""
    if move == Move.DRAW:
        is_redeal = view.waste.face_up and not view.stock.hidden
        return say("Turn the waste over.") if is_redeal else say("Draw from the stock.")
    face_up, under = _pile_in(view, move.source).face_up, _pile_in(view, move.target).face_up
    if move.count > len(face_up):
        raise PatienceError(f"{move.source.label} does not show the cards for {move}")
    cards, source = say.the_group(face_up[-move.count :]), say.pile(move.source)
    target = say.pile(move.target)
    if under and move.target.kind is PileKind.TABLEAU:
        target = say("{card} in {pile}", card=say.the_card(under[-1]), pile=target)
    return say("Move {cards} from {source} to {target}.", cards=cards, source=source, target=target)


def effects_text(effects: Iterable[Effect], say: Translator) -> Iterator[str]:
    """What happened, in order. Cards that come from the stock together share a sentence."""
    for is_dealt, same in groupby(effects, key=_is_dealt):
        if not is_dealt:
            yield from (capitalized(_effect_text(effect, say)) for effect in same)
            continue
        transfers = [effect for effect in same if isinstance(effect, Transfer)]
        landings = [
            say(
                "{cards} to {pile}",
                cards=say.listed(say.the_card(card) for each in group for card in each.cards),
                pile=say.pile(target),
            )
            for target, group in groupby(transfers, key=lambda effect: effect.target)
        ]
        yield say("From the stock: {landings}.", landings=", ".join(landings))


def _is_dealt(effect: Effect) -> bool:
    require_type("each effect", effect, *EFFECTS)
    return isinstance(effect, Transfer) and effect.source == PileId.STOCK


def _effect_text(effect: Effect, say: Translator) -> str:
    if isinstance(effect, Rearrange):
        return say("The cards are dealt again.")
    if isinstance(effect, Recycle):
        if effect.backward:
            return say("The stock is turned back into the waste.")
        return say("The waste is turned over into a new stock.")
    if isinstance(effect, Flip):
        card, pile = say.the_card(effect.card), say.pile(effect.pile)
        if effect.face_up:
            return say("{card} turns up in {pile}.", card=card, pile=pile)
        return say("{card} turns face down in {pile}.", card=card, pile=pile)
    return say.plural(
        "{cards} moves from {source} to {target}.",
        "{cards} move from {source} to {target}.",
        len(effect.cards),
        cards=say.the_group(effect.cards),
        source=say.pile(effect.source),
        target=say.pile(effect.target),
    )
