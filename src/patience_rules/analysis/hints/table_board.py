"""A quick board, for games whose moves all follow from `builds` and `joins`."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

from patience_rules.analysis.hints.board import Standing, Step
from patience_rules.analysis.hints.stacks import Stack, Stacks
from patience_rules.analysis.traits import traits_of
from patience_rules.model import Card, Move, Pile, PileId, Position, Rank
from patience_rules.model.card import DECK
from patience_rules.rules import Rules

_NEXT_IN_SUIT = {card: Card(card.rank % Rank.KING + 1, card.suit) for card in DECK}


class _State(NamedTuple):
    stacks: list[Stack]
    """The columns, then the waste."""
    wanted: list[Card | None]
    """The card that each foundation takes next."""
    cost: int
    key: int
    has_turned: bool


_Play: TypeAlias = tuple[int, int, int, Stack, Stack | None]
"""Source, target and count, then both stacks afterwards. A foundation has no stack."""


class TableBoard:
    """Makes moves by itself. A card that turns up stays unknown, and blocks its column."""

    def __init__(self, rules: Rules, position: Position) -> None:
        self._rules = rules
        self._traits = traits_of(rules)
        self._stacks = Stacks(rules)
        self.weights = self._stacks.weights
        # A game of runs has idle moves in plenty: they use up any budget, and hide a dead end.
        budgets = (2000, 8000) if self._traits.gathers_runs else (4000, 4000)
        self.budget, self.budget_while_stuck = budgets
        self._has_stock = bool(position.stock)
        self._waste = len(position.tableau)

    @staticmethod
    def fits(rules: Rules, position: Position) -> bool:
        """Whether this board makes exactly the moves that `rules` would."""
        return (
            traits_of(rules).columns_are_alike
            and not (rules.cells or rules.foundation_returns)
            and (rules.has_waste or not position.waste)
            and not tuple(rules.afterwards(position))
        )

    def enter(self, position: Position) -> tuple[_State, int, int]:
        stacks = [*map(self._stacks.column, position.tableau), self._stacks.waste(position.waste)]
        wanted = [self._wanted(index, pile) for index, pile in enumerate(position.foundations)]
        cost, key = sum(stack.cost for stack in stacks), sum(stack.key for stack in stacks)
        return _State(stacks, wanted if self._traits.builds_up else [], cost, key, False), cost, key

    def _wanted(self, index: int, pile: Pile) -> Card | None:
        candidates = [_NEXT_IN_SUIT[pile.cards[-1]]] if pile else DECK
        return next((c for c in candidates if self._rules.foundation_takes(index, pile, c)), None)

    def steps(self, state: _State, *, filling: bool = False) -> list[Step[_Play]]:
        stacks, wanted, cost, key, has_turned = state
        spaces: list[int] = []
        takers: dict[Card, list[int]] = {}
        columns = stacks[: self._waste]
        for index, stack in enumerate(columns):
            if stack.is_empty:
                spaces = spaces or [index]
            elif not filling:
                for card in stack.takes:
                    takers.setdefault(card, []).append(index)
        put, weights = self._stacks.put, self.weights
        # Of two lines to the same end, prefer the one that shows a new card sooner.
        toll = weights.move // 2 if has_turned else weights.move
        steps: list[Step[_Play]] = []
        for source, stack in enumerate(columns if filling else stacks):
            if stack.top in wanted and stack.top and not filling:
                rest = stack.lifts[0][2]
                play = source, wanted.index(stack.top), 1, rest, None
                steps.append(
                    (cost - stack.cost + rest.cost, key - stack.key + rest.key, toll, play)
                )
            for card, cards, rest, splits in stack.lifts:
                targets = takers.get(card, [])
                if spaces and not (rest.is_empty and source != self._waste):
                    targets = [*targets, *spaces]
                for target in targets:
                    if target != source:
                        old = stacks[target]
                        new = put(old, cards)
                        steps.append(
                            (
                                cost - stack.cost + rest.cost - old.cost + new.cost,
                                key - stack.key + rest.key - old.key + new.key,
                                toll + weights.split * splits,
                                (source, target, len(cards), rest, new),
                            )
                        )
        return steps

    def after(self, state: _State, step: Step[_Play]) -> _State:
        cost, key, _, (source, target, _, rest, new) = step
        stacks, wanted = state.stacks.copy(), state.wanted
        stacks[source] = rest
        if new is not None:
            stacks[target] = new
        elif card := wanted[target]:
            following = _NEXT_IN_SUIT[card]
            wanted = wanted.copy()
            wanted[target] = following if self._traits.heights[following] else None
        has_turned = state.has_turned or rest.turns or (new is not None and new.turns)
        return _State(stacks, wanted, cost, key, has_turned)

    def standing(self, state: _State) -> Standing:
        if state.has_turned:
            return Standing.OPEN
        if not self._has_stock:
            return Standing.STUCK if self.cards_in_play(state) else Standing.WON
        if not any(stack.is_empty for stack in state.stacks[: self._waste]):
            return Standing.CROWDED
        return Standing.MUST_FILL if self._traits.fills_before_draw else Standing.OPEN

    def cards_in_play(self, state: _State) -> int:
        return sum([len(stack.cards) for stack in state.stacks])

    def move(self, play: _Play) -> Move:
        source, target, count, _, new = play
        return Move(
            PileId.WASTE if source == self._waste else PileId.tableau(source),
            PileId.foundation(target) if new is None else PileId.tableau(target),
            count,
        )
