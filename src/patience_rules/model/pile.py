"""A pile of cards."""

from __future__ import annotations

import re
from typing import final

import attrs

from patience_rules.errors import NotationError, plain_int, quoted, require_int, require_type
from patience_rules.model.card import INVISIBLE, Card, as_cards
from patience_rules.model.fields import PileFields

_TOKEN = re.compile(r"<[^<>]*>|[^\s,;<>]+|[<>]")
_NO_CARDS = r"[-\u2013\u2014]{1,2}"  # as the command shows an empty pile, or an editor changes that
_HIDDEN = "a pile's number of hidden cards"


def _as_hidden(hidden: int) -> int:
    require_type(_HIDDEN, hidden, int)
    return plain_int(hidden)


@final
@attrs.frozen(repr=False)
class Pile(PileFields):
    """Cards from bottom to top. Its length is the number of cards, so an empty pile is false."""

    cards: tuple[Card, ...] = attrs.field(default=(), converter=as_cards)
    """The cards, bottom card first."""
    hidden: int = attrs.field(default=0, converter=_as_hidden)
    """How many of the lowest cards lie face down."""
    top: Card | None = attrs.field(init=False, eq=False)  # kept, since most rules ask for it
    """The top card, or `None` if the pile is empty or that card is face down."""

    def __attrs_post_init__(self) -> None:
        require_int(_HIDDEN, self.hidden, 0, len(self.cards))
        object.__setattr__(self, "top", self.cards[-1] if self.face_up else None)

    @property
    def face_up(self) -> tuple[Card, ...]:
        """The cards that a player can see, bottom card first."""
        return self.cards[self.hidden :]

    @classmethod
    def parse(cls, text: str) -> Pile:
        """Read cards from bottom to top, with the face-down ones in brackets: ``<5C> 9S``.

        An empty pile is no text, or ``--``.
        """
        require_type("a pile's text", text, str)
        return cls() if means_no_cards(text) else pile_of_cards(text)

    def __len__(self) -> int:
        return len(self.cards)

    def __str__(self) -> str:
        face_down = [f"<{card}>" for card in self.cards[: self.hidden]]
        return " ".join([*face_down, *map(str, self.face_up)])

    def __repr__(self) -> str:
        return f"Pile.parse('{self}')"


def pile_of_cards(text: str) -> Pile:
    """Read text in which every word must be a card."""
    cards: list[Card] = []
    hidden = 0
    for token in card_tokens(text):
        if token in ("<", ">"):
            raise NotationError(f"{quoted(token)} has no partner: write <TH> for face down")
        if token.startswith("<"):
            if hidden < len(cards):
                raise NotationError(f"{quoted(token)} is face down on a face-up card")
            hidden += 1
        cards.append(Card.parse(token.strip("<>")))
    return Pile(cards, hidden)


def means_no_cards(text: str) -> bool:
    """Whether text is the dash that stands for an empty pile."""
    return bool(re.fullmatch(_NO_CARDS, text.translate(INVISIBLE).strip()))


def card_tokens(text: str) -> list[str]:
    """Split text where people put gaps between cards."""
    return _TOKEN.findall(text.translate(INVISIBLE))


EMPTY = Pile()
