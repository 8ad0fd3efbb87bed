"""The kit passes sound variants, and catches a broken one for each law."""

import itertools
import re

import attrs
import pytest
from hypothesis import Phase, given, seed, settings
from hypothesis.stateful import run_state_machine_as_test
from more_games import FreeCell, Golf, Klondike
from support import SAMPLE_KEYS, python

from patience_rules import (
    Card,
    Flip,
    FortyThieves,
    Game,
    Move,
    Outcome,
    Pile,
    PileId,
    PileKind,
    Position,
    Refusal,
    Spider,
    Transfer,
    get_variant,
)
from patience_rules.testing import cards, check_variant, game_machine
from patience_rules.testing.laws import BrokenLawError, check_position

VARIANTS = [*map(get_variant, SAMPLE_KEYS), FreeCell(), Klondike(), Klondike(passes=2), Golf()]
each_variant = pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.key)
TICKS = itertools.count()


@each_variant
@pytest.mark.long
def test_a_sound_variant_passes(variant):
    check_variant(variant, positions=100)


@each_variant
@pytest.mark.long
def test_the_state_machine(variant):
    few = settings(max_examples=3, stateful_step_count=15)
    # Each run tries only some of the actions, so each variant gets its own choice of them.
    run_state_machine_as_test(seed(variant.key)(game_machine(variant)), settings=few)


def test_the_state_machine_carries_out_every_action(monkeypatch):
    actions, done = {"play", "undo", "redo", "hint", "tick", "restart"}, set()

    def watched(name, action):
        return lambda *arguments: (action(*arguments), done.add(name))[0]

    for name in actions:
        monkeypatch.setattr(Game, name, watched(name, getattr(Game, name)))
    many = settings(max_examples=50, stateful_step_count=25)
    run_state_machine_as_test(game_machine("spiderette"), settings=many)
    assert done == actions


@given(cards())
def test_the_cards_are_cards(card):
    assert Card.parse(str(card)) is card


def broken(parent, method, change, **options):
    """A variant whose answers from one method pass through `change(answer, *arguments)`."""

    def changed(self, *arguments):
        return change(getattr(parent, method)(self, *arguments), *arguments)

    return type("Broken", (parent,), {"name": "broken", method: changed})(**options)


def without_waste(position, *_):
    return attrs.evolve(position, waste=Pile())


def peeking_message(refusal, position, move):
    return refusal and Refusal(refusal.reason, f"No: {position.stock.cards[-1:]} comes next.")


def peeking_veto(_, position, move):
    next_is_red = any(card.color == "red" for card in position.stock.cards[-1:])
    return Refusal("no", "No.") if move == Move.DRAW and next_is_red else None


def peeking_draw(effects, position):
    return [Transfer(PileId.STOCK, PileId.STOCK, position.stock.cards[-2:]), *effects]


def endless(_, position):
    column = position.tableau[0]
    return [Flip(PileId.tableau(0), column.cards[0], face_up=bool(column.hidden))]


class Lenient(Golf):
    def apply(self, position, move):
        return position if self.check(position, move) else super().apply(position, move)


T = FortyThieves
BROKEN = {
    "conservation: the start is not": broken(
        T, "start", lambda p, _: attrs.evolve(p, stock=Pile())
    ),
    "conservation: the position after draw is not": broken(T, "apply", without_waste),
    "conservation: .* changes the number of piles": broken(
        T, "apply", lambda p, *_: attrs.evolve(p, cells=[Pile()])
    ),
    "list against check: check allows draw": broken(T, "legal_moves", lambda m, _: m[:-1]),
    "list against check: t1-w is listed": broken(
        T, "legal_moves", lambda m, _: (*m, Move.parse("t1-w"))
    ),
    "list against check: legal_moves must": broken(T, "legal_moves", lambda m, _: m + m),
    "list against check: check gives True": broken(T, "check", lambda r, *_: r and True),
    "list against check: apply must raise": Lenient(),
    "apply against effects: apply and the effects": broken(T, "effects", lambda e, *_: e[:-1]),
    "apply against effects: the effects of .* do not fit": broken(
        T, "effects", lambda e, *_: e * 2
    ),
    "determinism: legal_moves": broken(T, "legal_moves", lambda m, _: m[:: (-1) ** next(TICKS)]),
    "determinism: check": broken(T, "check", lambda r, *_: r and Refusal("no", f"{next(TICKS)}")),
    "determinism: apply": broken(T, "apply", lambda p, *_: attrs.evolve(p, redeals=next(TICKS))),
    "determinism: outcome": broken(T, "outcome", lambda *_: ("playing", "lost")[next(TICKS) % 2]),
    "determinism: the same seed": broken(
        T, "start", lambda p, _: attrs.evolve(p, redeals=next(TICKS))
    ),
    "sound outcome: outcome gives 'playing'": broken(T, "outcome", lambda o, _: str(o)),
    "sound outcome: the game is won before": broken(T, "outcome", lambda *_: Outcome.WON),
    "sound outcome: the game is won, yet": broken(
        T, "outcome", lambda o, p: Outcome.WON if p.waste else o
    ),
    "sound outcome: the game is lost with": broken(
        T, "outcome", lambda o, p: o if p.stock else Outcome.LOST
    ),
    "sound outcome: every card is on a foundation": broken(Spider, "is_won", lambda *_: False),
    "hidden cards: the refusal": broken(T, "check", peeking_message),
    "hidden cards: the legal moves": broken(T, "veto", peeking_veto),
    "hidden cards: an effect of draw": broken(T, "draw", peeking_draw),
    "round trips: Nameless has no name of its own": type("Nameless", (T,), {})(),
    "round trips: foundation 1 cannot hold": broken(
        Spider, "foundation_holds", lambda h, i, c: not c, suits=1
    ),
    "no crash: VariantError: Broken.afterwards never ends": broken(T, "afterwards", endless),
    "no crash: ZeroDivisionError": broken(T, "start", lambda *_: 1 / 0),
}


@pytest.mark.parametrize("fault", BROKEN)
@pytest.mark.long
def test_a_broken_variant_is_caught_and_its_law_named(fault):
    with pytest.raises(AssertionError, match=rf"breaks the law of {fault}(.|\n)*\nseed: \d+\n"):
        check_variant(BROKEN[fault], positions=600)


def reproduce(variant, report):
    """Follow a report as its reader would, and give the law that breaks and the line's length."""
    seed = re.search(r"^seed: (\d+)$", report, re.MULTILINE)[1]
    moves = re.search(r"^moves: (.*)$", report, re.MULTILINE)[1].replace("(none)", "").split()
    start = re.search(r"^start .*?:\n(.*)\nmoves: ", report, re.MULTILINE | re.DOTALL)
    position = Position.parse(start[1]) if start else Game.new(variant, seed=seed).start
    for move in moves:
        position = variant.apply(position, Move.parse(move))
    with pytest.raises(BrokenLawError) as caught:
        check_position(variant, position)
    return caught.value.law, len(moves)


def test_a_failure_comes_with_a_seed_and_a_short_line():
    variant = broken(T, "legal_moves", lambda moves, p: moves[:-1] if len(p.stock) == 61 else moves)
    with pytest.raises(AssertionError, match="\nmoves: draw draw draw\n") as caught:
        check_variant(variant, seed=5)
    assert reproduce(variant, str(caught.value)) == ("list against check", 3)


def loses_the_last_king(after, position, move):
    nearly_done = sum(map(len, position.foundations)) > 100
    if nearly_done and move.target.kind is PileKind.FOUNDATION:
        return attrs.evolve(after, foundations=position.foundations)
    return after


def loses_the_last_run(after, position, move):
    return (
        attrs.evolve(after, foundations=position.foundations) if all(after.foundations) else after
    )


@pytest.mark.parametrize(
    "variant",
    [broken(T, "apply", loses_the_last_king), broken(Spider, "apply", loses_the_last_run)],
    ids=["forty-thieves", "spider-4"],
)
def test_a_fault_that_shows_only_at_the_end_of_a_game_is_caught(variant):
    with pytest.raises(AssertionError, match="law of conservation") as caught:
        check_variant(variant, positions=600)
    law, length = reproduce(variant, str(caught.value))
    assert (law, length <= 60) == ("conservation", True)


def test_the_state_machine_catches_a_broken_variant():
    with pytest.raises(BrokenLawError, match="list against check"):
        run_state_machine_as_test(
            game_machine(broken(T, "legal_moves", lambda moves, _: moves * 2)),
            settings=settings(phases=[Phase.generate]),
        )


def test_without_hypothesis_the_error_names_the_extra():
    result = python(
        "-c", "import sys; sys.modules['hypothesis'] = None; import patience_rules.testing"
    )
    assert "install patience-rules with its 'testing' extra" in result.stderr
