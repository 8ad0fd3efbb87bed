"""Everything on the table at one moment."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import final

import attrs

from patience_rules.errors import PatienceError, plain_int, require_int, require_type
from patience_rules.model.card import Card, show_cards
from patience_rules.model.effects import Effect, Flip, Recycle, Transfer
from patience_rules.model.pile import EMPTY, Pile, trusted_pile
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
    PileKind,
)
from patience_rules.model.position_text import read_piles

MAX_REDEALS = 999_999_999


def _as_piles(piles: Iterable[Pile]) -> tuple[Pile, ...]:
    copy = tuple(piles)
    for pile in copy:
        require_type("each pile", pile, Pile)
    return copy


def _face_down(pile: Pile) -> Pile:
    require_type("the stock", pile, Pile)
    return trusted_pile(pile.cards, len(pile.cards))


@final
@attrs.frozen(repr=False, getstate_setstate=False)
class Position:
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
    waste: Pile = attrs.field(default=EMPTY, kw_only=True)
    """The cards that were drawn and not yet played."""
    redeals: int = attrs.field(default=0, converter=plain_int, kw_only=True)
    """How many redeals are used, counted only where they are limited."""
    reserves: tuple[Pile, ...] = attrs.field(default=(), converter=_as_piles, kw_only=True)
    """The piles that give cards to the player and never take one, as in Canfield."""

    def __attrs_post_init__(self) -> None:
        require_type("the waste", self.waste, Pile)
        require_int("a position's redeals", self.redeals, 0, MAX_REDEALS)
        if any(pile.hidden for pile in (*self.foundations, *self.cells, self.waste)):
            raise PatienceError("only a column, a reserve and the stock can hold face-down cards")

    @classmethod
    def parse(cls, text: str) -> Position:
        """Read a line for each pile, bottom card first, such as ``t1: <5C> 9S``."""
        rows, redeals = read_piles(text)
        return cls(
            rows[TABLEAU],
            foundations=rows[FOUNDATION],
            cells=rows[CELL],
            reserves=rows[RESERVE],
            stock=next(iter(rows[STOCK]), EMPTY),
            waste=next(iter(rows[WASTE]), EMPTY),
            redeals=redeals,
        )

    @property
    def piles(self) -> dict[PileId, Pile]:
        """Every pile by its place, in the order of the notation."""
        return {
            PileId.STOCK: self.stock,
            PileId.WASTE: self.waste,
            **{PileId.foundation(index): pile for index, pile in enumerate(self.foundations)},
            **{PileId.cell(index): pile for index, pile in enumerate(self.cells)},
            **{PileId.reserve(index): pile for index, pile in enumerate(self.reserves)},
            **{PileId.tableau(index): pile for index, pile in enumerate(self.tableau)},
        }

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

    def __getitem__(self, place: PileId) -> Pile:
        if type(place) is not PileId:
            require_type("a place", place, PileId)
        pile = pile_at(self, place)
        if pile is None:
            raise PatienceError(f"there is no {place.label}")
        return pile

    def after(self, effects: Iterable[Effect]) -> Position:
        """Carry out `effects` in order. One that does not fit the table raises an error."""
        rows: _Rows = {
            TABLEAU: self.tableau,
            FOUNDATION: self.foundations,
            CELL: self.cells,
            STOCK: (self.stock,),
            WASTE: (self.waste,),
            RESERVE: self.reserves,
        }
        redeals = self.redeals
        for effect in effects:
            try:
                if type(effect) is Transfer:
                    _transfer(rows, effect)
                elif type(effect) is Flip:
                    _flip(rows, effect)
                else:
                    require_type("each effect", effect, Transfer, Flip, Recycle)
                    redeals = _recycle(rows, effect, redeals)
            except IndexError:
                raise PatienceError(f"{effect} names a pile that is not on the table") from None
        tableau, foundations, cells, (stock,), (waste,), reserves = rows.values()
        return trusted_position(tableau, foundations, cells, stock, waste, redeals, reserves)

    def __str__(self) -> str:
        lines = [f"stock: {show_cards(self.stock.cards)}", f"waste: {self.waste}"]
        lines += [f"{place}: {pile}" for place, pile in list(self.piles.items())[len(lines) :]]
        if self.redeals:
            lines.append(f"redeals: {self.redeals}")
        return "\n".join(line.rstrip() for line in lines)

    def __repr__(self) -> str:
        return f'Position.parse("""\n{self}\n""")'

    def __getstate__(self) -> dict[str, object]:
        return attrs.asdict(self, recurse=False)

    def __setstate__(self, state: dict[str, object]) -> None:
        Position.__init__(self, **state)  # type: ignore[arg-type]  # an older pickle has fewer fields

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


_Rows = dict[PileKind, tuple[Pile, ...]]


def _transfer(rows: _Rows, effect: Transfer) -> None:
    source, target, cards = effect.source, effect.target, effect.cards
    row = [*rows[source.kind]]
    pile = row[source.index]
    left = len(pile.cards) - len(cards)
    hidden = left if source.kind is STOCK else pile.hidden
    if left < hidden or pile.cards[left:] != cards:
        raise PatienceError(f"{show_cards(cards)} cannot be taken from the top of {source.label}")
    row[source.index] = trusted_pile(pile.cards[:left], hidden)

    if target.kind is not source.kind:
        rows[source.kind] = tuple(row)
        row = [*rows[target.kind]]
    pile = row[target.index]
    cards = pile.cards + cards
    row[target.index] = trusted_pile(cards, len(cards) if target.kind is STOCK else pile.hidden)
    rows[target.kind] = tuple(row)


def _flip(rows: _Rows, effect: Flip) -> None:
    row = [*rows[effect.pile.kind]]
    pile = row[effect.pile.index]
    hidden = pile.hidden + (-1 if effect.face_up else 1)
    turning = min(hidden, pile.hidden)
    if pile.cards[turning : turning + 1] != (effect.card,):
        raise PatienceError(f"{effect.card} is not the next card to turn in {effect.pile.label}")
    row[effect.pile.index] = trusted_pile(pile.cards, hidden)
    rows[effect.pile.kind] = tuple(row)


def _recycle(rows: _Rows, effect: Recycle, redeals: int) -> int:
    source, target = (STOCK, WASTE) if effect.backward else (WASTE, STOCK)
    if rows[target][0]:
        raise PatienceError(f"the {source} cannot turn over while the {target} has cards")
    cards = rows[source][0].cards[::-1]
    if effect.cards != (cards if effect.backward else cards[::-1]):
        raise PatienceError(f"the cards that turn over are not those of the {source}")
    rows[source] = (EMPTY,)
    rows[target] = (trusted_pile(cards, 0 if effect.backward else len(cards)),)
    if effect.counted:
        redeals += -1 if effect.backward else 1
        require_int("a position's redeals", redeals, 0, MAX_REDEALS)
    return redeals


_new = object.__new__
_set_tableau, _set_foundations, _set_cells, _set_stock, _set_waste, _set_redeals, _set_reserves = (
    vars(Position)[field.name].__set__ for field in attrs.fields(Position)
)


def trusted_position(
    tableau: tuple[Pile, ...],
    foundations: tuple[Pile, ...],
    cells: tuple[Pile, ...],
    stock: Pile,
    waste: Pile,
    redeals: int,
    reserves: tuple[Pile, ...],
) -> Position:
    """Make a position from parts that are known to be sound, skipping the constructor's checks."""
    position = _new(Position)
    _set_tableau(position, tableau)
    _set_foundations(position, foundations)
    _set_cells(position, cells)
    _set_stock(position, stock)
    _set_waste(position, waste)
    _set_redeals(position, redeals)
    _set_reserves(position, reserves)
    return position
