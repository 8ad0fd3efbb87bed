"""The board for games such as Golf, where each card follows the last on one foundation."""

from __future__ import annotations

from typing import Final

from typing_extensions import override

from patience_rules.analysis.board.protocol import DRAW, Child, Step
from patience_rules.analysis.board.removal.base import FOUNDATION, Remains, RemovalBoard
from patience_rules.analysis.board.removal.shortages import Shortages
from patience_rules.analysis.card_sets import members
from patience_rules.analysis.costs.weights import Weights
from patience_rules.analysis.leaving import Leaving
from patience_rules.analysis.traits import Traits
from patience_rules.model import Move, Position

_BITS: Final = 7  # enough for the index of any card
_NEVER: Final = 1 << _BITS


class OnePileBoard(RemovalBoard):
    """A step is a card, the `next_card` once it has been played, and 1.

    The foundation's first top card has the index after the last of the stock.
    """

    def __init__(
        self, traits: Traits, leaving: Leaving, start: Position, weights: Weights, *, masked: bool
    ) -> None:
        super().__init__(traits, leaving, start, weights, masked=masked)
        places = self._places
        first, self._end = places.waste_ends, len(places.cards)
        takes = [
            places.among(leaving.takes[top]) for top in (*places.cards, start.foundations[0].top)
        ]
        takes = [cards & places.table & ~places.unseen for cards in takes]
        self._takes = [
            0 if places.unseen >> host & 1 else cards for host, cards in enumerate(takes)
        ]
        self._kinds = [*map(self._takes.index, self._takes)]
        """For each card, the first that takes the same."""

        hosts = [0] * len(takes)
        for cards in set(takes):
            takers = sum([1 << host for host, taken in enumerate(takes) if taken == cards])
            for card in members(cards):
                hosts[card] |= takers
        under = [cards & ~places.unseen for cards in places.under]
        self._needy = self._must_go & places.table & ~places.unseen
        self._shortages = Shortages(self._needy, hosts, under, weights)

        # Each of these goes by the `next_card`.
        self._to_come, self._stock_helps = [0] * len(takes), [0] * len(takes)
        for card in reversed(range(first, self._end)):
            self._to_come[card] = self._to_come[card + 1] | self._takes[card]
            self._stock_helps[card] = self._stock_helps[card + 1] + self._shortages.helps[card]
        self._hosts = hosts

    @override
    def start(self) -> Remains:
        places, state = self._places, Remains()
        state.left, state.free, state.next_card = places.table, places.free(), places.waste_ends
        state.top, state.price, state.has_turned = (
            self._end,
            sum(self._prices[: places.waste_ends]),
            False,
        )
        state.slacks = self._shortages.slacks(self._needy, places.table)
        state.key = (state.left << _BITS | self._kinds[state.top]) << _BITS | state.next_card
        state.cost = state.price + self._risk(state.left, state.free, state.slacks, state.next_card)
        return state

    def _risk(self, left: int, free: int, slacks: int, next_card: int) -> int:
        """What a hint adds to the price of the cards."""
        cost = self._shortages.cost(slacks + self._stock_helps[next_card])
        return cost + self._cost_of_the_unseen(free, left, self._hosts)

    @override
    def is_won(self, state: Remains) -> bool:
        is_drawn = state.next_card == self._end or not self.traits.ending.clears_the_rest
        return is_drawn and not state.left & self._must_go

    @override
    def may_draw(self, state: Remains) -> bool:
        return state.next_card < self._end

    @override
    def cards_in_play(self, state: Remains) -> int:
        return state.left.bit_count() + self._end - state.next_card

    @override
    def children(self, state: Remains, toll: int) -> list[Child]:
        if self._masked or not state.left & self._must_go:
            children = self.choices(state)
            if self.may_draw(state):
                key = state.left << _BITS | self._kinds[state.next_card]
                children.append((state.cost, key << _BITS | state.next_card + 1, 0, 0, DRAW))
            return children
        return self._after_draws(state)

    def _after_draws(self, state: Remains) -> list[Child]:
        """Each free card is played on the first card that takes it.

        To draw on past that card gains nothing, since the same draws can be made afterwards.
        """
        left, now, shortages, soonest = state.left, state.next_card, self._shortages, self._soonest
        at_once, enough = self._takes[state.top], shortages.enough
        cards, stage = state.free & (at_once | self._to_come[now]), left.bit_count() - 1
        children: list[Child] = []
        while cards:
            card = cards.bit_length() - 1
            bit = 1 << card
            cards ^= bit
            next_card = now
            if not at_once & bit:
                hosts = self._hosts[card] >> now
                next_card += (hosts & -hosts).bit_length()
            mark = (left ^ bit) << _BITS | self._kinds[card]
            if soonest.get(mark, _NEVER) <= next_card:
                continue
            soonest[mark] = next_card
            slacks = state.slacks + shortages.needs[card] + self._stock_helps[next_card]
            if slacks & enough == enough:
                cost = state.price - self._prices[card] + shortages.cost(slacks)
                cost += self.weights.drawn * next_card
                children.append((cost, mark << _BITS | next_card, stage, 0, (card, next_card, 1)))
        return children

    @override
    def choices(self, state: Remains, *, forces: bool = True) -> list[Child]:
        shortages, now = self._shortages, state.next_card
        children: list[Child] = []
        for card in members(state.free & self._takes[state.top]):
            slacks = state.slacks + shortages.needs[card] - shortages.helps[card]
            left = state.left ^ 1 << card
            free = state.free & left | self._places.freed_by(card, left)
            if not self.may_draw(state):  # else a draw will soon bury the card
                slacks += shortages.helps[card]
            cost = state.price - self._prices[card] + self._risk(left, free, slacks, now)
            key = (left << _BITS | self._kinds[card]) << _BITS | now
            children.append((cost, key, 0, 0, (card, now, 1)))
        return children

    @override
    def enter(self, state: Remains, child: Child, toll: int) -> Remains | None:
        after = Remains()
        after.cost, after.key, _, _, (card, next_card, is_played) = child
        if not is_played:
            after.left, after.free, after.price = state.left, state.free, state.price
            after.top, after.next_card = state.next_card, state.next_card + 1
            after.slacks, after.has_turned = state.slacks, self._masked
            return after
        if self._soonest.get(after.key >> _BITS, _NEVER) < next_card:
            return None
        after.left = left = state.left ^ 1 << card
        after.free = free = state.free & left | self._places.freed_by(card, left)
        after.top, after.next_card, after.price = card, next_card, state.price - self._prices[card]
        after.slacks = state.slacks + self._shortages.needs[card] - self._shortages.helps[card]
        after.has_turned = free & self._places.unseen != 0
        return after

    @override
    def moves(self, state: Remains, step: Step) -> list[Move]:
        if step == DRAW:
            return [Move.DRAW]
        card, next_card, _ = step
        draws = [Move.DRAW] * (next_card - state.next_card)
        return [*draws, Move(self._places.piles[card], FOUNDATION)]
