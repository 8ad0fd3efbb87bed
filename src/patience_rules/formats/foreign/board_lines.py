"""The lines of a board's text, as programs print them and as people type or export them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from patience_rules.errors import NotationError, PatienceError, quoted
from patience_rules.formats.files import content_lines
from patience_rules.model import Card, Pile
from patience_rules.model.pile import card_tokens
from patience_rules.model.pile_id import ROW_LETTERS
from patience_rules.model.position_text import MAX_TEXT_LENGTH

DASH = r"[-\u2010-\u2015\u2212]"
_LABELS = {
    "foundations": "Foundations",
    "founds": "Foundations",
    "freecells": "Freecells",
    "fc": "Freecells",
    "talon": "Talon",
}
_OUR_PILE = re.compile(rf"\W*([{ROW_LETTERS}] ?[0-9]+|stock|waste)\b\s*(:)?", re.IGNORECASE)
_NO_CARD = re.compile(rf"{DASH}{{1,2}}")
_ACE_AS_ONE = re.compile(r"(?<!\w)1(?=[CDHS\u2660-\u2667](?!\w))", re.IGNORECASE)
_LIKE_A_CARD = re.compile(r"<?(?:10|[2-9ATJQK])[A-Z]>?")
_QUOTES_AND_EMPHASIS = str.maketrans("", "", '"\u201c\u201d`*')
_RULE = re.compile(r"\s*=+\s*|(?=.*(?:---|\|-|:-|-:))[-+|:\s]+|\[(?:START|END) BOARD\]")
_FIELD_END = r"[,;\t]"
_LABEL_IN_A_FIELD = re.compile(rf"\A *({'|'.join(_LABELS)}):? *{_FIELD_END}", re.IGNORECASE)
_NUMBER = re.compile(
    r"[\s,;]*+(?:(?P<column>col|column|stack|pile)\.? ?|(?P<row>row) ?)?(?P<number>[0-9]{1,2})"
    rf"(?:(?P<colon> *:)|[.)]|(?=[\s,;]|$))(?: *{_FIELD_END})?",
    re.IGNORECASE,
)


class BoardLine(NamedTuple):
    """A column or a row."""

    number: int
    text: str
    is_marked: bool
    """Whether it says that it is a column, as a colon before it does."""

    @property
    def is_blank(self) -> bool:
        return not (self.is_marked or card_tokens(self.text))

    @property
    def words(self) -> list[str]:
        """Those that should be cards."""
        return [word for word in card_tokens(self.text) if not is_no_card(word)]

    @property
    def places(self) -> list[str]:
        """The words, with ``""`` for each empty field of a table and each dash."""
        fields = [card_tokens(field) for field in re.split(_FIELD_END, self.text)]
        is_a_table = all(len(field) <= 1 for field in fields)
        words = map("".join, fields) if is_a_table else card_tokens(self.text)
        return ["" if is_no_card(word) else word for word in words]


def is_board(text: str) -> bool:
    """Whether a text has a line of a board, and none that names a pile as our notation does."""
    lines = [line for _, line in _plain_lines(text[:MAX_TEXT_LENGTH])]
    named = (match for line in lines if (match := _OUR_PILE.match(line)))
    is_ours = any(match[2] or _opens_a_board(match.string) for match in named)
    return not is_ours and any(map(_opens_a_board, lines))


def sort_lines(text: str) -> tuple[dict[str, BoardLine], list[BoardLine]]:
    """The lines that have a label, and the others below the title, blank ones included."""
    labelled: dict[str, BoardLine] = {}
    lines: list[BoardLine] = []
    for number, line in _plain_lines(text):
        if not (labelled or lines or _opens_a_board(line)):
            continue
        name, colon, rest = line.partition(":")
        if _NUMBER.match(line) or not colon:
            lines.append(BoardLine(number, line, is_marked=False))
        elif not name.strip():
            lines.append(BoardLine(number, rest, is_marked=True))
        else:
            with on_line(number):
                labelled[_new_label(name, labelled)] = BoardLine(number, rest, is_marked=True)
    return labelled, _without_numbers(lines)


@contextmanager
def on_line(number: int) -> Iterator[None]:
    """Say on which line any bad input was found."""
    try:
        yield
    except PatienceError as error:
        raise type(error)(f"line {number}: {error}") from None


def read_pile(text: str) -> Pile:
    """Read cards, of which an ace may be written as ``1``."""
    return Pile.parse(_ACE_AS_ONE.sub("A", text))


def read_cards(words: list[str]) -> list[Card]:
    """Read cards, whichever way up they are."""
    return [card for word in words for card in read_pile(word).cards]


def read_face_up(word: str) -> Card:
    """Read a card that has no brackets."""
    return Card.parse(_ACE_AS_ONE.sub("A", word))


def is_card(word: str) -> bool:
    """Whether a word is a card, either way up."""
    try:
        return bool(read_pile(word))
    except NotationError:
        return False


def is_no_card(word: str) -> bool:
    """Whether a word is the dash that stands for an empty place."""
    return bool(_NO_CARD.fullmatch(word))


def _plain_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line with the marks of CSV and Markdown taken off, and commas between its fields."""
    for number, line in content_lines(text.removesuffix("\n").removesuffix("\r")):
        if _RULE.fullmatch(line):
            continue
        plain = line.translate(_QUOTES_AND_EMPHASIS)
        if "|" in plain:
            plain = plain.strip().removeprefix("|").removesuffix("|").replace("|", ",")
        yield number, _LABEL_IN_A_FIELD.sub(r"\1:", plain)


def _opens_a_board(line: str) -> bool:
    name, colon, _ = line.partition(":")
    if colon and (not name.strip() or name.strip().lower() in _LABELS):
        return True
    if numbered := _NUMBER.match(line):
        line = line[numbered.end() :]
        if int(numbered["number"]) <= 1 and not card_tokens(line):
            return True
    # A line that is wrongly taken for a title is missed when the pack is checked.
    words = [word for word in card_tokens(line) if not is_no_card(word)]
    return 2 * sum(bool(_LIKE_A_CARD.fullmatch(it)) or is_card(it) for it in words) > len(words)


def _new_label(name: str, labelled: dict[str, BoardLine]) -> str:
    label = _LABELS.get(name.strip().lower())
    if label is None:
        raise NotationError(f"{quoted(name)} is not Foundations, Freecells or Talon")
    if label in labelled:
        raise NotationError(
            f"{label} was already given on line {labelled[label].number}: a file holds one board"
        )
    return label


def _without_numbers(lines: list[BoardLine]) -> list[BoardLine]:
    """Take off the numbers, if the first line has one. They must count up from 0 or 1."""
    written = [line for line in lines if not line.is_blank]
    if not (written and (first := _NUMBER.match(written[0].text))):
        return lines
    bare = []
    for due, line in enumerate(written, start=min(int(first["number"]), 1)):
        match = _NUMBER.match(line.text)
        if match is None or int(match["number"]) != due:
            raise NotationError(
                f"line {line.number}: the lines are numbered, and this one should have {due}"
            )
        rest = line.text[match.end() :]
        says_column = match["column"] or match["colon"] or not card_tokens(rest)
        bare.append(BoardLine(line.number, rest, bool(says_column and not match["row"])))
    return bare
