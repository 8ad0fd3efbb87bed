"""The base class of variants: small hooks in, the whole protocol out."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, ClassVar

import attrs

from patience_rules.errors import require_type
from patience_rules.model import (
    Card,
    Deal,
    Effect,
    Flip,
    Move,
    Pile,
    PileId,
    Position,
    Rank,
    Suit,
    make_pack,
)
from patience_rules.model.effects import trusted_flip, trusted_transfer
from patience_rules.rules import options
from patience_rules.rules.deal_plan import DealPlan, foundation_bases, require_pack
from patience_rules.rules.refusal import Reason, Refusal, refuse
from patience_rules.rules.scoring import Scoring
from patience_rules.rules.variant import Outcome, outcome_from

if TYPE_CHECKING:
    from patience_rules.rules.referee import Referee

REMEMBERED_VARIANTS = 512
_ALL_SUITS = tuple(Suit)
_STOCK, _WASTE = PileId.STOCK, PileId.WASTE
EMPTY_STOCK = refuse(Reason.EMPTY_STOCK, PileId.STOCK)


@attrs.frozen(slots=False, kw_only=True)
class Rules:
    """A `Variant` made from class variables and hooks.

    Declare or override a hook, and the move list, the check, the refusal, the hints and the
    solver all follow. A hook must be a pure function of its arguments and the variant's options,
    since its answers are remembered.
    """

    name: ClassVar[str]
    """The game's identity in keys and saves. Every subclass needs its own."""
    decks: ClassVar[int] = 1
    """How many times 52 cards the pack has."""
    columns: ClassVar[int]
    """How many columns the table has."""
    column_cards: ClassVar[int | tuple[int, ...]] = 1
    """How many cards each column is dealt. A tuple's last number holds for the columns after it."""
    face_down: ClassVar[int | tuple[int, ...]] = 0
    """How many of those lie face down, in the same way; -n is all but n. The top card is up."""
    cells: ClassVar[int] = 0
    """How many cells the table has. Each holds one card."""
    foundations: ClassVar[int | None] = None
    """How many foundations there are; `None` is one for each card of `base_rank`."""
    base_rank: ClassVar[int] = Rank.ACE
    """The rank that starts a foundation."""
    foundation_returns: ClassVar[bool] = False
    """Whether a foundation's top card may come back into play."""
    has_waste: ClassVar[bool] = True
    """Whether the table has a waste."""
    default_scoring: ClassVar[Scoring] = Scoring.FOUNDATIONS
    """How a `Game` is scored unless it is told otherwise."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        options.refuse_shadowed_options(cls, decorated=False)

    def __attrs_post_init__(self) -> None:
        self._layout  # noqa: B018 - a mistake shows when the variant is made, not at its first deal

    def __reduce__(self) -> tuple[Callable[[], Rules], tuple[()]]:
        return partial(type(self), **options.options_of(self)), ()

    # The hooks.

    def starts_on_foundation(self, card: Card) -> bool:
        """Whether `card` is put on a foundation before the deal. By default, none is."""
        return False

    def builds(self, card: Card, onto: Card) -> bool:
        """Whether `card` goes on `onto` in a column. By default, on any card one rank higher."""
        return card.rank + 1 == onto.rank

    def joins(self, card: Card, onto: Card) -> bool:
        """Whether `card`, lying on `onto`, may be lifted with it. By default, cards move singly."""
        return False

    def fills_space(self, cards: tuple[Card, ...]) -> bool:
        """Whether an empty column takes `cards`, bottom card first. By default, it takes any."""
        return True

    def foundation_takes(self, index: int, pile: Pile, card: Card) -> bool:
        """Whether a player may put `card` on `pile`, the foundation at `index`.

        By default a foundation belongs to a suit, and rises from `base_rank` through all thirteen.
        """
        if not pile.cards:
            return self._bases[index : index + 1] == [card]
        top = pile.cards[-1]
        return card.suit is top.suit and card.rank == top.rank % Rank.KING + 1 != self.base_rank

    def foundation_holds(self, index: int, cards: tuple[Card, ...]) -> bool:
        """Whether play could leave `cards` on a foundation, which a game's start is checked for.

        By default, if `foundation_takes` each in turn. Override it if `draw` or `afterwards`
        put other cards there.
        """
        return all(
            self.foundation_takes(index, Pile(cards[:height]), card)
            for height, card in enumerate(cards)
        )

    def veto(self, position: Position, move: Move) -> Refusal | None:
        """Refuse a move or a draw that the other hooks allow, for a reason that needs the table."""
        return None

    def refuse_draw(self, position: Position) -> Refusal | None:
        """Why the player may not draw, or `None`. By default, because the stock is empty."""
        return None if position.stock.cards else EMPTY_STOCK

    def draw(self, position: Position) -> Iterable[Effect]:
        """What a draw does. By default, one card goes from the stock to the waste."""
        return (trusted_transfer(_STOCK, _WASTE, position.stock.cards[-1:]),)

    def afterwards(self, position: Position) -> Iterable[Effect]:
        """What follows a move by itself. It is asked again and again, until it gives nothing.

        By default, an uncovered face-down card turns up.
        """
        for pile in position.tableau:
            if pile.top is None and pile.cards:
                return _turn_up(position.tableau, PileId.tableau)
        for pile in position.reserves:
            if pile.top is None and pile.cards:
                return _turn_up(position.reserves, PileId.reserve)
        return ()

    def is_won(self, position: Position) -> bool:
        """Whether the game is won. By default, when only the foundations hold cards."""
        if position.stock.cards or position.waste.cards:
            return False
        for pile in position.tableau:
            if pile.cards:
                return False
        return not (any(position.cells) or any(position.reserves))

    # The protocol.

    @property
    def key(self) -> str:
        """The name, then each option that is not at its default: ``maria+aces-up``."""
        return options.key_of(self)

    @property
    def pack(self) -> tuple[Card, ...]:
        """The unshuffled cards: by default, `decks` full decks."""
        return make_pack(_ALL_SUITS, self.decks)

    @property
    def other_packs(self) -> tuple[tuple[Card, ...], ...]:
        """Packs besides `pack` that `Game.from_position` accepts. By default, there are none."""
        return ()

    @property
    def scoring(self) -> Scoring:
        """The `default_scoring`."""
        return self.default_scoring

    def start(self, deal: Deal) -> Position:
        """Deal row by row, from left to right. The rest is the stock."""
        require_type("a deal", deal, Deal)
        require_pack("the deal", deal.cards, self.pack, self.name)
        return self._layout.deal(deal.cards)

    def legal_moves(self, position: Position) -> tuple[Move, ...]:
        """The moves from the columns, waste, cells, reserves and foundations, then the draw."""
        return self._referee.legal_moves(position)

    def check(self, position: Position, move: Move) -> Refusal | None:
        """Why a move is illegal, or `None`."""
        return self._referee.check(position, move)

    def effects(self, position: Position, move: Move) -> tuple[Effect, ...]:
        """What a move does, in order. An illegal move raises `IllegalMoveError`."""
        _, effects = self._referee.advance(position, move)
        return effects

    def apply(self, position: Position, move: Move) -> Position:
        """The position after a move. An illegal move raises `IllegalMoveError`."""
        position, _ = self._referee.advance(position, move)
        return position

    def outcome(self, position: Position) -> Outcome:
        """Won if `is_won`, else lost if no move is legal."""
        can_move = bool(self.legal_moves(position))
        return outcome_from(is_won=self.is_won(position), can_move=can_move)

    # What is worked out from the hooks, once.

    @cached_property
    def _bases(self) -> list[Card]:
        return foundation_bases(self)

    @cached_property
    def _layout(self) -> DealPlan:
        # Not a `Layout`. It keeps this name since any new one might be a subclass's attribute.
        from patience_rules.rules.class_checks import require_methods, require_name_and_columns
        from patience_rules.rules.description import describe
        from patience_rules.rules.misfits import require_fitting_parts

        require_name_and_columns(type(self))
        options.check_options(self)
        require_methods(type(self))
        description = describe(self)
        plan = _shared_plan(self)
        require_fitting_parts(description, plan, may_run_hooks=False)
        return plan

    @cached_property
    def _referee(self) -> Referee:
        return _shared_referee(self)


def _turn_up(row: tuple[Pile, ...], place: Callable[[int], PileId]) -> tuple[Flip, ...]:
    for index, pile in enumerate(row):
        if pile.top is None and pile.cards:
            return (trusted_flip(place(index), pile.cards[-1], face_up=True),)
    return ()


_shared_plan = lru_cache(maxsize=REMEMBERED_VARIANTS, typed=True)(DealPlan)


@lru_cache(maxsize=REMEMBERED_VARIANTS, typed=True)
def _shared_referee(rules: Rules) -> Referee:
    # These and the parts load with the first variant, so that importing the package stays quick.
    from patience_rules.rules.description import describe
    from patience_rules.rules.misfits import require_fitting_parts
    from patience_rules.rules.referee import Referee

    plan, description = rules._layout, describe(rules)
    require_fitting_parts(description, plan, may_run_hooks=True)
    return Referee(rules, description, plan)
