"""Writing the board text that fc-solve and black-hole-solitaire read."""

from __future__ import annotations

from patience_rules.errors import FormatError, require_type
from patience_rules.formats.foreign.board_columns import could_be_rows
from patience_rules.model import Pile, PileId, Position, Suit, make_pack, show_cards

_READ_WITHOUT_A_TALON = (13, 17)  # the columns of black-hole-solitaire's games with no stock


def to_board(position: Position) -> str:
    """A position as board text, for fc-solve or black-hole-solitaire.

    A board names a foundation by its top card. It has no place for a waste, reserves, used
    redeals or a shuffle, and a position with those raises `FormatError`.
    """
    require_type("a position", position, Position)
    for what, is_there in (
        ("cards in the waste", position.waste),
        ("cards in a reserve", any(position.reserves)),
        ("redeals that are used", position.redeals),
        ("how the redeals are shuffled", position.shuffle),
        ("a cell with several cards", any(len(cell) > 1 for cell in position.cells)),
    ):
        if is_there:
            raise _cannot_hold(what)
    columns, has_one_foundation = position.tableau, len(position.foundations) == 1
    lines = []
    if position.stock or (has_one_foundation and len(columns) not in _READ_WITHOUT_A_TALON):
        lines.append(f"Talon: {show_cards(position.stock.cards[::-1])}")
    if has_one_foundation:
        lines.append(f"Foundations: {position.foundations[0].top or '-'}")
    elif any(position.foundations):
        lines.append(f"Foundations: {_foundation_items(position.foundations)}")
    if any(position.cells):
        lines.append(f"Freecells: {' '.join(str(cell) or '-' for cell in position.cells)}")
    # black-hole-solitaire takes no colon before a column.
    mark = ": " if not has_one_foundation and _need_colons(columns) else ""
    lines += [f"{mark}{column}".rstrip() for column in columns]
    return "".join(f"{line}\n" for line in lines)


def _need_colons(columns: tuple[Pile, ...]) -> bool:
    return not all(columns) or could_be_rows([pile.cards for pile in columns], len(columns))


def _cannot_hold(what: str) -> FormatError:
    return FormatError(f"board text cannot hold {what}: write the position as text or JSON")


def _foundation_items(piles: tuple[Pile, ...]) -> str:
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
