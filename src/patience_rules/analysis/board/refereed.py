"""Boards for variants whose rules cannot all be read. They share the costs, and ask the variant."""

from __future__ import annotations

from typing import Final

from typing_extensions import override

from patience_rules.analysis.board.building import BuildingBoard
from patience_rules.analysis.board.protocol import DRAW, Child, Effort, Step
from patience_rules.analysis.board.shortcuts import Shortcuts, is_read_in_full
from patience_rules.analysis.board.state import TALON, State
from patience_rules.analysis.board.stocks import Stock
from patience_rules.analysis.card_sets import EVERY_CARD
from patience_rules.analysis.costs.rows import RowCosts
from patience_rules.analysis.costs.weights import Weights
from patience_rules.analysis.traits import Traits
from patience_rules.analysis.unseen import first_reveal
from patience_rules.model import Move, PileId, PileKind, Position
from patience_rules.rules import IllegalMoveError, Outcome
from patience_rules.rules.engine.referee import Referee

# A def for one of these cannot change what a move other than the draw leads to.
REFUSING: Final = frozenset({"veto", "is_won", "refuse_draw", "draw"})
_NOT_ABOUT_MOVES: Final = frozenset({"refuse_draw", "draw"})
_POSITION_BYTES: Final = 700
_NO_PILE: Final = 1 << 21
_SLOWNESS_OF_CONFIRMING: Final = 3
_ASKING: Final = Effort(600, 1_500)


def position_of(state: State) -> Position:
    """The position that a refereed board keeps in each state."""
    if state.position is None:
        raise AssertionError("the state was made by a board with no referee")
    return state.position


class RefereedBoard(BuildingBoard):
    """Proposes moves from the nearest parts, and keeps those that the referee allows."""

    def __init__(
        self,
        referee: Referee,
        traits: Traits,
        start: Position,
        weights: Weights,
        shortcuts: Shortcuts,
        *,
        masked: bool,
    ) -> None:
        self._referee = referee
        self._reads_each_result = not only_refuses(traits, start)
        self._reads_draws = bool(traits.unread & {"draw", "refuse_draw"})
        self._confirms = not traits.unread <= _NOT_ABOUT_MOVES
        # A rule that the board cannot read may tell one space from another.
        shortcuts = shortcuts._replace(
            one_of_each=False, talon=shortcuts.talon and not self._reads_each_result
        )
        super().__init__(traits, start, weights, shortcuts, masked=masked)

    @override
    def read(self, position: Position) -> State:
        state = super().read(position)
        state.position = position
        return state

    @override
    def footprint(self, positions: int) -> int:
        return super().footprint(positions) + positions * _POSITION_BYTES

    @override
    def effort(self) -> Effort:
        return Effort(*(each // _SLOWNESS_OF_CONFIRMING for each in super().effort()))

    @override
    def is_won(self, state: State) -> bool:
        return self._referee.outcome(position_of(state)) == Outcome.WON

    @override
    def may_draw(self, state: State) -> bool:
        if state.position is None:  # on the way through the fills before a draw
            return super().may_draw(state)
        return not self.shortcuts.talon and self._referee.check(state.position, Move.DRAW) is None

    def _allowed(self, state: State, steps: list[Step]) -> list[Step]:
        """A step of several moves is checked only when it is taken."""
        if not (self._confirms and steps):
            return steps
        legal = set(self._referee.legal_moves(position_of(state)))
        return [it for it in steps if len(moves := self.moves(state, it)) > 1 or moves[0] in legal]

    @override
    def steps(self, state: State, *, forces: bool = True) -> list[Step]:
        return self._allowed(state, super().steps(state, forces=forces))

    @override
    def safe_step(self, state: State, tops: int = EVERY_CARD) -> Step | None:
        step = super().safe_step(state, tops)
        if step is None:
            return None
        source, _, _ = step
        return step if source != TALON and self._allowed(state, [step]) else None

    @override
    def add_draw(self, children: list[Child], state: State, toll: int) -> None:
        if not self.may_draw(state):
            return
        if self._reads_draws or self._reads_each_result:
            if after := self._result(state, [Move.DRAW], toll):
                children.append((after.cost, after.key, after.stage, after.likeness, DRAW))
        else:
            super().add_draw(children, state, toll)

    def _played(self, state: State, moves: list[Move]) -> Position | None:
        position = position_of(state)
        try:
            for move in moves:
                position = self._referee.apply(position, move)
        except IllegalMoveError:
            return None
        return position

    def _result(self, state: State, moves: list[Move], toll: int) -> State | None:
        if (position := self._played(state, moves)) is None:
            return None
        after = self.read(position)
        after.tolls = state.tolls + toll
        after.cost += after.tolls
        return after

    @override
    def enter(self, state: State, child: Child, toll: int) -> State | None:
        _, _, _, _, step = child
        moves = self.moves(state, step)
        if self._reads_each_result or (step == DRAW and self._reads_draws):
            return self._result(state, moves, toll)
        position = self._played(state, moves)
        entered = position and super().enter(state, child, toll)
        if entered:
            entered.position = position
        return entered

    @override
    def moves(self, state: State, step: Step) -> list[Move]:
        return [Move.DRAW] if step == DRAW and self.may_draw(state) else super().moves(state, step)


def only_refuses(traits: Traits, position: Position) -> bool:
    """Whether every move but the draw is one of the board's, and leads where the board says."""
    return traits.unread <= REFUSING and is_read_in_full(traits, position, excused=REFUSING)


class AskingBoard(RefereedBoard):
    """Takes every move, and its result, from the protocol. It assumes nothing, and is slow.

    Unless it takes `one_of_each`, its keys tell any two positions apart.
    """

    def __init__(
        self,
        referee: Referee,
        traits: Traits,
        start: Position,
        weights: Weights,
        shortcuts: Shortcuts,
        *,
        masked: bool,
    ) -> None:
        # Where a player puts cards on the waste, they are out of play there.
        self._discards = not traits.book.founding.pairing and any(
            move.target == PileId.WASTE and move != Move.DRAW for move in referee.legal_moves(start)
        )
        if self._discards:
            free = {name: 0 for name in weights._fields if name.startswith("waste")}
            weights = weights._replace(**free)
        forgets_order = shortcuts.forgets_order or traits.forgets_order
        plain = Shortcuts(forgets_order=forgets_order)
        super().__init__(referee, traits, start, weights, plain, masked=masked)
        self._is_loose = shortcuts.one_of_each and not traits.book.shape.holds_one
        self._index = {place: at for at, place in enumerate(self.places)}
        self._index |= {PileId.foundation(at): ~at for at in range(len(start.foundations))}
        self._index[PileId.STOCK] = _NO_PILE
        self._place = {at: place for place, at in self._index.items()}
        self._knows_the_stock = not start.stock
        self._draws_like_a_move = masked and traits.regathers_for_ever
        self._moves = {DRAW: Move.DRAW}  # as the referee listed them, which spares it a check
        is_built = any(traits.builds_on) or "extra_moves" in traits.unread
        self._pairs_once = bool(traits.book.founding.pairing) and forgets_order and not is_built

    @override
    def forget(self) -> None:
        super().forget()
        book = self.traits.book
        self._rows = RowCosts(book, self.weights) if book.winning.like.sorts_rows else None

    @override
    def _asks_foundations(self) -> bool:
        return False

    @override
    def effort(self) -> Effort:
        return _ASKING

    @override
    def cards_in_play(self, state: State) -> int:
        if self._rows is not None:
            return self._rows.of(position_of(state).tableau)[1]
        return super().cards_in_play(state) - self._discards * state.piles[self.waste].height

    def step_for(self, move: Move) -> Step:
        """A legal move as a step."""
        index = self._index
        if move.source.kind is PileKind.STOCK and move == Move.DRAW:
            return DRAW
        step = index[move.source], index[move.target], move.count
        self._moves[step] = move
        return step

    @override
    def factors(self, stock: Stock) -> list[int]:
        return self._any_order if self._is_loose else self._in_order

    @override
    def priced(self, state: State) -> State:
        # The same piles in other places may differ, so they are put off and not dropped.
        super().priced(state)
        state.likeness = (sum([pile.key for pile in state.piles]) + state.stock.key) % (1 << 39)
        return state

    @override
    def read(self, position: Position) -> State:
        state = super().read(position)
        if self._rows is not None:
            state.cost, _ = self._rows.of(position.tableau)
        if self.masked and self._knows_the_stock and position.stock:
            state.key += self._early_waste.read(position.stock, masked=False).key
        return state

    @override
    def steps(self, state: State, *, forces: bool = True) -> list[Step]:
        position = position_of(state)
        if state.has_turned or self._referee.outcome(position) == Outcome.LOST:
            return []
        steps = [it for it in map(self.step_for, self._referee.legal_moves(position)) if it != DRAW]
        if self._pairs_once:
            steps = [(a, b, n) for a, b, n in steps if a < b or (b, a, n) not in steps]
        return self._one_of_each(position, steps) if self._is_loose else steps

    def _one_of_each(self, position: Position, steps: list[Step]) -> list[Step]:
        kept: dict[object, Step] = {}
        for step in steps:
            origin, goal, count = step
            source, target = self._place[origin], self._place[goal]
            if target.kind not in (PileKind.TABLEAU, PileKind.CELL) or position[target]:
                kept[step] = step
            elif source.kind is not target.kind or count < len(position[source]):
                kept.setdefault((source, count, target.kind), step)
        return list(kept.values())

    @override
    def moves(self, state: State, step: Step) -> list[Move]:
        return [self._moves[step]]

    @override
    def may_draw(self, state: State) -> bool:
        return not self._draws_like_a_move and super().may_draw(state)

    @override
    def choices(self, state: State, *, forces: bool = True) -> list[Child]:
        return self.children(state, 0) if self._draws_like_a_move else super().choices(state)

    @override
    def children(self, state: State, toll: int) -> list[Child]:
        children = self.price(state, self.steps(state), toll)
        self.add_draw(children, state, toll)
        return children

    @override
    def price(self, state: State, steps: list[Step], toll: int) -> list[Child]:
        results = ((step, self._result(state, self.moves(state, step), toll)) for step in steps)
        return [(to.cost, to.key, to.stage, to.likeness, step) for step, to in results if to]

    @override
    def add_draw(self, children: list[Child], state: State, toll: int) -> None:
        position = position_of(state)
        is_listed = Move.DRAW in self._referee.legal_moves(position)
        if is_listed and not state.has_turned and self._referee.outcome(position) != Outcome.LOST:
            children += self.price(state, [DRAW], toll)

    @override
    def enter(self, state: State, child: Child, toll: int) -> State | None:
        _, _, _, _, step = child
        return self._result(state, self.moves(state, step), toll)

    @override
    def _result(self, state: State, moves: list[Move], toll: int) -> State | None:
        """If masked, a move is made only as far as the first unseen card."""
        if not self.masked:
            return super()._result(state, moves, toll)
        position = position_of(state)
        result, effects = self._referee.advance(position, moves[0])
        reveal = first_reveal(effects, knows_the_stock=self._knows_the_stock)
        after = self.read(result if reveal is None else position.after(effects[:reveal]))
        after.has_turned = reveal is not None
        after.key += after.has_turned
        return after


def seeing_board(
    referee: Referee, traits: Traits, position: Position, weights: Weights, shortcuts: Shortcuts
) -> BuildingBoard:
    """The quickest board that makes every move of the variant, and knows no unseen card."""
    if is_read_in_full(traits, position):
        return BuildingBoard(traits, position, weights, shortcuts, masked=True)
    proposes = shortcuts.one_of_each and only_refuses(traits, position)
    kind = RefereedBoard if proposes and not traits.regathers_for_ever else AskingBoard
    return kind(referee, traits, position, weights, shortcuts, masked=True)
