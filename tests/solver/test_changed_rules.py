"""A subclass that changes a rule must never get the answer for its parent's rules."""

import pytest
from endings import can_be_won, ending, narrow, play_out, thieves_position
from support import FIRST_KEYS

from patience_rules import (
    FortyThieves,
    Game,
    IllegalMoveError,
    Move,
    Outcome,
    PileKind,
    Refusal,
    Spider,
    Verdict,
    get_variant,
    solve,
)
from patience_rules.analysis.solver import strategy
from patience_rules.analysis.solver.families import plays_like_spider, plays_like_thieves

Thieves, SmallSpider = narrow(FortyThieves), narrow(Spider)
NO = Refusal("house-rule", "not in this house")
NEEDS_COLUMN_1 = thieves_position([13] * 5 + [12, 10, 10], "|QS JS KS|QS JS KS", stock="KH")


def to_first_column(move):
    return move != Move.DRAW and (move.target.kind, move.target.index) == (PileKind.TABLEAU, 0)


def changed(parent, **members):
    return type("Changed", (parent,), {"name": "changed", **members})()


def refusing_apply(self, position, move):
    if to_first_column(move):
        raise IllegalMoveError(NO)
    return Thieves.apply(self, position, move)


def listing(parent):
    def legal_moves(self, position):
        moves = parent.legal_moves(self, position)
        return tuple(move for move in moves if not to_first_column(move))

    return legal_moves


def sudden_death(self, position):
    return Outcome.LOST if position.tableau[0] else Thieves.outcome(self, position)


def veto(self, position, move):
    return NO if to_first_column(move) else None


CHANGES = {
    "builds": (Thieves, {"builds": lambda self, card, onto: card.rank == onto.rank + 1}),
    "joins": (Thieves, {"joins": lambda self, card, onto: True}),
    "fills_space": (Thieves, {"fills_space": lambda self, cards: cards[0].rank == 1}),
    "veto": (Thieves, {"veto": veto}),
    "refuse_draw": (Thieves, {"refuse_draw": lambda self, position: NO}),
    "is_won": (Thieves, {"is_won": lambda self, position: len(position.tableau[1]) > 6}),
    "legal_moves": (Thieves, {"legal_moves": listing(Thieves)}),
    "spider builds": (SmallSpider, {"builds": lambda self, card, onto: card.rank < onto.rank < 9}),
    "spider joins": (SmallSpider, {"joins": lambda self, card, onto: False}),
    "spider veto": (SmallSpider, {"veto": veto}),
    "spider refuse_draw": (SmallSpider, {"refuse_draw": lambda self, position: NO}),
}


@pytest.mark.parametrize(("parent", "members"), CHANGES.values(), ids=CHANGES)
def test_a_changed_hook_changes_the_verdict(parent, members):
    variant = changed(parent, **members)
    for seed in range(60):
        position = ending(parent(), seed, depth=4)
        verdict = solve(variant, position).verdict
        assert verdict is (Verdict.WON if can_be_won(variant, position) else Verdict.LOST)
        if verdict is not solve(parent(), position).verdict:
            return
    pytest.fail("no ending tells the subclass from its parent")


@pytest.mark.parametrize(
    "members",
    [
        {"check": lambda self, at, move: veto(self, at, move) or Thieves.check(self, at, move)},
        {"apply": refusing_apply},
        {"outcome": sudden_death},
    ],
    ids=["check", "apply", "outcome"],
)
def test_a_changed_protocol_method_is_obeyed(members):
    assert solve(Thieves(), NEEDS_COLUMN_1).verdict is Verdict.WON
    assert solve(changed(Thieves, **members), NEEDS_COLUMN_1).verdict is Verdict.LOST


class ByProtocol:
    """Fits the protocol without `Rules`, and treats column 1 unlike the others."""

    def __init__(self):
        self._inner = changed(Thieves, veto=veto)

    def __getattr__(self, name):
        return getattr(self._inner, name)


def test_a_variant_that_only_fits_the_protocol_is_solved():
    variant = ByProtocol()
    for seed in range(16):
        position = ending(Thieves(), seed, depth=4)
        solution = solve(variant, position)
        assert solution.verdict is (Verdict.WON if can_be_won(variant, position) else Verdict.LOST)
        if solution.verdict is Verdict.WON:
            assert play_out(variant, position, solution.moves) is Outcome.WON


def is_tuned(variant):
    position = Game.new(variant, seed=1).position
    return plays_like_thieves(variant, position) or plays_like_spider(variant, position)


def test_every_relative_but_courtyard_gets_a_tuned_search(own_registry):
    assert [key for key in FIRST_KEYS if not is_tuned(get_variant(key))] == ["courtyard"]


@pytest.mark.parametrize("parent", [FortyThieves, Spider])
def test_a_subclass_is_tuned_only_while_its_rules_fit_the_tables(parent):
    assert is_tuned(changed(parent, columns=8, builds=lambda self, card, on: card.rank < on.rank))
    assert not is_tuned(changed(parent, cells=1))
    assert not is_tuned(changed(parent, foundation_returns=True))
    for hook in ("draw", "afterwards", "foundation_takes", "effects"):
        same = getattr(parent, hook)
        assert not is_tuned(changed(parent, **{hook: lambda *given, same=same: same(*given)}))


@pytest.mark.parametrize("members", [{"veto": veto}, {"apply": refusing_apply}])
def test_a_line_that_does_not_replay_is_never_returned(monkeypatch, members):
    variant = changed(Thieves, **members)
    monkeypatch.setattr(strategy, "plays_like_thieves", lambda rules, position: True)
    assert solve(variant, NEEDS_COLUMN_1).verdict is Verdict.LOST
