"""Where the cards of a deal go, worked out once from a variant's class variables."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import repeat
from typing import Protocol

from patience_rules.errors import DealError, VariantError, require_int
from patience_rules.model import Card, Pile, Position, Rank, show_cards
from patience_rules.model.card import DECK, RANKS
from patience_rules.model.pile import EMPTY
from patience_rules.model.position import trusted_start
from patience_rules.model.position_text import MAX_PILES_OF_A_KIND
from patience_rules.model.trusted import trusted_pile


def require_pack(what: str, cards: Sequence[Card], pack: Sequence[Card], key: str) -> None:
    """Refuse `cards` unless they are exactly the pack, naming the missing and the extra ones."""
    # Equal cards are one object, so sorting by identity lines them up.
    if sorted(map(id, cards)) == sorted(map(id, pack)):
        return
    held, wanted = Counter(cards), Counter(pack)
    faults = [
        f"{word} {_listed(difference)}"
        for word, difference in (("missing", wanted - held), ("extra", held - wanted))
        if difference
    ]
    raise DealError(f"{what} is not the pack of {key}: {'; '.join(faults)}")


def _listed(counts: Counter[Card]) -> str:
    return " ".join(
        show_cards([card] * counts[card]) if counts[card] <= 2 else f"{card}(x{counts[card]})"
        for card in DECK
        if counts[card]
    )


def shape_of(position: Position) -> tuple[int, ...]:
    """How many columns, foundations, cells and reserves a position has."""
    return tuple(
        map(len, (position.tableau, position.foundations, position.cells, position.reserves))
    )


def wrong_shape(position: Position, shape: tuple[int, ...], key: str) -> DealError:
    """The error for a position whose piles are not those of the game."""
    names = ("column", "foundation", "cell", "reserve")
    faults = [
        f"{wanted} {name}{'s' * (wanted != 1)}, not {held}"
        for name, wanted, held in zip(names, shape, shape_of(position), strict=True)
        if wanted != held
    ]
    return DealError(f"a position of {key} has {', and '.join(faults)}")


class Numbers(Protocol):
    """The members of a rulebook that shape a deal."""

    @property
    def pack(self) -> tuple[Card, ...]: ...
    @property
    def columns(self) -> int: ...
    @property
    def cells(self) -> int: ...
    @property
    def foundations(self) -> int | None: ...
    @property
    def base_rank(self) -> int: ...


class DealPlan:
    """How many cards each column is dealt, and what is on the foundations by then."""

    def __init__(
        self,
        numbers: Numbers,
        covers: Sequence[Sequence[int]],
        starts_up: Callable[[Card], bool],
        takes: Callable[[int, Pile, Card], bool],
    ) -> None:
        _check_numbers(numbers)
        self.depths = _for_each_column(numbers, "column_cards", 0)
        face_down = _for_each_column(numbers, "face_down", -len(numbers.pack))
        is_covered = [any(self.depths[at] for at in over) for over in covers]
        self.hidden = list(map(_hidden, self.depths, face_down, is_covered or repeat(False)))
        self.foundations = _started_foundations(numbers, starts_up, takes)
        self.placed = frozenset(card for pile in self.foundations for card in pile.cards)
        available = sum(card not in self.placed for card in numbers.pack)
        self.spare_cards = available - sum(self.depths)
        if self.spare_cards < 0:
            raise VariantError(
                f"its columns need {sum(self.depths)} cards, but the pack has {available} "
                "to deal: lower columns or column_cards, or raise decks"
            )
        self.cells = (EMPTY,) * numbers.cells
        self._places = self._row_by_row()

    def _row_by_row(self) -> list[list[int]]:
        """For each column, the places in the deal that its cards come from."""
        places: list[list[int]] = [[] for _ in self.depths]
        rows = range(max(self.depths, default=0))
        turns = [column for row in rows for column, depth in enumerate(self.depths) if row < depth]
        for place, column in enumerate(turns):
            places[column].append(place)
        return places

    def deal(self, cards: Sequence[Card]) -> Position:
        """Lay out a shuffled pack."""
        if self.placed:
            cards = [card for card in cards if card not in self.placed]
        tableau = [
            trusted_pile(tuple([cards[place] for place in places]), hidden)
            for places, hidden in zip(self._places, self.hidden, strict=True)
        ]
        rest = tuple(cards[sum(self.depths) :][::-1])
        stock = trusted_pile(rest, len(rest))
        return trusted_start(tuple(tableau), self.foundations, self.cells, stock)


def _check_numbers(numbers: Numbers) -> None:
    require_int("columns", numbers.columns, 0, MAX_PILES_OF_A_KIND)
    require_int("cells", numbers.cells, 0, MAX_PILES_OF_A_KIND)
    require_int("base_rank", numbers.base_rank, Rank.ACE, Rank.KING)
    if numbers.foundations is not None:
        require_int("foundations", numbers.foundations, 0, MAX_PILES_OF_A_KIND)


def _for_each_column(numbers: Numbers, name: str, lowest: int) -> list[int]:
    given = getattr(numbers, name)
    counts = list(given) if isinstance(given, Sequence) else [given]
    if not 1 <= len(counts) <= max(1, numbers.columns):
        raise VariantError(f"{name} has {len(counts)} numbers for {numbers.columns} columns")
    counts = [require_int(name, count, lowest) for count in counts]
    return (counts + counts[-1:] * numbers.columns)[: numbers.columns]


def _hidden(depth: int, face_down: int, is_covered: bool) -> int:
    wanted = depth + face_down if face_down < 0 else face_down
    return max(0, min(wanted, depth if is_covered else depth - 1))


def _started_foundations(
    numbers: Numbers, starts_up: Callable[[Card], bool], takes: Callable[[int, Pile, Card], bool]
) -> tuple[Pile, ...]:
    count, base = numbers.foundations, numbers.base_rank
    piles = [EMPTY] * (sum(card.rank == base for card in numbers.pack) if count is None else count)
    placed = filter(starts_up, numbers.pack)
    for card in sorted(placed, key=lambda card: (card.rank - base) % len(RANKS)):
        for index, pile in enumerate(piles):
            if takes(index, pile, card):
                piles[index] = Pile((*pile.cards, card))
                break
        else:
            raise VariantError(f"{card} is to start on a foundation, but none takes it")
    return tuple(piles)
