"""Where the cards of a deal go, worked out once from a variant's class variables."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from patience_rules.errors import DealError, PatienceError, VariantError, require_int
from patience_rules.model import Card, Pile, Position, Rank, show_cards
from patience_rules.model.card import DECK, RANKS
from patience_rules.model.pile import EMPTY, trusted_pile
from patience_rules.model.position import trusted_start
from patience_rules.model.position_text import MAX_PILES_OF_A_KIND

if TYPE_CHECKING:
    from patience_rules.rules.base import Rules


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


def foundation_bases(rules: Rules) -> list[Card]:
    """The card that starts each foundation, in the order C C D D H H S S."""
    return sorted((card for card in rules.pack if card.rank == rules.base_rank), key=DECK.index)


class DealPlan:
    """How many cards each pile is dealt. Making one checks that the pack can fill it."""

    def __init__(self, rules: Rules) -> None:
        try:
            _check_numbers(rules)
            self.depths = _for_each_column(rules, "column_cards", 0)
            face_down = _for_each_column(rules, "face_down", -len(rules.pack))
            self.foundations = _started_foundations(rules)
            self.placed = frozenset(card for pile in self.foundations for card in pile.cards)
            available = sum(card not in self.placed for card in rules.pack)
            if sum(self.depths) > available:
                raise VariantError(
                    f"its columns need {sum(self.depths)} cards, but the pack has {available} "
                    "to deal: lower columns or column_cards, or raise decks"
                )
        except PatienceError as error:
            raise VariantError(f"{type(rules).__name__} cannot be dealt: {error}") from None
        self.hidden = list(map(_hidden, self.depths, face_down))
        self.spare_cards = available - sum(self.depths)
        self.cells = (EMPTY,) * rules.cells
        self._places = self._row_by_row()

    def _row_by_row(self) -> list[list[int]]:
        """For each column, the places in the deal that its cards come from."""
        places: list[list[int]] = [[] for _ in self.depths]
        rows = range(max(self.depths))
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


def _check_numbers(rules: Rules) -> None:
    require_int("decks", rules.decks, 1, MAX_PILES_OF_A_KIND // 4)
    require_int("columns", rules.columns, 1, MAX_PILES_OF_A_KIND)
    require_int("cells", rules.cells, 0, MAX_PILES_OF_A_KIND)
    require_int("base_rank", rules.base_rank, Rank.ACE, Rank.KING)
    if rules.foundations is not None:
        require_int("foundations", rules.foundations, 0, MAX_PILES_OF_A_KIND)


def _for_each_column(rules: Rules, name: str, lowest: int) -> list[int]:
    given = getattr(rules, name)
    numbers = list(given) if isinstance(given, Sequence) else [given]
    if not 1 <= len(numbers) <= rules.columns:
        raise VariantError(f"{name} has {len(numbers)} numbers for {rules.columns} columns")
    numbers = [require_int(name, number, lowest) for number in numbers]
    return numbers + numbers[-1:] * (rules.columns - len(numbers))


def _hidden(depth: int, face_down: int) -> int:
    wanted = depth + face_down if face_down < 0 else face_down
    return max(0, min(wanted, depth - 1))


def _started_foundations(rules: Rules) -> tuple[Pile, ...]:
    count = len(foundation_bases(rules)) if rules.foundations is None else rules.foundations
    piles = [EMPTY] * count
    placed = filter(rules.starts_on_foundation, rules.pack)
    for card in sorted(placed, key=lambda card: (card.rank - rules.base_rank) % len(RANKS)):
        for index, pile in enumerate(piles):
            if rules.foundation_takes(index, pile, card):
                piles[index] = Pile((*pile.cards, card))
                break
        else:
            raise VariantError(f"{card} is to start on a foundation, but none takes it")
    return tuple(piles)
