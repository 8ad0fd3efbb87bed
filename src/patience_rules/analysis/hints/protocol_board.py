"""A board for any variant, which asks the protocol for every move."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

from patience_rules.analysis.hints.board import Standing, Step
from patience_rules.analysis.hints.stacks import Stacks, cell_key, foundation_key, scramble
from patience_rules.analysis.spaces import is_space, one_space_each
from patience_rules.analysis.unseen import first_reveal
from patience_rules.model import Move, PileId, PileKind, Position
from patience_rules.rules import Outcome, Variant, any_variant


class _State(NamedTuple):
    position: Position
    has_turned: bool
    """If so, the position is the table just before the card shows, and the line ends there."""


_Play: TypeAlias = tuple[Move, _State]


class ProtocolBoard:
    """Plays by whatever rules the variant has, at several times the cost of a `TableBoard`."""

    budget = 600
    budget_while_stuck = 1500

    def __init__(self, variant: Variant, position: Position) -> None:
        self._variant = variant
        self._advance = any_variant.advancer(variant)
        self._stacks = Stacks(variant)
        self.weights = self._stacks.weights
        # Where a player puts cards on the waste, they are out of play there.
        self._discards = any(
            move.target == PileId.WASTE and move != Move.DRAW
            for move in variant.legal_moves(position)
        )

    def enter(self, position: Position) -> tuple[_State, int, int]:
        return _State(position, False), *self._appraise(position)

    def _appraise(self, position: Position) -> tuple[int, int]:
        stacks = self._stacks
        waste = stacks.waste(position.waste)
        cost = 0 if self._discards else waste.cost
        key = waste.key + scramble(len(position.stock.cards), position.redeals)
        for stack in map(stacks.column, position.tableau + position.reserves):
            cost += stack.cost
            key += stack.key
        for pile in filter(None, position.cells):
            cost += self.weights.cell
            key += cell_key(pile)
        return cost, key + sum(
            [foundation_key(pile) for pile in position.foundations if pile.cards]
        )

    def steps(self, state: _State, *, filling: bool = False) -> list[Step[_Play]]:
        position, has_turned = state
        if has_turned:
            return []
        moves = [
            move
            for move in one_space_each(position, self._variant.legal_moves(position))
            if move != Move.DRAW and not _only_changes_place(position, move)
        ]
        if not filling:
            return [self.step(position, move) for move in moves]
        fills = [self.step(position, move) for move in moves if is_space(position, move)]
        return [fill for fill in fills if _spaces(fill[-1][1].position) < _spaces(position)]

    def step(self, position: Position, move: Move) -> Step[_Play]:
        """Make one move, as far as the first unseen card."""
        after, effects = self._advance(position, move)
        reveal = first_reveal(effects)
        if reveal is not None:
            after = position.after(effects[:reveal])
        toll = self.weights.move
        if move.source.kind is PileKind.TABLEAU:
            splits = move.count < self._stacks.column(position[move.source]).liftable
            toll += self.weights.split * splits
        return *self._appraise(after), toll, (move, _State(after, reveal is not None))

    def after(self, state: _State, step: Step[_Play]) -> _State:
        return step[-1][1]

    def standing(self, state: _State) -> Standing:
        position, has_turned = state
        if has_turned:
            return Standing.OPEN
        if self._variant.outcome(position) is Outcome.WON:
            return Standing.WON
        if self._variant.check(position, Move.DRAW) is None:
            return Standing.OPEN if _spaces(position) else Standing.CROWDED
        return Standing.MUST_FILL if position.stock and _spaces(position) else Standing.STUCK

    def cards_in_play(self, state: _State) -> int:
        position = state.position
        piles = (
            *position.tableau,
            *position.cells,
            *position.reserves,
            *[position.waste] * (not self._discards),
        )
        return sum([len(pile.cards) - pile.hidden for pile in piles])

    def move(self, play: _Play) -> Move:
        return play[0]


def _spaces(position: Position) -> int:
    return sum([not pile.cards for pile in position.tableau])


def _only_changes_place(position: Position, move: Move) -> bool:
    """Whether a whole column goes to an empty column, or a cell's card to another cell."""
    return (
        move.source.kind is move.target.kind
        and is_space(position, move)
        and move.count == len(position[move.source])
    )
