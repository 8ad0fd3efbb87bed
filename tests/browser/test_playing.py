"""Games played in the page, with the library beside it as the judge."""

from pathlib import Path
from random import Random

import bridge
from bridge import offered_keys
from player import PHONE, faces_of
from playwright.sync_api import expect

from patience_rules import Game, Position, about, dumps, loads

KLONDIKE_WIN = Path(__file__).with_name("klondike-seed-3.txt").read_text().split()
LEFT_TO_FINISH = 8
BRIDGE = Path(bridge.__file__)


def resume(player, game):
    player.store(f"game:{game.variant.key}", dumps(game))
    player.visit(game=game.variant.key)


def is_on_the_table(player):
    table = player.page.locator("#table").bounding_box()
    return all(
        table["x"] <= card["left"] < card["right"] <= table["x"] + table["width"]
        and table["y"] <= card["top"] < card["bottom"] <= table["y"] + table["height"]
        for card in player.cards()
    )


def test_the_spider_example_with_a_reload_in_the_middle(player):
    player.visit(game="spider-1", seed=1386)
    start = player.faces()
    assert (player.counters(), start["t1", 1], start["t6", 1]) == ((500, 0), "9S", "TS")

    player.play("t1-t2")
    assert player.text("#message") == (
        "The nine of spades does not go on the nine of spades in column 2."
    )
    assert (player.counters(), player.faces()) == ((500, 0), start)

    player.play("t1-t6")
    moved = player.faces()
    assert (player.counters(), moved["t1", 1], moved["t6", 1]) == ((499, 1), "JS", "9S")
    assert player.narration().endswith("The jack of spades turns up in column 1.")

    player.page.wait_for_function("() => document.querySelector('#time').textContent > '0:01'")
    player.reload()
    assert (player.counters(), player.faces()) == ((499, 1), moved)
    assert player.text("#time") > "0:01"

    player.press("Undo")
    assert (player.counters(), player.faces()) == ((498, 2), start)
    assert loads(player.stored("game:spider-1")).elapsed >= 2
    player.press("Redo")
    assert (player.counters(), player.faces()) == ((497, 3), moved)

    for left in "210":
        for _ in range(2):
            player.press("Hint")
            assert player.text("#hints-left") == left
            assert player.page.locator(".hinted").count()
        player.play("draw")
    player.press("Hint")
    assert player.text("#message") == "No hint is left."


def test_klondike_to_a_win(player):
    player.visit(game="klondike", seed=3)
    game = Game.new("klondike", seed=3)
    for move in KLONDIKE_WIN[:-LEFT_TO_FINISH]:
        player.play(move)
        game = game.play(move)
        assert player.counters() == (game.score, game.move_count), move
    assert player.faces() == faces_of(game)

    player.page.emulate_media(reduced_motion="no-preference")
    player.press("Finish")
    expect(player.page.locator("#notice-won")).to_contain_text("You have won!")
    assert {pile[0] for pile, _ in player.faces()} == {"f"}
    assert player.page.evaluate("document.getAnimations().length") >= 52
    player.press("Undo")
    assert player.faces() == faces_of(game)
    assert player.page.locator("#notice-won").count() == 0


def test_the_first_deal_of_every_game_is_right_and_fits_a_phone(new_player):
    player = new_player(PHONE)
    for seed, key in enumerate(offered_keys()):
        player.visit(game=key, seed=seed)
        assert player.text("#title") == about(key).title
        assert player.faces() == faces_of(Game.new(key, seed=seed)), key
        assert is_on_the_table(player), key
        assert player.page.locator("#notice-failed").count() == 0, key


def test_the_keyboard_and_a_screen_reader(player):
    player.visit(game="spider-1", seed=1386)
    game = Game.new("spider-1", seed=1386)
    player.keys("1")
    expect(player.page.locator(":focus")).to_have_accessible_name(
        "Column 1: five face-down cards, nine of spades."
    )
    player.keys("Enter")
    assert player.narration() == "Picked up: nine of spades."
    assert player.page.locator(".target").get_attribute("data-pile") == "t6"
    player.keys("Escape")
    assert player.page.locator(".target, .held").count() == 0

    player.keys("Enter", "7", "ArrowLeft", "Space")
    assert player.faces() == faces_of(game := game.play("t1-t6"))
    player.keys("ArrowUp", "ArrowUp")
    assert player.narration() == "ten of spades"
    player.keys("Enter", "1", "Enter", "d")
    assert player.faces() == faces_of(game := game.play("t6-t1x2").play("draw"))
    player.keys("Control+z", "u", "r")
    assert player.faces() == faces_of(game.undo())
    player.keys("t")
    assert player.narration().startswith("Score 494, 6 moves.")


def test_a_finger_and_a_long_column(player):
    player.page.set_viewport_size(PHONE["viewport"])
    player.visit(game="spider-1", seed=1386)
    player.page.touchscreen.tap(*player.point("t1", 2))
    expect(player.page.locator("#message")).to_contain_text("face-down card")
    player.page.touchscreen.tap(*player.point("t1"))
    expect(player.page.locator("#moves")).to_have_text("1")
    assert player.wait().faces()["t6", 1] == "9S"

    touch = player.page.context.new_cdp_session(player.page)
    for kind, at in ("Start", ["t5"]), ("Move", ["t4"]), ("Move", ["t3"]), ("End", []):
        points = [dict(zip("xy", player.point(pile), strict=True)) for pile in at]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(player.page.locator("#moves")).to_have_text("2")
    assert player.wait().faces() == faces_of(
        Game.new("spider-1", seed=1386).play_all(["t1-t6", "t5-t3"])
    )

    # Forty cards in one column.
    cards = [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"]
    columns = [cards[:40], *([card] for card in cards[40:])]
    text = "".join(f"t{at}: {' '.join(pile)}\n" for at, pile in enumerate(columns, start=1))
    resume(player, Game.from_position("bakers-dozen", Position.parse(text + "f4:")))
    for size in PHONE["viewport"], {"width": 720, "height": 390}:
        player.page.set_viewport_size(size)
        player.page.evaluate("new Promise(done => setTimeout(requestAnimationFrame, 100, done))")
        assert is_on_the_table(player)
        tops = sorted(card["top"] for card in player.cards() if card["pile"] == "t1")
        assert len(set(tops)) == 40


def test_a_group_goes_by_way_of_the_cells_and_one_undo_takes_it_back(player):
    player.visit(game="freecell", seed=1)
    player.play("t3-t5")
    before = Game.new("freecell", seed=1).play("t3-t5")
    player.page.emulate_media(reduced_motion="no-preference")
    player.page.evaluate("""() => new MutationObserver(changes => {
        window.usedACell ||= changes.some(change => change.target.dataset.pile === "c1")
    }).observe(document.body, {subtree: true, attributeFilter: ["data-pile"]})""")
    player.play("t5-t7x2")
    assert player.faces() == faces_of(before.play("t5-t7x2"))
    assert player.page.evaluate("window.usedACell")
    player.press("Undo")
    assert player.faces() == faces_of(before)


def test_a_game_with_no_move_left_says_so(player):
    game = Game.new("golf", seed=1)
    while game.position.stock or game.legal_moves():
        game = game.play("draw" if game.position.stock else game.legal_moves()[0])
    resume(player, game)
    expect(player.page.locator("#notice-stuck")).to_contain_text("No move is left.")
    player.press("Start again", "#notice-stuck")
    assert player.faces() == faces_of(game.restart())
    assert player.page.locator(".notice").count() == 0


def test_play_goes_on_while_the_outlook_is_searched_for(new_player):
    endless = "\nimport time\nBridge.outlook = lambda *args, **details: time.sleep(3600)"
    player = new_player()
    player.page.context.route(
        "**/bridge.py", lambda route: route.fulfill(body=BRIDGE.read_text("utf-8") + endless)
    )
    player.visit(game="klondike", seed=3).play("draw")
    game = Game.new("klondike", seed=3).play("draw")
    player.press("Play up")
    assert player.counters()[1] > 1
    player.press("Undo")
    assert player.faces() == faces_of(game)
    assert player.page.get_attribute("#auto", "aria-busy") == "true"


def test_hurried_input_never_leaves_a_card_astray(player):
    player.visit(game="spider-1", seed=1386)
    choose, mouse = Random(1).choice, player.page.mouse
    points = [player.point(f"t{column}") for column in range(1, 11)] + [player.point("s")]
    player.page.emulate_media(reduced_motion="no-preference")
    # How many tries make a move depends on the machine's speed.
    for _ in range(600):
        if player.counters()[1] > 30:
            break
        mouse.move(*choose(points))
        mouse.down()
        mouse.move(*choose(points))
        player.page.keyboard.press(choose(["u", "r", "d", "Shift", "Shift", "Shift"]))
        mouse.up()
        mouse.click(*choose(points))
    game = loads(player.wait().stored("game:spider-1"))
    player.page.wait_for_function("() => !document.getAnimations().length")
    assert game.move_count > 30
    assert player.faces() == faces_of(game)
    lefts = {(card["pile"], card["left"]) for card in player.cards()}
    assert len(lefts) == len(dict(lefts))
    assert player.page.locator(".dragged, #notice-failed").count() == 0
