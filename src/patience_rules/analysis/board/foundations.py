"""The foundations as a machine with few states, and the cards that can go up without harm."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache, reduce
from typing import Final

from patience_rules.analysis.board.stacks import scramble
from patience_rules.analysis.card_sets import CARDS, NUMBER, UNKNOWN, card_set, members
from patience_rules.analysis.traits import Traits
from patience_rules.model import Card, Pile, PileKind, Position
from patience_rules.model.card import DECK
from patience_rules.rules.rulebook import REMEMBERED_VARIANTS

_SALT: Final = 10**6
_LONGEST_CHAIN: Final = 26 * 13
_IN_ANY_ORDER: Final = {card: scramble(_SALT // 2, number) for card, number in NUMBER.items()}


class Foundation:
    """One foundation. Piles that will take the same cards from here on may share one."""

    __slots__ = ("_chain", "_later", "_maker", "_next", "cards", "index", "key", "takes")

    def __init__(
        self, maker: _Maker, index: int, cards: tuple[Card, ...], takes: int, key: int
    ) -> None:
        self.index, self.cards, self.takes, self.key = index, cards, takes, key
        self._maker = maker
        self._next: dict[int, Foundation] = {}
        self._chain: tuple[int, ...] | None = ()
        self._later = -1

    def taking(self, card: int) -> Foundation:
        """The foundation with one more card."""
        known = self._next.get(card)
        if known is None:
            known = self._next[card] = self._maker.read(self.index, (*self.cards, DECK[card]))
        return known

    def giving(self) -> Foundation:
        """The foundation without its top card."""
        return self._maker.read(self.index, self.cards[:-1])

    def chain(self) -> tuple[int, ...] | None:
        """All the cards that it will take, in order, or `None` if it ever has a choice."""
        if self._chain == () and self.takes:
            cards: list[int] = []
            pile = self
            while pile.takes.bit_count() == 1 and len(cards) < _LONGEST_CHAIN:
                cards.append(pile.takes.bit_length() - 1)
                pile = pile.taking(cards[-1])
            self._chain = None if pile.takes else tuple(cards)
        return self._chain

    def later(self) -> int:
        """The set of cards in its chain after the next one."""
        if self._later < 0:
            self._later = sum({1 << card for card in (self.chain() or ())[1:]})
        return self._later


class _Maker:
    """Asks `foundation_takes` about each pile once."""

    def __init__(self, traits: Traits, *, asks: bool, forgets_order: bool = False) -> None:
        book, facts = traits.book, traits.foundation
        self._forgets_order = forgets_order
        self._series = facts.series if asks and not book.foundation_returns else ()
        self._book = book
        self._dealt_base = traits.base_rank if book.founding.has_dealt_base else None
        self._asks = asks and not facts.takes_nothing
        is_unknown = not (self._series or (asks and facts.is_regular))
        self._by_cards = is_unknown or book.foundation_returns
        self._by_place = is_unknown or traits.route.to is PileKind.FOUNDATION
        self._by_top = facts.goes_up_or_down and not self._by_cards
        self._read: dict[tuple[int, tuple[Card, ...]], Foundation] = {}
        self._alike: dict[tuple[int, int], Foundation] = {}

    def __len__(self) -> int:
        return len(self._read)

    def read(self, index: int, cards: tuple[Card, ...]) -> Foundation:
        cards = cards[-1:] if self._by_top else cards
        known = self._read.get((index, cards))
        if known is None:
            takes = self._takes(index, cards) if self._asks else 0
            if self._forgets_order:
                first = cards[:1] * (not self._book.founding.removes)
                marks = [
                    sum([_IN_ANY_ORDER[card] for card in cards]),
                    *(NUMBER[it] for it in first),
                ]
            elif self._by_cards:
                marks = [takes, *(NUMBER[card] for card in cards)]
            elif self._series:
                marks = [*map(card_set, self._series[index][len(cards) :])]
            else:
                marks = [takes] if self._by_top or not cards else [takes, len(cards), cards[0].rank]
            key = reduce(scramble, marks, _SALT + index * self._by_place)
            made = Foundation(self, index, cards, takes, key)
            known = self._read[index, cards] = self._alike.setdefault((index, key), made)
        return known

    def _takes(self, index: int, cards: tuple[Card, ...]) -> int:
        return card_set(self._book.taken_by(index, Pile(cards), self._dealt_base))


@lru_cache(maxsize=REMEMBERED_VARIANTS // 8)
def _shared_maker(traits: Traits) -> _Maker:
    return _Maker(traits, asks=True)


class Foundations:
    """One state of all the foundations."""

    __slots__ = ("key", "piles", "safe", "takes")

    def __init__(self, piles: tuple[Foundation, ...]) -> None:
        self.piles = piles
        self.takes = self.key = 0
        self.safe = 0
        """The cards that can go up at once without turning a win into a loss."""
        for pile in piles:
            self.takes |= pile.takes
            self.key += pile.key

    def target_for(self, card: int) -> int:
        """The first pile that takes the one card of a set, as a step names it."""
        for pile in self.piles:
            if pile.takes & card:
                return ~pile.index
        raise AssertionError("no foundation takes the card")


class FoundationStates:
    """Works out each state of the foundations once."""

    def __init__(
        self,
        traits: Traits,
        position: Position,
        *,
        asks: bool,
        finds_safe: bool,
        forgets_order: bool = False,
    ) -> None:
        self._traits, facts = traits, traits.foundation
        self._returns = traits.book.foundation_returns
        self._deals_rows = traits.route.to is PileKind.TABLEAU and bool(position.stock)
        # Only these can have more piles than are worth keeping between searches.
        is_unbounded = not facts.is_regular or (self._returns and facts.goes_up_or_down)
        if asks and not (is_unbounded or forgets_order):
            self._maker = _shared_maker(traits)
        else:
            self._maker = _Maker(traits, asks=asks, forgets_order=forgets_order)
        self._known: dict[tuple[Foundation, ...], Foundations] = {}
        self._copies = Counter(NUMBER[card] for card in position.cards)
        piles = self._piles(position.foundations)
        self._held_down = [0] * len(CARDS)
        finds_safe = finds_safe and (not self._returns or self._find_held_down(piles))
        chains = [pile.chain() for pile in piles] if finds_safe else [None]
        self._is_whole = self.finds_safe = False
        if None not in chains:
            wanted = Counter(card for chain in chains for card in chain or ())
            self._is_whole = wanted == self._in_play(piles)
            self.finds_safe = self._is_whole or _agree(chain or () for chain in chains)

    def _find_held_down(self, piles: tuple[Foundation, ...]) -> bool:
        """Note the cards that lie under each on a foundation. False if there is any choice."""
        for pile in piles:
            whole = self._maker.read(pile.index, ()).chain()
            if whole is None or [*whole[: len(pile.cards)]] != [NUMBER[c] for c in pile.cards]:
                return False
            under = 0
            for card in whole:
                self._held_down[card] |= under
                under |= 1 << card
        return True

    def __len__(self) -> int:
        return len(self._known) + len(self._maker)

    def _piles(self, piles: Iterable[Pile]) -> tuple[Foundation, ...]:
        return tuple([self._maker.read(index, pile.cards) for index, pile in enumerate(piles)])

    def read(self, piles: Iterable[Pile]) -> Foundations:
        """The state of these piles."""
        return self._state(self._piles(piles))

    def with_pile(self, foundations: Foundations, pile: Foundation) -> Foundations:
        """The state with `pile` in its place."""
        piles = list(foundations.piles)
        piles[pile.index] = pile
        return self._state(tuple(piles))

    def _state(self, piles: tuple[Foundation, ...]) -> Foundations:
        state = self._known.get(piles)
        if state is None:
            state = self._known[piles] = Foundations(piles)
            if self.finds_safe:
                state.safe = self._safe(state)
        return state

    def _in_play(self, piles: tuple[Foundation, ...]) -> Counter[int]:
        return self._copies - Counter(NUMBER[card] for pile in piles for card in pile.cards)

    def _safe(self, state: Foundations) -> int:
        """A card is safe if all its copies can go up now, and so can all that may rest on it.

        Take a line that wins with the card kept down. Play the card up, and follow the line, but
        play up each card that it would put on a card that is gone. Those go from the same places at
        the same times, and leave only more room behind, so every other move is still legal.

        A card that is put on another brings along those that join it, and a row can deal a card
        on any other, so those count as resting there too. Where cards come back, one that is up
        also holds down the cards under it, and whatever could rest on those counts as well.
        """
        waiting = 0
        if self._is_whole:
            for pile in state.piles:
                waiting |= pile.later()
            in_play = waiting | state.takes
        else:
            copies = self._in_play(state.piles)
            in_play = sum(1 << card for card in copies)
            for card, count in copies.items():
                waiting |= (count > sum([pile.takes >> card & 1 for pile in state.piles])) << card
        safe = 0
        matters = (1 << UNKNOWN) - 1 if self._returns else in_play
        for card in members(state.takes & ~waiting):
            resting = fresh = self._resting_on(card, self._deals_rows) & matters
            while fresh and not fresh & waiting:
                reached = 0
                for other in members(fresh):
                    reached |= self._resting_on(other, True)
                fresh = reached & matters & ~resting
                resting |= fresh
            safe |= (not fresh) << card
        return safe

    def _resting_on(self, card: int, may_be_covered: bool) -> int:
        traits = self._traits
        cards = traits.builds_on[card] | (traits.joins_on[card] if may_be_covered else 0)
        return cards | self._held_down[card]


def _agree(chains: Iterable[tuple[int, ...]]) -> bool:
    """Whether a card is followed by the same card wherever it goes, so that any place will do."""
    following: dict[int, int] = {}
    return all(
        following.setdefault(card, after) == after
        for chain in chains
        for card, after in zip(chain, (*chain[1:], UNKNOWN), strict=False)
    )
