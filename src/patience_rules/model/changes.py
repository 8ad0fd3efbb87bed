"""Carries effects out on a position."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Final, TypeVar

from patience_rules.errors import PatienceError, require_int, wrong_type
from patience_rules.model import pile_id
from patience_rules.model.card import DECK, show_cards
from patience_rules.model.effects import EFFECTS, Effect, Flip, Rearrange, Recycle, Transfer
from patience_rules.model.fields import PileFields, PileIdFields, PositionFields, TransferFields
from patience_rules.model.pile import EMPTY
from patience_rules.model.trusted import trusted_pile

MAX_REDEALS: Final = 999_999_999

# Compiled code reads a final name of its own at once, and looks any other up.
TABLEAU: Final = pile_id.TABLEAU
FOUNDATION: Final = pile_id.FOUNDATION
CELL: Final = pile_id.CELL
STOCK: Final = pile_id.STOCK
WASTE: Final = pile_id.WASTE
_TRANSFER: Final = Transfer
_EMPTY: Final[PileFields] = EMPTY
_Position = TypeVar("_Position", bound=PositionFields)
_ALONE: Final = {card: trusted_pile((card,), 0) for card in DECK}


def carried_out(position: _Position, effects: Iterable[Effect]) -> _Position:
    """The position after `effects`. One that does not fit the table raises an error."""
    table = _draft_of(position)
    for effect in effects:
        try:
            if type(effect) is _TRANSFER:
                _transfer(table, effect)
            elif type(effect) is Flip:
                _flip(table, effect)
            elif type(effect) is Rearrange:
                _rearrange(table, effect)
            elif type(effect) is Recycle:
                _recycle(table, effect)
            else:
                raise wrong_type("each effect", effect, *EFFECTS)
        except (IndexError, OverflowError):
            raise PatienceError(f"{effect} names a pile that is not on the table") from None
    table.__class__ = type(position)
    return table  # type: ignore[return-value]


def shifted(
    position: _Position, source: PileIdFields, target: PileIdFields, count: int
) -> _Position:
    """The position after a transfer that is known to fit the table."""
    table = _draft_of(position)
    _shift(table, source, target, count)
    table.__class__ = type(position)
    return table  # type: ignore[return-value]


def _draft_of(position: PositionFields) -> PositionFields:
    table = PositionFields()
    table.tableau = position.tableau
    table.foundations = position.foundations
    table.cells = position.cells
    table.stock = position.stock
    table.waste = position.waste
    table.redeals = position.redeals
    table.reserves = position.reserves
    table.shuffle = position.shuffle
    return table


def pile_of(table: PositionFields, place: PileIdFields) -> PileFields:
    """The pile at a place. Raises `IndexError` if there is none."""
    kind: object = place.kind
    if kind is TABLEAU:
        return table.tableau[place.index]
    if kind is STOCK:
        return table.stock
    return table.waste if kind is WASTE else _row_of(table, kind)[place.index]


def _row_of(table: PositionFields, kind: object) -> tuple[PileFields, ...]:
    if kind is TABLEAU:
        return table.tableau
    if kind is FOUNDATION:
        return table.foundations
    return table.cells if kind is CELL else table.reserves


def _set_row(table: PositionFields, kind: object, row: list[PileFields]) -> None:
    if kind is TABLEAU:
        table.tableau = tuple(row)
    elif kind is FOUNDATION:
        table.foundations = tuple(row)
    elif kind is CELL:
        table.cells = tuple(row)
    else:
        table.reserves = tuple(row)


def _transfer(table: PositionFields, effect: TransferFields) -> None:
    source, cards = effect.source, effect.cards
    pile = pile_of(table, source)
    left = len(pile.cards) - len(cards)
    if pile.cards[left:] != cards or (left < pile.hidden and source.kind is not STOCK):
        raise _not_on_top(effect)
    _shift(table, source, effect.target, len(cards))


def _shift(table: PositionFields, source: PileIdFields, target: PileIdFields, count: int) -> None:
    kind: object = source.kind
    if kind is TABLEAU:
        row = list(table.tableau)
        pile = row[source.index]
    elif kind is STOCK:
        pile = table.stock
    elif kind is WASTE:
        pile = table.waste
    else:
        row = list(_row_of(table, kind))
        pile = row[source.index]
    cards = pile.cards
    left = len(cards) - count
    pile = trusted_pile(cards[:left], left if kind is STOCK else pile.hidden) if left else _EMPTY
    cards = cards[left:]

    if kind is STOCK:
        table.stock = pile
    elif kind is WASTE:
        table.waste = pile
    else:
        row[source.index] = pile
        if kind is TABLEAU and target.kind is kind:  # most moves, and the row is copied only once
            pile = row[target.index]
            row[target.index] = trusted_pile(pile.cards + cards, pile.hidden)
            table.tableau = tuple(row)
            return
        _set_row(table, kind, row)

    kind = target.kind
    if kind is WASTE:
        table.waste = trusted_pile(table.waste.cards + cards, 0)
    elif kind is STOCK:
        cards = table.stock.cards + cards
        table.stock = trusted_pile(cards, len(cards))
    else:
        row = list(_row_of(table, kind))
        pile = row[target.index]
        row[target.index] = trusted_pile(pile.cards + cards, pile.hidden)
        _set_row(table, kind, row)


def _not_on_top(effect: Any) -> PatienceError:
    cards = show_cards(effect.cards)
    return PatienceError(f"{cards} cannot be taken from the top of {effect.source.label}")


def _flip(table: PositionFields, effect: Flip) -> None:
    place: PileIdFields = effect.pile
    row = list(_row_of(table, place.kind))
    pile, face_up = row[place.index], effect.face_up
    turning = pile.hidden - 1 if face_up else pile.hidden
    if pile.cards[turning : turning + 1] != (effect.card,):
        raise PatienceError(f"{effect.card} is not the next card to turn in {effect.pile.label}")
    row[place.index] = trusted_pile(pile.cards, turning if face_up else turning + 1)
    _set_row(table, place.kind, row)


def _recycle(table: PositionFields, effect: Recycle) -> None:
    backward = effect.backward
    source, target = (STOCK, WASTE) if backward else (WASTE, STOCK)
    if (table.waste if backward else table.stock).cards:
        raise PatienceError(f"the {source} cannot turn over while the {target} has cards")
    cards = (table.stock if backward else table.waste).cards[::-1]
    if effect.cards != (cards if backward else table.waste.cards):
        raise PatienceError(f"the cards that turn over are not those of the {source}")
    if backward:
        table.stock, table.waste = _EMPTY, trusted_pile(cards, 0)
    else:
        table.stock, table.waste = trusted_pile(cards, len(cards)), _EMPTY
    _count(table, effect)


def _rearrange(table: PositionFields, effect: Rearrange) -> None:
    columns = list(table.tableau)
    rows: dict[object, list[PileFields]] = {TABLEAU: columns, WASTE: [table.waste]}
    place: PileIdFields
    for place, before, after in zip(effect.piles, effect.before, effect.after):  # noqa: B905
        kind, row = place.kind, columns
        if kind is not TABLEAU:
            row = rows.get(kind) or rows.setdefault(kind, list(_row_of(table, kind)))
        pile = row[place.index]
        if hidden := pile.hidden:
            before, after = pile.cards[:hidden] + before, pile.cards[:hidden] + after
        if pile.cards != before:
            raise _not_shown(place)
        is_alone = len(after) == 1 and not hidden  # as in a row of places, where this is hot
        row[place.index] = _ALONE[after[0]] if is_alone else trusted_pile(after, hidden)
    table.waste = rows.pop(WASTE)[0]
    for changed, row in rows.items():
        _set_row(table, changed, row)
    _count(table, effect)


def _not_shown(place: Any) -> PatienceError:
    return PatienceError(f"{place.label} does not show the cards that are to be rearranged")


def _count(table: PositionFields, effect: Recycle | Rearrange) -> None:
    if effect.counted:
        table.redeals += -1 if effect.backward else 1
        require_int("a position's redeals", table.redeals, 0, MAX_REDEALS)
