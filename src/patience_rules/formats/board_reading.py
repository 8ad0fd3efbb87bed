"""Reading the board text of fc-solve and pysol_cards, and deals that are written by rows."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from patience_rules.errors import FormatError, NotationError, PatienceError, quoted
from patience_rules.formats.files import content_lines
from patience_rules.formats.foundations import with_started_foundations
from patience_rules.model import Card, Pile, Position, Rank, Suit, make_pack, show_cards
from patience_rules.model.pile import EMPTY, card_tokens
from patience_rules.model.pile_id import ROW_LETTERS
from patience_rules.model.position_text import MAX_TEXT_LENGTH
from patience_rules.rules import Rules, Variant
from patience_rules.rules.any_variant import sample_start

_LABELS = {
    "foundations": "Foundations",
    "founds": "Foundations",
    "freecells": "Freecells",
    "fc": "Freecells",
    "talon": "Talon",
}
_OUR_PILE = re.compile(rf"\W*([{ROW_LETTERS}] ?[0-9]+|stock|waste)\b\s*(:)?", re.IGNORECASE)
_DASH = r"[-\u2010-\u2015\u2212]"
_NO_CARD = re.compile(rf"{_DASH}{{1,2}}")
_ACE_AS_ONE = re.compile(r"(?<!\w)1(?=[CDHS\u2660-\u2667](?!\w))", re.IGNORECASE)
_LIKE_A_CARD = re.compile(r"<?(?:10|[2-9ATJQK])[A-Z]>?")
_SUIT_AND_RANK = re.compile(rf"(.){_DASH}(\w{{1,2}})")
# fc-solve prints each cell four characters wide, and an empty one as spaces.
_PRINTED_CELLS = re.compile(r"(?:    |  \w\w| 10\w)++ *")
_CELL_WIDTH = 4


class _BoardLine(NamedTuple):
    """A column or a row. A blank line has no cards and no colon."""

    number: int
    text: str
    has_colon: bool


def is_board(text: str) -> bool:
    """Whether a text has a line of a board, and none that names a pile as our notation does."""
    lines = [line for _, line in content_lines(text[:MAX_TEXT_LENGTH])]
    named = (match for line in lines if (match := _OUR_PILE.match(line)))
    is_ours = any(match[2] or _opens_a_board(match.string) for match in named)
    return not is_ours and any(map(_opens_a_board, lines))


def board_position(variant: Variant, text: str) -> Position:
    """Read board text as a position of `variant`."""
    if len(text) > MAX_TEXT_LENGTH:
        raise NotationError(f"a board's text must be at most {MAX_TEXT_LENGTH:,} characters")
    sample = sample_start(variant)
    labelled, lines = _sort_lines(text)
    talon, foundations, cells = EMPTY, [EMPTY] * len(sample.foundations), list[Pile]()
    for label, line in labelled.items():
        with _on_line(line.number):
            if label == "Foundations":
                foundations = _read_foundations(variant, line.text, len(foundations))
            elif label == "Freecells":
                cells = _read_cells(line.text)
            elif (talon := Pile(_read_cards(line.text)[::-1])) and not sample.stock:
                raise FormatError(f"there is a talon, but {variant.key} has no stock")
    tableau = _read_tableau(variant.key, sample, lines)
    position = Position(tableau, foundations=foundations, cells=cells, stock=talon)
    return position if "Foundations" in labelled else with_started_foundations(variant, position)


@contextmanager
def _on_line(number: int) -> Iterator[None]:
    try:
        yield
    except PatienceError as error:
        raise type(error)(f"line {number}: {error}") from None


def _opens_a_board(line: str) -> bool:
    name, colon, _ = line.partition(":")
    if colon and (not name.strip() or name.strip().lower() in _LABELS):
        return True
    # A line that is wrongly taken for a title is missed when the pack is checked.
    words = card_tokens(line)
    return 2 * sum(bool(_LIKE_A_CARD.fullmatch(it)) or _is_card(it) for it in words) > len(words)


def _is_card(token: str) -> bool:
    try:
        return bool(_read_pile(token))
    except NotationError:
        return False


def _sort_lines(text: str) -> tuple[dict[str, _BoardLine], list[_BoardLine]]:
    """The lines that have a label, and the others from the first column to the last."""
    labelled: dict[str, _BoardLine] = {}
    lines: list[_BoardLine] = []
    for number, line in content_lines(text):
        if not (labelled or lines or _opens_a_board(line)) or re.fullmatch(r"\s*=+\s*", line):
            continue
        name, colon, rest = line.partition(":")
        if not (colon and name.strip()):
            cards = rest if colon else line
            if colon or lines or card_tokens(cards):
                lines.append(_BoardLine(number, cards, bool(colon)))
            continue
        with _on_line(number):
            label = _LABELS.get(name.strip().lower())
            if label is None:
                raise NotationError(f"{quoted(name)} is not Foundations, Freecells or Talon")
            if label in labelled:
                raise NotationError(
                    f"{label} was already given on line {labelled[label].number}: "
                    "a file holds one board"
                )
        labelled[label] = _BoardLine(number, rest, has_colon=True)
    while lines and _is_blank(lines[-1]):
        lines.pop()
    return labelled, lines


def _is_blank(line: _BoardLine) -> bool:
    return not (line.has_colon or card_tokens(line.text))


def _read_pile(text: str) -> Pile:
    return Pile.parse(_ACE_AS_ONE.sub("A", text))


def _read_cards(text: str) -> list[Card]:
    return [card for token in card_tokens(text) for card in _read_pile(token).cards]


def _read_face_up(token: str) -> Card:
    return Card.parse(_ACE_AS_ONE.sub("A", token))


def _read_tableau(key: str, sample: Position, lines: list[_BoardLine]) -> list[Pile]:
    wanted = len(sample.tableau)
    written = [line for line in lines if not _is_blank(line)]
    words = [card_tokens(line.text) for line in written]
    rows = _row_lengths(sample)
    if [*map(len, words)] == rows and not any(line.has_colon for line in written):
        if wanted in (len(lines), len(written)) and len(rows) > 1:
            raise FormatError(
                f"these lines could be the columns of {key} or the rows of its deal: start each "
                "column with a colon" + ", or take out the blank lines" * (len(written) != wanted)
            )
        for line in written:
            with _on_line(line.number):
                _read_cards(line.text)
        columns = (" ".join(row[at] for row in words if at < len(row)) for at in range(wanted))
        return [*map(_read_pile, columns)]
    piles = []
    for line in lines if len(lines) == wanted else written:
        with _on_line(line.number):
            piles.append(EMPTY if _NO_CARD.fullmatch(line.text.strip()) else _read_pile(line.text))
    if len(piles) != wanted:
        raise FormatError(_wrong_count(key, wanted, lines, piles, rows))
    return piles


def _row_lengths(sample: Position) -> list[int] | None:
    """How many cards each row of a deal has, if all start at the left and no stock is left."""
    depths = [len(column) for column in sample.tableau]
    if sample.stock or depths != sorted(depths, reverse=True):
        return None
    return [sum(depth > row for depth in depths) for row in range(max(depths, default=0))]


def _wrong_count(
    key: str, wanted: int, lines: list[_BoardLine], piles: list[Pile], rows: list[int] | None
) -> str:
    message = f"{key} has {wanted} columns, but the board has {len(piles)}"
    if len(piles) < wanted < len(lines):
        return f"{message}, and any blank line could be an empty one: write a lone colon for each"
    if len(piles) < wanted:
        message += ": write a lone colon for an empty one"
    if rows and len(rows) == len(piles) and not any(line.has_colon for line in lines):
        lengths = [", ".join(map(str, each)) for each in (rows, map(len, piles))]
        message += f". A deal by rows has lines of {lengths[0]} cards, not {lengths[1]}"
    return message


def _read_cells(text: str) -> list[Pile]:
    tokens = card_tokens(text)
    if _PRINTED_CELLS.fullmatch(text):
        starts = range(0, len(text), _CELL_WIDTH)
        tokens = [text[at : at + _CELL_WIDTH].strip() or "-" for at in starts]
    cells = [EMPTY if _NO_CARD.fullmatch(each) else Pile([_read_face_up(each)]) for each in tokens]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _read_foundations(variant: Variant, text: str, count: int) -> list[Pile]:
    tokens = [token for token in card_tokens(text) if not _NO_CARD.fullmatch(token)]
    if count == 1:
        if len(tokens) > 1 or not all(map(_is_card, tokens)):
            raise FormatError(f"{variant.key} has one foundation: give its card, such as AS")
        return [Pile(map(_read_face_up, tokens))]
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
        top = _read_face_up(("A" if is_empty else match[2]) + match[1] if match else token)
    except NotationError:
        raise NotationError(
            f"{quoted(token)} is not a foundation: write a suit and its top rank, as in H-5 or S-0"
        ) from None
    return top.suit, 0 if is_empty else top.rank


def _homes(variant: Variant, cards: tuple[Card, ...], count: int) -> dict[int, Pile]:
    """The foundations that can hold a suit's lowest cards, and how they would lie there."""
    if not isinstance(variant, Rules):
        suit = list(Suit).index(cards[0].suit)
        return {at: Pile(cards) for at in range(count) if at * len(Suit) // count == suit}
    # A finished run of Spider's kind lies with its king at the bottom.
    orders = (cards[::-1], cards) if len(cards) == Rank.KING else (cards,)
    return {
        index: Pile(order)
        for index in range(count)
        for order in orders
        if variant.foundation_holds(index, order)
    }
