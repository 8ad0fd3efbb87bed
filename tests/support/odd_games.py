"""Variants that break what the built-in families take for granted."""

from more_games.freecell import FreeCell
from more_games.golf import COLUMNS, Golf
from more_games.klondike import Klondike

from patience_rules import (
    Flip,
    FortyThieves,
    Move,
    Outcome,
    PileId,
    Rank,
    Refusal,
    Spider,
    Transfer,
    get_variant,
)
from support import FIRST_KEYS

REFUSED = Refusal("house-rule", "The house rules forbid it.")


class OnlyProtocol:
    """The rules of another variant, with no hook to read."""

    def __init__(self, rules):
        self._rules = rules
        self.key = f"only-protocol-{rules.key}"

    def __getattr__(self, name):
        return getattr(self._rules, name)


class KingsOnly(FortyThieves):
    name = "kings-only"

    def fills_space(self, cards):
        return cards[0].rank == Rank.KING


class LastColumnGoesUp(FortyThieves):
    """One column is not like the others."""

    name = "last-column-goes-up"

    def veto(self, position, move):
        last = PileId.tableau(self.columns - 1)
        return REFUSED if move.target.kind == "foundation" and move.source != last else None


class FirstColumnStays(Spider):
    """A rule written over the protocol's methods, where no hook shows it."""

    name = "first-column-stays"

    def check(self, position, move):
        return REFUSED if move.source == PileId.tableau(0) else super().check(position, move)

    def legal_moves(self, position):
        return tuple(m for m in super().legal_moves(position) if not self.check(position, m))


class WonWithAFreeColumn(FortyThieves):
    name = "won-with-a-free-column"

    def is_won(self, position):
        return not position.tableau[0]


class DrawTurnsACard(FortyThieves):
    """With the stock gone, a draw turns up a card of the first column."""

    name = "draw-turns-a-card"

    def refuse_draw(self, position):
        return None if position.tableau[0].hidden else super().refuse_draw(position)

    def draw(self, position):
        pile = position.tableau[0]
        if position.stock:
            return super().draw(position)
        return [Flip(PileId.tableau(0), pile.cards[pile.hidden - 1])]


class DrawPlaysUp(FortyThieves):
    """With the stock gone, a draw puts the waste's top card on the first foundation."""

    name = "draw-plays-up"

    def refuse_draw(self, position):
        return None if position.waste else super().refuse_draw(position)

    def draw(self, position):
        if position.stock:
            return super().draw(position)
        return [Transfer(PileId.WASTE, PileId.foundation(0), position.waste.cards[-1:])]


class Discards(Golf):
    """Any top card may be thrown on the waste, and that is all."""

    key = "discards"

    def legal_moves(self, position):
        return tuple(Move(column, PileId.WASTE) for column in COLUMNS if position[column])

    def check(self, position, move):
        return None if move in self.legal_moves(position) else REFUSED

    def effects(self, position, move):
        return (Transfer(move.source, move.target, position[move.source].cards[-1:]),)

    def outcome(self, position):
        return Outcome.PLAYING if any(position.tableau) else Outcome.WON


EVERY_KIND = [
    *map(get_variant, FIRST_KEYS),
    FortyThieves(aces_up=True, alternate_colors=True, move_runs=True),
    FreeCell(),
    Klondike(),
    Klondike(passes=2),
    Golf(),
    KingsOnly(),
    LastColumnGoesUp(),
    FirstColumnStays(suits=1),
    OnlyProtocol(Spider(suits=2)),
]
