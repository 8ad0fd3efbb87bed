"""That no game is lost: to damage, a full store, another tab or a new version."""

import json
from pathlib import Path

import pytest
from player import faces_of
from playwright.sync_api import expect

from patience_rules import Game, Words, loads

LABELS = Words().labels()
RELEASE_0_2 = Path(__file__).parents[1] / "release_0_2"
RELEASE_0_3 = RELEASE_0_2.with_name("release_0_3")
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def seconds_on(player):
    minutes, seconds = player.text("#time").split(":")
    return 60 * int(minutes) + int(seconds)


def test_a_damaged_save_is_reported_and_kept_until_it_is_discarded(new_player):
    player = new_player()
    player.visit(game="klondike", seed=3).play("draw")
    damaged = player.stored("game:klondike")[:-20]
    player.store("game:klondike", damaged)
    player.reload()
    expect(player.page.locator("#notice-damaged-save")).to_contain_text(LABELS["damaged-save"])
    player.play("draw")
    player.visit(game="klondike", seed=4).press("Give up")
    player.visit(game="golf")
    assert player.count(".notice") == 0
    player.visit(game="klondike")
    assert (player.text("#seed"), player.stored("game:klondike")) == ("4", damaged)
    player.press("Discard it")
    assert '"seed": "4"' in player.stored("game:klondike")


@pytest.mark.chromium
def test_a_damaged_save_can_be_downloaded(new_player):
    player = new_player().visit(game="klondike", seed=3)
    player.play("draw")
    damaged = player.stored("game:klondike")[:-20]
    player.store("game:klondike", damaged)
    player.reload()
    with player.page.expect_download() as download:
        player.press("Download it")
    assert download.value.path().read_text() == damaged


def test_with_the_store_full_no_move_is_lost_and_all_is_saved_once_there_is_room(new_player):
    player = new_player().visit(game="spider-1", seed=1386)
    player.page.evaluate("""() => {
        let filler = "";
        for (let size = 2 ** 23; size >= 1; size /= 2) {
            try {
                localStorage.setItem("filler", filler + "x".repeat(size));
                filler += "x".repeat(size);
            } catch {}
        }
    }""")
    player.play("t1-t6")
    expect(player.page.locator("#notice-no-storage")).to_be_visible()
    player.visit(game="golf", seed=1).play("draw").visit(game="spider-1")
    assert player.counters() == (499, 1)
    would_ask = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"
    assert player.page.evaluate(would_ask)

    player.page.evaluate("localStorage.removeItem('filler')")
    expect(player.page.locator("#notice-no-storage")).to_be_hidden()
    assert not player.page.evaluate(would_ask)
    assert [loads(player.stored(f"game:{key}")).move_count for key in ("spider-1", "golf")] == [
        1,
        1,
    ]


def test_with_storage_switched_off_the_games_last_as_long_as_the_page(new_player):
    player = new_player()
    player.page.add_init_script("""for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, {get() { throw new Error("denied") }})""")
    player.visit(game="golf", seed=1).play("draw").visit(game="yukon").visit(game="golf")
    assert (player.counters()[1], player.count("#notice-no-storage")) == (1, 1)


def test_a_hidden_tabs_clock_stands_still_and_a_second_tab_never_sets_it_back(new_player):
    first = new_player()
    clock = first.page.clock
    clock.install(time=0)
    first.visit(game="klondike+scoring-timed", seed=3).play("t3-f3")
    second = first.another_tab().visit(game="klondike+scoring-timed")
    second.page.evaluate(HIDE, True)
    before = seconds_on(second)
    clock.run_for(60_000)
    assert seconds_on(first) >= 60
    assert seconds_on(second) == before
    expect(first.page.locator("#score")).to_have_text("0")

    first.page.evaluate(HIDE, True)
    before = seconds_on(first)
    clock.run_for(60_000)
    assert seconds_on(first) == before
    second.page.evaluate(HIDE, False)
    clock.run_for(1_000)
    assert before <= seconds_on(second) < before + 50


def test_two_tabs_play_one_game_and_each_reloads_its_own(new_player):
    first = new_player().visit(game="spider-1", seed=1386)
    second = first.another_tab().visit(game="spider-1").play("t1-t6")
    expect(first.page.locator("#moves")).to_have_text("1")
    second.visit(game="golf")
    assert first.reload().text("#title") == "Spider (1 Suit)"


def test_all_that_the_page_of_release_0_2_stored_opens(new_player):
    stored = json.loads((RELEASE_0_2 / "browser-storage.json").read_text())
    player = new_player().visit(game="spiderette")
    player.page.evaluate(
        "stored => { sessionStorage.clear(); Object.assign(localStorage, stored) }", stored
    )
    player.reload()
    assert (player.text("#title"), player.text("#seed")) == ("Harpan (1 färg)", "1386")
    for name, saved in stored.items():
        if name.startswith("patience-rules:game:"):
            key, game = name.rpartition(":")[2], loads(saved)
            assert player.visit(game=key).faces() == faces_of(game)
            assert player.counters() == (game.score, game.move_count)
            assert seconds_on(player) >= int(float(stored[f"patience-rules:seconds:{key}"]))


def test_all_that_the_page_of_release_0_3_stored_opens(new_player):
    stored = json.loads((RELEASE_0_3 / "browser-storage.json").read_text())
    player = new_player().visit(game="spiderette")
    player.page.evaluate(
        "stored => { sessionStorage.clear(); Object.assign(localStorage, stored) }", stored
    )
    player.reload()
    for name, saved in stored.items():
        if name.startswith("patience-rules:game:"):
            game = loads(saved)
            assert player.visit(game=game.variant.key).faces() == faces_of(game)
            assert player.counters() == (game.score, game.move_count)
    player.menu("Statistics")
    expect(player.page.locator("#statistics section:first-child dd").first).to_have_text("1")


def test_a_game_that_was_stored_under_an_idle_option_opens(player):
    saved = (RELEASE_0_2 / "josephine+move-runs.json").read_text()
    player.store("game:josephine+move-runs", saved)
    player.store("current", "josephine+move-runs")
    assert player.reload().faces() == faces_of(loads(saved))
    assert (player.stored("current"), player.stored("game:josephine+move-runs")) == (
        "josephine",
        None,
    )


def test_it_works_offline_after_one_visit_and_a_new_version_keeps_the_game(new_player, site):
    player = new_player(at=site.address, service_workers="allow")
    page, game = player.page, Game.new("golf", seed=1).play("draw")
    player.visit(game="golf", seed=1).play("draw")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    (old,) = page.evaluate("caches.keys()")

    index = site.folder / "index.html"
    index.write_text(index.read_text("utf-8").replace("<body>", '<body id="new">'), "utf-8")
    site.publish()
    player.reload()
    page.evaluate("navigator.serviceWorker.ready.then(it => it.update()).then(() => {})")
    assert player.count("body#new") == 0
    page.locator("#notice-new-version").get_by_role("button", name="Load it").click()
    page.locator("body#new").wait_for()
    assert player.wait().faces() == faces_of(game)
    (new,) = page.evaluate("caches.keys()")
    assert new != old

    site.close()
    assert player.reload().faces() == faces_of(game)
    player.new_deal("One that can be won")
    expect(page.locator("#message")).to_have_text(LABELS["winnable"])
