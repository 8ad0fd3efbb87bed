"""The deals that PySolFC's game numbers stand for."""

from __future__ import annotations

import re
from collections.abc import Callable
from random import Random

import attrs

from patience_rules.errors import DealError, plain_number, quoted, require_type
from patience_rules.model import Card, Pile, Position, Suit, make_pack
from patience_rules.play.game import Game
from patience_rules.rules import Scoring, Variant
from patience_rules.rules.any_variant import sample_start
from patience_rules.variants.built_in import built_in_variants
from patience_rules.variants.registry import resolve
from patience_rules.variants.spider import Spider

_MAX_DIGITS = 100
_GAP = r"[\s,_-]"  # between groups of digits
_FIRST_TWISTER_NUMBER = 32_000
_LAST_MS_NUMBER = 2**33 - 1
_DECK_BY_SUIT_COUNT = {1: "CCCC", 2: "CCHH", 4: "CSHD"}
# Which of our columns stands in each of PySolFC's places: its long ones are 1, 4, 7 and 10.
_SPIDER_COLUMNS = (0, 4, 5, 1, 6, 7, 2, 8, 9, 3)


def pysol_game(key: Variant | str, number: int | str, *, scoring: Scoring | None = None) -> Game:
    """PySolFC's table for a built-in variant and a deal number, such as 14934 or ``"ms123"``.

    The game has PySolFC's suits and column lengths, and no seed.
    """
    variant = resolve(key)
    if type(variant) not in map(type, built_in_variants()):
        raise DealError(f"PySolFC's deals are known for the built-in games, not for {variant.key}")
    cards = _shuffled(variant.pack, pysol_number(number))
    return Game.from_position(variant, _lay_out(variant, cards), scoring=scoring)


def pysol_number(number: int | str) -> str:
    """A deal number in its plain spelling, or an error that says what is wrong with it."""
    require_type("a PySolFC number", number, int, str)
    number = plain_number(number)
    if isinstance(number, int) and abs(number) >= 10**_MAX_DIGITS:
        raise DealError(f"a PySolFC number has at most {_MAX_DIGITS} digits")
    text = str(number).strip().lower()
    # No gap comes first, where a hyphen is a minus sign.
    joined = re.sub(rf"(?<=[0-9s]){_GAP}+(?=[0-9])", "", text)
    match = re.fullmatch(rf"#? ?(ms|)([0-9]{{1,{_MAX_DIGITS}}})", joined)
    if match is None or int(match[2]) == 0:
        raise DealError(
            f"{quoted(text)} is not a PySolFC number: write a whole number from 1 up, of at most "
            f"{_MAX_DIGITS} digits, with or without 'ms' before it"
        )
    if match[1] and int(match[2]) > _LAST_MS_NUMBER:
        raise DealError(f"{quoted(text)} is past the last 'ms' number, ms{_LAST_MS_NUMBER}")
    return f"{match[1]}{int(match[2])}"


def _shuffled(pack: tuple[Card, ...], number: str) -> list[Card]:
    value = int(number.removeprefix("ms"))
    is_linear = number.startswith("ms") or value < _FIRST_TWISTER_NUMBER
    suits = tuple(map(Suit, _DECK_BY_SUIT_COUNT[len({card.suit for card in pack})]))
    cards = list(make_pack(suits, len(pack) // 52))
    if is_linear and len(cards) == 52:
        cards.sort(key=lambda card: (card.rank, card.suit))
    below = _linear_generator(value) if is_linear else _twister(value)
    for index in range(len(cards) - 1, 0, -1):
        other = below(index + 1)
        cards[index], cards[other] = cards[other], cards[index]
    return cards


def _linear_generator(number: int) -> Callable[[int], int]:
    state = number % 2**32

    def below(limit: int) -> int:
        nonlocal state
        state = (214013 * state + 2531011) % 2**32
        high = state >> 16
        if number >= 2**32:
            return (high + 1) % limit
        return (high % 2**15 + (2**15 if number >= 2**31 else 0)) % limit

    return below


def _twister(number: int) -> Callable[[int], int]:
    # Only random() is promised to give the same numbers in every Python.
    generator = Random(number)
    return lambda limit: int(generator.random() * limit)


def _lay_out(variant: Variant, cards: list[Card]) -> Position:
    sample = sample_start(variant)
    shapes = list(sample.tableau)
    if isinstance(variant, Spider) and variant.column_cards == Spider.column_cards:
        shapes = [shapes[index] for index in _SPIDER_COLUMNS]
    placed = {card for pile in sample.foundations for card in pile.cards}
    stock = [card for card in cards if card not in placed]
    columns: list[list[Card]] = [[] for _ in shapes]
    # The longer columns get their extra cards before the last round, which goes to all.
    for least in [*range(1, max(map(len, shapes))), 0]:
        for column, shape in zip(columns, shapes, strict=True):
            if len(shape) > least:
                column.append(stock.pop())
    tableau = [Pile(column, shape.hidden) for column, shape in zip(columns, shapes, strict=True)]
    return attrs.evolve(sample, tableau=tableau, stock=Pile(stock))
