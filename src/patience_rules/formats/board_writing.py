"""Writing the board text that fc-solve reads."""

from __future__ import annotations

from patience_rules.errors import FormatError, require_type
from patience_rules.model import Pile, PileId, Position, Suit, make_pack, show_cards


def to_board(position: Position) -> str:
    """A position as board text, for fc-solve. One that it cannot hold raises `FormatError`.

    It has no place for a waste, reserves or used redeals, and names a foundation by its top card.
    """
    require_type("a position", position, Position)
    for what, is_there in (
        ("cards in the waste", position.waste),
        ("cards in a reserve", any(position.reserves)),
        ("redeals that are used", position.redeals),
        ("a cell with several cards", any(len(cell) > 1 for cell in position.cells)),
    ):
        if is_there:
            raise _cannot_hold(what)
    lines = []
    if position.stock:
        lines.append(f"Talon: {show_cards(position.stock.cards[::-1])}")
    if any(position.foundations):
        lines.append(f"Foundations: {_foundation_items(position.foundations)}")
    if any(position.cells):
        lines.append(f"Freecells: {' '.join(str(cell) or '-' for cell in position.cells)}")
    columns = position.tableau
    could_be_rows = any(len(first) == len(columns) for first in columns[:1])
    mark = ": " if could_be_rows or not all(columns) else ""
    lines += [f"{mark}{column}".rstrip() for column in columns]
    return "".join(f"{line}\n" for line in lines)


def _cannot_hold(what: str) -> FormatError:
    return FormatError(f"board text cannot hold {what}: write the position as text or JSON")


def _foundation_items(piles: tuple[Pile, ...]) -> str:
    if len(piles) == 1:
        if len(piles[0]) > 1:
            raise _cannot_hold("more than one card on a game's only foundation")
        return str(piles[0])
    suits = [list(Suit)[index * len(Suit) // len(piles)] for index in range(len(piles))]
    items = [
        _item(index, pile) if pile else f"{suits[index]}-0" for index, pile in enumerate(piles)
    ]
    if all(item[0] == suit for item, suit in zip(items, suits, strict=True)):
        return " ".join(items)
    # These foundations do not belong to suits, so an empty one has no name.
    return " ".join(item for item, pile in zip(items, piles, strict=True) if pile)


def _item(index: int, pile: Pile) -> str:
    suit = make_pack((pile.cards[0].suit,), 1)
    if pile.cards not in (suit[: len(pile)], suit[::-1]):
        where = f"{PileId.foundation(index).label} has {pile}"
        raise _cannot_hold(f"a foundation that is not one suit from the ace up ({where})")
    highest = suit[len(pile) - 1]
    return f"{highest.suit}-{str(highest)[0]}"
