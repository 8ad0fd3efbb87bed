"""A user's game wins its key, and is never mixed up with a built-in one in a file."""

import json

import more_games
import pytest
from release_0_2.plug_in.aces_up import AcesUp
from support import ROOT, refused

from patience_rules import (
    DealError,
    FormatError,
    FortyThieves,
    Game,
    Scoring,
    VariantError,
    dumps,
    games,
    get_variant,
    list_variants,
    load,
    loads,
    pysol_game,
    register_variant,
    share_code,
    shared_game,
)
from patience_rules.cli import main

pytestmark = pytest.mark.usefixtures("own_registry")
SAVES = ROOT / "tests" / "release_0_1" / "saves"
KEPT = json.loads((SAVES / "expected.json").read_text())
PLUG_IN = ROOT / "tests" / "release_0_2" / "plug_in"
ACES_UP = json.loads((PLUG_IN / "expected.json").read_text())
THEIRS = [
    more_games.Klondike(),
    more_games.Klondike(passes=2),
    more_games.FreeCell(),
    more_games.Golf(),
]
each_of_theirs = pytest.mark.parametrize("variant", THEIRS, ids=lambda variant: variant.key)


@pytest.fixture(params=["registered", "installed"])
def known(request, tmp_path, monkeypatch):
    names = {"klondike": "Klondike", "freecell": "FreeCell", "golf": "Golf"}
    if request.param == "registered":
        for name in names.values():
            register_variant(getattr(more_games, name))
        return
    install({key: f"more_games:{name}" for key, name in names.items()}, tmp_path, monkeypatch)


def install(classes, tmp_path, monkeypatch):
    info = tmp_path / "more_games-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: more-games\nVersion: 1\n")
    points = "".join(f"{key} = {name}\n" for key, name in classes.items())
    (info / "entry_points.txt").write_text(f"[patience_rules.variants]\n{points}")
    monkeypatch.syspath_prepend(tmp_path)


def assert_whole(variant, /, **given):
    kept, path = KEPT[variant.key], SAVES / f"{variant.key}.json"
    game = load(path, **given)
    assert (type(game.variant), game.score, str(game.position)) == (
        type(variant),
        kept["score"],
        kept["position"],
    )
    assert json.loads(dumps(game))["log"] == json.loads(path.read_text())["log"]
    assert shared_game(kept["code"], **given) == game.restart()
    assert share_code(game.variant, seed=3) == kept["code"]


@each_of_theirs
def test_old_saves_and_codes_open_under_the_users_rules(known, variant):
    assert_whole(variant)
    assert_whole(variant, variant=variant.key)
    assert list_variants().count(variant.key.partition("+")[0]) == 1


@each_of_theirs
def test_a_variant_that_is_passed_in_needs_no_registry(variant):
    assert_whole(variant, variant=variant)


@pytest.mark.parametrize("given", [None, "klondike", games.Klondike()])
def test_an_unmarked_key_never_opens_as_a_built_in_game(given):
    cause = "not a game of the built-in 'klondike'.*plug-in, register it, or pass it as variant="
    with pytest.raises(FormatError, match=cause):
        load(SAVES / "klondike.json", variant=given)
    with pytest.raises(VariantError, match=cause):
        shared_game(KEPT["klondike"]["code"], variant=given)


def test_a_built_in_game_always_opens_as_that(known):
    game = Game.new(games.Klondike(), seed=1).play("draw")
    assert json.loads(dumps(game))["built_in"] is True
    assert loads(dumps(game)) == loads(dumps(game), variant="klondike") == game
    assert share_code(game.variant, seed=1).startswith("klondike.bs1.")
    assert shared_game(share_code(game.variant, seed=1)) == game.restart()
    assert shared_game(share_code(game.variant, pysol=5)) == pysol_game(game.variant, 5)
    with refused(FormatError, "variant: it is a game of the built-in 'klondike', not of Klondike"):
        loads(dumps(game), variant=more_games.Klondike())
    with pytest.raises(DealError, match="known for the built-in games"):
        pysol_game("klondike", 1)


def test_games_under_two_rules_with_one_key_differ():
    ours, theirs = (
        Game.new(kind(), seed=1, scoring=Scoring.VEGAS)
        for kind in (games.FreeCell, more_games.FreeCell)
    )
    assert ours.start == theirs.start
    assert ours != theirs


def test_the_options_of_a_built_in_game_give_way_too():
    assert type(get_variant("corona+aces-up")) is games.Corona
    mine = register_variant(type("Mine", (FortyThieves,), {"name": "corona"}))
    assert type(get_variant("corona+aces-up")) is mine
    register_variant(type("Plain", (more_games.Golf,), {"key": "express"}))
    with pytest.raises(VariantError, match="no variant has the key"):
        get_variant("express+aces-up")


def test_a_built_in_game_of_a_later_release_says_so():
    text = dumps(Game.new("golf", seed=1)).replace('"golf"', '"croquet"')
    with pytest.raises(FormatError, match="no built-in 'croquet': upgrade"):
        loads(text)


def test_a_survey_of_a_built_in_game_is_not_resumed_by_a_users(tmp_path, capsys):
    arguments = [
        "survey",
        "golf",
        "--seeds",
        "1",
        "--max-nodes",
        "5",
        "--output",
        str(tmp_path / "log"),
    ]
    assert (main(arguments), main(arguments)) == (0, 0)
    assert json.loads((tmp_path / "log").read_text())["built_in"] is True
    register_variant(more_games.Golf)
    assert main(arguments) == 1
    assert "another survey, whose built_in is true" in capsys.readouterr().err


@pytest.mark.parametrize("how", ["registered", "installed", "passed in"])
def test_the_aces_up_of_a_plug_in_keeps_its_key_its_saves_and_its_codes(how, tmp_path, monkeypatch):
    ours = Game.new(games.AcesUp(), seed=3)
    if how == "registered":
        register_variant(AcesUp)
    if how == "installed":
        install({"aces-up": f"{AcesUp.__module__}:AcesUp"}, tmp_path, monkeypatch)
    given = {"variant": AcesUp()} if how == "passed in" else {}
    game = load(PLUG_IN / "aces-up.json", **given)
    assert (type(game.variant), game.can_redo) == (AcesUp, True)
    assert (game.score, str(game.position)) == (ACES_UP["score"], ACES_UP["position"])
    assert loads(dumps(game), **given) == game
    assert shared_game(ACES_UP["code"], **given) == game.restart() != ours
    assert share_code(game.variant, seed=3) == ACES_UP["code"] != share_code(ours)
    assert type(get_variant("aces-up")) is (games.AcesUp if given else AcesUp)
    assert list_variants().count("aces-up") == 1
    assert loads(dumps(ours)) == shared_game(share_code(ours)) == ours
    assert get_variant("maria+aces-up") == games.Maria(aces_up=True)


def test_the_aces_up_of_a_plug_in_never_opens_as_the_built_in_game():
    cause = "not a game of the built-in 'aces-up'.*plug-in, register it, or pass it as variant="
    with pytest.raises(FormatError, match=cause):
        load(PLUG_IN / "aces-up.json")
    with pytest.raises(VariantError, match=cause):
        shared_game(ACES_UP["code"])
