"""The base class of variants: small hooks in, the whole protocol out."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache, partial
from typing import ClassVar, TypeVar, cast

import attrs

from patience_rules.errors import PatienceError, VariantError, require_int
from patience_rules.model import Card, Deal, Effect, Move, Pile, Position, Rank, Suit, make_pack
from patience_rules.model.position_text import MAX_PILES_OF_A_KIND
from patience_rules.rules.authoring import class_checks, fields, hooks
from patience_rules.rules.authoring.resolution import Resolution, is_being_read, resolve
from patience_rules.rules.engine.by_the_book import BookReferee
from patience_rules.rules.parts.shapes import Shape
from patience_rules.rules.refusal import Refusal
from patience_rules.rules.rulebook import REMEMBERED_VARIANTS, Part, Rulebook, Value
from patience_rules.rules.scoring import Scoring
from patience_rules.rules.variant import Outcome, outcome_from

_Kind = TypeVar("_Kind", bound=Part)
_ALL_SUITS = tuple(Suit)
_SET_BY_THE_BOOK = ("columns", "cells", "face_down", "foundations", "foundation_returns")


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
    """How many columns there are. A declared `Shape` with places sets it."""
    column_cards: ClassVar[int | tuple[int, ...]] = 1
    """How many cards each column is dealt. A tuple's last number holds for the columns after it."""
    face_down: ClassVar[int | tuple[int, ...]] = 0
    """How many of those lie face down, in the same way; -n is all but n. The top card is up."""
    cells: ClassVar[int] = 0
    """How many cells there are. Each holds one card."""
    foundations: ClassVar[int | None] = None
    """How many foundations there are; `None` is one for each card of `base_rank`."""
    base_rank: ClassVar[int] = Rank.ACE
    """The rank that starts a foundation."""
    foundation_returns: ClassVar[bool] = False
    """Whether a foundation's top card may come back into play."""
    has_waste: ClassVar[bool] = True
    """Whether there is a waste."""
    default_scoring: ClassVar[Scoring] = Scoring.FOUNDATIONS
    """How a `Game` is scored unless it is told otherwise."""

    _shape: ClassVar[Shape | Callable[..., Shape]] = Shape()

    _house_rules: tuple[tuple[str, Value], ...] = attrs.field(
        default=(), alias="_house_rules", repr=False
    )

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        fields.refuse_shadowed_options(cls, decorated=False)

    def __attrs_post_init__(self) -> None:
        # A mistake shows when the variant is made, and not at its first deal.
        book = self._rulebook
        try:
            book.plan  # noqa: B018
        except PatienceError as error:
            raise _undealt(self, error) from None
        book.require_fitting(part for part in book.parts if not part.written)

    def __reduce__(self) -> tuple[Callable[[], Rules], tuple[()]]:
        house_rules = {fields.HOUSE_RULES: self._house_rules} if self._house_rules else {}
        return partial(type(self), **fields.settings_of(self), **house_rules), ()

    # The hooks. `hooks.py` has the part that each one calls.

    def starts_on_foundation(self, card: Card) -> bool:
        """Whether `card` is put on a foundation before the deal. By default, none is."""
        return self._default(hooks.STARTS_ON_FOUNDATION).starts_on_foundation(self._rulebook, card)

    def builds(self, card: Card, onto: Card) -> bool:
        """Whether `card` goes on `onto` in a column. By default, on any card one rank higher."""
        return self._default(hooks.BUILDS).builds(self._rulebook, card, onto)

    def joins(self, card: Card, onto: Card) -> bool:
        """Whether `card`, lying on `onto`, may be lifted with it. By default, cards move singly."""
        return self._default(hooks.JOINS).joins(self._rulebook, card, onto)

    def fills_space(self, cards: tuple[Card, ...]) -> bool:
        """Whether an empty column takes `cards`, bottom card first. By default, it takes any."""
        return self._default(hooks.FILLS_SPACE).fills_space(self._rulebook, cards)

    def foundation_takes(self, index: int, pile: Pile, card: Card) -> bool:
        """Whether a player may put `card` on `pile`, the foundation at `index`.

        By default a foundation belongs to a suit, and rises from `base_rank` through all thirteen.
        """
        part = self._default(hooks.FOUNDATION_TAKES)
        return part.foundation_takes(self._rulebook, index, pile, card)

    def foundation_holds(self, index: int, cards: tuple[Card, ...]) -> bool:
        """Whether play could leave `cards` on a foundation, which a game's start is checked for.

        By default, if `foundation_takes` each in turn, or if a part puts them there. Override it
        if a def for `draw` or `afterwards` puts other cards there.
        """
        book = self._rulebook
        return (
            book.drawing.leaves_on_foundation(index, cards)
            or book.following.leaves_on_foundation(index, cards)
            or book.founding.removes
            or all(
                self.foundation_takes(index, Pile(cards[:height]), card)
                for height, card in enumerate(cards)
            )
        )

    def extra_moves(self, position: Position) -> Iterable[Move]:
        """Moves of one card that the other hooks do not allow. By default, there are none."""
        return self._default(hooks.EXTRA_MOVES).extra_moves(self._rulebook, position)

    def veto(self, position: Position, move: Move) -> Refusal | None:
        """Refuse a move or a draw that the other hooks allow, for a reason that needs the table."""
        return self._default(hooks.VETO).veto(self._rulebook, position, move)

    def refuse_draw(self, position: Position) -> Refusal | None:
        """Why the player may not draw, or `None`. By default, because the stock is empty."""
        return self._default(hooks.REFUSE_DRAW).refuse_draw(self._rulebook, position)

    def draw(self, position: Position) -> Iterable[Effect]:
        """What a draw does. By default, one card goes from the stock to the waste."""
        return self._default(hooks.DRAW).draw(self._rulebook, position)

    def afterwards(self, position: Position) -> Iterable[Effect]:
        """What follows a move by itself. It is asked again and again, until it gives nothing.

        By default, an uncovered face-down card turns up.
        """
        return self._default(hooks.AFTERWARDS).afterwards(self._rulebook, position)

    def is_won(self, position: Position) -> bool:
        """Whether the game is won. By default, when only the foundations hold cards."""
        return self._default(hooks.IS_WON).is_won(self._rulebook, position)

    # The protocol.

    @property
    def key(self) -> str:
        """The name, then each option and house rule that is chosen: ``maria+aces-up+draw-3``."""
        return fields.key_of(self.name, self, self._house_rules)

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
        return self._default(hooks.START).start(self._rulebook, deal)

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
        return self._referee.apply(position, move)

    def outcome(self, position: Position) -> Outcome:
        """Won if `is_won`, else lost if no move is legal."""
        can_move = bool(self.legal_moves(position))
        return outcome_from(is_won=self.is_won(position), can_move=can_move)

    # What is worked out from the class, once for all equal variants.

    @cached_property
    def _resolution(self) -> Resolution:
        class_checks.require_name(type(self))
        fields.check_options(self)
        class_checks.require_methods(type(self), Rules)
        try:
            require_int("decks", self.decks, 1, MAX_PILES_OF_A_KIND // 4)
        except PatienceError as error:
            raise _undealt(self, error) from None
        if is_being_read(self):
            return resolve(self, Rules, lambda book: book)
        book, _ = resolution = _shared_resolution(self)
        # So that the variant's own defs see what its parts and house rules have set.
        vars(self).update({name: getattr(book, name) for name in _SET_BY_THE_BOOK})
        if self._house_rules and book.scoring != without_house_rules(self)._rulebook.scoring:
            vars(self).update(default_scoring=book.scoring)
        return resolution

    @property
    def _rulebook(self) -> Rulebook:
        return self._resolution.book

    @cached_property
    def _referee(self) -> BookReferee:
        return _shared_referee(self._rulebook)

    def _default(self, hook: hooks.Hook[_Kind]) -> _Kind:
        return cast("_Kind", self._resolution.parts[hook])


def _undealt(rules: Rules, error: PatienceError) -> VariantError:
    return VariantError(f"{type(rules).__name__} cannot be dealt: {error}")


@lru_cache(maxsize=REMEMBERED_VARIANTS, typed=True)
def _shared_resolution(rules: Rules) -> Resolution:
    def with_house_rules(book: Rulebook) -> Rulebook:
        offered = without_house_rules(rules)._rulebook.house_rules if rules._house_rules else {}
        chosen = dict(rules._house_rules)
        for name in chosen:
            if name not in offered:
                raise VariantError(f"with these options, {rules.name} has no house rule {name}")
        own = {option.name for option in fields.own_options(type(rules))}
        for name, rule in offered.items():
            if name in chosen:
                book = rule.change(book, chosen[name])
            elif name not in own and (value := rule.usual(chosen)) != rule.value:
                book = rule.change(book, value)
        return book

    return resolve(rules, Rules, with_house_rules)


_shared_referee = lru_cache(maxsize=REMEMBERED_VARIANTS)(BookReferee)


def without_house_rules(rules: Rules) -> Rules:
    """The variant with the same options of its own, and no house rule."""
    return type(rules)(**fields.settings_of(rules))
