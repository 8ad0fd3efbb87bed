"""The deals that PySolFC's game numbers stand for."""

from __future__ import annotations

import re
from collections.abc import Callable
from random import Random

from patience_rules.errors import DealError, plain_number, quoted, require_type
from patience_rules.formats.foreign.pysol_deal import Numbered, pysol_position
from patience_rules.model import Card, Deal, PileId
from patience_rules.play.game import Game, begin
from patience_rules.rules import Rules, Scoring, Variant
from patience_rules.rules.any_variant import rulebook_of, with_hooks
from patience_rules.rules.authoring.fields import own_options, settings_of
from patience_rules.rules.engine.starts import require_start
from patience_rules.variants.built_in import comes_with_the_library, is_built_in
from patience_rules.variants.registry import resolve

_DEALS_COMPARED = 8
_MAX_DIGITS = 100
_GAP = r"[\s,._-]"  # between groups of digits
_FIRST_TWISTER_NUMBER = 32_000
_LAST_MS_NUMBER = 2**33 - 1
_DECK_BY_SUIT_COUNT = {1: "CCCC", 2: "CCHH", 3: "CSH", 4: "CSHD"}


def pysol_game(key: Variant | str, number: int | str, *, scoring: Scoring | None = None) -> Game:
    """PySolFC's table for a deal number, such as 14934 or ``"ms123"``.

    The variant is a built-in one, with any house rules, or a subclass of one whose deal is
    unchanged. The game has PySolFC's suits and column lengths, and no seed.
    """
    variant = resolve(key)
    model, number = _built_in_model(variant), pysol_number(number)
    start = pysol_position(variant, model, *_shuffled(variant.pack, number))
    require_start(rulebook_of(variant), start)
    return begin(variant, scoring, None, start, number)


def _built_in_model(variant: Variant) -> Rules:
    """The nearest built-in game that `variant` inherits from, which must deal as it does."""
    rules = with_hooks(variant)
    if rules and is_built_in(rules):
        return rules
    kinds = (it for it in type(variant).__mro__ if comes_with_the_library(it) and it is not Rules)
    if not (rules and (kind := next(kinds, None))):
        raise DealError(
            f"PySolFC's deals are known for the built-in games and their subclasses, "
            f"not for {variant.key}"
        )
    settings = settings_of(rules)
    model: Rules = kind(
        **{it.argument: settings.get(it.argument, it.default) for it in own_options(kind)}
    )
    if rules.pack != model.pack or any(
        _cards_dealt(rules, seed) != _cards_dealt(model, seed) for seed in range(_DEALS_COMPARED)
    ):
        raise DealError(f"PySolFC has no deal for {rules.key}: it is not dealt as {model.key} is")
    return model


def _cards_dealt(rules: Rules, seed: int) -> dict[PileId, tuple[Card, ...]]:
    piles = rules.start(Deal.from_seed(seed, rules.pack)).piles
    return {place: pile.cards for place, pile in piles.items() if pile}


def pysol_number(number: int | str) -> str:
    """A deal number in its plain spelling, or an error that says what is wrong with it."""
    require_type("a PySolFC number", number, int, str)
    number = plain_number(number)
    if isinstance(number, int) and abs(number) >= 10**_MAX_DIGITS:
        raise DealError(f"a PySolFC number has at most {_MAX_DIGITS} digits")
    text = str(number).strip().lower()
    # Before the digits a hyphen is a minus sign, and one dot near their end is a decimal point.
    is_fraction = re.fullmatch(r"[^.]*\.[0-9]{1,2}", text)
    joined = re.sub(rf"(?<=[0-9]){_GAP}+(?=[0-9])", "", text)
    before = r"(?:game|deal)?[\s#]*+(?:(ms)[\s,_#]*+)?"
    match = re.fullmatch(rf"{before}([0-9]{{1,{_MAX_DIGITS}}})", joined)
    if match is None or is_fraction or int(match[2]) == 0:
        raise DealError(
            f"{quoted(text)} is not a PySolFC number: write a whole number from 1 up, of at most "
            f"{_MAX_DIGITS} digits, with or without 'ms' before it"
        )
    if match[1] and int(match[2]) > _LAST_MS_NUMBER:
        raise DealError(f"{quoted(text)} is past the last 'ms' number, ms{_LAST_MS_NUMBER}")
    return f"{match[1] or ''}{int(match[2])}"


def _shuffled(pack: tuple[Card, ...], number: str) -> tuple[Numbered, Callable[[int], int]]:
    """PySolFC's pack for the game in dealing order, and its generator after the shuffle."""
    value = int(number.removeprefix("ms"))
    is_linear = number.startswith("ms") or value < _FIRST_TWISTER_NUMBER
    suits = _DECK_BY_SUIT_COUNT[len({card.suit for card in pack})]
    deck = [Card(rank, suit) for suit in suits for rank in sorted({card.rank for card in pack})]
    unshuffled = deck * (len(pack) // len(deck))
    if is_linear and len(unshuffled) == 52:
        unshuffled.sort(key=lambda card: (card.rank, card.suit))
    cards = list(enumerate(unshuffled))
    below = _linear_generator(value) if is_linear else _twister(value)
    for index in range(len(cards) - 1, 0, -1):
        other = below(index + 1)
        cards[index], cards[other] = cards[other], cards[index]
    return cards[::-1], below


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
