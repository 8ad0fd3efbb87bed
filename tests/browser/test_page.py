"""All around the table: loading, the picker, languages, links, storage and the daily deal."""

import re
from datetime import UTC, datetime
from pathlib import Path

from bridge import DAILY_DEALS, DAILY_NODES, offered_keys
from player import Player, faces_of
from playwright.sync_api import expect

from patience_rules import Game, Words, about, loads, share_code, winnable_game

LABELS = Words().labels()


def test_loading_shows_progress_and_a_missing_file_is_named(new_player):
    player = new_player(locale="sv-SE")
    held = []
    player.page.context.route("**/python_stdlib.zip", lambda route: held.append(route))
    player.page.goto(player.address)
    expect(player.page.locator("#loading-text")).to_have_text("Blandar korten …")
    player.page.wait_for_function("() => document.querySelector('progress').value > 0.5")
    held[0].fulfill(status=404)
    expect(player.page.locator("#loading-text")).to_contain_text("Spelet gick inte att läsa in.")
    assert "python_stdlib.zip: 404" in player.text("#loading-text")


def test_the_picker_and_swedish(new_player):
    player = new_player()
    page = player.visit(game="klondike").page
    player.press("Klondike", "header")
    expect(page.locator(".entry")).to_have_count(len(offered_keys()))
    page.get_by_role("searchbox").fill("<no such game>")
    assert player.text("#no-match") == LABELS["no-match"]
    page.get_by_role("searchbox").fill(" BAKER’S  dozen")
    player.press("Rules: Baker's Dozen")
    assert page.locator(".entry .prose:visible").text_content() == about("bakers-dozen").rules
    page.get_by_role("searchbox").fill("le cadran")
    player.keys("Enter")
    assert player.text("#title") == "Forty Thieves"

    player.press("Menu")
    page.get_by_label("Language").select_option("Svenska")
    player.keys("Escape")
    assert player.text("#title") == "De fyrtio rövarna"
    player.reload().visit(game="spider-1", seed=1386).play("t1-t2")
    assert player.text("#message") == "Spader nio passar inte på spader nio i kolumn 2."
    player.press("Regler")
    assert player.text("#rules-text") == about("spider-1", language="sv").rules
    assert page.get_attribute("html", "lang") == "sv"
    unlabelled = "all => all.filter(it => !(it.textContent || it.ariaLabel)).length"
    assert page.eval_on_selector_all("[data-label], [data-name], button", unlabelled) == 0


def test_links(player):
    seed = '<img src=x onerror="alert(1)"> & åäö'
    page = player.visit(game="yukon", seed=seed).page
    assert (player.text("#seed"), page.locator("#game img").count()) == (seed, 0)
    player.press("Menu")
    player.press("Share this deal")
    link = page.input_value("#link")
    assert link == f"{player.address}#deal={share_code('yukon', seed=seed)}"
    player.keys("Escape")
    player.press("New deal")
    assert player.text("#seed") != seed
    page.goto(link)
    expect(page.locator("#seed")).to_have_text(seed)
    assert player.wait().faces() == faces_of(Game.new("yukon", seed=seed))

    for bad in {"deal": link.partition("=")[2][:-1]}, {"game": "<b>nothing</b>"}:
        player.visit(**bad)
        player.press("Close", "#notice-bad-link")
        assert player.text("#seed") == seed

    player.visit(game="spider-1", seed=1386).play("t1-t6")
    player.visit(game="spider-1", seed=1).press("Keep playing")
    assert (player.text("#seed"), player.counters()) == ("1386", (499, 1))
    player.visit(game="spider-1", seed=1).press("Give up")
    assert (player.text("#seed"), player.counters()) == ("1", (500, 0))


def test_a_damaged_save_is_reported_and_kept_until_it_is_discarded(player):
    player.visit(game="klondike", seed=3).play("draw")
    damaged = player.stored("game:klondike")[:-20]
    player.store("game:klondike", damaged)
    player.reload()
    expect(player.page.locator("#notice-damaged-save")).to_contain_text(LABELS["damaged-save"])
    player.play("draw")
    player.visit(game="klondike", seed=4).press("Give up")
    assert player.stored("game:klondike") == damaged
    with player.page.expect_download() as download:
        player.press("Download it")
    assert download.value.path().read_text() == damaged
    player.press("Discard it")
    assert '"seed": "4"' in player.stored("game:klondike")


def test_two_tabs_play_one_game_and_a_full_store_is_reported(player):
    player.visit(game="spider-1", seed=1386)
    other = Player(player.page.context.new_page(), player.address).visit(game="spider-1")
    other.play("t1-t6")
    expect(player.page.locator("#moves")).to_have_text("1")

    other.page.evaluate("() => { Storage.prototype.setItem = () => { throw Error('full') } }")
    other.play("draw")
    expect(other.page.locator("#notice-cannot-save")).to_be_visible()
    assert other.counters() == (498, 2)
    other.page.close()


def test_the_daily_deal_is_found_while_play_goes_on(new_player):
    player = new_player(timezone_id="Pacific/Auckland")
    player.page.clock.set_fixed_time(datetime(2027, 1, 5, 23, tzinfo=UTC))
    player.visit(game="spider-1", seed=1386).wait_for_outlook()
    held = []
    player.page.context.route("**/bridge.py", lambda route: held.append(route))
    player.press("Deal of the day")
    player.play("t1-t6")
    assert player.counters() == (499, 1)
    player.press("Cancel", "#notice-searching")
    assert player.page.locator(".notice").count() == 0

    player.page.context.unroute_all()
    player.press("Deal of the day")
    player.press("Give up")
    expect(player.page.locator("#message")).to_have_text(LABELS["winnable"])
    budget = {"max_nodes": DAILY_NODES, "max_deals": DAILY_DEALS}
    daily, _ = winnable_game("spider-1", seed="2027-01-05", **budget)
    assert player.faces() == faces_of(daily)


def test_a_day_with_no_deal_that_is_proved_winnable(player):
    def with_no_budget(route):
        route.fulfill(body=route.fetch().text() + "\nDAILY_NODES = 1")

    player.visit(game="spider-4", seed=1).wait_for_outlook()
    player.page.context.route("**/bridge.py", with_no_budget)
    player.press("Deal of the day")
    expect(player.page.locator("#notice-no-winnable-deal")).to_be_visible()
    player.page.context.unroute_all()
    assert player.text("#seed") == "1"
    player.press("Play today's deal anyway")
    assert re.fullmatch(r"\d{4}-\d\d-\d\d", player.text("#seed"))


def test_a_game_that_was_stored_under_an_idle_option_opens(player):
    saved = (Path(__file__).parents[1] / "release_0_2" / "josephine+move-runs.json").read_text()
    player.store("game:josephine+move-runs", saved)
    player.store("current", "josephine+move-runs")
    assert player.reload().faces() == faces_of(loads(saved))
    assert (player.stored("current"), player.stored("game:josephine+move-runs")) == (
        "josephine",
        None,
    )
