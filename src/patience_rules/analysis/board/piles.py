"""Reads positions into states, and carries out steps. It plays by what the parts vouch for."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Final, Self

from patience_rules.analysis.board.foundations import FoundationStates
from patience_rules.analysis.board.prices import prices_of
from patience_rules.analysis.board.protocol import DRAW, Board, Step
from patience_rules.analysis.board.shortcuts import Shortcuts, Splits
from patience_rules.analysis.board.stacks import EMPTY, Stack, Stacks, lifted, scramble
from patience_rules.analysis.board.state import TALON, State, parts_a_run
from patience_rules.analysis.board.stocks import Stock, read_stock, turned_over_key
from patience_rules.analysis.board.talons import NO_TALON, Talons
from patience_rules.analysis.card_sets import LEVELS, NUMBER, UNKNOWN
from patience_rules.analysis.costs.weights import Weights
from patience_rules.analysis.traits import Traits
from patience_rules.model import Card, Move, Pile, PileId, PileKind, Position
from patience_rules.model.move import shared_move
from patience_rules.rules.facts import Refilling

_FACTOR_SALT: Final = 5 * 10**6
_STACK_BYTES: Final = 480
_STATE_BYTES: Final = 500
_MOST_PASSES_TOLD_APART: Final = 8


class Piles(Board[State]):
    """The piles of one search. If `masked`, every unseen card is the same unknown one."""

    def __init__(
        self,
        traits: Traits,
        start: Position,
        weights: Weights,
        shortcuts: Shortcuts,
        *,
        masked: bool,
    ) -> None:
        self.traits, self.weights, self.shortcuts, self.masked = traits, weights, shortcuts, masked
        self._start, self._prices = start, prices_of(traits, weights)
        self._refill, self._ending, route = traits.refill, traits.ending, traits.route
        self._route, self._to_waste = route, route.to is PileKind.WASTE
        self._most_redeals = sys.maxsize if traits.redeals_for_ever else (route.passes or 1) - 1
        if (drawing := traits.book.drawing.like).rearranges:
            self._most_redeals = drawing.most_redeals or 0
        self._splits_and_goes_up = shortcuts.splits is Splits.AND_GO_UP
        self._deals_rows = route.to is PileKind.TABLEAU

        self.columns = len(start.tableau)
        self.cells = range(self.columns, self.columns + len(start.cells))
        self.reserves = range(self.cells.stop, self.cells.stop + len(start.reserves))
        self.waste = self.reserves.stop
        self.places = [
            *map(PileId.tableau, range(self.columns)),
            *map(PileId.cell, range(len(start.cells))),
            *map(PileId.reserve, range(len(start.reserves))),
            PileId.WASTE,
        ]
        # A pile whose place matters has a factor of its own for its key.
        self._in_order = [scramble(_FACTOR_SALT, at) >> 68 for at in range(len(self.places))]
        self._any_order = [1] * len(self.places)
        if self._refill or route.to is PileKind.RESERVE:
            for at in self.reserves:
                self._any_order[at] = self._in_order[at]
        self._drawn_to: Sequence[int] = {
            PileKind.TABLEAU: range(self.columns),
            PileKind.RESERVE: self.reserves,
            PileKind.FOUNDATION: range(len(start.foundations)),
        }.get(route.to or PileKind.WASTE, (self.waste,))
        self._cards_in_a_stage = len(route.targets([True] * len(self._drawn_to))) or 1
        self._stages_in_a_pass = (len(start.stock) + len(start.waste)) // self._cards_in_a_stage + 2
        self.forget()

    def forget(self) -> None:
        """Start again with nothing remembered."""
        traits, prices, start = self.traits, self._prices, self._start
        # With one place for each card there are few ways to build, and the waste tells more.
        is_telling = (
            max(map(int.bit_count, traits.builds_on)) > 1
            or not traits.has_stock
            or not self._to_waste
            or self.shortcuts.talon
        )
        self._columns = Stacks(
            traits,
            prices.in_column,
            0,
            are_columns=True,
            have_likeness=is_telling,
            pools_runs=self._splits_and_goes_up,
        )
        self._in_cells = Stacks(traits, prices.in_a_cell, 1, have_likeness=False)
        self._in_reserves = Stacks(traits, prices.in_waste, 2)
        self._last_waste = Stacks(traits, prices.in_waste, 3)
        self._early_waste = Stacks(traits, prices.in_early_waste, 3)
        self._last_read: tuple[Sequence[Pile | None], list[Stack]]
        self._last_read = [None] * self.columns, [EMPTY] * self.columns
        self._stocks: dict[tuple[tuple[Card, ...], int], Stock] = {}
        self._foundations = FoundationStates(
            traits,
            start,
            asks=self._asks_foundations(),
            finds_safe=self.shortcuts.safe_cards,
            forgets_order=self.shortcuts.forgets_order,
        )
        self._talons = Talons(
            start,
            self._cards_in_a_stage,
            prices,
            self._last_waste,
            is_endless=traits.redeals_for_ever,
        )

    @property
    def finds_safe_cards(self) -> bool:
        """Whether the foundations are such that a card can be called safe."""
        return self._foundations.finds_safe

    def _asks_foundations(self) -> bool:
        return True

    def footprint(self, positions: int) -> int:
        """An upper estimate of the bytes in use when a search remembers so many positions."""
        trees = (self._columns, self._in_reserves, self._last_waste, self._early_waste)
        nodes = sum(tree.size for tree in trees) + len(self._foundations) + len(self._talons)
        return positions * (_STATE_BYTES + 8 * len(self.places)) + nodes * _STACK_BYTES

    # Reading.

    def start(self) -> State:
        """The state of the position that the search starts from."""
        return self.read(self._start)

    def at(self, position: Position) -> Self:
        self._start = position
        return self

    def keys_of(self, earlier: Iterable[Position]) -> set[int]:
        if self.shortcuts.talon:  # a card that has left it never comes back
            size = len(self._start.stock) + len(self._start.waste)
            earlier = [each for each in earlier if len(each.stock) + len(each.waste) == size]
        return {self.read(position).key for position in earlier}

    def landmarks(self, line: Iterable[Position]) -> list[tuple[int, int]]:
        return [(state.key, state.stage) for state in map(self.read, line)]

    def read(self, position: Position) -> State:
        """The state of a position. With a talon, its stock and waste are a part of the start's."""
        masked = self.masked
        piles = [  # most columns are the very ones that were read last
            stack if pile is last else self._columns.read(pile, masked=masked)
            for pile, last, stack in zip(position.tableau, *self._last_read)  # noqa: B905
        ]
        self._last_read = position.tableau, piles.copy()
        piles += [self._in_cells.read(pile, masked=masked) for pile in position.cells]
        piles += [self._in_reserves.read(pile, masked=masked) for pile in position.reserves]
        foundations = self._foundations.read(position.foundations)
        if self.shortcuts.talon:
            talon = self._talons.read(position, max(0, self._most_redeals - position.redeals))
            return self.priced(State([*piles, EMPTY], foundations, read_stock((), 0), talon))
        stock = self._stocks.get((position.stock.cards, position.redeals))
        if stock is None:
            cards = tuple([UNKNOWN if masked else NUMBER[card] for card in position.stock.cards])
            stock = read_stock(cards, position.redeals)
            self._stocks[position.stock.cards, position.redeals] = stock
        piles.append(self.wastes(stock).read(position.waste, masked=masked))
        return self.priced(State(piles, foundations, stock, NO_TALON))

    def priced(self, state: State) -> State:
        """Work out the cost, key, stage and likeness of a state from its piles."""
        stock, cost, likeness = state.stock, state.talon.cost, 0
        key = stock.key + state.talon.key + state.foundations.key
        for pile, factor in zip(state.piles, self.factors(stock)):  # noqa: B905
            cost += pile.cost
            likeness += pile.likeness
            key += pile.key * factor
        if self.traits.redeals_for_ever:  # so that a draw changes no cost
            cost += sum([self._prices.in_talon[card] for card in stock.cards])
        state.cost, state.key, state.stage, state.likeness = cost, key, self.stage(state), likeness
        return state

    def factors(self, stock: Stock) -> list[int]:
        """What each pile's key is multiplied by."""
        # A masked search stops short of the next row, so to it the columns are alike.
        is_ordered = self._deals_rows and stock.height and not self.masked
        return self._in_order if is_ordered else self._any_order

    def stage(self, state: State) -> int:
        """How many draws are left, or with a talon how many redeals."""
        if self.shortcuts.talon or self.traits.redeals_for_ever:
            return min(state.talon.redeals_left, _MOST_PASSES_TOLD_APART)
        stock = state.stock
        draws = -(-stock.height // self._cards_in_a_stage)
        return draws + self._stages_in_a_pass * min(
            self._redeals_left(stock), _MOST_PASSES_TOLD_APART
        )

    def _redeals_left(self, stock: Stock) -> int:
        return max(0, self._most_redeals - stock.redeals)

    def wastes(self, stock: Stock) -> Stacks:
        """Where the wastes of this pass are made."""
        return self._early_waste if stock.redeals < self._most_redeals else self._last_waste

    # Playing.

    def is_won(self, state: State) -> bool:
        """Whether the goal is met."""
        piles, ending = state.piles, self._ending
        if not ending.clears_the_rest:
            piles = piles[: self.columns]
        elif state.stock.height or state.talon.ids:
            return False
        if not ending.suit_step:
            return piles.count(EMPTY) == len(piles)
        return all(pile is EMPTY or pile.height == pile.bond == LEVELS for pile in piles)

    def cards_in_play(self, state: State) -> int:
        """How many cards have yet to leave the table."""
        undrawn = state.stock.height + len(state.talon.ids)
        return sum([pile.height for pile in state.piles]) + undrawn

    def spaces(self, state: State) -> int:
        return state.piles[: self.columns].count(EMPTY)

    def may_need_fills(self, state: State) -> bool:
        return state.stock.height > 0 and EMPTY in state.piles[: self.columns]

    def parts_a_run(self, state: State, step: Step) -> bool:
        return parts_a_run(state, step)

    def may_draw(self, state: State) -> bool:
        """Whether a draw is legal."""
        if not state.stock.height:
            return state.piles[self.waste] is not EMPTY and self._redeals_left(state.stock) > 0
        if self._route.waits:
            return state.piles[self.waste] is EMPTY
        if self._route.spaces == "refuse":
            return EMPTY not in state.piles[: self.columns]
        return self._route.to is not None

    def after(self, state: State, step: Step) -> State:
        """The piles after a step and all that follows it. They are not priced yet."""
        piles = state.piles.copy()
        moved = State(piles, state.foundations, state.stock, state.talon)
        if step == DRAW:
            self._draw(moved)
        else:
            self._shift(moved, step)
            if self._splits_and_goes_up and parts_a_run(state, step):
                self._shift(moved, self._step_up_after(state, step))
        if self._refill is not None:
            self._fill(moved, self._refill)
        if self.masked:
            moved.has_turned = state.has_turned or any(
                pile.top == UNKNOWN and pile is not EMPTY for pile in piles
            )
        return moved

    def _step_up_after(self, state: State, step: Step) -> Step:
        """The step to a foundation of the card that `step` uncovers."""
        source, _, count = step
        card = lifted(state.piles[source], count).rest.top_card
        return source, state.foundations.target_for(card), 1

    def _shift(self, state: State, step: Step) -> None:
        (origin, goal, count), piles = step, state.piles
        if origin == TALON:
            offer = state.talon.offers[count]
            card, count, state.talon = offer.card, 1, self._talons.without(state.talon, offer)
        elif origin < 0:
            pile = state.foundations.piles[~origin]
            card = NUMBER[pile.cards[-1]]
            state.foundations = self._foundations.with_pile(state.foundations, pile.giving())
        elif count > 1:
            rest, grown = self._columns.shift(piles[origin], piles[goal], count)
            piles[origin], piles[goal] = rest.left or rest, grown.left or grown
            return
        else:
            card, rest = piles[origin].top, piles[origin].rest
            piles[origin] = rest.left or rest
        if goal < 0:
            self._put_up(state, ~goal, card)
        else:
            grown = (self._columns if goal < self.columns else self._in_cells).put(
                piles[goal], card
            )
            piles[goal] = grown.left or grown

    def _put_up(self, state: State, index: int, card: int) -> None:
        pile = state.foundations.piles[index].taking(card)
        state.foundations = self._foundations.with_pile(state.foundations, pile)

    def _draw(self, state: State) -> None:
        piles, stock, route = state.piles, state.stock, self._route
        if not stock.height:
            cards, waste = [], piles[self.waste]
            while waste is not EMPTY:
                cards.append(waste.top)
                waste = waste.rest
            redeals = stock.redeals + (not self.traits.redeals_for_ever)
            state.stock = Stock(
                tuple(cards), redeals, turned_over_key(piles[self.waste].key, redeals)
            )
            piles[self.waste] = EMPTY
        elif self._to_waste:
            state.stock, piles[self.waste] = self._drawn_to_waste(stock, piles[self.waste])
        elif route.to is PileKind.FOUNDATION:
            for index in route.targets(self._drawn_to)[: stock.height]:
                self._put_up(state, index, state.stock.cards[-1])
                state.stock = state.stock.rest()
        else:
            places = self._drawn_to
            targets = route.targets([piles[at].height for at in places])
            stacks = self._columns if self._deals_rows else self._in_reserves
            self._deal(state, stacks, [places[index] for index in targets])

    def _drawn_to_waste(self, stock: Stock, waste: Stack) -> tuple[Stock, Stack]:
        wastes, left = self.wastes(stock), self._cards_in_a_stage
        while left and stock.height:
            stock, waste, left = stock.rest(), wastes.put(waste, stock.cards[-1]), left - 1
        return stock, waste

    def _deal(self, state: State, stacks: Stacks, targets: Sequence[int]) -> None:
        piles, stock = state.piles, state.stock
        targets = targets[: stock.height]
        for target in targets:
            piles[target] = stacks.put(piles[target], stock.cards[-1])
            stock = stock.rest()
        state.stock = stock
        for target in targets:
            piles[target] = piles[target].left or piles[target]

    def _fill(self, state: State, refill: Refilling) -> None:
        piles = state.piles
        while True:
            if EMPTY in piles[: self.columns] and self.can_refill(state):
                space, source = piles.index(EMPTY), self._refilling_pile(piles, refill)
                if source is not None:
                    self._shift(state, (source, space, 1))
                elif refill.source is PileKind.WASTE and self._to_waste and self._route.rounds > 1:
                    self._draw(state)
                else:
                    self._deal(state, self._columns, [space] * refill.cards)
            elif refill.turns_waste and piles[self.waste] is EMPTY and state.stock.height:
                self._deal(state, self.wastes(state.stock), [self.waste])
            else:
                return

    def _refilling_pile(self, piles: list[Stack], refill: Refilling) -> int | None:
        if refill.source is PileKind.STOCK:
            return None
        sources = self.reserves if refill.source is PileKind.RESERVE else (self.waste,)
        return next((at for at in sources if piles[at] is not EMPTY), None)

    def can_refill(self, state: State) -> bool:
        """Whether a column that was emptied would be filled at once."""
        refill = self._refill
        if refill is None:
            return False
        if state.stock.height and refill.source is not PileKind.RESERVE:
            return True
        return self._refilling_pile(state.piles, refill) is not None

    # Speaking the library's terms.

    def length(self, state: State, step: Step) -> tuple[int, int]:
        origin, _, count = step
        if origin == TALON:
            offer = state.talon.offers[count]
            return offer.draws + 1, offer.redeals
        if step == DRAW:
            return len(self.moves(state, step)), int(not state.stock.height)
        is_one_move = origin < 0 or (
            count <= state.piles[origin].run and not self._splits_and_goes_up
        )
        return 1 if is_one_move else len(self.moves(state, step)), 0

    def moves(self, state: State, step: Step) -> list[Move]:
        """A step, as the moves that a player makes."""
        if step == DRAW:
            return [Move.DRAW]
        (origin, goal, count), places = step, self.places
        target = PileId.foundation(~goal) if goal < 0 else places[goal]
        if origin == TALON:
            return [*[Move.DRAW] * state.talon.offers[count].draws, Move(PileId.WASTE, target)]
        if origin < 0:
            return [Move(PileId.foundation(~origin), target)]
        if self._splits_and_goes_up and parts_a_run(state, step):
            _, up, _ = self._step_up_after(state, step)
            return [
                Move(places[origin], target, count),
                Move(places[origin], PileId.foundation(~up)),
            ]
        if count <= state.piles[origin].run:
            return [shared_move(places[origin], target, count)]
        spaces = [at for at in range(self.columns) if state.piles[at] is EMPTY and at != goal]
        return [
            shared_move(places[a], places[b], 1) for a, b in one_by_one(origin, goal, count, spaces)
        ]


def one_by_one(
    source: int, target: int, count: int, spaces: list[int]
) -> Iterator[tuple[int, int]]:
    """Move a sequence a card at a time. Each empty column doubles how many cards it can have."""
    if count == 1:
        yield source, target
        return
    space, *others = spaces
    parked = max(1, count - (1 << len(others)))
    yield from one_by_one(source, space, parked, others)
    yield from one_by_one(source, target, count - parked, others)
    yield from one_by_one(space, target, parked, others)
