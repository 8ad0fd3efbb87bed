"""A subclass that changes a rule must never get the answer for its parent's rules."""

import pytest
from endings import can_be_won, ending, narrow, play_out, thieves_position
from support import ALL_KEYS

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
    analysis_report,
    get_variant,
    solve,
)
from patience_rules.analysis.solver import strategy
from patience_rules.rules.authoring.fields import settings_of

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


def test_a_line_that_does_not_replay_is_never_returned(monkeypatch):
    monkeypatch.setattr(strategy, "is_read_in_full", lambda traits, position: True)
    variant = changed(Thieves, veto=veto)
    assert solve(variant, NEEDS_COLUMN_1).verdict is Verdict.UNKNOWN


def test_every_built_in_game_but_these_is_read_in_full():
    reports = {key: analysis_report(key) for key in ALL_KEYS}
    is_weak = {key: r.weakened_by for key, r in reports.items() if "Weakened" in str(r)}
    redealt = "irmgard la-belle-lucie super-flower-garden trefoil cruel perseverance crescent"
    assert {key for key, hooks in is_weak.items() if hooks == ("draw",)} == set(redealt.split())
    others = "duchess eagle-wing strategy clock monte-carlo weddings baroness aces-up accordion"
    others += " montana spaces blue-moon red-moon"
    assert set(is_weak) == {*redealt.split(), *others.split()}


@pytest.mark.parametrize("parent", [FortyThieves, Spider])
def test_only_a_hook_that_sees_the_table_weakens_analysis(parent):
    def weakened_by(**members):
        return analysis_report(changed(parent, **members)).weakened_by

    assert weakened_by(cells=1, builds=lambda self, card, on: card.rank < on.rank) == ()
    assert weakened_by(fills_space=lambda self, cards: cards[0].rank > 9) == ()
    for hook in ("veto", "afterwards", "is_won", "effects"):
        same = getattr(parent, hook)
        assert weakened_by(**{hook: lambda *given, same=same: same(*given)}) == (hook,)


def test_the_report_says_what_is_lost():
    assert analysis_report(Thieves()).has_safe_moves
    report = analysis_report(changed(Thieves, veto=veto))
    assert not report.has_safe_moves
    assert "Weakened by veto" in str(report)
    assert "only fits the protocol" in str(analysis_report(ByProtocol()))


@pytest.mark.parametrize("key", ["streets", "spider-2"])
def test_a_veto_that_refuses_nothing_costs_no_win(key):
    parent = get_variant(key)
    variant = type("Vetoing", (type(parent),), {"name": "vetoing", "veto": lambda *_: None})
    variant = variant(**settings_of(parent))
    position = Game.new(parent, seed=1001).position
    won = solve(parent, position, max_nodes=30_000)
    assert won
    # A tenth more goes to the search that asks the variant for every move.
    assert solve(variant, position, max_nodes=won.nodes * 11 // 10).moves == won.moves
