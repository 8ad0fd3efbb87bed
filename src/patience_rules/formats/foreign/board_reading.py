"""Reading the board text of fc-solve, black-hole-solitaire and pysol_cards."""

from __future__ import annotations

import re
from collections import Counter

from patience_rules.errors import FormatError, NotationError, quoted
from patience_rules.formats.foreign.board_columns import read_columns
from patience_rules.formats.foreign.board_lines import (
    DASH,
    BoardLine,
    is_card,
    on_line,
    read_cards,
    read_face_up,
    sort_lines,
)
from patience_rules.formats.foreign.foundations import with_buried_cards, with_started_foundations
from patience_rules.model import Card, Pile, Position, Rank, Suit, make_pack, show_cards
from patience_rules.model.pile import EMPTY, card_tokens
from patience_rules.model.position_text import MAX_TEXT_LENGTH
from patience_rules.rules import Variant
from patience_rules.rules.any_variant import rulebook_of

_SUIT_AND_RANK = re.compile(rf"(.){DASH}(\w{{1,2}})")
# fc-solve prints each cell four characters wide, and an empty one as spaces.
_PRINTED_CELLS = re.compile(r"(?:    |  \w\w| 10\w)++ *")
_CELL_WIDTH = 4


def board_position(variant: Variant, text: str) -> Position:
    """Read board text as a position of `variant`."""
    if len(text) > MAX_TEXT_LENGTH:
        raise NotationError(f"a board's text must be at most {MAX_TEXT_LENGTH:,} characters")
    sample = rulebook_of(variant).sample_start
    labelled, lines = sort_lines(text)
    talon, foundations, cells = EMPTY, [EMPTY] * len(sample.foundations), list[Pile]()
    for label, line in labelled.items():
        with on_line(line.number):
            if label == "Foundations":
                foundations = _read_foundations(variant, line.words, len(foundations))
            elif label == "Freecells":
                cells = _read_cells(line)
            elif (talon := Pile(read_cards(card_tokens(line.text))[::-1])) and not sample.stock:
                raise FormatError(f"there is a talon, but {variant.key} has no stock")
    tableau = read_columns(variant.key, sample, lines)
    position = Position(tableau, foundations=foundations, cells=cells, stock=talon)
    if "Foundations" not in labelled:
        return with_started_foundations(variant, position)
    if sample.stock and "Talon" not in labelled:
        return position  # its cards were forgotten, not played
    return with_buried_cards(variant, position, drawn=len(sample.stock) - len(talon))


def _read_cells(line: BoardLine) -> list[Pile]:
    places = line.places
    if _PRINTED_CELLS.fullmatch(line.text):
        starts = range(0, len(line.text), _CELL_WIDTH)
        places = [line.text[at : at + _CELL_WIDTH].strip() for at in starts]
    cells = [Pile([read_face_up(word)]) if word else EMPTY for word in places]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _read_foundations(variant: Variant, tokens: list[str], count: int) -> list[Pile]:
    if count == 1:
        if len(tokens) > 1 or not all(map(is_card, tokens)):
            raise FormatError(f"{variant.key} has one foundation: give its card, such as AS")
        return [Pile(map(read_face_up, tokens))]
    foundations = [EMPTY] * count
    seen = Counter[Suit]()
    for token in tokens:
        suit, height = _read_item(token)
        if seen[suit] >= max(variant.pack.count(Card(Rank.ACE, suit)), count // len(Suit), 1):
            raise FormatError(f"{quoted(token)} is one foundation of {suit.name.lower()} too many")
        if cards := make_pack((suit,), 1)[:height]:
            homes = list(_homes(variant, cards, count).items())
            if len(homes) < count:  # they belong to suits, and are named in order
                homes = homes[seen[suit] :] + homes
            free = [(index, pile) for index, pile in homes if not foundations[index]]
            if not free:
                raise FormatError(
                    f"{quoted(token)} means {show_cards(cards)}, "
                    f"which no foundation of {variant.key} holds"
                )
            index, pile = free[0]
            foundations[index] = pile
        seen[suit] += 1
    return foundations


def _read_item(token: str) -> tuple[Suit, int]:
    """The suit and the height in ``H-5``, or in the top card ``5H``."""
    match = _SUIT_AND_RANK.fullmatch(token)
    is_empty = match is not None and match[2] == "0"
    try:
        top = read_face_up(("A" if is_empty else match[2]) + match[1] if match else token)
    except NotationError:
        raise NotationError(
            f"{quoted(token)} is not a foundation: write a suit and its top rank, as in H-5 or S-0"
        ) from None
    return top.suit, 0 if is_empty else top.rank


def _homes(variant: Variant, cards: tuple[Card, ...], count: int) -> dict[int, Pile]:
    """The foundations that can hold a suit's lowest cards, and how they would lie there."""
    book = rulebook_of(variant)
    if book.is_a_guess:
        suit = list(Suit).index(cards[0].suit)
        return {at: Pile(cards) for at in range(count) if at * len(Suit) // count == suit}
    # A finished run of Spider's kind lies with its king at the bottom.
    orders = (cards[::-1], cards) if len(cards) == Rank.KING else (cards,)
    return {
        index: Pile(order)
        for index in range(count)
        for order in orders
        if book.foundation_holds(index, order)
    }
