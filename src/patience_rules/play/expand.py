"""Carrying a group of cards from one column to another by way of spaces and cells."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from patience_rules.errors import require_type
from patience_rules.model import Card, Move, PileId, Position, Transfer
from patience_rules.model.move import read_move
from patience_rules.model.pile_id import CELL, TABLEAU
from patience_rules.model.position import pile_at
from patience_rules.play.typed_move import judge
from patience_rules.rules import IllegalMoveError, Refusal, Variant
from patience_rules.rules.engine.referee import Referee
from patience_rules.variants.registry import referee_for


def expand(variant: Variant | str, position: Position, move: Move | str) -> tuple[Move, ...]:
    """The legal moves that carry out a group move through spaces and cells.

    A move that is legal comes back as it is, unless the game allows it only as a shortcut, as
    FreeCell does: that one comes back a card at a time. If there is no way, the move's own
    refusal is raised as `IllegalMoveError`.
    """
    referee = referee_for(variant)
    require_type("a position", position, Position)
    verdict = judge(referee, position, move)
    if isinstance(verdict, Refusal):
        if isinstance(move, str):
            move, _ = read_move(move)
    else:
        move = verdict
    singly = _groups_are_shortcuts(referee, position)
    if _is_between_columns(position, move) and (singly or isinstance(verdict, Refusal)):
        whole = _whole_job(referee, position, move)
        planner = _Planner(referee, singly=singly)
        if planner.plan(position, whole) is not None:
            jobs = list(planner.single_moves(whole))
            if _can_be_played(referee, position, jobs):
                return tuple(job.move for job in jobs)
    if isinstance(verdict, Refusal):
        raise IllegalMoveError(verdict)
    return (move,)


def _groups_are_shortcuts(referee: Referee, position: Position) -> bool:
    room = referee.book.limiting.room
    if room and "check" not in referee.book.overruling:
        return room.is_a_shortcut
    return bool(position.cells)


def _is_between_columns(position: Position, move: Move) -> bool:
    source, target = pile_at(position, move.source), pile_at(position, move.target)
    if source is None or target is None or move.source == move.target:
        return False
    return move.source.kind is move.target.kind is TABLEAU and 1 < move.count <= len(source.face_up)


class _Job(NamedTuple):
    """Cards to carry, and the empty piles that they may rest in on the way."""

    cards: tuple[Card, ...]
    source: PileId
    target: PileId
    cells: tuple[PileId, ...]
    spaces: tuple[PileId, ...]
    onto: Card | None
    frees_a_space: bool = False

    @property
    def move(self) -> Move:
        return Move(self.source, self.target, len(self.cards))

    @property
    def likeness(self) -> tuple[object, ...]:
        """What two jobs have in common if one plan does for both."""
        room = len(self.cells), len(self.spaces), self.frees_a_space
        return self.cards, self.source.kind, self.target.kind, self.onto, room

    def split(self, staying: int, *, in_cell: bool) -> tuple[_Job, _Job, _Job]:
        """Put the upper cards aside, carry the lower ones, and bring the upper ones after them."""
        lower, upper = self.cards[:staying], self.cards[staying:]
        aside = self.cells[0] if in_cell else self.spaces[0]
        cells, spaces = self.cells[in_cell:], self.spaces[not in_cell :]
        freed = (self.source,) * self.frees_a_space
        return (
            _Job(upper, self.source, aside, cells, spaces, None),
            self._replace(cards=lower, cells=cells, spaces=spaces),
            _Job(upper, aside, self.target, cells, spaces + freed, lower[-1], not in_cell),
        )


def _whole_job(referee: Referee, position: Position, move: Move) -> _Job:
    def can_help(place: PileId) -> bool:
        first_steps = (Move(move.source, place, count) for count in range(1, move.count))
        return any(referee.check(position, step) is None for step in first_steps)

    empty = [place for place, pile in position.piles.items() if not pile and place != move.target]
    cells, spaces = (
        tuple(place for place in empty if place.kind is kind and can_help(place))[: move.count - 1]
        for kind in (CELL, TABLEAU)
    )
    cards = position[move.source].cards[-move.count :]
    return _Job(cards, move.source, move.target, cells, spaces, position[move.target].top)


class _Plan(NamedTuple):
    length: int
    staying: int = 0
    """Where the job is split, or 0 if it is one move."""
    in_cell: bool = False


class _Planner:
    """Finds the split of each job that takes the fewest moves. The variant judges every step."""

    def __init__(self, referee: Referee, *, singly: bool) -> None:
        self._referee, self._singly = referee, singly
        self._plans: dict[tuple[object, ...], _Plan | None] = {}

    def plan(self, position: Position, job: _Job, *done: _Job) -> _Plan | None:
        """The best plan for `job`, once those that are `done` have moved their cards."""
        likeness = job.likeness
        if likeness not in self._plans:
            position = position.after(Transfer(it.source, it.target, it.cards) for it in done)
            self._plans[likeness] = min(
                self._ways(position, job), key=lambda plan: plan.length, default=None
            )
        return self._plans[likeness]

    def _ways(self, position: Position, job: _Job) -> Iterator[_Plan]:
        size = len(job.cards)
        if (size == 1 or not self._singly) and self._referee.check(position, job.move) is None:
            yield _Plan(1)
            return
        splits = [(size - 1, True)] if job.cells and size > 1 else []
        splits += [(staying, False) for staying in range(1, size) if job.spaces]
        for staying, in_cell in splits:
            away, lower, back = job.split(staying, in_cell=in_cell)
            middle = self.plan(position, lower, away)
            if middle is None and not in_cell:
                return  # and more of the lower cards would do no better
            last = middle and self.plan(position, back, away, lower)
            if middle and last and (first := self.plan(position, away)):
                yield _Plan(first.length + middle.length + last.length, staying, in_cell)

    def single_moves(self, job: _Job) -> Iterator[_Job]:
        """The steps of a job that has a plan."""
        plan = self._plans[job.likeness]
        if plan and plan.staying:
            for part in job.split(plan.staying, in_cell=plan.in_cell):
                yield from self.single_moves(part)
        else:
            yield job


def _can_be_played(referee: Referee, position: Position, jobs: list[_Job]) -> bool:
    """A plan takes no account of what follows a move by itself, such as a run that leaves."""
    for job in jobs:
        has_the_cards = position[job.source].face_up[-len(job.cards) :] == job.cards
        lands_as_planned = position[job.target].top is job.onto
        if not (has_the_cards and lands_as_planned) or referee.check(position, job.move):
            return False
        position = referee.apply(position, job.move)
    return True
