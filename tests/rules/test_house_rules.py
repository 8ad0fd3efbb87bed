"""Options that follow from a game's parts."""

import pickle
from itertools import islice
from random import Random

import attrs
import pytest
from release_0_2.plug_in.aces_up import AcesUp
from support import ALL_KEYS, DEPTH, KEYS, mine, refused, table

from patience_rules import (
    DealError,
    Game,
    Move,
    Pile,
    Scoring,
    VariantError,
    about,
    analysis_report,
    dumps,
    get_variant,
    layout_of,
    loads,
    options_of,
    pysol_game,
    register_variant,
    share_code,
    shared_game,
    solve,
    suggest,
)
from patience_rules.games import FreeCell, Klondike, Spider
from patience_rules.parts import Down, ToWaste, declare, explained, option
from patience_rules.rules.any_variant import rulebook_of
from patience_rules.testing import check_variant
from patience_rules.testing.laws import check_position
from patience_rules.testing.player import play_on


def named(variant, **language):
    return {each.name: each for each in options_of(variant, **language)}


def cards_dealt(game):
    """The cards of each pile at the start. A hand only shows the stock's next card."""
    piles = {str(place): pile.cards for place, pile in game.start.piles.items() if pile}
    if rulebook_of(game.variant).drawing.like.has_hand:
        piles["s"] += piles.pop("r1")
    return piles


@pytest.mark.parametrize(
    ("key", "twin"),
    [
        ("klondike+draw-3", "klondike-draw-3"),
        ("klondike-draw-3+draw-1", "klondike"),
        ("klondike-draw-3+face-up", "saratoga"),
        ("vegas-klondike+passes-3", "casino-klondike"),
        ("vegas-klondike+draw-3", "casino-klondike+draw-3"),
        ("klondike+scoring-vegas", "vegas-klondike"),
        ("spider-4+draw-on-spaces", "relaxed-spider"),
        ("relaxed-spider+no-draw-on-spaces", "spider-4"),
        ("spider-4+face-up", "open-spider"),
        ("golf+wrap", "relaxed-golf"),
        ("relaxed-golf+no-wrap", "golf"),
        ("streets-and-alleys+spaces-any", "streets-and-alleys"),
    ],
)
def test_a_house_rule_plays_exactly_as_the_game_that_has_it_built_in(key, twin):
    ours, theirs = Game.new(key, seed=3), Game.new(twin, seed=3)
    assert (about(key).rules, layout_of(key)) == (about(twin).rules, layout_of(twin))
    assert analysis_report(key) == analysis_report(twin)
    assert solve(key, ours.start, max_nodes=500) == solve(twin, theirs.start, max_nodes=500)
    assert suggest(key, ours.start) == suggest(twin, theirs.start)
    for move in islice(play_on(theirs.variant, theirs.start, Random(1)), 150):
        ours, theirs = ours.play(move), theirs.play(move)
        assert (ours.position, ours.score) == (theirs.position, theirs.score)
        assert ours.legal_moves() == theirs.legal_moves()


@pytest.mark.thorough
@pytest.mark.parametrize("key", ALL_KEYS if DEPTH > 1 else KEYS)
def test_in_every_game_each_choice_changes_its_rule_and_nothing_else(key):
    plain = get_variant(key)
    own = {field.name.replace("_", "-") for field in attrs.fields(type(plain))}
    for offered in (each for each in options_of(plain) if each.name not in own):
        assert offered.choose(offered.value) == plain
        others = [value for value in offered.choices if value != offered.value]
        for value in others if DEPTH > 1 else others[-1:]:
            variant = offered.choose(value)
            assert get_variant(variant.key) == pickle.loads(pickle.dumps(variant)) == variant
            assert named(variant)[offered.name].value == value
            assert about(variant).rules != about(plain).rules
            assert analysis_report(variant).weakened_by == analysis_report(plain).weakened_by
            game, numbered = Game.new(variant, seed=1), pysol_game(variant, 1)
            assert cards_dealt(game) == cards_dealt(Game.new(plain, seed=1))
            assert cards_dealt(numbered) == cards_dealt(pysol_game(plain, 1))
            game = game.play_all(islice(play_on(variant, game.start, Random(1)), 20))
            check_position(variant, game.position, thorough=False)
            assert loads(dumps(game)) == game


def test_a_number_of_redeals_is_kept_to():
    game = Game.new("cruel+redeals-1", seed=1).play("draw")
    assert game.check("draw").reason == "no-redeals-left"


def test_groups_wrap_along_with_the_building():
    assert not mine(Klondike, joins=Down()).joins(*(cards := Pile.parse("KS AS").cards))
    assert named(mine(Klondike, joins=Down()))["wrap"].choose(True).joins(*cards)


def test_fewer_cells_hold_the_same_cards():
    for deal in (lambda key: Game.new(key, seed=1), lambda key: pysol_game(key, 1)):
        assert deal("eight-off+cells-4").start.cells == deal("eight-off").start.cells[::2]


def test_what_a_settings_screen_gets():
    klondike = named("klondike+passes-3", language="sv")
    assert list(klondike) == ["draw", "passes", "scoring", "face-up", "spaces", "returns", "wrap"]
    passes, spaces = klondike["passes"], klondike["spaces"]
    assert (passes.title, passes.value) == ("Varv genom talongen", 3)
    assert passes.choices == (1, 2, 3, 4, 5, "unlimited")
    assert (spaces.value, spaces.choices) == ("kings", ("any", "kings"))
    assert spaces.labels == ("valfritt kort i en tom kolumn", "en kung i en tom kolumn")
    assert klondike["draw"].choose(3).key == "klondike+draw-3+passes-3"
    assert named("klondike+draw-7")["draw"].choices == (1, 2, 3, 4, 5, 7)
    assert named("spider-2+wrap")["suits"].choose(1).key == "spider-1+wrap"
    assert named("forty-thieves", language="sv")["move-runs"].title == "En följd flyttas på en gång"
    assert options_of(AcesUp()) == ()


@pytest.mark.parametrize(
    ("key", "names"),
    [
        ("forty-thieves", "aces-up alternate-colors move-runs draw passes spaces returns wrap"),
        ("rank-and-file", "aces-up draw passes face-up spaces returns wrap"),
        ("deuces", "alternate-colors move-runs draw passes spaces returns wrap"),
        ("spider-1", "suits draw-on-spaces face-up spaces wrap scoring"),
        ("simple-simon", "suits spaces wrap scoring"),
        ("freecell+cells-0", "cells spaces returns wrap"),
        ("irmgard", "face-up spaces returns wrap"),
    ],
)
def test_a_game_offers_only_what_makes_sense_in_it(key, names):
    assert " ".join(named(key)) == names


def test_a_key_takes_any_order_and_gives_one():
    assert get_variant("klondike+passes-3+draw-3").key == "klondike+draw-3+passes-3"
    assert get_variant("maria+wrap+aces-up").key == "maria+aces-up+wrap"
    assert get_variant("klondike+draw-1+returns") == Klondike()
    assert about("klondike+draw-3+passes-3").title == "Klondike + draw 3 + 3 passes"


@pytest.mark.parametrize(
    ("key", "message"),
    [
        ("freecell+draw-3", "no option 'draw-3'; it has cells-N, spaces-any|kings, returns, wrap"),
        ("klondike+cells-2", "klondike has no option 'cells-2'; it has draw-N, passes-N|unlimited"),
        ("josephine+move-runs", "no option 'move-runs'; it has aces-up, alternate-colors, draw-N"),
        (
            "klondike+draw-0",
            "with 'draw-0': the count of a draw must be from 1 to 99, not 0",
        ),
        ("klondike+draw-x", "'x' is no value for draw: write draw-N"),
        ("klondike+spaces-7", "'7' is no value for spaces: write spaces-any|kings"),
        ("klondike+draw-2+draw-3", "gives the option draw twice"),
        ("eight-off+cells-3", "deals to 4 cells, but has 3"),
        ("freecell+cells-100", "cells must be from 0 to 99, not 100"),
    ],
)
def test_an_option_that_makes_no_sense_is_refused(key, message):
    with pytest.raises(VariantError) as caught:
        get_variant(key)
    assert message in str(caught.value)


@declare(draw=lambda game: ToWaste(passes=game.passes))
@attrs.frozen(kw_only=True)
class Own(Klondike):
    name = "own"

    passes: int = option(2, "Rounds", choices=(1, 2), sv="Rundor")


def test_an_authors_game_has_house_rules_and_its_own_option_wins(own_registry):
    offered = named(Own(), language="sv")
    assert (offered["passes"].title, offered["passes"].choices) == ("Rundor", (1, 2))
    register_variant(Own)
    variant = get_variant("own+draw-3+passes-1")
    assert (variant.key, variant.passes) == ("own+passes-1+draw-3", 1)
    check_variant(variant, positions=40)
    with refused(VariantError, "passes must be 1 or 2, not 3"):
        get_variant("own+passes-3")


def test_a_def_has_no_house_rule_but_sees_the_others():
    class Watching(FreeCell):
        name = "watching"

        def fills_space(self, cards):
            return self.cells == 2 and self.builds(*table(self, "KH AS").tableau[0].cards)

    assert "spaces" not in named(Watching())
    variant = named(named(Watching())["cells"].choose(2))["wrap"].choose(True)
    assert variant.check(table(variant, "5H"), Move.parse("t1-t2")) is None
    assert Watching().check(table(Watching(), "5H"), Move.parse("t1-t2")) is not None


def test_a_text_of_the_authors_own_names_the_house_rules():
    told = explained("All mine.")(type("Told", (Klondike,), {"name": "told"}))()
    assert about(named(told)["draw"].choose(2)).rules == "All mine.\n\nThe house rules are: draw 2."


def test_a_key_that_would_lose_a_house_rule_offers_none():
    keyed = type("Keyed", (Klondike,), {"name": "keyed", "key": "keyed"})()
    assert options_of(keyed) == ()


@pytest.mark.parametrize(
    "scoring", [None, Scoring.VEGAS, Scoring.STANDARD, Scoring(), Scoring(start=-1, free_hints=0)]
)
def test_a_code_keeps_the_rules_the_scoring_and_the_deal(scoring):
    for game in (
        Game.new("klondike+draw-3+passes-3", seed="Ö", scoring=scoring),
        Game.new("spider-1+wrap", scoring=scoring),
        pysol_game("freecell+cells-2", "MS 617", scoring=scoring),
    ):
        played = loads(dumps(game.play(game.legal_moves()[0])))
        shared = shared_game(share_code(played))
        assert (shared, shared.pysol_number) == (game, game.pysol_number)
    assert pickle.loads(pickle.dumps(played)).restart().pysol_number == "ms617"
    assert shared_game(share_code(game), scoring=Scoring.WINDOWS).scoring == Scoring.WINDOWS


def test_a_code_needs_one_deal():
    game = Game.new("maria", seed=1)
    assert share_code(game) == share_code("maria", seed=1)
    with refused(DealError, "a game names its own deal: leave out seed and pysol"):
        share_code(game, seed=2)
    with pytest.raises(DealError, match="not a position"):
        share_code(Game.from_position("maria", game.start))


def test_a_subclass_has_pysols_deals_if_it_is_dealt_as_its_parent():
    same = declare(draw=ToWaste(2))(type("Same", (Spider,), {"name": "same", "has_waste": True}))
    assert pysol_game(same(suits=2), 5).start == pysol_game("spider-2", 5).start
    game = pysol_game(Own(), 5)
    assert shared_game(share_code(game), variant=Own()) == loads(dumps(game), variant=Own()) == game
    with refused(DealError, "PySolFC has no deal for wide: it is not dealt as freecell is"):
        pysol_game(
            type("Wide", (FreeCell,), {"name": "wide", "column_cards": (6, 6, 6, 6, 7)})(), 5
        )


def test_the_rules_tell_of_the_scoring_in_use():
    assert "starts at -52 points" in about("klondike", scoring=Scoring.VEGAS).rules
    assert "-52" not in about("klondike").rules


def test_face_up_opens_the_reserves_too():
    closed, opened = (Game.new(key, seed=1).start for key in ("canfield", "canfield+face-up"))
    assert (closed.reserves[0].hidden, opened.reserves[0].hidden) == (12, 0)


def test_a_draw_of_two_prices_a_redeal_as_one_of_three_does():
    assert get_variant("klondike+draw-2").scoring == get_variant("klondike+draw-3").scoring
