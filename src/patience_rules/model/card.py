"""Playing cards, and the ways that people write them."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum, StrEnum
from functools import cache
from typing import final

import attrs

from patience_rules.errors import NotationError, PatienceError, quoted, require_int, require_type


class Rank(IntEnum):
    """The thirteen ranks, from ace to king. Each equals its number."""

    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13


class Suit(StrEnum):
    """The four suits, in the order of an unshuffled pack. Each equals its letter."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def symbol(self) -> str:
        """The suit's sign, such as ``♠``."""
        return _SYMBOLS[self][0]


class Color(StrEnum):
    """The colour of a suit."""

    BLACK = "black"
    RED = "red"


RANKS = range(Rank.ACE, Rank.KING + 1)
_RANK_LETTERS = "A23456789TJQK"
_SYMBOLS = {Suit.CLUBS: "♣♧", Suit.DIAMONDS: "♦♢", Suit.HEARTS: "♥♡", Suit.SPADES: "♠♤"}


# There is one object for each of the 52 cards, so identity is equality, at the speed of C.
@final
@attrs.frozen(init=False, eq=False, repr=False)
class Card:
    """A playing card. The two copies of a card in a double pack are equal."""

    rank: int
    """From 1 for the ace to 13 for the king."""
    suit: Suit
    """The card's suit. The constructor also takes its letter."""

    def __new__(cls, rank: int, suit: Suit | str) -> Card:
        rank = require_int("a card's rank", rank, Rank.ACE, Rank.KING)
        require_type("a card's suit", suit, str)
        if (rank, suit) not in _CARDS:
            raise PatienceError(f"a card's suit must be C, D, H or S, not {quoted(suit)}")
        return _CARDS[rank, suit]

    @property
    def color(self) -> Color:
        """Red for diamonds and hearts, black for clubs and spades."""
        return Color.RED if self.suit in (Suit.DIAMONDS, Suit.HEARTS) else Color.BLACK

    @classmethod
    def parse(cls, text: str) -> Card:
        """Read a card such as ``TH``, ``10h`` or ``♥10``."""
        require_type("a card's text", text, str)
        spelling = text.translate(INVISIBLE).strip()
        if card := _spellings().get(spelling):
            return card
        if spelling in _KNIGHTS:
            raise NotationError(f"{quoted(text)} is a knight, which these packs do not have")
        raise NotationError(
            f"{quoted(text)} is not a card: write a rank (A, 2 to 10, J, Q, K), "
            "then a suit (C, D, H, S)"
        )

    def __str__(self) -> str:
        return _RANK_LETTERS[self.rank - 1] + self.suit

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"

    def __reduce__(self) -> tuple[type[Card], tuple[int, Suit]]:
        return Card, (self.rank, self.suit)


def _mint(rank: int, suit: Suit) -> Card:
    card = object.__new__(Card)
    object.__setattr__(card, "rank", rank)
    object.__setattr__(card, "suit", suit)
    return card


_CARDS: dict[tuple[int, str], Card] = {
    (rank, suit): _mint(rank, suit) for suit in Suit for rank in RANKS
}
DECK = tuple(_CARDS.values())

# Byte-order marks, zero-width spaces, and the selectors that phones put after a suit's sign.
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\ufe0e\ufe0f"))

# Unicode's playing cards: a row for each suit, with a knight between the jack and the queen.
_UNICODE_ROWS = {
    Suit.SPADES: 0x1F0A0,
    Suit.HEARTS: 0x1F0B0,
    Suit.DIAMONDS: 0x1F0C0,
    Suit.CLUBS: 0x1F0D0,
}
_KNIGHTS = {chr(row + Rank.JACK + 1) for row in _UNICODE_ROWS.values()}


@cache
def _spellings() -> dict[str, Card]:
    spellings = {}
    for card in DECK:
        letter = _RANK_LETTERS[card.rank - 1]
        for rank in {letter, letter.lower(), letter.replace("T", "10")}:
            spellings[rank + card.suit] = spellings[rank + card.suit.lower()] = card
            for symbol in _SYMBOLS[card.suit]:
                spellings[rank + symbol] = spellings[symbol + rank] = card
        spellings[chr(_UNICODE_ROWS[card.suit] + card.rank + (card.rank > Rank.JACK))] = card
    return spellings


@cache
def make_pack(suits: tuple[Suit, ...], copies: int) -> tuple[Card, ...]:
    """An unshuffled pack: for each copy, for each suit, the ace to the king."""
    return tuple(_CARDS[rank, suit] for suit in suits for rank in RANKS) * copies


def as_cards(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Copy a caller's cards into a tuple, refusing whatever is not a card."""
    copy = tuple(cards)
    if not {Card}.issuperset(map(type, copy)):
        for card in copy:
            require_type("each card", card, Card)
    return copy


def show_cards(cards: Iterable[Card]) -> str:
    """Cards in notation, with spaces between them."""
    return " ".join(map(str, cards))
