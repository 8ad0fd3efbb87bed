"""Variants written against 0.1.0. Their own attributes have names that later releases use too."""

import functools

import attrs

from patience_rules import (
    FortyThieves,
    Josephine,
    Maria,
    Move,
    PileId,
    Rank,
    Recycle,
    Refusal,
    Rules,
    Scoring,
    Spider,
    Streets,
)


class Catalogued:
    """What a front end might keep on each of its games."""

    title = 7
    family = ("not", "text")
    other_names = about = rules = description = language = None
    reserves = layout = parts = refill = wrap = laps = "mine"
    _description = _parts = _plan = _table = _titles = "mine"

    def _builds(self):
        return "mine"

    _draw = _joins = _start = _afterwards = _pack = explained = titled = declare = _builds


@attrs.frozen(kw_only=True)
class Passes(Catalogued, FortyThieves):
    name = "forty-and-eight"
    columns = 8

    passes: int = 2
    count: int = 5

    def refuse_draw(self, position):
        if position.stock or not position.waste or position.redeals + 1 >= self.passes:
            return super().refuse_draw(position)
        return None

    def draw(self, position):
        if position.stock:
            return super().draw(position)
        return [Recycle(position.waste.cards, counted=True)]


@attrs.frozen(kw_only=True)
class RoundTheCorner(Josephine):
    name = "corona"

    wrap: bool = True
    reserves: int = 1
    title: str = "plain"

    def builds(self, card, onto):
        turns = self.wrap and (card.rank, onto.rank) == (Rank.KING, Rank.ACE)
        return (turns and card.suit == onto.suit) or super().builds(card, onto)


class NoSevens(Rules):
    def builds(self, card, onto):
        return onto.rank != 7 and super().builds(card, onto)


class MixinBehind(Spider, NoSevens, Catalogued):
    name = "scorpion"


class MixinAhead(NoSevens, Maria):
    name = "lucas"


class Borrowing(Catalogued, Rules):
    name = "yukon"
    columns = 7
    column_cards = (1, 6, 7)
    face_down = -5
    cells = 1
    default_scoring = Scoring(start=10, card_points=2)

    def builds(self, card, onto):
        return Streets().builds(card, onto)

    joins = builds

    def fills_space(self, cards):
        return cards[0].rank == Rank.KING


class Unguarded(Spider):
    """It goes past its parent to the default, and so draws whatever columns are empty."""

    name = "gypsy"
    column_cards = (0, 2)

    def refuse_draw(self, position):
        return Rules.refuse_draw(self, position)


class Wrapping(Streets):
    name = "canfield"

    @functools.wraps(Streets.builds)
    def builds(self, card, onto):
        return card.rank > 3 and Streets.builds(self, card, onto)

    def veto(self, position, move):
        if move != Move.DRAW and move.target == PileId.tableau(0):
            return Refusal("closed", "The first column is closed.", pile=move.target)
        return None


CLASSES = (Passes, RoundTheCorner, MixinBehind, MixinAhead, Borrowing, Unguarded, Wrapping)
