"""How the cards are laid out: the columns by the class variables, and then the other piles."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Literal, final

import attrs

from patience_rules.errors import plain_int, plain_number, require_type
from patience_rules.model import Card, Deal, Pile, PileKind, Position, Rank
from patience_rules.model.deal import shuffle_of
from patience_rules.model.position_text import MAX_PILES_OF_A_KIND
from patience_rules.rules.checks import (
    optional_int,
    require_choice,
    require_int,
    require_one_argument,
)
from patience_rules.rules.deal_plan import DealPlan, require_pack
from patience_rules.rules.explained import explanation
from patience_rules.rules.parts.dealer import (
    Dealer,
    arranged,
    not_taken,
    with_first_cards,
    without_the_rank,
)
from patience_rules.rules.rulebook import Dealing, HouseRule, Rulebook

if TYPE_CHECKING:
    from patience_rules.translator import Translator

_MOST_CELLS_OFFERED = 8
_MOST_LISTED = 16


def _numbers(given: Iterable[int]) -> tuple[int, ...]:
    if isinstance(plain_number(given), int):
        raise TypeError(f"give a number for each pile, as in ({given},), and not {given} alone")
    return tuple(map(plain_int, given))


@final
@attrs.frozen(kw_only=True)
class Dealt(Dealing):
    """For `start`. After the columns, cards go to the cells, the reserves and the foundations."""

    cells: tuple[int, ...] = attrs.field(default=(), converter=_numbers)
    """For each cell from the first, 1 if it is dealt a card and 0 if not."""
    reserves: tuple[int, ...] = attrs.field(default=(), converter=_numbers)
    """How many cards each reserve is dealt, row by row."""
    open_reserves: bool = False
    """Whether all of a reserve lies face up, and not just its top card."""
    to_foundation: int = attrs.field(default=0, converter=plain_int)
    """How many cards are dealt to the foundations. Each goes to the first that takes it."""
    starts_foundations: bool = False
    """Whether, before the deal, each empty foundation gets the first card that it would take."""
    removes: int | None = attrs.field(default=None, converter=optional_int)
    """A rank whose cards are then removed from the places, as Montana's aces are."""
    plays_up: Literal["skip", "replace", "after-row"] | None = None
    """Whether cards go to the foundations while the columns are dealt.

    A card that can goes up as it is turned, and its column is skipped or gets the next card. Or,
    after each row, the leftmost top card that can goes up, again and again.
    """
    arrange: Callable[[tuple[Card, ...]], Iterable[Card]] | None = None
    """A function that puts the shuffled cards in another order before they are dealt."""

    def __attrs_post_init__(self) -> None:
        for number in self.cells:
            require_int("the number of cards in a cell", number, 0, 1)
        require_int("the number of reserves", len(self.reserves), 0, MAX_PILES_OF_A_KIND)
        for number in self.reserves:
            require_int("the number of cards in a reserve", number, 0)
        require_type("open_reserves", self.open_reserves, bool)
        require_type("starts_foundations", self.starts_foundations, bool)
        if self.removes is not None:
            require_int("the rank that is removed", self.removes, Rank.ACE, Rank.KING)
        require_int("to_foundation", self.to_foundation, 0)
        require_choice("plays_up", self.plays_up, ("skip", "replace", "after-row", None))
        if callable(self.arrange):
            require_one_argument("arrange", self.arrange, "the shuffled cards")
        elif self.arrange is not None:
            raise TypeError(f"arrange must be a function, not {type(self.arrange).__name__}")

    def _reserves(self, book: Rulebook) -> tuple[int, ...]:
        return (1, *self.reserves) if book.drawing.like.has_hand else self.reserves

    def _size(self, book: Rulebook) -> int:
        started = self.starts_foundations * sum(not pile for pile in book.plan.foundations)
        return sum(self.cells) + sum(self._reserves(book)) + self.to_foundation + started

    def stock_size(self, book: Rulebook) -> int:
        return book.plan.spare_cards - self._size(book)

    def leaves_a_gap(self, book: Rulebook) -> bool:
        return bool(self.removes) or super().leaves_a_gap(book)

    def cards_for(self, kind: PileKind) -> tuple[int, ...]:
        return self.reserves if kind is PileKind.RESERVE else (self.to_foundation,)

    def misfit(self, book: Rulebook) -> str | None:
        if self.stock_size(book) < 0:
            left = book.plan.spare_cards
            return f"deals {self._size(book)} cards after its columns, but only {left} are left"
        if len(self.cells) > book.cells:
            return f"deals to {len(self.cells)} cells, but has {book.cells}"
        if self.removes and not (book.founding.removes and book.shape.holds_one):
            return "removes cards from places, so needs a shape and foundation_takes=Discards()"
        picks_none = self.to_foundation > 1 and self.arrange is None
        if picks_none and not book.founding.written and book.founding.has_dealt_base:
            return (
                f"deals {self.to_foundation} cards to the foundations, but the first sets the "
                "base, and the others may not fit it: write to_foundation=1, or use arrange to "
                "pick them"
            )
        return None

    def house_rules(self, book: Rulebook) -> Iterator[HouseRule]:
        if book.cells:
            yield HouseRule(
                "cells",
                book.cells,
                tuple(range(sum(self.cells), max(book.cells + 2, _MOST_CELLS_OFFERED) + 1)),
                change=self._with_cells,
                title=lambda say: say("Cells"),
                label=lambda say, cells: say.plural("{digits} cell", "{digits} cells", cells),
            )
        if book.hides_cards:
            yield HouseRule(
                "face-up",
                False,
                (False, True),
                change=lambda book, _: attrs.evolve(
                    book.changing("dealing", open_reserves=True), face_down=0
                ),
                title=lambda say: say("All cards dealt face up"),
                label=lambda say, is_on: say("all face up") if is_on else say("some face down"),
            )

    def _with_cells(self, book: Rulebook, cells: int) -> Rulebook:
        if cells < len(self.cells):  # the same cards are dealt, with no empty cell between them
            book = book.changing("dealing", cells=(1,) * sum(self.cells))
        return attrs.evolve(book, cells=cells)

    def start(self, book: Rulebook, deal: Deal) -> Position:
        require_type("a deal", deal, Deal)
        require_pack("the deal", deal.cards, book.pack, book.name)
        start = self._laid_out(book, deal.cards)
        if self.removes:
            start = without_the_rank(start, self.removes)
        return (
            attrs.evolve(start, shuffle=shuffle_of(deal)) if book.drawing.like.shuffles else start
        )

    def _laid_out(self, book: Rulebook, cards: Sequence[Card]) -> Position:
        if self.arrange is not None:
            cards = arranged(book, self.arrange(tuple(cards)))
        if self.starts_foundations:
            foundations, cards = with_first_cards(book, cards)
            start = attrs.evolve(book.plan.deal(cards), foundations=foundations)
        else:
            start = book.plan.deal(cards)
        sizes = self._reserves(book)
        if not (self.plays_up or self.cells or sizes or self.to_foundation):
            return start
        dealer = Dealer(book, start)
        if self.plays_up is not None:
            dealer.deal_columns_again(cards, self.plays_up)
        cells = [Pile(dealer.take(number)) for number in self.cells]
        reserves: list[list[Card]] = [[] for _ in sizes]
        for row in range(max(sizes, default=0)):
            for reserve, size in zip(reserves, sizes, strict=True):
                reserve += dealer.take(row < size)
        for card in dealer.take(self.to_foundation):
            if not dealer.play_up(card):
                raise not_taken(book, card, is_the_first=not any(dealer.foundations))
        hides = not self.open_reserves
        return Position(
            dealer.columns,
            foundations=dealer.foundations,
            cells=[*cells, *start.cells[len(cells) :]],
            reserves=[Pile(cards, max(0, len(cards) - 1) * hides) for cards in reserves],
            stock=Pile(dealer.stock),
        )

    def sentences(self, book: Rulebook, say: Translator) -> Iterator[str]:
        yield from book.placing.sentences(book, say)
        if self.starts_foundations:
            yield say("Each foundation starts with its first card.")
        if book.columns and not book.shape.holds_one:
            yield from _tell_columns(book.plan, say)
        yield from book.shape.sentences(book, say)
        if self.removes:
            yield say("{cards} are then removed.", cards=say.the_ranks(self.removes))
        if self.plays_up is not None:
            yield {
                "skip": say(
                    "A card that a foundation takes goes there as it is dealt, "
                    "and its column is left a card short."
                ),
                "replace": say(
                    "A card that a foundation takes goes there as it is dealt, "
                    "and the next card takes its place."
                ),
                "after-row": say(
                    "After each row, the top cards that the foundations take go there, "
                    "and are not replaced."
                ),
            }[self.plays_up]
        if filled := sum(self.cells):
            yield say.plural(
                "One cell is dealt a card.", "{n} cells are dealt a card each.", filled
            )
        yield from self._tell_reserves(say)
        if self.to_foundation:
            yield say.plural(
                "One card is dealt to a foundation.",
                "{n} cards are dealt to the foundations.",
                self.to_foundation,
            )
        if self.arrange is not None:
            own = explanation(self.arrange, book.variant, say)
            yield own or say("This game has a rule of its own for the order of the deal.")
        left = self.stock_size(book) + book.drawing.like.has_hand
        if left and self.plays_up == "replace":
            yield say("The rest is the stock.")
        elif left == len(book.pack):
            yield say("All the cards start in the stock.")
        elif left:
            yield say.plural(
                "The last card is the stock.", "The other {n} cards are the stock.", left
            )

    def _tell_reserves(self, say: Translator) -> Iterator[str]:
        sizes = self.reserves
        if not sizes:
            return
        if not any(sizes):
            yield say.plural(
                "There is one reserve, which starts empty.",
                "There are {n} reserves, which start empty.",
                len(sizes),
            )
            return
        if len(set(sizes)) > 1:
            yield say("The reserves are dealt {numbers} cards.", numbers=say.listed(sizes))
        else:
            yield say.plural(
                "One reserve is dealt {cards}.",
                "{n} reserves are dealt {cards} each.",
                len(sizes),
                cards=say.plural("one card", "{n} cards", sizes[0]),
            )
        if self.open_reserves or max(sizes) <= 1:
            yield say("Reserve cards lie face up.")
        else:
            yield say("Only the top card of a reserve lies face up.")


def _tell_columns(plan: DealPlan, say: Translator) -> Iterator[str]:
    """How many cards each column gets, and how they lie."""
    depths, hidden = plan.depths, plan.hidden
    yield say.plural("There is one column.", "There are {n} columns.", len(depths))
    if not any(depths):
        yield say("They start empty.")
        return
    if len(set(depths)) > 1 and len(set(depths[:-1])) == 1 and len(depths) > _MOST_LISTED:
        yield say.plural(
            "Each is dealt one card, but the last gets {last}.",
            "Each is dealt {n} cards, but the last gets {last}.",
            depths[0],
            last=say.plural("one card", "{n} cards", depths[-1]),
        )
    elif len(set(depths)) > 1:
        yield say("From the left, they are dealt {numbers} cards.", numbers=say.listed(depths))
    else:
        yield say.plural("Each is dealt one card.", "Each is dealt {n} cards.", depths[0])
    if not any(hidden):
        yield say("All of these lie face up.")
    elif hidden == [max(0, depth - 1) for depth in depths]:
        yield say("Only the top card of each column lies face up.")
    elif len(set(hidden)) == 1:
        yield say.plural(
            "The bottom card of each column lies face down.",
            "The bottom {n} cards of each column lie face down.",
            hidden[0],
        )
    else:
        numbers = say.listed(hidden)
        yield say("In the same order, {numbers} of them lie face down.", numbers=numbers)
