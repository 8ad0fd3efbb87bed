"""Lists the steps from a state, and prices where each leads."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from patience_rules.analysis.board.piles import Piles
from patience_rules.analysis.board.protocol import DRAW, Child, Effort, Step
from patience_rules.analysis.board.shortcuts import Shortcuts, Splits
from patience_rules.analysis.board.stacks import EMPTY, Stack
from patience_rules.analysis.board.state import TALON, State, parts_a_run
from patience_rules.analysis.card_sets import EVERY_CARD, NUMBER, UNKNOWN
from patience_rules.analysis.costs.weights import Weights
from patience_rules.analysis.traits import Traits
from patience_rules.model import PileKind, Position
from patience_rules.model.card import DECK
from patience_rules.rules.facts import Bans

_NO_LIMIT: Final = 10**6
_BETWEEN_COLUMNS: Final = (PileKind.TABLEAU, PileKind.TABLEAU)
_OPEN_TABLE: Final = Effort(10_000, 10_000)
_RUNS: Final = Effort(3_000, 8_000)
_OTHER: Final = Effort(4_000, 4_000)


class BuildingBoard(Piles):
    """Plays by a variant's traits. It picks its sources of moves once, when it is made."""

    def __init__(
        self,
        traits: Traits,
        start: Position,
        weights: Weights,
        shortcuts: Shortcuts,
        *,
        masked: bool,
    ) -> None:
        super().__init__(traits, start, weights, shortcuts, masked=masked)
        self._column_places = list(range(self.columns))
        self._single_places = [self.waste] * traits.book.has_waste + [*self.cells, *self.reserves]
        self._limit = traits.room.most
        self._is_one_or_whole = bool(traits.group_rule and traits.group_rule.whole_only)
        self._returns = traits.book.foundation_returns and shortcuts.returns
        self._lengthens = shortcuts.splits is Splits.TO_LENGTHEN
        self._splits_to_go_up = shortcuts.splits in (Splits.TO_GO_UP, Splits.AND_GO_UP)
        self._splits_to_spaces = shortcuts.splits is Splits.ALWAYS or self._splits_to_go_up
        self._fillers = traits.fillers_from
        self._fillers_from = [self._fillers[place.kind] for place in self.places]
        self._fillers_from_columns = self._fillers[PileKind.TABLEAU]
        self._draws_plainly = self._to_waste and not (traits.redeals_for_ever or traits.route.waits)
        self._kinds = [place.kind for place in self.places]
        self._moves_between_columns = not traits.bans or traits.bans.between != _BETWEEN_COLUMNS

    # Listing.

    def steps(self, state: State, *, forces: bool = True) -> list[Step]:
        """Every step but the draw, short of those that the shortcuts leave out."""
        piles, foundations, shortcuts = state.piles, state.foundations, self.shortcuts
        columns = piles[: self.columns]
        wanted = tops = others = 0
        for column in columns:
            wanted |= column.takes
            tops |= column.top_card
        for source in self._single_places:
            others |= piles[source].top_card
        in_reach = tops | others | state.talon.offered
        if forces and in_reach & foundations.safe and (safe := self.safe_step(state, tops)):
            return [safe]
        spaces = (
            self._empty(state, self._column_places, self._are_alike(state))
            if EMPTY in columns
            else []
        )
        cells = self._empty(state, self.cells, shortcuts.one_of_each) if self.cells else []

        steps: list[Step] = []
        if tops & foundations.takes or cells:
            for source, column in enumerate(columns):
                if column.top_card & foundations.takes:
                    self._add_ups(steps, state, source, column.top_card, 1)
                if cells and column.top_card:
                    steps += [(source, cell, 1) for cell in cells]
        if self._moves_between_columns:
            self._add_groups(steps, state, wanted, spaces)
        if self._returns:
            self._add_returns(steps, state, spaces, cells)
        landing = EVERY_CARD if spaces or cells else wanted | foundations.takes
        for source in self._single_places if others & landing else ():
            if (card := piles[source].top_card) & landing:
                free = [] if shortcuts.one_of_each and source in self.cells else cells
                fills = spaces if card & self._fillers_from[source] else []
                self._add_landings(steps, state, source, card, 1, fills + free)
        if state.talon.offered & landing:
            for number, offer in enumerate(state.talon.offers):
                if (card := 1 << offer.card) & landing:
                    fills = spaces if card & self._fillers[PileKind.WASTE] else []
                    self._add_landings(steps, state, TALON, card, number, fills + cells)
        if bans := self.traits.bans:
            steps = [step for step in steps if not self._is_banned(state, step, bans)]
        if self.traits.foundation.follows_the_leader:
            steps = [step for step in steps if self._follows_the_leader(state, step)]
            for source, goal, _ in steps if shortcuts.joins_its_suit and forces else ():
                if 0 <= source < self.columns and goal < 0 and foundations.piles[~goal].cards:
                    return [(source, goal, 1)]
        if shortcuts.settles and forces and (settling := self._settling_step(state, steps)):
            return [settling]
        if spaces and self.traits.judges_groups:
            return [step for step in steps if self._may_land(state, step)]
        return steps

    def _is_banned(self, state: State, step: Step, bans: Bans) -> bool:
        source, goal, count = step
        if source == TALON:
            source, count = self.waste, 1
        if 0 <= goal < self.columns and state.piles[goal].height + count > bans.height:
            return True
        kinds = self._kinds
        return bans.between is not None and bans.between == (
            PileKind.FOUNDATION if source < 0 else kinds[source],
            PileKind.FOUNDATION if goal < 0 else kinds[goal],
        )

    def _follows_the_leader(self, state: State, step: Step) -> bool:
        source, goal, number = step
        if goal >= ~0:
            return True
        card = state.talon.offers[number].card if source == TALON else state.piles[source].top
        return any(it.rank == DECK[card].rank for it in state.foundations.piles[~goal - 1].cards)

    def _settling_step(self, state: State, steps: list[Step]) -> Step | None:
        """A move onto a card that has no move left but to go up. See `cards_settle`."""
        traits = self.traits
        for step in steps:
            _, goal, _ = step
            if goal >= 0 and (host := state.piles[goal]) is not EMPTY:
                may_fill = host.top_card & traits.fillers and host.height > 1
                is_last = host.height == 1 and not traits.fillers
                if host.sequence > 1 or is_last or not (traits.hosts[host.top] or may_fill):
                    return step
        return None

    def _empty(self, state: State, places: Iterable[int], are_alike: bool) -> list[int]:
        empty = [at for at in places if state.piles[at] is EMPTY]
        return empty[:1] if are_alike else empty

    def _are_alike(self, state: State) -> bool:
        """Whether it makes no difference which column is which."""
        shortcuts = self.shortcuts
        return shortcuts.one_of_each and (
            shortcuts.any_space or not (self._deals_rows and state.stock.height)
        )

    def _add_ups(self, steps: list[Step], state: State, source: int, card: int, count: int) -> None:
        keys = []
        for pile in state.foundations.piles:
            if pile.takes & card and not (self.shortcuts.one_of_each and pile.key in keys):
                keys.append(pile.key)
                steps.append((source, ~pile.index, count))

    def _add_landings(
        self, steps: list[Step], state: State, source: int, card: int, count: int, empty: list[int]
    ) -> None:
        """Add each place for one card that is in no column."""
        if card & state.foundations.takes and source >= 0:
            self._add_ups(steps, state, source, card, count)
        piles = state.piles
        for goal in self._column_places:
            if piles[goal].takes & card:
                steps.append((source, goal, count))
        for goal in empty:
            steps.append((source, goal, count))

    def _add_returns(
        self, steps: list[Step], state: State, spaces: list[int], cells: list[int]
    ) -> None:
        piles = [pile for pile in state.foundations.piles if pile.cards]
        if self.traits.book.founding.has_dealt_base and sum(len(pile.cards) for pile in piles) == 1:
            return
        for pile in piles:
            card = 1 << NUMBER[pile.cards[-1]]
            fills = spaces if card & self._fillers[PileKind.FOUNDATION] else []
            self._add_landings(steps, state, ~pile.index, card, 1, fills + cells)

    def _add_groups(self, steps: list[Step], state: State, wanted: int, spaces: list[int]) -> None:
        """Add the moves from one column to another."""
        piles, goals, lengthens = state.piles, self._column_places, self._lengthens
        fillers = self._fillers_from_columns if spaces else 0
        most = most_to_space = _NO_LIMIT
        one_by_one = 1
        if self._limit is not None or (spaces and self.shortcuts.through_spaces):
            empty = piles[: self.columns].count(EMPTY)
            if self._limit is None:
                one_by_one = 1 << empty
            else:
                free = piles[self.cells.start : self.cells.stop].count(EMPTY)
                most = self._limit(free, empty, False) or _NO_LIMIT
                most_to_space = self._limit(free, max(0, empty - 1), True) or _NO_LIMIT
        landing = wanted | fillers
        parted = landing if self._splits_to_spaces else wanted
        if lengthens:
            parted, bonds_on = 0, self.traits.bonds_on
            for goal in goals:
                parted |= bonds_on[piles[goal].top]
        keeps_last_cards = self.shortcuts.keeps_last_cards
        keeps_its_place = bool(spaces) and self._are_alike(state)

        for source in goals:
            column = node = piles[source]
            if not (column.cuts & landing or column.reach & parted):
                continue
            if keeps_last_cards and column.height == 1:
                continue
            longest = run = column.run
            if one_by_one > run and column.sequence > run:
                longest = min(column.sequence, one_by_one)
            for count in range(1, longest + 1):
                base, node = node, node.rest
                card = base.top_card
                if not card & landing:
                    continue
                is_split = base.bond > 1
                if is_split and not card & parted:
                    continue
                if (
                    is_split
                    and self._splits_to_go_up
                    and not node.top_card & state.foundations.takes
                ):
                    continue
                if self._is_one_or_whole and count > 1 and node is not EMPTY:
                    continue
                if card & wanted and count <= most:
                    for goal in goals:
                        target = piles[goal]
                        if not target.takes & card or goal == source:
                            continue
                        if (
                            is_split
                            and lengthens
                            and not (
                                target.bond >= base.bond and self.traits.bonds_on[target.top] & card
                            )
                        ):
                            continue
                        steps.append((source, goal, count))
                if (
                    card & fillers
                    and (self._splits_to_spaces or not is_split)
                    and (count <= most_to_space if count <= run else 2 * count <= one_by_one)
                    and not (keeps_its_place and node is EMPTY)
                ):
                    for goal in spaces:
                        steps.append((source, goal, count))

    def _may_land(self, state: State, step: Step) -> bool:
        """Ask `fills_space` about the whole of a group that goes to a space."""
        source, goal, number = step
        if not (0 <= goal < self.columns and state.piles[goal] is EMPTY):
            return True
        if source == TALON:
            cards = [DECK[state.talon.offers[number].card]]
        elif source < 0:
            cards = [state.foundations.piles[~source].cards[-1]]
        elif state.piles[source].run < number:
            return True  # one by one, which any card may
        else:
            cards, node = [], state.piles[source]
            for _ in range(number):
                cards.append(DECK[node.top])
                node = node.rest
        book = self.traits.book
        return book.filling.fills_space(book, tuple(reversed(cards)))

    def safe_step(self, state: State, tops: int = EVERY_CARD) -> Step | None:
        """A move to a foundation that can never cost the game. `tops` may narrow the search.

        A card stays if its going could change what a later draw or refill brings.
        """
        piles, safe, stock = state.piles, state.foundations.safe, state.stock
        if stock.height and self._route.spaces != "fill":
            return None
        refills = self._refill is not None and self.can_refill(state)
        if refills and self._is_due(state):
            return None
        if tops & safe:
            for source in self._column_places:
                pile = piles[source]
                if pile.top_card & safe and not (refills and pile.height == 1):
                    return source, state.foundations.target_for(pile.top_card), 1
        for source in self._single_places:
            if piles[source].top_card & safe and not self._holds_a_place(state, source, refills):
                return source, state.foundations.target_for(piles[source].top_card), 1
        is_endless, by_one = self.traits.redeals_for_ever, self._cards_in_a_stage == 1
        if state.talon.offered & safe and (by_one or not (is_endless or state.talon.redeals_left)):
            draws_are_free = is_endless and not self.shortcuts.spares_draws
            for number, offer in enumerate(state.talon.offers):
                if safe >> offer.card & 1 and (draws_are_free or not offer.draws):
                    return TALON, state.foundations.target_for(1 << offer.card), number
        return None

    def _holds_a_place(self, state: State, source: int, refills: bool) -> bool:
        refill = self._refill
        if source != self.waste:
            feeds_columns = refill is not None and refill.source is PileKind.RESERVE
            return refills and feeds_columns and source in self.reserves
        comes_again = self._redeals_left(state.stock) > 0
        if refill is not None and (refill.turns_waste or refill.source is not PileKind.RESERVE):
            return refills or comes_again or bool(state.stock.height)
        return comes_again and self._cards_in_a_stage > 1

    def _is_due(self, state: State) -> bool:
        """Whether a refill would follow any move at all, as it can at the start."""
        refill, piles = self._refill, state.piles
        if (
            refill is not None
            and refill.turns_waste
            and state.stock.height
            and piles[self.waste] is EMPTY
        ):
            return True
        return EMPTY in piles[: self.columns] and self.can_refill(state)

    # Pricing.

    def children(self, state: State, toll: int) -> list[Child]:
        """Where each step leads, with `toll` added to its cost."""
        steps = self.steps(state)
        children = self.price(state, steps, toll) if steps else []
        if not (len(steps) == 1 and self._is_safe(state, *steps)):
            self.add_draw(children, state, toll)
        return children

    def choices(self, state: State, *, forces: bool = True) -> list[Child]:
        return self.price(state, self.steps(state, forces=forces), 0)

    def fills(self, state: State) -> list[Child]:
        piles, columns = state.piles, self.columns
        steps = [
            (source, target, count)
            for source, target, count in self.steps(state, forces=False)
            if 0 <= target < columns
            and piles[target] is EMPTY
            and not (0 <= source < columns and piles[source].height == count)
        ]
        return self.price(state, steps, 0)

    def effort(self) -> Effort:
        start = self.start()
        # With every card in view and nothing to draw, a line can be followed to the win.
        is_open = not (start.stock.height or self.may_draw(start) or any(map(_hides, start.piles)))
        return _OPEN_TABLE if is_open else _RUNS if self.traits.gathers else _OTHER

    def _is_safe(self, state: State, step: Step) -> bool:
        _, goal, _ = step
        return goal < 0 and state.foundations.safe != 0 and step == self.safe_step(state)

    def price(self, state: State, steps: list[Step], toll: int) -> list[Child]:
        """Where these steps lead. Most are priced by what they change, and are not carried out."""
        piles, ups, columns = state.piles, state.foundations.piles, self.columns
        cost, key, stage, likeness = state.cost + toll, state.key, state.stage, state.likeness
        factors, shift = self.factors(state.stock), self._columns.shift
        refills, goes_up = self._refill is not None, self._splits_and_goes_up
        is_due = refills and self._is_due(state)
        children: list[Child] = []
        for step in steps:
            origin, goal, count = step
            new_stage = stage
            if is_due or origin < 0 or (goes_up and parts_a_run(state, step)):
                children.append(self._carried_out(state, step, toll))
                continue
            if origin == TALON:
                offer = state.talon.offers[count]
                card, look = offer.card, likeness
                new_cost, new_key = cost + offer.cost_change, key + offer.key_change
                if stage and offer.redeals:
                    new_stage = min(stage, state.talon.redeals_left - 1)
                grown = self._columns.put(piles[goal], card) if 0 <= goal < columns else EMPTY
            else:
                source = piles[origin]
                card = source.top
                if 0 <= goal < columns:
                    rest, grown = shift(source, piles[goal], count)
                else:
                    rest, grown = source.rest, EMPTY
                rest = rest.left or rest
                if refills and (rest is EMPTY or grown.left is EMPTY):
                    children.append(self._carried_out(state, step, toll))
                    continue
                new_cost = cost + rest.cost - source.cost
                new_key = key + (rest.key - source.key) * factors[origin]
                look = likeness + rest.likeness - source.likeness
            if goal < 0:
                new_key += ups[~goal].taking(card).key - ups[~goal].key
            else:
                target = piles[goal]
                grown = grown.left or grown if goal < columns else self._in_cells.put(EMPTY, card)
                new_cost += grown.cost - target.cost
                new_key += (grown.key - target.key) * factors[goal]
                look += grown.likeness - target.likeness
            children.append((new_cost, new_key, new_stage, look, step))
        return children

    def _carried_out(self, state: State, step: Step, toll: int) -> Child:
        after = self.priced(self.after(state, step))
        tolls = state.tolls + toll + _toll_for_draws(state, step)
        return after.cost + tolls, after.key, after.stage, after.likeness, step

    def add_draw(self, children: list[Child], state: State, toll: int) -> None:
        """Add where the draw leads, if it is legal."""
        stock, waste = state.stock, state.piles[self.waste]
        if self._draws_plainly and stock.height and not (self._refill and self._is_due(state)):
            rest, grown = self._drawn_to_waste(stock, waste)
            cost = state.cost + toll + grown.cost - waste.cost
            key = state.key + grown.key - waste.key + rest.key - stock.key
            likeness = state.likeness + grown.likeness - waste.likeness
            children.append((cost, key, state.stage - 1, likeness, DRAW))
        elif self.may_draw(state):
            children.append(self._carried_out(state, DRAW, toll))

    def enter(self, state: State, child: Child, toll: int) -> State | None:
        """Build one of the children of `state`. Only a referee can give `None`, for a refusal."""
        cost, key, stage, likeness, step = child
        tolls = state.tolls + toll + _toll_for_draws(state, step)
        entered = self.after(state, step)
        entered.cost, entered.key, entered.stage, entered.likeness = cost, key, stage, likeness
        entered.tolls = tolls
        return entered


def _toll_for_draws(state: State, step: Step) -> int:
    return state.talon.offers[step[2]].toll if step[0] == TALON else 0


def _hides(pile: Stack) -> bool:
    while pile is not EMPTY and pile.top != UNKNOWN:
        pile = pile.rest
    return pile is not EMPTY
