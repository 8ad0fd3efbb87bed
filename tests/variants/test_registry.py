import sys
import textwrap
import threading
from importlib import import_module
from importlib.metadata import EntryPoint
from types import SimpleNamespace

import pytest
from more_games import Golf, Klondike
from support import ALL_KEYS, EASED_KEYS, FIRST_KEYS, refused

from patience_rules import (
    FortyThieves,
    Game,
    Maria,
    PluginWarning,
    Spider,
    VariantError,
    dumps,
    find_variants,
    get_variant,
    list_variants,
    loads,
    register_variant,
    share_code,
    shared_game,
)
from patience_rules.rules.titles import Titles
from patience_rules.variants.search import matching_keys, nearest_keys

pytestmark = pytest.mark.usefixtures("own_registry")


def test_the_built_in_keys():
    assert list(list_variants()[:22]) == FIRST_KEYS
    assert [get_variant(key).key for key in ALL_KEYS + EASED_KEYS] == ALL_KEYS + EASED_KEYS


@pytest.mark.parametrize(
    ("key", "variant"),
    [
        ("spider", Spider(suits=4)),
        ("spider-2", Spider(suits=2)),
        ("spider+suits-1", Spider(suits=1)),
        ("maria+move-runs+aces-up", Maria(aces_up=True, move_runs=True)),
    ],
)
def test_a_key_gives_its_options(key, variant):
    assert get_variant(key) == variant


def test_a_relative_of_spider_shows_its_suits_in_the_usual_way():
    variant = get_variant("spiderette+suits-1")
    assert (variant.key, len(variant.pack), len(set(variant.pack))) == (
        "spiderette+suits-1",
        52,
        13,
    )


@pytest.mark.parametrize(
    ("key", "advice"),
    [
        ("spider-3", "the nearest: spider-4, spider-3x3, spider-2"),
        ("solitaire", "the nearest: klondike"),
        ("JOSEPHINE+aces-up+move-runs", "the nearest: josephine"),
        ("os.system", "none is like it"),
        ("", "none is like it"),
    ],
)
def test_an_unknown_key_is_refused_with_the_nearest(key, advice):
    with refused(VariantError, f"no variant has the key {key!r} ({advice})"):
        get_variant(key)


class Mine(FortyThieves):
    name = "mine"


def test_a_registered_variant_is_found_with_its_options_and_in_saves():
    assert register_variant(Mine) is Mine
    assert "mine" in list_variants()
    game = Game.new("mine+aces-up", seed=1).play("draw")
    assert loads(dumps(game)).variant == Mine(aces_up=True)


def test_an_instance_can_be_registered():
    golf = Golf()
    assert register_variant(golf) is get_variant("golf") is golf
    register_variant(Klondike(passes=3))
    register_variant(Klondike(passes=1))
    assert get_variant("klondike") == Klondike()


@pytest.mark.parametrize("key", ["spider-1", "maria", "klondike"])
def test_a_users_game_wins_any_built_in_key_but_no_other_users(key):
    ours = Game.new(key, seed=1)
    saved, code = dumps(ours), share_code(ours)
    mine = register_variant(type("Mine", (Golf,), {"key": key})())
    assert (get_variant(key), list_variants().count(key)) == (mine, 1)
    theirs = Game.new(key, seed=1)
    assert loads(dumps(theirs)) == shared_game(share_code(theirs)) == theirs != ours
    assert loads(saved) == shared_game(code) == ours
    with pytest.raises(VariantError, match=f"^Thief cannot have the key '{key}'"):
        register_variant(type("Thief", (Golf,), {"key": key}))


def test_registering_a_built_in_game_only_lists_its_key():
    register_variant(Maria(aces_up=True))
    assert {"maria", "maria+aces-up"} <= set(list_variants())
    assert get_variant("maria+move-runs") == Maria(move_runs=True)


def test_only_a_variant_with_a_name_of_its_own_can_be_registered():
    message = (
        "Heir has no name of its own, so it would be taken for mine: add name = '...' to the class"
    )
    with refused(VariantError, message):
        register_variant(type("Heir", (Mine,), {}))
    with refused(TypeError, "a variant's key must be str, not int"):
        register_variant(type("Odd", (Golf,), {"key": 1}))
    with refused(TypeError, "a variant must be an instance, not a key: use get_variant(key)"):
        register_variant("maria")
    with refused(TypeError, "a key must be str, not NoneType"):
        get_variant(None)


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Put a plug-in package where Python finds it."""
    modules = []

    def install(module, key, body="", entry=None):
        source = f"""
            import patience_rules

            class Game(patience_rules.FortyThieves):
                name = {key!r}
            {body}
            """
        (tmp_path / f"{module}.py").write_text(textwrap.dedent(source))
        info = tmp_path / f"{module}-1.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {module}\nVersion: 1\n")
        points = f"[patience_rules.variants]\n{entry or key} = {module}:Game\n"
        (info / "entry_points.txt").write_text(points)
        monkeypatch.syspath_prepend(tmp_path)
        modules.append(module)

    yield install
    for module in modules:
        sys.modules.pop(module, None)


def test_a_plug_in_is_imported_only_when_needed(install):
    install("plugin_good", "good")
    loads(dumps(Game.new(Maria(aces_up=True), seed=1)))
    assert "plugin_good" not in sys.modules
    assert get_variant("good+move-runs").move_runs
    assert "good" in list_variants()


def test_a_plug_in_may_also_register_itself(install):
    install("plugin_keen", "keen", "patience_rules.register_variant(Game)")
    assert list_variants().count("keen") == 1


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("raise RuntimeError('two\\nlines')", "RuntimeError: two lines"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("Game = 5", "TypeError: int is no Variant: it lacks key, pack, scoring, start, "
         "legal_moves, check, effects, apply, outcome"),
    ],
)  # fmt: skip
def test_a_broken_plug_in_is_named_and_takes_no_other_down(install, body, cause):
    install("plugin_bad", "bad", body)
    install("plugin_good", "good")
    fault = f"the plug-in bad (plugin_bad:Game) is left out: {cause}"
    with pytest.warns(PluginWarning) as warnings:
        assert {"good", "maria"} <= set(list_variants())
    assert [str(each.message) for each in warnings] == [fault]
    with refused(VariantError, fault):
        get_variant("bad+aces-up")
    with refused(VariantError, f"no variant has the key 'xyz' (none is like it); {fault}"):
        get_variant("xyz")


@pytest.mark.thorough  # mutmut adds frames of its own
def test_the_warning_points_at_the_caller(install):
    install("plugin_bad", "bad", "raise RuntimeError")
    with pytest.warns(PluginWarning) as warnings:
        list_variants()
    assert [each.filename for each in warnings] == [__file__]


def test_a_plug_in_wins_a_built_in_key(install):
    install("plugin_thief", "maria")
    assert type(get_variant("maria")).__module__ == "plugin_thief"


def test_neither_of_two_plug_ins_gets_a_key_that_both_want(install):
    install("plugin_two", "twin")
    install("plugin_one", "twin")
    one, two = "the plug-in twin (plugin_one:Game)", "the plug-in twin (plugin_two:Game)"
    message = (
        f"{two} is left out: VariantError: Game cannot have the key 'twin': it belongs to "
        f"plugin_one.Game; {one} is left out: {two} has its key too"
    )
    with refused(VariantError, message):
        get_variant("twin")


def test_a_damaged_list_of_entry_points_costs_its_package_alone(install, tmp_path):
    install("plugin_good", "good")
    for name, text in (("other", b"[console_scripts]\nno equals sign\n"), ("binary", b"\xff\xfe")):
        install(name, name)
        (tmp_path / f"{name}-1.dist-info" / "entry_points.txt").write_bytes(text)
    install("ours", "ours", entry="no equals sign\nours")
    with pytest.warns(PluginWarning, match="the package ours is left out") as warnings:
        assert "good" in list_variants()
    assert len(warnings) == 1


def test_a_broken_plug_in_does_not_hand_its_key_to_a_built_in_game(install):
    install("plugin_broken", "klondike", "raise RuntimeError")
    with pytest.raises(VariantError, match="the plug-in klondike .* is left out"):
        get_variant("klondike")


def test_one_thread_may_list_while_another_imports_a_plug_in(install, monkeypatch):
    importing, listing = threading.Event(), threading.Event()
    monkeypatch.setitem(
        sys.modules, "events", SimpleNamespace(importing=importing, listing=listing)
    )
    body = "import events; events.importing.set(); events.listing.wait(); "
    body += "patience_rules.register_variant(Game)"
    install("plugin_slow", "slow", body)
    load, keys = EntryPoint.load, []
    monkeypatch.setattr(EntryPoint, "load", lambda entry: (listing.set(), load(entry))[1])
    jobs = (
        lambda: import_module("plugin_slow"),
        lambda: importing.wait() and keys.extend(list_variants()),
    )
    threads = [threading.Thread(target=job, daemon=True) for job in jobs]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(30)
    assert keys.count("slow") == 1


@pytest.mark.parametrize(
    ("text", "key"),
    [("Idiot's Delight", "king-albert"), ("Free Cell", "freecell"), ("beetel", "open-spider")],
)
def test_an_unknown_key_suggests_by_title(text, key):
    with pytest.raises(VariantError, match=rf"\(the nearest: {key}[,)]"):
        get_variant(text)


@pytest.mark.parametrize("text", ["Carré Napoléon", "CARRE\u0301 NAPOLE\u0301ON", "carre napoleon"])
def test_a_search_ignores_accents_on_either_side(text):
    games = {
        "plain": [Titles("Carre Napoleon", (), "Other")],
        "accented": [Titles("Grand Carré Napoléon", (), "Other")],
    }
    assert matching_keys(text, games) == ["plain", "accented"]
    assert nearest_keys(text, games) == ["plain"]


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("harpan", "spider-4"),
        ("De fyrtio rövarna", "forty-thieves"),
        ("two-suit", "spider-2"),
        ("spider 4 suits", "spider-4"),
        ("40 thieves", "forty-thieves"),
        ("klondike draw three", "klondike-draw-3"),
        ("turn 3", "klondike-draw-3"),
        ("dra tre", "klondike-draw-3"),
        ("klondike turn one", "klondike"),
        ("Solitaire", "klondike"),
        ("free cell solitaire", "freecell"),
        (" BAKER’S  dozen", "bakers-dozen"),
    ],
)
def test_a_game_is_found_by_what_people_call_it(text, key):
    assert find_variants(text)[0] == key


def test_a_search_for_nothing_lists_every_game_and_nonsense_none():
    assert find_variants(" ") == list_variants()
    assert find_variants("<no such game>" * 1000) == ()
