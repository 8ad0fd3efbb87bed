"""Reading a position as people type it."""

from __future__ import annotations

import re

from patience_rules.errors import NotationError, quoted, require_type
from patience_rules.model.card import INVISIBLE, Card
from patience_rules.model.pile import EMPTY, Pile, card_tokens, means_no_cards, pile_of_cards
from patience_rules.model.pile_id import FLIPPING, ROW_LETTERS, STOCK, TABLEAU, PileId, PileKind

MAX_TEXT_LENGTH = 100_000
MAX_PILES_OF_A_KIND = 99
_REDEALS, _SHUFFLE = "redeals", "shuffle"
_SHUFFLE_DIGITS = re.compile("[0-9a-f]{0,64}")
_FENCE = "```"  # around text that was copied from a chat


def read_piles(text: str) -> tuple[dict[PileKind, list[Pile]], int, str]:
    """Read a position's text: the piles of each kind in order, its redeals and its shuffle."""
    require_type("a position's text", text, str)
    if len(text) > MAX_TEXT_LENGTH:
        raise NotationError(f"a position's text must be at most {MAX_TEXT_LENGTH:,} characters")
    piles: dict[PileId, Pile] = {}
    redeals, shuffle = 0, ""
    line_of: dict[PileId | str, int] = {}
    for number, raw in enumerate(re.split(r"\r\n|\r|\n", text.translate(INVISIBLE)), start=1):
        before, _, comment = raw.partition("#")
        line = before.strip()
        if not line or line.startswith(_FENCE) or (not line_of and _is_title(line)):
            continue
        try:
            place, rest = _name_and_rest(line)
            if comment.startswith("#"):  # as the command shows a card's back
                raise NotationError("'##' is no card: name each face-down one, as in <TH>")
            if place in line_of:
                name = quoted(line.partition(":")[0])
                raise NotationError(f"{name} was already given on line {line_of[place]}")
            line_of[place] = number
            if isinstance(place, PileId):
                piles[place] = _read_line_of(place, rest)
            elif place == _SHUFFLE:
                require_shuffle(shuffle := rest.strip().lower())
            else:
                redeals = _read_redeals(rest)
        except NotationError as error:
            raise NotationError(f"line {number}: {error}") from None
    if not piles:
        raise NotationError("the text has no pile: write a line for each, such as 't1: <5C> 9S'")
    return {kind: _in_order(kind, piles) for kind in PileKind}, redeals, shuffle


def require_shuffle(digits: str) -> None:
    """Refuse what cannot be a position's shuffle."""
    require_type("a position's shuffle", digits, str)
    if digits and not _SHUFFLE_DIGITS.fullmatch(digits):
        raise NotationError(f"{quoted(digits)} is no shuffle: write up to 64 of 0-9 and a-f")


def _name_and_rest(line: str) -> tuple[PileId | str, str]:
    name, colon, rest = line.partition(":")
    if not colon:
        raise NotationError(
            f"{quoted(line)} has no colon after a pile's name, as in 't1: 9S'; "
            "start a comment with #"
        )
    if (word := name.strip().lower()) in (_REDEALS, _SHUFFLE):
        return word, rest
    place = PileId.parse(name)
    if place.index >= MAX_PILES_OF_A_KIND:
        raise NotationError(f"{quoted(name)} is past the last pile, {MAX_PILES_OF_A_KIND}")
    return place, rest


def _read_line_of(place: PileId, text: str) -> Pile:
    if place.kind is STOCK and not means_no_cards(text):
        # The stock is face down with or without brackets.
        return Pile([card for token in card_tokens(text) for card in pile_of_cards(token).cards])
    pile = Pile.parse(text)
    if pile.hidden and place.kind not in FLIPPING:
        raise NotationError(f"'<{pile.cards[0]}>' is face down, which {place.label} cannot hold")
    return pile


def _read_redeals(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text.strip()):
        raise NotationError(f"{quoted(text.strip())} is not a number of redeals")
    return int(text)


def _in_order(kind: PileKind, piles: dict[PileId, Pile]) -> list[Pile]:
    by_index = {place.index: pile for place, pile in piles.items() if place.kind is kind}
    indexes = range(max(by_index, default=-1) + 1)
    if kind is TABLEAU and (missing := [index for index in indexes if index not in by_index]):
        name = PileId.tableau(missing[0])
        raise NotationError(f"there is no line for {name}: write '{name}:' if it is empty")
    return [by_index.get(index, EMPTY) for index in indexes]


def _is_title(line: str) -> bool:
    """Whether a line above the piles is prose. Anything like a mistyped pile line is not."""
    from difflib import get_close_matches

    words = card_tokens(line.replace(":", " "))
    name, colon, _ = line.lower().partition(":")
    first_word = "".join(words[:1]).lower()
    # "As" is a word more often than it is the ace of spades.
    cards = sum(
        word.startswith("<") or _is_card(word) for word in words if word not in ("as", "As")
    )
    return not (
        re.match(rf"\W*[{ROW_LETTERS}]\W?[0-9]", name)
        or (colon and re.fullmatch(r".{0,2}|\w?\W?[0-9]{1,2}\w?", name.strip()))
        or get_close_matches(first_word, ("stock", "waste", _REDEALS), cutoff=0.8)
        or (name.strip() == _SHUFFLE and _SHUFFLE_DIGITS.fullmatch("".join(words[1:]).lower()))
        or 4 * cards >= len(words)
    )


def _is_card(token: str) -> bool:
    try:
        Card.parse(token.strip("'\"[]()"))
    except NotationError:
        return False
    return True
