"""Everything on the table at one moment."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import final

import attrs

from patience_rules.errors import PatienceError, require_int, require_type
from patience_rules.model.card import Card, show_cards
from patience_rules.model.changes import MAX_REDEALS, carried_out
from patience_rules.model.effects import Effect
from patience_rules.model.fields import PositionFields
from patience_rules.model.pile import EMPTY, Pile
from patience_rules.model.pile_id import (
    CELL,
    FLIPPING,
    FOUNDATION,
    RESERVE,
    ROWS,
    STOCK,
    TABLEAU,
    WASTE,
    PileId,
    as_place,
    places,
)
from patience_rules.model.position_text import read_piles, require_shuffle
from patience_rules.model.trusted import trusted_pile


def _as_piles(piles: Iterable[Pile]) -> tuple[Pile, ...]:
    copy = tuple(piles)
    for pile in copy:
        require_type("each pile", pile, Pile)
    return copy


def _face_down(pile: Pile) -> Pile:
    require_type("the stock", pile, Pile)
    return trusted_pile(pile.cards, len(pile.cards))


def _as_waste(pile: Pile) -> Pile:
    require_type("the waste", pile, Pile)
    return pile


def _as_redeals(redeals: int) -> int:
    return require_int("a position's redeals", redeals, 0, MAX_REDEALS)


@final
@attrs.frozen(repr=False)
class Position(PositionFields):
    """The piles on the table. It holds no score, history or variant.

    ``position[pile_id]`` is the pile at a place.
    """

    tableau: tuple[Pile, ...] = attrs.field(converter=_as_piles)
    """The columns, from left to right."""
    foundations: tuple[Pile, ...] = attrs.field(default=(), converter=_as_piles, kw_only=True)
    """The piles where cards end up."""
    cells: tuple[Pile, ...] = attrs.field(default=(), converter=_as_piles, kw_only=True)
    """The piles where a card can wait, as in FreeCell."""
    stock: Pile = attrs.field(default=EMPTY, converter=_face_down, kw_only=True)
    """The cards to draw, next card last. They are always face down."""
    waste: Pile = attrs.field(default=EMPTY, converter=_as_waste, kw_only=True)
    """The cards that were drawn and not yet played."""
    redeals: int = attrs.field(default=0, converter=_as_redeals, kw_only=True)
    """How many redeals are used, counted only where they are limited or shuffled."""
    reserves: tuple[Pile, ...] = attrs.field(default=(), converter=_as_piles, kw_only=True)
    """The piles that give cards to the player and never take one, as in Canfield."""
    shuffle: str = attrs.field(default="", kw_only=True)
    """Where redeals are shuffled, the hexadecimal digits that decide how. Keep them from a player,
    as you would a face-down card."""

    def __attrs_post_init__(self) -> None:
        require_shuffle(self.shuffle)
        if any(pile.hidden for pile in (*self.foundations, *self.cells, self.waste)):
            raise PatienceError("only a column, a reserve and the stock can hold face-down cards")

    @classmethod
    def parse(cls, text: str) -> Position:
        """Read a line for each pile, bottom card first, such as ``t1: <5C> 9S``."""
        rows, redeals, shuffle = read_piles(text)
        return cls(
            rows[TABLEAU],
            foundations=rows[FOUNDATION],
            cells=rows[CELL],
            reserves=rows[RESERVE],
            stock=next(iter(rows[STOCK]), EMPTY),
            waste=next(iter(rows[WASTE]), EMPTY),
            redeals=redeals,
            shuffle=shuffle,
        )

    @property
    def piles(self) -> dict[PileId, Pile]:
        """Every pile by its place, in the order of the notation."""
        piles = {PileId.STOCK: self.stock, PileId.WASTE: self.waste}
        for kind, name in ROWS.items():
            row = getattr(self, name)
            piles.update(zip(places(kind, len(row)), row, strict=True))
        return piles

    @property
    def cards(self) -> tuple[Card, ...]:
        """Every card on the table, face down or not, in the order of the notation."""
        piles = (
            self.stock,
            self.waste,
            *self.foundations,
            *self.cells,
            *self.reserves,
            *self.tableau,
        )
        return tuple([card for pile in piles for card in pile.cards])

    def __getitem__(self, place: PileId | str) -> Pile:
        if type(place) is not PileId:
            place = as_place(place)
        pile = pile_at(self, place)
        if pile is None:
            raise PatienceError(f"there is no {place.label}")
        return pile

    def after(self, effects: Iterable[Effect]) -> Position:
        """Carry out `effects` in order. One that does not fit the table raises an error."""
        return carried_out(self, effects)

    def __str__(self) -> str:
        lines = [f"stock: {show_cards(self.stock.cards)}", f"waste: {self.waste}"]
        lines += [f"{place}: {pile}" for place, pile in list(self.piles.items())[len(lines) :]]
        if self.redeals:
            lines.append(f"redeals: {self.redeals}")
        if self.shuffle:
            lines.append(f"shuffle: {self.shuffle}")
        return "\n".join(line.rstrip() for line in lines)

    def __repr__(self) -> str:
        return f'Position.parse("""\n{self}\n""")'

    def _repr_svg_(self) -> str:
        from patience_rules.model.picture import draw

        return draw(self.piles)


def pile_at(position: Position, place: PileId) -> Pile | None:
    """The pile at a place, or `None` if the table has no such place."""
    kind = place.kind
    if kind is TABLEAU:
        row = position.tableau
    elif kind is WASTE:
        return position.waste
    elif kind is STOCK:
        return position.stock
    else:
        row = getattr(position, ROWS[kind])
    return row[place.index] if place.index < len(row) else None


def unseen_cards(position: Position) -> list[Card]:
    """Every face-down card, the stock's too."""
    return [card for pile in position.piles.values() for card in pile.cards[: pile.hidden]]


def with_unseen_cards(position: Position, cards: Sequence[Card]) -> Position:
    """The position with these in place of its `unseen_cards`."""
    left = list(cards)

    def changed(pile: Pile) -> Pile:
        if not pile.hidden:
            return pile
        return trusted_pile((*[left.pop() for _ in range(pile.hidden)], *pile.face_up), pile.hidden)

    rows = {ROWS[kind]: [*map(changed, getattr(position, ROWS[kind]))] for kind in FLIPPING}
    return attrs.evolve(position, stock=changed(position.stock), **rows)  # type: ignore[arg-type]


def trusted_start(
    tableau: tuple[Pile, ...], foundations: tuple[Pile, ...], cells: tuple[Pile, ...], stock: Pile
) -> Position:
    """Make a position from parts that are known to be sound, skipping the constructor's checks."""
    table = PositionFields()
    table.tableau, table.foundations, table.cells, table.stock = tableau, foundations, cells, stock
    table.waste, table.redeals, table.reserves, table.shuffle = EMPTY, 0, (), ""
    table.__class__ = Position
    return table  # type: ignore[return-value]
