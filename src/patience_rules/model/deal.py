"""Seeds and the shuffle. Both are fixed for good."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import final

import attrs

from patience_rules.errors import DealError, plain_number, quoted, require_type
from patience_rules.model.card import Card, as_cards, show_cards

SEED_BYTES = 16  # too many for anyone to try every seed against the cards in view
MAX_SEED_LENGTH = 4_000
_SMALLEST_TOO_LONG = 10**MAX_SEED_LENGTH
_TOO_LONG = f"a seed must be at most {MAX_SEED_LENGTH:,} characters long"


def seed_text(seed: int | str) -> str:
    """A seed as it is kept: text in Unicode NFC."""
    require_type("a seed", seed, int, str)
    seed = plain_number(seed)
    if isinstance(seed, int):
        if seed < 0:
            raise DealError("a seed must not be negative")
        if seed >= _SMALLEST_TOO_LONG:
            raise DealError(_TOO_LONG)
        return str(seed)
    if not seed:
        raise DealError("a seed must not be empty")
    # Normalizing can be slow on long text, and can make text longer.
    text = unicodedata.normalize("NFC", seed[:MAX_SEED_LENGTH])
    if max(len(seed), len(text)) > MAX_SEED_LENGTH:
        raise DealError(_TOO_LONG)
    try:
        text.encode()
    except UnicodeEncodeError:
        raise DealError(f"the seed {quoted(text)} cannot be encoded as UTF-8") from None
    return text


def fresh_seed() -> str:
    """A seed of 32 hexadecimal digits, from the system's entropy."""
    return os.urandom(SEED_BYTES).hex()


def _optional_seed(seed: int | str | None) -> str | None:
    return None if seed is None else seed_text(seed)


@lru_cache(maxsize=128)
def _card_numbers(count: int) -> list[bytes]:
    return [b"%d" % number for number in range(count)]


def shuffled_order(seed: str, count: int) -> list[int]:
    """The numbers below `count`, each number ``i`` sorted by the SHA-256 of ``"{seed}:{i}"``."""
    from hashlib import sha256  # here, since it is slow to import

    prefix = f"{seed}:".encode()
    keys = [sha256(prefix + number).digest() for number in _card_numbers(count)]
    return sorted(range(count), key=keys.__getitem__)


@final
@attrs.frozen(repr=False)
class Deal:
    """A shuffled pack."""

    cards: tuple[Card, ...] = attrs.field(converter=as_cards)
    """The cards, in dealing order."""
    seed: str | None = attrs.field(default=None, converter=_optional_seed)
    """The seed that gave this order, if one did."""

    @classmethod
    def from_seed(cls, seed: int | str, pack: Iterable[Card]) -> Deal:
        """Shuffle `pack`: card ``i`` is sorted by the SHA-256 of ``"{seed}:{i}"``."""
        text, cards = seed_text(seed), tuple(pack)
        return cls([cards[index] for index in shuffled_order(text, len(cards))], text)

    def __repr__(self) -> str:
        return f"<Deal seed={self.seed!r}: {show_cards(self.cards)}>"


def shuffle_of(deal: Deal) -> str:
    """The `Position.shuffle` of a deal. It comes from the seed, which the cards do not show."""
    from hashlib import sha256

    text = f"cards:{show_cards(deal.cards)}" if deal.seed is None else f"seed:{deal.seed}"
    return sha256(text.encode()).hexdigest()[: 2 * SEED_BYTES]
