"""Plays many games of a variant, checks every law on the way, and reports a short failure."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count, islice
from random import Random

from patience_rules.errors import PatienceError, require_int
from patience_rules.formats.saves import dumps, loads
from patience_rules.model import Deal, Move, Position
from patience_rules.play.game import Game
from patience_rules.rules import IllegalMoveError, Outcome, Rules, Variant
from patience_rules.rules.any_variant import rulebook_of, with_hooks
from patience_rules.rules.authoring.choices import with_words
from patience_rules.rules.authoring.fields import SEPARATOR
from patience_rules.rules.engine.starts import require_start
from patience_rules.testing import laws
from patience_rules.testing.laws import BrokenLawError, check_position
from patience_rules.testing.mistakes import cards_that_never_turn, foreseen_shuffle, missing_return
from patience_rules.testing.player import play_on
from patience_rules.testing.scatter import scatter
from patience_rules.testing.suspicions import suspicions
from patience_rules.variants.registry import resolve

_LONGEST_GAME = 400
_LONGEST_ENDING = 50
_THOROUGH_EVERY = 25
_SHORTENING_TRIES = 300


def check_variant(variant: Variant | str, *, seed: int = 0, positions: int = 1_500) -> None:
    """Raise `AssertionError` if a variant breaks a law, naming the law and how to see it again.

    Half of the `positions` come from whole games, dealt from `seed` upward. The other half come
    from games that begin at arbitrary positions, every other one just before the end.
    What is likely a mistake, but breaks no law, gives a `UserWarning`.
    """
    seed = require_int("seed", seed, 0)
    positions = require_int("positions", positions, 1)
    variant = resolve(variant)
    if rules := with_hooks(variant):
        for suspicion in suspicions(rules):
            warnings.warn(suspicion, stacklevel=2)
        _require_none(rules, laws.ANSWERS, missing_return)
        _require_none(rules, laws.SECRET_SHUFFLE, foreseen_shuffle)
    for from_a_deal in (True, False):
        left, seeds = positions / 2, count(seed)
        while left > 0:
            left -= _Trial(variant, next(seeds), from_a_deal=from_a_deal).run()
    if rules:
        _require_none(rules, laws.CARDS_TURN_UP, cards_that_never_turn)


def _require_none(variant: Rules, law: str, find_fault: Callable[[Rules], str | None]) -> None:
    if fault := find_fault(variant):
        raise AssertionError(f"{variant.key} breaks the law of {law}: {fault}")


class _Trial:
    """One game, played and checked."""

    def __init__(self, variant: Variant, seed: int, *, from_a_deal: bool) -> None:
        self._variant, self._seed, self._from_a_deal = variant, seed, from_a_deal
        self._start: Position | None = None
        self._line: list[Move] = []

    def run(self) -> int:
        """Play the game, and give the number of positions that were checked."""
        try:
            self._play()
        except BrokenLawError as broken:
            raise AssertionError(self._report(broken)) from broken.__cause__
        except Exception as error:
            raise AssertionError(self._report(laws.crash(error))) from error
        return len(self._line) + 1

    def _play(self) -> None:
        variant, random = self._variant, Random(self._seed)
        if self._from_a_deal:
            position = self._start = self._deal()
        else:
            position = self._start = scatter(variant, random, ending=self._seed % 2 == 0)
        check_position(variant, position)
        self._check_game(position)
        longest = _LONGEST_GAME if self._from_a_deal else _LONGEST_ENDING
        try:
            for move in islice(play_on(variant, position, random), longest):
                position = variant.apply(position, move)
                self._line.append(move)
                thorough = len(self._line) % _THOROUGH_EVERY == 0
                check_position(variant, position, thorough=thorough)
        finally:
            # Also when the player tripped, since a law names the cause better than its error.
            check_position(variant, position)
        self._check_game(self._start)

    def _deal(self) -> Position:
        variant = self._variant
        deal = Deal.from_seed(self._seed, variant.pack)
        start = variant.start(deal)
        if fault := laws.pack_fault(variant, "the start", start):
            raise BrokenLawError(laws.CONSERVATION, fault)
        if (deal, start) != (Deal.from_seed(self._seed, variant.pack), variant.start(deal)):
            raise BrokenLawError(laws.DETERMINISM, "the same seed gives another start")
        if variant.outcome(start) is Outcome.WON:
            raise BrokenLawError(laws.SOUND_OUTCOME, "the game is won before any move")
        return start

    def _check_game(self, start: Position) -> None:
        """The line, played through `Game`, can be saved, restored and taken back."""
        variant = self._variant
        try:
            game = (
                Game.new(variant, seed=self._seed)
                if self._from_a_deal
                else Game.from_position(variant, start)
            )
            for move in self._line:
                game = game.play(str(move))
            require_start(rulebook_of(variant), game.position)
            while game.can_undo:
                game = game.undo()
            restored = loads(dumps(game), variant=variant)
            same = restored == game and restored.position == start
            name, *words = variant.key.split(SEPARATOR)
            if (rules := with_hooks(variant)) and name == rules.name:
                same = same and with_words(type(rules)(), words) == rules
        except PatienceError as error:
            raise BrokenLawError(laws.ROUND_TRIPS, str(error)) from error
        if not same:
            raise BrokenLawError(laws.ROUND_TRIPS, "a game is not the same after it is restored")

    def _report(self, broken: BrokenLawError) -> str:
        line, position = self._line, None
        if self._start is not None:
            line, broken = self._shorten(self._start, broken)
            _, position = self._follow(self._start, line)
        report = [f"{self._variant.key} breaks the law of {broken.law}: {broken.detail}"]
        report.append(f"seed: {self._seed}")
        if not self._from_a_deal and self._start is not None:
            report.append(f"start (an arbitrary position, not the seed's deal):\n{self._start}")
        report.append(f"moves: {' '.join(map(str, line)) or '(none)'}")
        if line:
            report.append(f"position after those moves:\n{position}")
        return "\n".join(report)

    def _shorten(
        self, start: Position, broken: BrokenLawError
    ) -> tuple[list[Move], BrokenLawError]:
        """Drop moves from the line for as long as the same law still breaks at its end."""
        line, tries = self._line, _SHORTENING_TRIES
        shortened = True
        while shortened:
            shortened = False
            for candidate in islice(_with_a_gap(line), tries):
                tries -= 1
                played, position = self._follow(start, candidate)
                try:
                    check_position(self._variant, position)
                except BrokenLawError as again:
                    if again.law == broken.law:
                        line, broken, shortened = played, again, True
                        break
        return line, broken

    def _follow(self, position: Position, line: Iterable[Move]) -> tuple[list[Move], Position]:
        """Make the moves of `line` that are still legal."""
        played = []
        for move in line:
            try:
                position = self._variant.apply(position, move)
            except IllegalMoveError:
                continue
            except Exception:
                break
            played.append(move)
        return played, position


def _with_a_gap(line: Sequence[Move]) -> Iterator[list[Move]]:
    """The line without a stretch of it, longest stretches first."""
    size = len(line)
    while size:
        for first in reversed(range(0, len(line), size)):
            yield [*line[:first], *line[first + size :]]
        size //= 2
