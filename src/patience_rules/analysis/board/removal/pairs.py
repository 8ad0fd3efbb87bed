"""The board for games such as Pyramid, where cards leave in pairs, and some alone."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Final, cast

from typing_extensions import override

from patience_rules.analysis.board.protocol import DRAW, Child, Step
from patience_rules.analysis.board.removal.base import FOUNDATION, Remains, RemovalBoard
from patience_rules.analysis.board.removal.shortages import Shortages
from patience_rules.analysis.card_sets import members
from patience_rules.analysis.costs.weights import Weights
from patience_rules.analysis.leaving import Leaving
from patience_rules.analysis.traits import Traits
from patience_rules.model import Move, PileId, Position
from patience_rules.rules.facts import Pairing, Route

_BITS: Final = 7  # enough for the index of any card
_REDEAL_BITS: Final = 30


class PairsBoard(RemovalBoard):
    """A step is two cards, or one card twice, and then 1, or 2 if a redeal comes first.

    The talon keeps its order, so its cards that are left and `next_card` say all about it.
    """

    def __init__(
        self, traits: Traits, leaving: Leaving, start: Position, weights: Weights, *, masked: bool
    ) -> None:
        super().__init__(traits, leaving, start, weights, masked=masked)
        places, route, seen = self._places, leaving.route or Route(None), ~self._places.unseen
        pairing = cast("Pairing", leaving.pairing)
        self._hand, self._overlaps = leaving.hand, pairing.overlap and bool(leaving.covers)
        self._first, self._redeals = places.table.bit_length(), start.redeals
        self._is_endless, self._count = route.passes is None, route.rounds
        self._most_redeals = sys.maxsize if route.passes is None else route.passes - 1
        self._loners = places.among(leaving.takes[None])
        self._partners = partners = [places.among(pairing.partners[it]) for it in places.cards]
        self._needy = self._must_go & ~self._loners

        # A card goes after all that lie over it, but perhaps together with one that is right on it.
        out_of_reach = [1 << card for card in range(len(partners))]
        for card in members(places.table & seen):
            near = sum(1 << each for each in places.beneath[card]) * self._overlaps
            for lower in members(places.under[card] & ~near & seen):
                out_of_reach[card] |= 1 << lower
                out_of_reach[lower] |= 1 << card
        self._shortages = shortages = Shortages(self._needy, partners, out_of_reach, weights)
        self._gains = [
            need - helps for need, helps in zip(shortages.needs, shortages.helps, strict=True)
        ]

    @override
    def start(self) -> Remains:
        places, state = self._places, Remains()
        state.left, state.free, state.next_card = places.every, places.free(), places.waste_ends
        state.redeals, state.price, state.has_turned = self._redeals, sum(self._prices), False
        state.slacks = self._shortages.slacks(self._needy, places.every)
        state.key = self._key(state.left, state.next_card, state.redeals)
        state.cost = state.price + self._shortages.cost(state.slacks)
        state.cost += self._cost_of_the_unseen(state.free, state.left, self._partners)
        return state

    def _key(self, left: int, next_card: int, redeals: int) -> int:
        return (left << _BITS | next_card) << _REDEAL_BITS | redeals

    # The talon.

    def _waste_ends(self, left: int, next_card: int) -> int:
        """The lowest `next_card` that means the same."""
        return max(self._first, (left & (1 << next_card) - 1).bit_length())

    def _showing(self, left: int, next_card: int) -> int:
        """The waste's top card and the hand."""
        coming = left >> next_card << next_card if self._hand else 0
        return (1 << next_card >> 1) & self._places.talon | coming & -coming

    def _drawn(self, left: int, next_card: int) -> int:
        """The `next_card` after a draw or a redeal."""
        coming = left >> next_card << next_card
        if not coming:
            return self._first
        for _ in range(self._count - 1):
            coming = coming & coming - 1 or coming
        return (coming & -coming).bit_length()

    @override
    def may_draw(self, state: Remains) -> bool:
        if state.left >> state.next_card:
            return True
        return state.next_card > self._first and state.redeals < self._most_redeals

    def _in_a_pass(self, left: int, next_card: int) -> int:
        """The cards that show now, or after some draws with no redeal."""
        if self._count == 1:
            return left & self._places.talon & -(1 << next_card >> 1 or 1)
        shown = self._showing(left, next_card)
        while left >> next_card:
            next_card = self._drawn(left, next_card)
            shown |= 1 << next_card - 1
        return shown

    def _on_offer(self, state: Remains) -> tuple[int, int]:
        """The talon's cards that are worth drawing to in this pass, and those in the next."""
        left, loners = state.left, self._loners
        now = self._in_a_pass(left, state.next_card)
        later = self._in_a_pass(left, self._first) & ~now
        if state.redeals >= self._most_redeals:
            later = 0
        if self._count == 1:  # then it cannot help to draw past a card that may go alone
            if lone := now & loners:
                return now & (lone ^ lone - 1), 0
            if lone := later & loners:
                return now, later & (lone ^ lone - 1)
        return now, later

    # Listing.

    def _lone_step(self, state: Remains) -> Step | None:
        """A card that goes alone, unless it would shift a talon that is drawn several at a time."""
        showing = self._showing(state.left, state.next_card) * (self._count == 1)
        card = ((state.free | showing) & self._loners & ~self._places.unseen).bit_length() - 1
        return (card, card, 1) if card >= 0 else None

    def _safe_step(self, state: Remains) -> Step | None:
        """That, or two cards of the table that have no other partner. It only frees other cards."""
        if step := self._lone_step(state):
            return step
        free, left, partners = state.free & ~self._places.unseen, state.left, self._partners
        for card in members(free):
            other = partners[card] & left & ~(1 << card)
            if other & free and not other & other - 1:
                partner = other.bit_length() - 1
                if partners[partner] & left & ~other == 1 << card:
                    return card, partner, 1
        return None

    def _steps(self, state: Remains, now: int, later: int) -> Iterator[Step]:
        """The steps that take free cards, and the talon's cards in `now` and `later`."""
        places, partners = self._places, self._partners
        free, offered = state.free & ~places.unseen, now | later
        for card in members((free | offered) & self._loners):
            yield card, card, 1 + (later >> card & 1)
        for card in members(free):
            for other in members(partners[card] & (free | offered) & -(2 << card)):
                yield card, other, 1 + (later >> other & 1)
            for lower in places.beneath[card] if self._overlaps else ():
                is_a_partner = (partners[card] & state.left & ~places.face_down) >> lower & 1
                is_a_place = places.columns >> lower & 1
                if is_a_partner and is_a_place and places.covers[lower] & state.left == 1 << card:
                    yield card, lower, 1
        if self._hand and offered:
            for card, other in pairwise(members(state.left & places.talon)):
                if (partners[card] & offered) >> other & offered >> card & 1:
                    yield card, other, 1 + (later >> card & 1)

    def lone_moves(self) -> Iterator[Move]:
        """The lone steps from the start, up to the first that shows an unseen card."""
        state: Remains | None = self.start()
        while state and not state.has_turned and (step := self._lone_step(state)):
            yield from self.moves(state, step)
            state = self.enter(state, self._priced(state, [step])[0], 0)

    @override
    def choices(self, state: Remains, *, forces: bool = True) -> list[Child]:
        showing = self._showing(state.left, state.next_card) & ~self._places.unseen
        safe = forces and self._safe_step(state)
        return self._priced(state, [safe] if safe else self._steps(state, showing, 0))

    @override
    def children(self, state: Remains, toll: int) -> list[Child]:
        if self._masked:
            children = self.choices(state, forces=False)
            if self.may_draw(state):
                next_card = self._drawn(state.left, state.next_card)
                redeals = state.redeals + (next_card == self._first and not self._is_endless)
                children.append((state.cost, self._key(state.left, next_card, redeals), 0, 0, DRAW))
            return children
        safe = self._safe_step(state)
        return self._priced(state, [safe] if safe else self._steps(state, *self._on_offer(state)))

    def _priced(self, state: Remains, steps: Iterable[Step]) -> list[Child]:
        shortages, gains, prices = self._shortages, self._gains, self._prices
        children: list[Child] = []
        for step in steps:
            card, other, passes = step
            left, next_card = state.left & ~(1 << card | 1 << other), state.next_card
            if other >= self._first:
                next_card = self._waste_ends(left, other)
            redeals = 0 if self._is_endless else state.redeals + passes - 1
            slacks, cost = state.slacks + gains[card], state.price - prices[card]
            if other != card:
                slacks, cost = slacks + gains[other], cost - prices[other]
            if self._masked:
                freed = self._places.freed_by(card, left) | self._places.freed_by(other, left)
                cost += self._cost_of_the_unseen(state.free & left | freed, left, self._partners)
            else:
                if slacks & shortages.enough != shortages.enough:
                    continue
                mark, time = self._mark_and_time(left, next_card, redeals)
                if self._soonest.get(mark, sys.maxsize) <= time:
                    continue
                self._soonest[mark] = time
                if not self._is_endless:
                    drawn = (left & (1 << next_card) - 1) >> self._first
                    cost += self.weights.drawn * drawn.bit_count() + self.weights.redeal * redeals
            key, stage = self._key(left, next_card, redeals), (left & self._must_go).bit_count()
            children.append((cost + shortages.cost(slacks), key, stage, 0, step))
        return children

    def _mark_and_time(self, left: int, next_card: int, redeals: int) -> tuple[int, int]:
        """Of two positions with one mark, the one with the lower time can do all the other can."""
        if self._count > 1:
            return left << _BITS | next_card, redeals
        return left, 0 if self._is_endless else redeals << _BITS | next_card

    @override
    def enter(self, state: Remains, child: Child, toll: int) -> Remains | None:
        places, after = self._places, Remains()
        after.cost, after.key, _, _, (card, other, passes) = child
        rest, after.redeals = divmod(after.key, 1 << _REDEAL_BITS)
        after.left, after.next_card = left, next_card = divmod(rest, 1 << _BITS)
        mark, time = self._mark_and_time(left, next_card, after.redeals)
        if self._soonest.get(mark, time) < time:
            return None
        after.free, after.slacks, after.price = state.free & left, state.slacks, state.price
        for gone in {card, other} if passes else ():
            after.free |= places.freed_by(gone, left)
            after.slacks += self._gains[gone]
            after.price -= self._prices[gone]
        after.has_turned = (after.free | self._showing(left, next_card)) & places.unseen != 0
        return after

    @override
    def length(self, state: Remains, step: Step) -> tuple[int, int]:
        _, _, passes = step
        return len(self.moves(state, step)), int(passes > 1)

    @override
    def moves(self, state: Remains, step: Step) -> list[Move]:
        if step == DRAW:
            return [Move.DRAW]
        card, other, _ = step
        wanted, next_card, draws = (1 << card | 1 << other) & self._places.talon, state.next_card, 0
        while wanted & ~self._showing(state.left, next_card):
            next_card, draws = self._drawn(state.left, next_card), draws + 1

        def place(card: int) -> PileId:
            if card < self._first:
                return self._places.piles[card]
            return self._hand if self._hand and card >= next_card else PileId.WASTE

        target = FOUNDATION if card == other else place(other)
        return [*[Move.DRAW] * draws, Move(place(card), target)]
