"""Shapes, pairs, the hand, gaps, series and redeals, each on a small table."""

import hashlib

import attrs
import pytest
from support import (
    ALL_KEYS,
    assert_as_kept,
    assert_complaints_as_kept,
    mine,
    played,
    refused,
    run,
    table,
)

from patience_rules import (
    Card,
    Deal,
    DealError,
    Game,
    Move,
    Outcome,
    Pile,
    PileId,
    PileKind,
    Position,
    Rank,
    Scoring,
    VariantError,
    about,
    dumps,
    get_variant,
    loads,
    options_of,
    share_code,
    shared_game,
)
from patience_rules.games import Accordion, Golf, Klondike, LaBelleLucie, Montana, Pyramid, TriPeaks
from patience_rules.parts import (
    ANYTHING,
    CloseUp,
    Dealt,
    Down,
    FollowTheLeader,
    Gaps,
    Groups,
    Hand,
    Jumps,
    Never,
    Only,
    Pairs,
    Reshuffle,
    Series,
    Shape,
    Steps,
    Suits,
    ToWaste,
    UpOrDown,
    declare,
)
from patience_rules.rules.any_variant import rulebook_of


def legal(variant, position):
    return " ".join(sorted(map(str, variant.legal_moves(position))))


SMALL = Shape.pyramid(3)


def test_the_ready_shapes_cover_as_the_books_say():
    pyramid, peaks = Shape.pyramid(7).covers, Shape.peaks(3).covers
    rows = [row for row in range(1, 7) for _ in range(row)]
    assert pyramid == (*((at + row, at + row + 1) for at, row in enumerate(rows)), *[()] * 7)
    tops = [(3, 4), (5, 6), (7, 8), (9, 10), (10, 11), (12, 13), (13, 14), (15, 16), (16, 17)]
    assert peaks == (*tops, *((at + 9, at + 10) for at in range(9, 18)), *[()] * 10)
    assert Shape.grid(5, 5).covers == Shape.fans(18).covers == ()


def test_a_drawn_shape_is_the_one_in_the_picture():
    assert Shape.drawn("\r\n    ..#\r\n     # #\r\n    # # #\r\n") == SMALL
    assert Shape.drawn("# #\n# #", overlap=False) == Shape.grid(2, 2)


MISTAKES = [
    (lambda: Shape.drawn("# x"), "draw a shape with #, dots and spaces, not 'x'"),
    (lambda: Shape.drawn("\t#"), "draw a shape with #, dots and spaces, not '\\\\t'"),
    (lambda: Shape.drawn("##"), "with a space between two in a row"),
    (lambda: Shape([(0, 0), (0, 0)]), "two places of the shape lie at the same point"),
    (lambda: Shape([(0, float("nan"))]), "a coordinate must be from 0 to 200"),
    (lambda: Shape.grid(10, 10), "the number of places must be from 0 to 99, not 100"),
    (lambda: Shape(at={"t1": (0, 0)}), "give t1 among the places"),
    (lambda: Pairs("colour"), "what a pair shares must be"),
    (lambda: Series(Rank.ACE, step=0), "a step other than 0"),
    (lambda: Hand(draws=False, passes=2), "no waste to turn over"),
    (lambda: ToWaste(3, waits=True), "holds one card"),
    (lambda: Never(PileKind.STOCK, PileKind.WASTE), "no player moves a card"),
    (lambda: mine(Pyramid, {"columns": 10}), "sets columns = 10, but its shape has 28 places"),
    (lambda: mine(members={"shape": SMALL}), r"write @declare\(shape=...\) above it"),
    (lambda: mine(Montana, start=Dealt()), "has no gap to fill"),
    (lambda: mine(Montana, shape=Shape.grid(4, 13)), "needs 12 places in each row, but has 4"),
    (lambda: mine(Klondike, start=Dealt(removes=Rank.ACE)), "removes cards from places"),
    (lambda: mine(Pyramid, draw=Reshuffle(2, size=3)), "its places hold one card each"),
    (lambda: mine(Golf, shape=SMALL), "deals several cards to a place"),
    (lambda: mine(shape=SMALL, builds=Down()), "builds on places of one card"),
    (lambda: mine(Klondike, foundation_takes=Pairs(13)), "which cannot come back"),
    (lambda: mine(Pyramid, {"foundations": 2}), "needs one foundation"),
    (lambda: mine(Pyramid, fills_space=Gaps()), "gaps in rows, which must not overlap"),
    (lambda: mine(Pyramid, draw=CloseUp()), "closes up places, which must not overlap"),
    (lambda: mine(Pyramid, extra_moves=Jumps([1])), "jumps between places, which must not"),
    (lambda: mine(shape=Shape.grid(4, 4), extra_moves=Jumps([1])), "foundation_takes=Discards"),
    (lambda: mine(Klondike, fills_space=Only(PileKind.RESERVE)), "from a reserve, but has none"),
    (lambda: mine(Klondike, fills_space=Only(PileKind.CELL)), "from a cell, but has none"),
    (lambda: mine(LaBelleLucie, fills_space=Only(PileKind.WASTE)), "from the waste, but has none"),
    (lambda: mine(LaBelleLucie, fills_space=Only(PileKind.FOUNDATION)), "but cards stay there"),
    (lambda: Shape([(-1, 0)]), "a coordinate must be from 0 to 200"),
    (lambda: mine(Pyramid, {"has_waste": False}), "draws from its hand, but has no waste"),
    (lambda: mine(Klondike, foundation_takes=FollowTheLeader()), "no card on its first foundation"),
    (lambda: Dealt(reserves=(1,) * 100), "the number of reserves must be"),
    (lambda: Jumps([]), "needs a distance"),
    (lambda: Jumps([0]), "each distance must be from 1"),
    (lambda: mine(LaBelleLucie, draw=Reshuffle(2, size=2)), "raise size to 3"),
    (lambda: mine(LaBelleLucie, {"face_down": 1}), "must lie face up"),
    (lambda: mine(LaBelleLucie, {"column_cards": 2}), "has cards left to draw"),
]


@pytest.mark.parametrize(("make", "message"), MISTAKES)
def test_a_mistake_is_named(make, message):
    with pytest.raises(VariantError, match=message):
        make()


def test_the_whole_wording_of_the_mistakes():
    assert_complaints_as_kept("mistakes.txt", [make for make, _ in MISTAKES])


def test_what_just_fits_is_no_mistake():
    assert Shape([(200, 200)]).places == ((200, 200),)
    assert Shape.fans(7, across=3).fan == "right"
    assert Dealt(plays_up="skip").plays_up == "skip"
    rows = {"column_cards": (*[1] * 12, 0) * 4, "pack": Montana().pack[:48]}
    assert mine(Montana, {**rows, "base_rank": Rank.ACE}, start=Dealt()).columns == 52


def test_a_picture_is_no_list_of_points():
    with refused(TypeError, "a shape takes a list of points: for a picture, use Shape.drawn"):
        Shape("# #")


def test_a_shape_gives_the_class_its_numbers():
    variant = mine(shape=SMALL, foundation_takes=Pairs(13))
    assert (variant.columns, variant.foundations) == (6, 1)
    assert not variant.builds(Card.parse("5C"), Card.parse("6C"))
    assert not variant.fills_space((Card.parse("KC"),))


def test_a_shape_may_depend_on_an_option():
    @attrs.frozen(kw_only=True)
    @declare(shape=lambda game: Shape.pyramid(game.rows))
    class Mine(Pyramid):
        name = "mine"
        rows: int = 3

    assert (Mine().columns, Mine(rows=4).columns) == (6, 10)


def test_an_option_may_be_called_shape():
    @attrs.frozen(kw_only=True)
    class Mine(Klondike):
        name = "mine"
        shape: str = "wide"

    assert Game.new(Mine(shape="tall"), seed=1).start == Game.new("klondike", seed=1).start


def test_only_free_cards_pair_and_a_pair_is_one_move():
    variant = mine(shape=SMALL, foundation_takes=Pairs(13))
    position = table(variant, "KS", "6D", "QC", "", "7C", "6H", waste="AC 6S")
    assert legal(variant, position) == "t5-t6 t5-w t6-t5 w-t5"
    effects = variant.effects(position, Move.parse("t6-t5"))
    assert [it.to_dict() for it in effects] == [
        {"kind": "transfer", "source": source, "target": "f1", "cards": [card], "removed": True}
        for source, card in (("t6", "6H"), ("t5", "7C"))
    ]
    assert legal(variant, position.after(effects)) == ""


def test_a_card_pairs_with_its_last_cover_only_by_the_house_rule():
    variant = mine(shape=SMALL, foundation_takes=Pairs(13))
    eased = next(it for it in options_of(variant) if it.name == "overlap").choose(True)
    position = table(variant, "7S", "6D", "", "", "7C")
    assert (legal(variant, position), legal(eased, position)) == ("", "t2-t5 t5-t2")


def test_a_covered_card_cannot_be_lifted_and_the_refusal_names_what_shows():
    game = Game.new("tri-peaks", seed=1)
    assert [str(lift.source) for lift in game.view().lifts] == [f"t{n}" for n in range(19, 29)]
    covers = tuple(game.position.tableau[at].top for at in (18, 19))
    for place in ("t10", "t1"):
        assert (game.check_lift(place).reason, game.check_lift(place).cards) == ("covered", covers)


def test_a_card_turns_up_in_the_move_that_frees_it():
    variant = mine(TriPeaks, shape=SMALL)
    position = table(variant, "<KS>", "<6D>", "<QC>", "", "7C", "", foundations=["8H"])
    after = variant.apply(position, Move.parse("t5-f1"))
    assert [str(pile) for pile in after.tableau[:3]] == ["<KS>", "6D", "QC"]


@pytest.mark.parametrize(
    ("match", "moves"),
    [
        (10, "t1-t2 t2-t1 t4-f1"),
        ("rank", "t2-t3 t3-t2"),
        ("suit", "t1-t4 t4-t1"),
        (lambda card, other: card.rank == other.rank + 4, "t2-t4 t3-t4 t4-t2 t4-t3"),
    ],
)
def test_pairs_go_by_sum_rank_suit_or_a_test(match, moves):
    variant = mine(members={"columns": 4}, foundation_takes=Pairs(match))
    cards = ("4C", "6D", "6H" if match != 10 else "2H", "TC")
    assert legal(variant, table(variant, *cards)) == moves


def test_a_move_that_could_build_or_pair_is_the_pair():
    variant = mine(members={"columns": 3}, builds=Down(Suits.ANY), foundation_takes=Pairs(13))
    position = table(variant, "6C", "7D", "8H")
    assert legal(variant, position) == "t1-t2 t2-t1 t2-t3"
    assert len(variant.apply(position, Move.parse("t1-t2")).foundations[0]) == 2
    assert str(variant.apply(position, Move.parse("t2-t3")).tableau[2]) == "8H 7D"


def test_neighbours_are_the_columns_side_by_side_and_a_lone_card_is_no_pair():
    variant = mine(
        members={"columns": 4},
        builds=Down(Suits.ANY),
        fills_space=ANYTHING,
        foundation_takes=Pairs(13, neighbours=True),
    )
    position = table(variant, "6C", "7D", "", "7H")
    moves = ("t1-t2", "t1-t4", "t1-t3")
    after = [variant.apply(position, Move.parse(move)) for move in moves]
    assert [len(it.foundations[0]) for it in after] == [2, 0, 0]


def test_a_covered_place_is_no_target():
    variant = mine(TriPeaks, shape=SMALL, fills_space=ANYTHING)
    position = table(variant, "", "", "", "", "7C", "", foundations=["KH"])
    assert legal(variant, position) == "t5-t1 t5-t4 t5-t6"


def test_only_a_move_between_two_cards_in_places_is_a_jump():
    variant = mine(Accordion, fills_space=ANYTHING, afterwards=())
    position = table(variant, "2C", "5C")
    removed, _ = variant.effects(position, Move.parse("t2-t1"))
    assert removed.to_dict()["removed"]
    assert len(variant.effects(position, Move.parse("t2-t3"))) == 1


def test_a_line_with_a_gap_and_no_stock_closes_and_nothing_fills_it():
    closed = get_variant("accordion").afterwards(table("accordion", "2C", "", "5D"))
    assert [effect.to_dict()["kind"] for effect in closed] == ["rearrange"]


def test_a_def_for_single_cards_keeps_the_pairs():
    takes = {"foundation_takes": lambda self, index, pile, card: card.rank == Rank.ACE}
    variant = mine(type(mine(shape=SMALL, foundation_takes=Pairs(13))), takes)
    assert legal(variant, table(variant, *[""] * 3, "AC", "6D", "7H")) == "t4-f1 t5-t6 t6-t5"


def test_the_hand_is_refilled_in_the_same_move_and_the_passes_run_out():
    game = Game.new("pyramid", seed=1)
    hand, stock = game.position.reserves[0], game.position.stock
    once = played(game, ["draw"] * 24)
    assert (len(once.position.stock), len(once.position.reserves[0])) == (0, 0)
    again = once.play("draw").position
    assert (again.reserves[0], again.stock, again.waste) == (hand, stock, Pile())
    assert played(game, ["draw"] * 74).check("draw").reason == "no-redeal"


def test_the_versions_of_pyramid_are_house_rules_and_deal_the_same_cards():
    book, plain = (Game.new(key, seed=1) for key in ("pyramid+passes-1+no-hand", "pyramid"))
    assert (book.start.tableau, book.start.reserves) == (plain.start.tableau, ())
    assert book.start.stock.cards == plain.start.stock.cards + plain.start.reserves[0].cards
    assert played(book, ["draw"] * 24).check("draw").reason == "empty-stock"
    cleared = table("pyramid", stock="2C")
    assert get_variant("pyramid+no-all-cards").outcome(cleared) is Outcome.WON
    assert get_variant("pyramid").outcome(cleared) is Outcome.PLAYING


def small_game(key, *places, foundation="", hand=""):
    variant = get_variant(key)
    used = Pile.parse(" ".join((*places, foundation, hand))).cards
    rest = " ".join(str(card) for card in variant.pack if card not in used)
    start = table(variant, *places, foundations=[foundation], reserves=[hand] * bool(hand))
    return Game.from_position(variant, attrs.evolve(start, stock=Pile.parse(rest)))


def scores(game, moves):
    return [(game := game.play(move)).score for move in moves.split()]


def test_streaks_rise_until_a_draw_and_the_peaks_earn_more_in_turn():
    game = small_game("tri-peaks+scoring-streaks", "3C", "QH", "JH", "2C", foundation="AC")
    assert str(game.position.stock.cards[-1]) == "KS"
    assert scores(game, "t4-f t1-f draw t2-f t3-f") == [100, 900, 900, 2_000, 7_300]
    assert played(game, ["t4-f", "t1-f"]).undo().score == 100


def test_three_peaks_doubles_for_each_peak_and_pays_for_the_stock_that_is_left():
    game = small_game("tri-peaks+scoring-three-peaks", "2C", "3C", "4C", foundation="AC")
    first, second, last = scores(game, "t1-f t2-f t3-f")
    assert (first - game.score, second - first) == (10 + 2, 20 + 4)
    assert last - second == 40 + 8 + 10 * 48
    cards = ["7C", *[""] * 17, "2C", "3C", "4C", "5C", "6C"]
    game = small_game("tri-peaks+scoring-three-peaks", *cards, foundation="AC")
    *streak, last = scores(game, "t19-f t20-f t21-f t22-f t23-f t1-f")
    assert [score - game.score for score in streak] == [4, 8, 12, 16, 24]
    assert last - streak[-1] == 40 + 2 * 8 + 10 * 45


def test_rows_earn_more_towards_the_top():
    game = small_game("pyramid+scoring-rows", "KC", "6D", "7H", hand="2C")
    assert scores(game, "t2-t3 t1-f") == [255, 760]


@pytest.mark.parametrize("scoring", [Scoring.THREE_PEAKS, Scoring.STREAKS, Scoring.ROWS])
def test_a_formula_travels_in_a_save_and_a_share_code(scoring):
    game = Game.new("elevator", seed=1, scoring=scoring)
    assert loads(dumps(game)).scoring == shared_game(share_code(game)).scoring == scoring


def test_nothing_goes_on_the_stopping_rank():
    variant = mine(Golf, foundation_takes=UpOrDown(Suits.ANY, stops_at=Rank.KING))
    assert legal(variant, table(variant, "QC", foundations=["KD"])) == ""
    assert legal(variant, table(variant, "KC", foundations=["QD"])) == "t1-f1"
    assert "Nothing goes on a king." in about(variant).rules


def test_a_series_counts_round_the_corner_and_then_stops():
    series = Series(Rank.QUEEN, Rank.THREE, step=2), Series(Card.parse("2S"), step=-1)
    variant = mine(members={"columns": 4}, foundation_takes=Steps(*series))
    for held, moves in [("", "t1-f1 t4-f2"), ("QD", "t2-f1 t4-f2"), ("QD AD 3D", "t4-f2")]:
        position = table(variant, "QC", "AH", "5C", "2S", foundations=[held])
        assert " ".join(it for it in legal(variant, position).split() if "-f" in it) == moves


def test_a_foundation_that_no_card_can_start_is_named():
    twice = Steps(*[Series(Card.parse("2S"))] * 2)
    variant = mine(
        members={"columns": 4}, start=Dealt(starts_foundations=True), foundation_takes=twice
    )
    with refused(VariantError, "Mine has no card left to start foundation 2 with"):
        Game.new(variant)


def in_the_order_of(seed, items):
    def digest(at):
        return hashlib.sha256(f"{seed}:{at}".encode()).digest()

    return [items[at] for at in sorted(range(len(items)), key=digest)]


def test_a_shuffled_redeal_is_as_the_manual_says():
    game = Game.new("la-belle-lucie", seed=1)
    shuffle = hashlib.sha256(b"seed:1").hexdigest()[:32]
    assert game.position.shuffle == shuffle
    for number in (1, 2):
        gathered = [card for pile in game.position.tableau for card in pile.cards]
        game = game.play("draw")
        dealt = in_the_order_of(f"{shuffle}:{number}", gathered)
        assert [list(pile.cards) for pile in game.position.tableau] == [
            dealt[at : at + 3] for at in range(0, 54, 3)
        ]
        assert len(game.effects) == 1


@pytest.mark.parametrize("key", ["la-belle-lucie", "montana", "spaces", "blue-moon"])
def test_a_shuffle_holds_through_undo_text_and_saves_and_never_shows(key):
    game = Game.new(key, seed=1)
    redealt = game.play("draw")
    assert redealt.undo().position == game.position
    assert redealt.undo().play("draw").position == redealt.position != game.position
    typed = Game.from_position(key, Position.parse(str(game.position)))
    assert loads(dumps(typed)).play("draw").position == redealt.position
    shown = (redealt.view().to_dict(), redealt.scene().to_dict(), redealt.effects)
    assert game.position.shuffle not in repr(shown)
    unseeded = Game.from_deal(key, Deal(Deal.from_seed(1, game.variant.pack).cards))
    assert unseeded.start.tableau == game.start.tableau
    assert unseeded.play("draw").position.tableau != redealt.position.tableau


def test_a_row_keeps_what_is_in_order_and_gets_its_gap_next():
    rest = f"{run('C', '5', 'K')} {run('D', '2', 'K')} {run('H', '2', 'K')} {run('S', '2', 'K')}"
    places = ["2C", "3C", "4C", *rest.split()[::-1], *[""] * 4]
    start = table("montana", *places, foundations=["AC AD AH AS"])
    after = Game.from_position("montana", start).play("draw").position.tableau
    assert after[:3] == start.tableau[:3]
    assert str(after[26]) == "2H"  # which happens to begin a row
    assert [at for at, pile in enumerate(after) if not pile] == [3, 13, 27, 39]


def test_rows_win_only_when_each_is_whole_and_in_order():
    places = [card for suit in "HCSD" for card in (*run(suit, "2", "K").split(), "")]
    assert get_variant("montana").is_won(table("montana", *places))
    assert not get_variant("montana").is_won(table("montana", *places[:-2], "", places[-2]))


def test_a_start_with_two_cards_in_a_place_is_refused():
    start = Game.new("pyramid", seed=1).start
    first, second, *rest = start.tableau
    doubled = attrs.evolve(start, tableau=[Pile(), Pile(first.cards + second.cards), *rest])
    with pytest.raises(DealError, match=r"t2 holds .* but has room for one card"):
        Game.from_position("pyramid", doubled)


@pytest.mark.parametrize(
    "given", [None, ["t1-t2"], [Move.DRAW], [Move.parse("t1-t99")], [Move.parse("t2-t1x2")]]
)
def test_an_extra_move_that_cannot_be_made_is_named(given):
    variant = mine(Klondike, {"extra_moves": lambda self, position: given})
    with pytest.raises(VariantError, match=r"Mine\.extra_moves gives"):
        Game.new(variant, seed=1).legal_moves()


def test_an_extra_move_is_played_like_any_other():
    swap = Move(PileId.tableau(0), PileId.tableau(1))
    variant = mine(Klondike, {"extra_moves": lambda self, at: [swap] * 2 * bool(at.tableau[0])})
    game = Game.new(variant, seed=1)
    assert game.legal_moves().count(swap) == 1
    assert len(game.play(swap).position.tableau[1]) == 3


@pytest.mark.parametrize("repeats", [1, 2])
@pytest.mark.parametrize("columns", [("7C", "8D"), ("7C", "2D")])
def test_an_extra_move_is_listed_once(columns, repeats):
    move = Move.parse("t1-t2")
    variant = mine(Klondike, {"extra_moves": lambda self, position: [move] * repeats})
    assert variant.legal_moves(table(variant, *columns)) == (move,)


def test_the_wording_for_an_extra_move_that_cannot_be_made():
    def listed(given):
        variant = mine(Klondike, {"extra_moves": lambda self, position: given})
        return Game.new(variant, seed=1).legal_moves()

    with refused(VariantError, "Mine.extra_moves gives None: is a return missing?"):
        listed(None)
    advice = "each must be a Move of one face-up card to another pile of the table"
    with refused(VariantError, f"Mine.extra_moves gives 't1-t2': {advice}"):
        listed(["t1-t2"])


def test_jumps_are_listed_longest_first_and_a_def_over_them_still_jumps():
    def extra_moves(self, position):
        return super(type(self), self).extra_moves(position)

    for variant in (get_variant("accordion"), mine(Accordion, {"extra_moves": extra_moves})):
        position = table(variant, "2C", "9D", "5H", "5C")
        assert [str(move) for move in variant.legal_moves(position)] == ["t4-t1", "t4-t3"]
        assert str(variant.apply(position, Move.parse("t4-t1")).foundations[0]) == "2C"
        assert Move.parse("t4-t1") in variant.legal_moves(table(variant, "2C", "", "", "5C"))


@pytest.mark.parametrize(
    ("key", "columns", "move", "cards"),
    [("accordion", ("2C", "9D"), "t2-t1", "9D"), ("calculation", ("2C", "9D"), "t2-t1", "9D")],
)
def test_a_refusal_names_the_pile_that_is_no_target_and_the_card(key, columns, move, cards):
    refusal = get_variant(key).check(table(key, *columns), Move.parse(move))
    assert (refusal.reason, refusal.pile) == ("not-a-target", Move.parse(move).target)
    assert refusal.cards == Pile.parse(cards).cards


def test_a_set_moves_together_whatever_lies_under_it():
    variant = mine(Klondike, joins=Groups.SUIT_RUNS_OR_SETS, fills_space=ANYTHING)
    moves = variant.legal_moves(table(variant, "2C 9H 5C 5D 5S", *["KC"] * 5))
    assert [move.count for move in moves if move.source == PileId.tableau(0)] == [1, 2, 3]


def test_what_analysis_is_told_of_each_kind_of_foundation():
    keys_with = {}
    for key in ALL_KEYS:
        book = rulebook_of(get_variant(key))
        facts = book.founding.facts(book)
        told = facts._replace(series=len(facts.series))._asdict().items()
        keys_with.setdefault(", ".join(f"{name}={it}" for name, it in told if it), []).append(key)
    lines = (f"{keys[0]} and {len(keys) - 1} more: {told}\n" for told, keys in keys_with.items())
    assert_as_kept("facts.txt", "".join(lines))


def test_a_redeal_of_the_columns_is_fined_like_one_of_the_stock():
    game = Game.new("cruel", seed=1, scoring=Scoring(start=100, redeal_cost=7))
    assert scores(game, "draw draw") == [game.score - 7, game.score - 14]


def test_an_overlap_can_be_turned_off_again():
    option = next(it for it in options_of("pyramid+overlap") if it.name == "overlap")
    assert option.choices == (False, True)


def test_rows_of_two_lengths_are_each_told():
    variant = mine(shape=Shape([(0, 0), (0, 1), (1, 1)]), foundation_takes=Pairs(13))
    assert "From the top, their rows have 1 and 2." in about(variant).rules


def test_a_shape_must_be_one():
    with pytest.raises(TypeError, match="a shape must be"):
        mine(shape=lambda self: "round")
