"""A position as JSON: a list of cards in notation for each pile."""

from __future__ import annotations

from patience_rules.errors import FormatError, quoted
from patience_rules.formats.json_text import as_int, as_list, as_object, as_str, as_strs, at
from patience_rules.model import Pile, Position
from patience_rules.model.pile import card_tokens
from patience_rules.model.pile_id import ROWS
from patience_rules.model.position_text import MAX_PILES_OF_A_KIND, require_shuffle


def position_to_json(position: Position) -> dict[str, object]:
    """The position as plain data. Reserves and a shuffle are left out where there are none."""
    rows = [row for row in ROWS.values() if row != "reserves" or position.reserves]
    return {
        "stock": [str(card) for card in position.stock.cards],
        "waste": str(position.waste).split(),
        **{row: [str(pile).split() for pile in getattr(position, row)] for row in rows},
        "redeals": position.redeals,
        **({"shuffle": position.shuffle} if position.shuffle else {}),
    }


def position_from_json(value: object) -> Position:
    """The inverse of `position_to_json`. Only the tableau is required."""
    others = [row for row in ROWS.values() if row != "tableau"]
    members = as_object(value, ["tableau"], ["stock", "waste", *others, "redeals", "shuffle"])
    rows = {row: _read_row(row, members.get(row, [])) for row in ROWS.values()}
    stock, waste = (_read_pile(name, members.get(name, [])) for name in ("stock", "waste"))
    with at("redeals"):
        redeals = as_int(members.get("redeals", 0))
    with at("shuffle"):
        require_shuffle(shuffle := as_str(members.get("shuffle", "")))
    return Position(**rows, stock=stock, waste=waste, redeals=redeals, shuffle=shuffle)


def named_piles(name: str, value: object) -> list[tuple[str, object]]:
    """The piles in a list, each with a name for errors."""
    with at(name):
        piles = as_list(value)
        if len(piles) > MAX_PILES_OF_A_KIND:
            raise FormatError(f"there are more piles than the limit, {MAX_PILES_OF_A_KIND}")
    return [(f"{name}, pile {number}", pile) for number, pile in enumerate(piles, start=1)]


def _read_row(name: str, value: object) -> list[Pile]:
    return [_read_pile(where, pile) for where, pile in named_piles(name, value)]


def _read_pile(where: str, value: object) -> Pile:
    with at(where):
        cards = as_strs(value)
        for card in cards:
            if len(card) > len("< 10H >") or len(card_tokens(card)) != 1:
                raise FormatError(f"{quoted(card)} is not one card")
        return Pile.parse(" ".join(cards))
