"""Deals that the class variables cannot describe."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Literal, final

import attrs

from patience_rules.errors import VariantError, plain_int, plain_number, require_type
from patience_rules.model import Card, Deal, Pile, Position
from patience_rules.model.card import as_cards
from patience_rules.model.position_text import MAX_PILES_OF_A_KIND
from patience_rules.rules.base import Rules
from patience_rules.rules.checks import require_choice, require_int, require_one_argument
from patience_rules.rules.deal_plan import require_pack
from patience_rules.rules.explained import explanation

if TYPE_CHECKING:
    from patience_rules.translator import Translator


def _numbers(given: Iterable[int]) -> tuple[int, ...]:
    if isinstance(plain_number(given), int):
        raise TypeError(f"give a number for each pile, as in ({given},), and not {given} alone")
    return tuple(map(plain_int, given))


@final
@attrs.frozen(kw_only=True)
class Dealt:
    """For `start`. After the columns, cards go to the cells, the reserves and the foundations."""

    cells: tuple[int, ...] = attrs.field(default=(), converter=_numbers)
    """For each cell from the first, 1 if it is dealt a card and 0 if not."""
    reserves: tuple[int, ...] = attrs.field(default=(), converter=_numbers)
    """How many cards each reserve is dealt, row by row."""
    open_reserves: bool = False
    """Whether all of a reserve lies face up, and not just its top card."""
    to_foundation: int = attrs.field(default=0, converter=plain_int)
    """How many cards are dealt to the foundations. Each goes to the first that takes it."""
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
        require_int("to_foundation", self.to_foundation, 0)
        require_choice("plays_up", self.plays_up, ("skip", "replace", "after-row", None))
        if callable(self.arrange):
            require_one_argument("arrange", self.arrange, "the shuffled cards")
        elif self.arrange is not None:
            raise TypeError(f"arrange must be a function, not {type(self.arrange).__name__}")

    @property
    def _size(self) -> int:
        return sum(self.cells) + sum(self.reserves) + self.to_foundation

    def _start(self, rules: Rules, deal: Deal) -> Position:
        start = Rules.start(rules, deal)
        cards = deal.cards
        if self.arrange is not None:
            cards = _arranged(rules, self.arrange(cards))
            start = rules._layout.deal(cards)
        dealer = _Dealer(rules, start)
        if self.plays_up is not None:
            dealer.deal_columns_again(cards, self.plays_up)
        cells = [Pile(dealer.take(number)) for number in self.cells]
        reserves: list[list[Card]] = [[] for _ in self.reserves]
        for row in range(max(self.reserves, default=0)):
            for reserve, size in zip(reserves, self.reserves, strict=True):
                reserve += dealer.take(row < size)
        for card in dealer.take(self.to_foundation):
            if not dealer.play_up(card):
                raise _not_taken(rules, card, is_the_first=not any(dealer.foundations))
        hides = not self.open_reserves
        return Position(
            dealer.columns,
            foundations=dealer.foundations,
            cells=[*cells, *start.cells[len(cells) :]],
            reserves=[Pile(cards, max(0, len(cards) - 1) * hides) for cards in reserves],
            stock=Pile(dealer.stock),
        )

    def _tell_start(self, rules: Rules, say: Translator) -> Iterator[str]:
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
        yield from self._tell_reserves(rules, say)
        if self.to_foundation:
            yield say.plural(
                "One card is dealt to a foundation.",
                "{n} cards are dealt to the foundations.",
                self.to_foundation,
            )
        if self.arrange is not None:
            own = explanation(self.arrange, rules, say)
            yield own or say("This game has a rule of its own for the order of the deal.")
        left = rules._layout.spare_cards - self._size
        if left and self.plays_up == "replace":
            yield say("The rest is the stock.")
        elif left:
            yield say.plural(
                "The last card is the stock.", "The other {n} cards are the stock.", left
            )

    def _tell_reserves(self, rules: Rules, say: Translator) -> Iterator[str]:
        sizes = self.reserves
        if not sizes:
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


def _arranged(rules: Rules, given: Iterable[Card]) -> tuple[Card, ...]:
    if not isinstance(given, Iterable):
        raise VariantError(
            f"the arrange of {type(rules).__name__} gives {given!r}: "
            "it must return the cards in their new order"
        )
    cards = as_cards(given)
    require_pack("what arrange gives", cards, rules.pack, rules.name)
    return cards


def _not_taken(rules: Rules, card: Card, *, is_the_first: bool) -> VariantError:
    if is_the_first and not rules._referee.description.base_rule:
        advice = "for a dealt base, declare foundation_takes=Up(base=DEALT_RANK)"
    else:
        advice = "lower to_foundation, or use arrange to pick cards that fit"
    name = type(rules).__name__
    return VariantError(f"{name} deals {card} to the foundations, but none takes it: {advice}")


class _Dealer:
    """A deal in progress."""

    def __init__(self, rules: Rules, start: Position) -> None:
        self._rules = rules
        self.columns = list(start.tableau)
        self.foundations = list(start.foundations)
        self.stock = list(start.stock.cards)

    def take(self, count: int) -> list[Card]:
        return [self.stock.pop() for _ in range(min(count, len(self.stock)))]

    def play_up(self, card: Card) -> bool:
        may_start = not self._rules._referee.description.base_rule or all(
            pile.cards[0].rank == card.rank for pile in self.foundations if pile
        )
        for index, pile in enumerate(self.foundations):
            if (pile or may_start) and self._rules.foundation_takes(index, pile, card):
                self.foundations[index] = Pile((*pile.cards, card))
                return True
        return False

    def deal_columns_again(self, cards: Sequence[Card], plays_up: str) -> None:
        plan = self._rules._layout
        self.stock = [card for card in reversed(cards) if card not in plan.placed]
        columns: list[list[Card]] = [[] for _ in plan.depths]
        for row in range(max(plan.depths)):
            for column, depth in zip(columns, plan.depths, strict=True):
                if row < depth:
                    column += self._next_for_a_column(plays_up)
            while plays_up == "after-row" and self._play_up_the_leftmost(columns):
                pass
        self.columns = [
            Pile(column, max(0, min(hidden, len(column) - 1)))
            for column, hidden in zip(columns, plan.hidden, strict=True)
        ]

    def _next_for_a_column(self, plays_up: str) -> list[Card]:
        while (cards := self.take(1)) and plays_up != "after-row" and self.play_up(cards[0]):
            if plays_up == "skip":
                return []
        return cards

    def _play_up_the_leftmost(self, columns: list[list[Card]]) -> bool:
        for column in columns:
            if column and self.play_up(column[-1]):
                column.pop()
                return True
        return False
