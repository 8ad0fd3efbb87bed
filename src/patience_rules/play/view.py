"""What a player can see of a game."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast, final

import attrs

from patience_rules.errors import printable
from patience_rules.model import Card, Move, Pile, PileId, Position, Transfer
from patience_rules.model.layout import Layout
from patience_rules.model.pile_id import ROWS
from patience_rules.rules import Outcome
from patience_rules.rules.engine.referee import Referee
from patience_rules.rules.rulebook import Rulebook

if TYPE_CHECKING:
    from patience_rules.json_types import LiftDict, PileDict, ViewDict


@final
@attrs.frozen
class PileView:
    """A pile as a player sees it."""

    hidden: int
    """How many cards lie face down at the bottom."""
    face_up: tuple[Card, ...]
    """The cards above them, bottom card first."""

    def to_dict(self) -> PileDict:
        """The pile as plain data, for JSON."""
        return {"hidden": self.hidden, "face_up": [str(card) for card in self.face_up]}


def view_of(pile: Pile) -> PileView:
    """Leave out a pile's face-down cards."""
    return PileView(pile.hidden, pile.face_up)


@final
@attrs.frozen
class Lift:
    """The top cards of a pile that a player may pick up."""

    source: PileId
    """The pile."""
    count: int
    """How many cards."""
    targets: tuple[PileId, ...]
    """Where they may land, which may be nowhere."""

    def to_dict(self) -> LiftDict:
        """The lift as plain data, for JSON."""
        targets = [str(target) for target in self.targets]
        return {"source": str(self.source), "count": self.count, "targets": targets}


def lifts_in(referee: Referee, position: Position, moves: tuple[Move, ...]) -> tuple[Lift, ...]:
    """What `check_lift` allows, with its targets among the legal `moves`."""
    targets: dict[tuple[PileId, int], list[PileId]] = {
        lifted: [] for lifted in referee.lifts(position)
    }
    for move in moves:
        if move != Move.DRAW:
            targets.setdefault((move.source, move.count), []).append(move.target)
    return tuple(Lift(*lifted, tuple(places)) for lifted, places in targets.items())


def pairs_in(referee: Referee, position: Position, moves: tuple[Move, ...]) -> tuple[Move, ...]:
    """Those of the legal `moves` that remove the card that they land on, along with their own."""
    if referee.book.founding.like.pairing is None:
        return ()

    def is_a_pair(move: Move) -> bool:
        _, effects = referee.advance(position, move)
        left = [it.source for it in effects[:2] if isinstance(it, Transfer) and it.removed]
        return left == [move.source, move.target]

    return tuple(filter(is_a_pair, moves))


def redeals_left_in(book: Rulebook, position: Position) -> int | None:
    """How many more redeals there are, if the draw states a limit."""
    most = book.drawing.most_redeals
    return None if most is None else max(0, most - position.redeals)


@final
@attrs.frozen(kw_only=True)
class View:
    """A game with no face-down card, stock order or seed in it, to send to any client.

    Its members mean what those of `Position` and `Game` with the same names do.
    """

    key: str
    tableau: tuple[PileView, ...]
    foundations: tuple[PileView, ...]
    cells: tuple[PileView, ...]
    stock: PileView
    waste: PileView
    redeals: int
    legal_moves: tuple[Move, ...]
    outcome: Outcome
    score: int
    move_count: int
    elapsed: float
    hints_left: int | None
    can_undo: bool
    can_redo: bool
    reserves: tuple[PileView, ...] = ()
    lifts: tuple[Lift, ...] = ()
    """All that may be picked up, whether or not it can land anywhere."""
    pairs: tuple[Move, ...] = ()
    """The legal moves that remove a pair."""
    redeals_left: int | None = None
    """How many more redeals there are, or `None` if the rules state no number of them."""
    layout: Layout | None = attrs.field(default=None, eq=False, repr=False)
    """Where the piles lie. A view from a game always has one. It is not in `to_dict`."""

    @property
    def piles(self) -> dict[PileId, PileView]:
        """Every pile by its place, in the order of the notation."""
        rows = {
            PileId(kind, index): pile
            for kind, row in ROWS.items()
            for index, pile in enumerate(getattr(self, row))
        }
        return {PileId.STOCK: self.stock, PileId.WASTE: self.waste, **rows}

    def to_dict(self) -> ViewDict:
        """The view as plain data, for JSON, with cards, piles and moves in notation.

        Reserves, pairs and `redeals_left` are left out where the game has none.
        """
        members = attrs.asdict(self, recurse=False)
        del members["layout"]
        members |= {"piles": self.piles, "can_draw": Move.DRAW in self.legal_moves}
        for name in ("reserves", "pairs", "redeals_left"):
            if members[name] in ((), None):
                del members[name]
        return cast("ViewDict", _plain(members))

    def _repr_svg_(self) -> str:
        return picture_of(self, None)


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {str(name): _plain(item) for name, item in value.items()}
    if isinstance(value, PileView | Lift):
        return value.to_dict()
    return str(value) if isinstance(value, Move | Outcome) else value


def picture_of(view: View, arrow: Move | None) -> str:
    """The view as SVG, with the score as its caption."""
    from patience_rules.model.picture import draw

    moves = f"{view.move_count} move{'' if view.move_count == 1 else 's'}"
    caption = f"{printable(view.key)}: score {view.score}, {moves}"
    return draw(
        view.piles, layout=view.layout, caption=caption, arrow=arrow, redeals=view.redeals_left
    )
