"""The boards for games in which cards only leave, beside the referee and a plain search."""

import os
from collections import Counter
from random import Random

import attrs
import pytest
import small_endings
from small_endings import can_progress, play_out, texts
from support import table

from patience_rules import (
    Answer,
    Card,
    Game,
    Outcome,
    Pile,
    Rank,
    Rules,
    analysis_report,
    dead_end,
    finishing_moves,
    get_variant,
    safe_moves,
    solve,
    suggest,
)
from patience_rules.analysis.board.choice import removal_board
from patience_rules.analysis.board.removal.backwards import backwards, forwards
from patience_rules.analysis.board.removal.one_pile import OnePileBoard
from patience_rules.analysis.costs.weights import weights_for
from patience_rules.analysis.solver.budget import Budget
from patience_rules.analysis.solver.strategy import MAX_BYTES, finish
from patience_rules.analysis.solver.sweep import search
from patience_rules.analysis.traits import traits_of
from patience_rules.games import Golf
from patience_rules.model.card import DECK
from patience_rules.parts import (
    NOTHING,
    Dealt,
    Goal,
    Hand,
    Pairs,
    Shape,
    Suits,
    ToFoundation,
    ToWaste,
    UpOrDown,
    declare,
)
from patience_rules.rules.any_variant import rulebook_of

DEALS = 60 * int(os.environ.get("PATIENCE_DEPTH", "1"))


def small(ranks, *, suits="CDHS", copies=1, settings=None, **parts):
    """A game with a pack of a few ranks."""
    pack = tuple(Card(rank, suit) for rank in ranks for suit in suits) * copies
    members = {"name": "small", "pack": pack, "foundations": 1, **(settings or {})}
    return declare(**parts)(type("Small", (Rules,), members))()


def one_pile(order, ranks=(1, 2, 3, 4, 5), suits="CDH", columns=(3, 3), dealt=1, **parts):
    shape = {} if "shape" in parts else dict(zip(("columns", "column_cards"), columns, strict=True))
    parts = {"is_won": Goal.CLEAR_COLUMNS, "start": Dealt(to_foundation=dealt), **parts}
    return small(
        ranks,
        suits=suits,
        settings={"has_waste": False, **(shape or {"face_down": 1})},
        builds=NOTHING,
        fills_space=NOTHING,
        foundation_takes=order,
        draw=ToFoundation(),
        **parts,
    )


def pyramid(draw, *, overlap=False, rows=4, **parts):
    pairs = Pairs(13, overlap=overlap)
    return small(
        (1, 12, 6, 7, 13), shape=Shape.pyramid(rows), foundation_takes=pairs, draw=draw, **parts
    )


ANY, WRAP, ROUND = UpOrDown(Suits.ANY), UpOrDown(Suits.ANY, wrap=True), (12, 13, 1, 2, 3)
CLEAR, COLUMNS = Goal.CLEAR_COLUMNS, {"columns": 4, "column_cards": 4, "has_waste": False}
WITH_NO_STOCK = {
    "a first card": one_pile(WRAP, (12, 13, 13, 1, 1, 2), "CD", (3, (4, 4, 3))),
    "no first card": one_pile(ANY, (1, 2, 2, 3, 3, 4), "CD", (4, 3), dealt=0),
    "one way only": one_pile(
        UpOrDown(Suits.ANY, stops_at=4), (*[2, 3] * 4, 3, 4), "C", (3, 3), dealt=1
    ),
}
GAMES = {
    **WITH_NO_STOCK,
    "golf": one_pile(ANY),
    "round the corner": one_pile(WRAP, ROUND),
    "a stopping rank": one_pile(UpOrDown(Suits.ANY, stops_at=3)),
    "by colour": one_pile(UpOrDown(Suits.ALTERNATING), (1, 2, 2, 3), "CDHS", (3, 2)),
    "the stock must go too": one_pile(ANY, is_won=Goal.ALL_UP),
    "a reserve may stay": one_pile(ANY, start=Dealt(to_foundation=1, reserves=(3,))),
    "peaks": one_pile(ANY, shape=Shape.peaks(2, rows=3), ranks=range(1, 7)),
    "a hand, once": pyramid(Hand()),
    "a hand, twice": pyramid(Hand(passes=2)),
    "a hand, for ever": pyramid(Hand(passes=None)),
    "a hand, and only the shape": pyramid(Hand(), is_won=CLEAR),
    "overlapping pairs": pyramid(Hand(), overlap=True),
    "no overlap with a face-down card": pyramid(Hand(), overlap=True, settings={"face_down": 1}),
    "by ones": pyramid(ToWaste(passes=2), is_won=CLEAR),
    "by twos": pyramid(ToWaste(2, passes=2), is_won=CLEAR),
    "by threes, for ever": pyramid(ToWaste(3, passes=None), is_won=CLEAR),
    "reserves": pyramid(ToWaste(), start=Dealt(reserves=(5, 5))),
    "sevens with sevens": small(
        (1, 13, 7, 5, 9), settings={**COLUMNS, "column_cards": 5}, foundation_takes=Pairs(14)
    ),
    "twins": small(
        range(1, 5), suits="CD", copies=2, settings=COLUMNS, foundation_takes=Pairs("rank")
    ),
}


def positions(variant):
    """Fresh deals, and the same after a few moves."""
    for seed in range(DEALS):
        game, random = Game.new(variant, seed=seed), Random(seed)
        for _ in range(seed % 3 * seed % 17):
            game = game.play(random.choice(game.legal_moves())) if game.legal_moves() else game
        if game.outcome is Outcome.PLAYING:
            yield game.position


def can_win(variant, position):
    """Only the foundation's top card matters here, and where cards pair, not even that."""
    pairs = rulebook_of(variant).founding.pairing

    def forget(position):
        top = () if pairs else position.foundations[0].cards[-1:]
        return attrs.evolve(position, foundations=[Pile(top)])

    return small_endings.can_win(variant, position, forget=forget)


def board_of(variant, position, *, masked):
    traits = traits_of(rulebook_of(variant), position)
    return removal_board(traits, position, weights_for(traits, "solver"), masked=masked)


@pytest.mark.parametrize("variant", GAMES.values(), ids=GAMES)
@pytest.mark.long
def test_every_answer_agrees_with_a_plain_search(variant):
    tally = Counter()
    for position in positions(variant):
        assert board_of(variant, position, masked=False)
        truth = can_win(variant, position)
        tally[truth] += 1
        assert solve(variant, position).verdict == ("won" if truth else "lost"), position
        if truth:
            assert can_win(variant, play_out(variant, position, safe_moves(variant, position)))
        if line := finishing_moves(variant, position):
            assert variant.outcome(play_out(variant, position, line)) is Outcome.WON, position
        way = can_progress(variant, position, 10_000)
        assert dead_end(variant, position).answer is (Answer.NO if way else Answer.YES), position
    assert min(tally[True], tally[False]) >= 3


BUILT_IN = "golf black-hole all-in-a-row tri-peaks pyramid pyramid+overlap giza king-tut nestor"


@pytest.mark.parametrize(
    "variant",
    [*GAMES.values(), *map(get_variant, BUILT_IN.split())],
    ids=[*GAMES, *BUILT_IN.split()],
)
def test_a_masked_board_makes_the_referees_moves(variant):
    """It follows each game for as long as no unseen card shows."""
    for seed in range(4):
        game, random, state = Game.new(variant, seed=seed), Random(seed), None
        while game.outcome is Outcome.PLAYING and game.move_count < 80:
            if state is None or state.has_turned:
                board = board_of(variant, game.position, masked=True)
                state = board.start()
            children = {board.moves(state, it[-1])[0]: it for it in board.children(state, 0)}
            listed = {
                frozenset((move.source, move.target))
                for move in game.legal_moves()
                if move.source.kind != "stock"
            }
            assert listed == {
                frozenset((it.source, it.target)) for it in children if it.source.kind != "stock"
            }
            assert set(children) <= set(game.legal_moves())
            assert board.may_draw(state) == ("draw" in texts(game.legal_moves()))
            move = random.choice(list(children))
            game, state = game.play(move), board.enter(state, children[move], 0)
            assert board.is_won(state) == (game.outcome is Outcome.WON)


@pytest.mark.parametrize("variant", WITH_NO_STOCK.values(), ids=WITH_NO_STOCK)
def test_the_reversed_game_is_won_just_when_the_game_is(variant):
    for position in positions(variant):
        board = board_of(variant, position, masked=False)
        reversed_game = backwards(board.leaving, position)
        board = OnePileBoard(board.traits, *reversed_game, board.weights, masked=False)
        line = finish(search(board, Budget(), max_bytes=MAX_BYTES))
        assert (line is not None) == can_win(variant, position), position
        if line:
            won = play_out(variant, position, forwards(line, position))
            assert variant.outcome(won) is Outcome.WON


def test_a_deal_that_is_lost_at_the_bottom_of_its_columns_is_decided_from_there():
    position = Game.new("all-in-a-row", seed=1038).position
    assert solve("all-in-a-row", position, max_nodes=10_000).verdict == "lost"


def own_golf(rule):
    def foundation_takes(self, index, pile, card):
        return Golf.foundation_takes(self, index, pile, card) and rule(pile)

    return type("Own", (Golf,), {"name": "own", "foundation_takes": foundation_takes})()


def by_matching(pile):
    match pile.cards:
        case [*_, under, top]:
            return under.rank != top.rank
    return True


def by_matching_the_top(pile):
    match pile.cards:
        case [*_, top]:
            return top.rank != Rank.KING
    return True


def by_catching(pile):
    try:
        return pile.cards[-2].rank != Rank.KING
    except LookupError:
        return True


@pytest.mark.parametrize(
    ("rule", "reads_only_the_top"),
    [
        (lambda pile: pile.top is None or pile.top.rank != Rank.KING, True),
        (lambda pile: not pile.cards or pile.cards[-1].rank != Rank.KING, True),
        (lambda pile: len(pile) == 0 or pile.top.rank != Rank.KING, True),
        (by_matching_the_top, True),
        (by_matching, False),
        (by_catching, False),
        (lambda pile: len(pile) != 40, False),
        (lambda pile: DECK[0] not in pile.cards[:-1], False),
        (lambda pile: len(set(pile.cards)) < 30, False),
        (lambda pile: len(str(pile)) < 90, False),
        (lambda pile: pile.cards != DECK[:5], False),
        (lambda pile: not isinstance(pile.cards, tuple) or len(pile) < 30, False),
    ],
)
def test_a_def_gets_the_board_only_if_it_reads_just_the_top(rule, reads_only_the_top):
    variant = own_golf(rule)
    board = board_of(variant, Game.new(variant, seed=1).position, masked=False)
    assert (board is not None) == reads_only_the_top


def test_a_win_that_hangs_on_a_buried_card_is_found():
    variant = own_golf(lambda pile: len(pile) < 3 or pile.cards[-2].rank == 6 or len(pile) > 3)
    position = table(variant, "4C", "6C", "9D 8D 7D 6D 5D", foundations=["5C"], stock="5H 5S")
    assert (
        (solve(variant, position).verdict == "won")
        == small_endings.can_win(variant, position)
        is True
    )


@pytest.mark.parametrize("hook", ["veto", "afterwards", "extra_moves"])
def test_any_other_def_keeps_a_game_off_the_board(hook):
    parent = type(get_variant("pyramid"))
    rule = {"veto": lambda *_: None}.get(hook, lambda *_: ())
    variant = type("Own", (parent,), {"name": "own", hook: rule})()
    assert board_of(variant, Game.new(variant, seed=1).position, masked=False) is None
    assert hook in analysis_report(variant).weakened_by


def test_a_position_that_the_game_could_not_reach_is_searched_by_the_rules():
    position = attrs.evolve(Game.new("giza", seed=1).position, stock=Pile.parse("KS"))
    assert board_of(get_variant("giza"), position, masked=False) is None


@pytest.mark.parametrize(
    ("key", "has_safe_moves"), [("pyramid", True), ("tri-peaks", False), ("nestor", False)]
)
def test_the_report_finds_every_rule_read(key, has_safe_moves):
    report = analysis_report(key)
    assert (report.weakened_by, report.has_safe_moves) == ((), has_safe_moves)


def last_row(*cards):
    return [""] * (28 - len(cards)) + list(cards)


def test_kings_are_safe_unless_they_would_shift_a_draw_of_three():
    pyramid, king_tut = get_variant("pyramid"), get_variant("king-tut")
    position = table(pyramid, *last_row("KC", "5C"), waste="KD", reserves=["2C"], stock="8C JC")
    assert sorted(texts(safe_moves(pyramid, position))) == ["t27-f1", "w-f1"]
    position = table(king_tut, *last_row("KC", "5C"), waste="KD", stock="8C JC")
    assert texts(safe_moves(king_tut, position)) == ["t27-f1"]


def test_a_tap_and_a_hint_keep_the_only_partner_of_a_covered_card():
    """The 9S lies under the 5H, so it needs the 5C, and the 5H needs the 9D."""
    variant = get_variant("fourteen")
    position = table(variant, "9S 5H", "5C", "9D")
    assert texts(suggest(variant, position, source="t3")) == ["t3-t1", "t3-t2"]
    assert texts(suggest(variant, position))[0] == "t1-t3"
