"""Lays shuffled cards out as PySolFC does."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from importlib.resources import files

import attrs

from patience_rules.model import Card, Deal, Pile, Position, Rank
from patience_rules.model.deal import shuffle_of
from patience_rules.model.pile_id import KIND_BY_LETTER, ROWS
from patience_rules.rules import Rules, Variant
from patience_rules.rules.any_variant import rulebook_of

Numbered = Sequence[tuple[int, Card]]
"""Cards in dealing order, each with its place in the unshuffled pack."""
_MENDED = "no rank twice, "
_BLOCKS, _BLOCK, _MOST_SWAPS = 8, 6, 1_000


@cache
def _orders() -> dict[str, str]:
    text = files(__package__).joinpath("pysol_orders.txt").read_text(encoding="utf-8")
    lines = (line.split(": ") for line in text.splitlines() if not line.startswith("#"))
    return {name: order for names, order in lines for name in names.split()}


def pysol_position(
    variant: Variant, model: Rules, numbered: Numbered, below: Callable[[int], int]
) -> Position:
    """PySolFC's table for a variant that is dealt as the built-in game `model` is.

    `below` draws a further random number under a limit.
    """
    order = _orders()[model.name]
    if order in _HANDED_OVER:
        return variant.start(Deal(_HANDED_OVER[order](numbered)))
    if order.startswith(_MENDED):
        order, numbered = order.removeprefix(_MENDED), _no_rank_twice(numbered[::-1], below)
    sample = rulebook_of(variant).sample_start
    if sample.shuffle:
        sample = attrs.evolve(sample, shuffle=shuffle_of(Deal(_as_seeded(numbered))))
    stock = [card for _, card in reversed(numbered) if not model.starts_on_foundation(card)]
    dealt: dict[str, list[Card]] = defaultdict(list)
    for pile in _turns(order):
        dealt[pile].append(stock.pop())

    # With fewer cells than PySolFC has, those that are dealt a card may have other numbers.
    theirs = sorted((name for name in dealt if name[0] == "c"), key=lambda name: int(name[1:]))
    ours = [f"c{number}" for number, cell in enumerate(sample.cells, start=1) if cell]
    dealt |= dict(zip(ours, [dealt.pop(name) for name in theirs], strict=True))

    foundations = list(sample.foundations)
    for card in dealt["f"]:
        foundations = [Pile()] * len(foundations)
        takers = (at for at in range(len(foundations)) if model.foundation_takes(at, Pile(), card))
        foundations[next(takers)] = Pile([card])
    rows = {
        ROWS[kind]: _row(getattr(sample, ROWS[kind]), dealt, letter)
        for letter, kind in KIND_BY_LETTER.items()
        if letter in "tcr"
    }
    return attrs.evolve(sample, foundations=foundations, stock=Pile(stock + dealt["s"]), **rows)  # type: ignore[arg-type]


def _row(seeded: Sequence[Pile], dealt: dict[str, list[Card]], letter: str) -> list[Pile]:
    """A pile hides as many cards as the seeded one, which for a long column may be elsewhere."""
    piles = []
    for number, like in enumerate(seeded, start=1):
        cards = dealt[f"{letter}{number}"]
        if len(like) != len(cards):
            like = next(pile for pile in seeded if len(pile) == len(cards))
        piles.append(Pile(cards, like.hidden))
    return piles


def _turns(order: str) -> Iterator[str]:
    """The pile for each card in turn."""
    for each in order.split(", "):
        piles, _, times = each.partition(" x")
        first, is_range, last = piles[1:].partition("-")
        if is_range:
            step = 1 if int(last) > int(first) else -1
            names = [f"{piles[0]}{at}" for at in range(int(first), int(last) + step, step)]
        else:
            names = piles.split()
        yield from names * int(times or 1)


def _as_seeded(numbered: Numbered) -> list[Card]:
    return [card for _, card in numbered]


def _first_deck_first(*names: str) -> Callable[[Numbered], list[Card]]:
    """Puts the first deck's copy of some cards first. Each name is a card or a rank."""

    def handed_over(numbered: Numbered) -> list[Card]:
        first = [it for it in numbered if it[0] < 52 and str(it[1]).startswith(names)]
        return _as_seeded([*first, *(each for each in numbered if each not in first)])

    return handed_over


def _last_ones_first(*ranks: int) -> Callable[[Numbered], list[Card]]:
    """Takes the last card of each rank in turn, and puts it before all that are taken so far."""

    def handed_over(numbered: Numbered) -> list[Card]:
        cards, taken = _as_seeded(numbered), list[Card]()
        for rank in ranks:
            taken.insert(0, next(card for card in reversed(cards) if card.rank == rank))
            cards.remove(taken[0])
        return taken + cards

    return handed_over


def _no_rank_twice(numbered: Numbered, below: Callable[[int], int]) -> Numbered:
    """In each block, a card whose rank comes again changes places with a random later card."""
    cards = list(numbered)
    for end in range(_BLOCK, _BLOCKS * _BLOCK + 1, _BLOCK):
        for _ in range(_MOST_SWAPS):
            ranks = [card.rank for _, card in cards[end - _BLOCK : end]]
            twice = next((rank for at, rank in enumerate(ranks) if rank in ranks[:at]), None)
            if twice is None:
                break
            one, other = end - _BLOCK + ranks.index(twice), end + below(len(cards) - end)
            cards[one], cards[other] = cards[other], cards[one]
    return cards


def _twos_and_aces_in_order(numbered: Numbered) -> list[Card]:
    first = [Card(rank, suit) for rank in (Rank.TWO, Rank.ACE) for suit in "CSHD"]
    return first + [card for _, card in numbered if card not in first]


def _last_of_the_first_rank_first(numbered: Numbered) -> list[Card]:
    cards = _as_seeded(numbered)
    beak = next(card for card in reversed(cards) if card.rank == cards[0].rank)
    return [beak, *(card for card in cards if card != beak)]


_HANDED_OVER: dict[str, Callable[[Numbered], list[Card]]] = {
    "as seeded": _as_seeded,
    "from the front": lambda numbered: _as_seeded(numbered)[::-1],
    "first-deck aces": _first_deck_first("A"),
    "first-deck aces and kings": _first_deck_first("A", "K"),
    "first-deck ace of hearts": _first_deck_first("AH"),
    "last four steps": _last_ones_first(1, 2, 3, 4),
    "last eight steps": _last_ones_first(1, 2, 3, 4, 2, 4, 6, 8),
    "twos and aces": _twos_and_aces_in_order,
    "beak": _last_of_the_first_rank_first,
}
