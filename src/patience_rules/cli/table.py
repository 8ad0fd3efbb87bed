"""The table in columns, as a player sees it."""

from __future__ import annotations

from itertools import zip_longest

from patience_rules import Pile, Position
from patience_rules.cli.terminal import show_card

_BACK, _SPACE, _GAP = "##", "--", "   "
_WASTE_CARDS_SHOWN = 8


def show_table(position: Position) -> str:
    """The stock, the waste, the foundations, the cells and the reserves, over the columns."""
    lines = [f"stock: {len(position.stock)}"]
    if waste := position.waste.cards:
        under = "... " if len(waste) > _WASTE_CARDS_SHOWN else ""
        lines[0] += f"{_GAP}waste: {under}{' '.join(map(show_card, waste[-_WASTE_CARDS_SHOWN:]))}"
    for name, piles in (("foundations", position.foundations), ("cells", position.cells)):
        if piles:
            tops = (show_card(pile.top) if pile.top else _SPACE for pile in piles)
            lines.append(f"{name}: {' '.join(tops)}")
    if position.reserves:
        reserves = (
            f"r{at}: {_reserve(pile)}" for at, pile in enumerate(position.reserves, start=1)
        )
        lines.append(_GAP.join(reserves))
    lines += ["", "".join(f"t{index + 1:<4}" for index in range(len(position.tableau)))]
    rows = zip_longest(*map(_column, position.tableau), fillvalue="  ")
    lines += [_GAP.join(row) for row in rows]
    return "\n".join(line.rstrip() for line in lines)


def _reserve(pile: Pile) -> str:
    backs = [f"{_BACK}x{pile.hidden}"] if pile.hidden else []
    return " ".join([*backs, *map(show_card, pile.face_up)]) or _SPACE


def _column(pile: Pile) -> list[str]:
    return [_BACK] * pile.hidden + [show_card(card) for card in pile.face_up] or [_SPACE]
