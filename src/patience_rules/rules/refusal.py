"""Why a move is illegal."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import lru_cache
from typing import TYPE_CHECKING, final

import attrs

from patience_rules.errors import PatienceError, require_type
from patience_rules.model import Card, PileId, PileKind, show_cards
from patience_rules.model.card import as_cards

if TYPE_CHECKING:
    from patience_rules.json_types import RefusalDict


class Reason(StrEnum):
    """The library's reasons for a refusal. More may be added, and a variant may have its own."""

    NO_SUCH_PILE = "no-such-pile"
    EMPTY_PILE = "empty-pile"
    TOO_FEW_CARDS = "too-few-cards"
    FACE_DOWN = "face-down"
    DRAW_ONLY = "draw-only"
    STAYS_ON_FOUNDATION = "stays-on-foundation"
    ONE_AT_A_TIME = "one-at-a-time"
    NOT_A_RUN = "not-a-run"
    SAME_PILE = "same-pile"
    NOT_A_TARGET = "not-a-target"
    DOES_NOT_BUILD = "does-not-build"
    DOES_NOT_FILL = "does-not-fill"
    DOES_NOT_GO_UP = "does-not-go-up"
    CELL_FULL = "cell-full"
    EMPTY_STOCK = "empty-stock"
    EMPTY_COLUMN = "empty-column"
    NOWHERE_TO_GO = "nowhere-to-go"
    GAME_WON = "game-won"
    NO_DRAW = "no-draw"
    NO_REDEAL = "no-redeal"
    NO_ROOM = "no-room"
    ONE_OR_WHOLE = "one-or-whole"
    ONLY_TO_A_SPACE = "only-to-a-space"
    NOT_ALLOWED = "not-allowed"
    COVERED = "covered"
    NOT_A_PAIR = "not-a-pair"
    TOO_FAR = "too-far"
    PILE_FULL = "pile-full"
    WASTE_FULL = "waste-full"
    NO_REDEALS_LEFT = "no-redeals-left"
    NO_GAP = "no-gap"
    TAKES_ONLY = "takes-only"


def _as_numbers(numbers: Iterable[int]) -> tuple[int, ...]:
    return tuple(map(operator.index, numbers))


def _as_pairs(texts: Mapping[str, str] | Iterable[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    pairs = tuple(dict(texts).items())
    for _, text in pairs:
        require_type("a translation", text, str)
    return pairs


@final
@attrs.frozen
class Refusal:
    """Why a move is illegal: a reason for programs, and a sentence for people."""

    reason: str
    """A `Reason`, or a variant's own word."""
    message: str
    """A sentence in English that names the cards or the pile."""
    pile: PileId | None = attrs.field(default=None, kw_only=True)
    """The pile that the sentence is about, for a translation or a highlight."""
    cards: tuple[Card, ...] = attrs.field(default=(), converter=as_cards, kw_only=True)
    """The cards that the sentence names, in its order."""
    numbers: tuple[int, ...] = attrs.field(default=(), converter=_as_numbers, kw_only=True)
    """The numbers that the sentence uses, in its order."""
    translations: tuple[tuple[str, str], ...] = attrs.field(
        default=(), converter=_as_pairs, kw_only=True, repr=False
    )
    """An author's own message in other languages, given as in ``{"sv": "..."}``."""

    def __attrs_post_init__(self) -> None:
        require_type("a refusal's reason", self.reason, str)
        require_type("a refusal's message", self.message, str)
        if self.pile is not None:
            require_type("a refusal's pile", self.pile, PileId)
        if not (self.reason and self.message):
            raise PatienceError("a refusal needs a reason and a message")

    def to_dict(self) -> RefusalDict:
        """The refusal as plain data, for JSON. Numbers are left out where there are none."""
        plain: RefusalDict = {
            "reason": str(self.reason),
            "message": self.message,
            "pile": None if self.pile is None else str(self.pile),
            "cards": [str(card) for card in self.cards],
        }
        if self.numbers:
            plain["numbers"] = list(self.numbers)
        return plain

    def __str__(self) -> str:
        return self.message


class IllegalMoveError(PatienceError):
    """A move that the rules refuse."""

    refusal: Refusal
    """Why the move was refused."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal


# The catalogues' tool reads this mapping by its name.
SENTENCES: Mapping[str, str] = {
    Reason.NO_SUCH_PILE: "{pile} is not part of this game",
    Reason.EMPTY_PILE: "{pile} is empty",
    Reason.TOO_FEW_CARDS: "{pile} does not have that many cards",
    Reason.FACE_DOWN: "a face-down card in {pile} is in the way",
    Reason.DRAW_ONLY: "cards leave {pile} only by a draw",
    Reason.STAYS_ON_FOUNDATION: "{cards} must stay on {pile}",
    Reason.ONE_AT_A_TIME: "{cards} cannot go together: one card moves at a time",
    Reason.NOT_A_RUN: "{first} and {last} are not a run that moves as one",
    Reason.SAME_PILE: "{cards} would not leave {pile}",
    Reason.NOT_A_TARGET: "{cards} cannot be put on {pile}",
    Reason.DOES_NOT_BUILD: "{first} does not go on {last} in {pile}",
    Reason.DOES_NOT_FILL: "{cards} cannot fill the empty {pile}",
    Reason.DOES_NOT_GO_UP: "{pile} does not take {cards}",
    Reason.CELL_FULL: "{pile} already holds {cards}",
    Reason.EMPTY_STOCK: "{pile} is empty",
    Reason.EMPTY_COLUMN: "fill {pile} before you draw: it is empty",
    Reason.NOWHERE_TO_GO: "nothing takes {cards} from {pile}",
    Reason.GAME_WON: "the game is won, so nothing leaves {pile}",
    Reason.NO_DRAW: "this game has no draw from {pile}",
    Reason.NO_REDEAL: "{pile} cannot be turned over again",
    Reason.NO_ROOM: "there is room to move {0} from {pile}, not {1}",
    Reason.ONE_OR_WHOLE: "{cards} cannot leave {pile}: move its top card, or all of it",
    Reason.ONLY_TO_A_SPACE: "{cards} can go together only to an empty column, not to {pile}",
    Reason.NOT_ALLOWED: "this game does not allow that move from {pile}",
    Reason.COVERED: "that card is covered by {cards}",
    Reason.NOT_A_PAIR: "{first} and {last} are not a pair",
    Reason.TOO_FAR: "{first} and {last} do not lie next to each other",
    Reason.PILE_FULL: "{pile} has no room for {cards}",
    Reason.WASTE_FULL: "play {cards} from {pile} before you draw",
    Reason.NO_REDEALS_LEFT: "no redeal is left",
    Reason.NO_GAP: "there is no gap to close or to fill",
    Reason.TAKES_ONLY: "{pile} takes only {cards}",
}


@lru_cache(maxsize=4096)
def refuse(reason: Reason, pile: PileId, *cards: Card, numbers: tuple[int, ...] = ()) -> Refusal:
    """A refusal in the library's own words."""
    first, last = (cards[0], cards[-1]) if cards else (None, None)
    text = SENTENCES[reason].format(
        *numbers, pile=pile.label, cards=show_cards(cards), first=first, last=last
    )
    return Refusal(reason, f"{text[0].upper()}{text[1:]}.", pile=pile, cards=cards, numbers=numbers)


def refuse_everywhere(kind: PileKind, cards: tuple[Card, ...]) -> Refusal:
    """The refusal when no foundation, or no cell, takes the cards."""
    reason = Reason.CELL_FULL if kind is PileKind.CELL else Reason.DOES_NOT_GO_UP
    return Refusal(reason, f"No {kind} takes {show_cards(cards)}.", cards=cards)
