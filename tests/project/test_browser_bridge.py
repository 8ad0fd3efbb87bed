"""The Python half of the game in the browser, without a browser. tests/browser has the rest."""

import json
import random
import re

import bridge
import pytest
from bridge import searching
from support import ALL_KEYS, ROOT, with_an_ace_taken_down

from patience_rules import (
    Game,
    Move,
    Position,
    Words,
    dumps,
    pysol_game,
    share_code,
    shared_game,
)

LABELS = Words().labels()


@pytest.fixture
def ask():
    call = bridge.Bridge()
    return lambda request, language="en", **details: json.loads(
        call(request, language, json.dumps(details))
    )


def by_id(sprites):
    return {sprite["id"]: sprite for sprite in sprites}


@pytest.mark.parametrize(
    "key", ["klondike-draw-3", "spider-2", "canfield", "freecell", "golf", "pyramid", "cruel"]
)
def test_the_frames_lead_to_the_scene(ask, key):
    choose, moves = random.Random(1).choice, 0
    shown = by_id(ask("deal", key=key, code=share_code(key, seed=1))["scene"]["sprites"])
    for _ in range(40):
        lift = choose(ask("state")["view"]["lifts"])
        request = choose(["tap", "tap", "tap", "draw", "draw", "undo", "redo", "finish"])
        grip = {"source": lift["source"], "count": lift["count"]} if request == "tap" else {}
        reply = ask(request, **grip)
        assert "error" not in reply
        for frame in reply.get("frames", []):
            shown |= by_id(frame["sprites"])
        moves += "frames" in reply
        assert shown == by_id(ask("state")["scene"]["sprites"])
    assert moves > 5


def test_a_run_can_be_lifted_only_while_there_is_a_way_for_it(ask):
    tops = {
        "t1": "KD 9S 8S",
        "t2": "TS",
        "t3": "",
        **{f"t{n}": f"{n}C" for n in range(4, 10)},
        "t10": "2C",
    }
    stock = [str(card) for card in Game.new("forty-thieves").variant.pack]
    for card in " ".join(tops.values()).split():
        stock.remove(card)
    text = "".join(f"{pile}: {cards}\n" for pile, cards in tops.items())
    text += "".join(f"f{n}:\n" for n in range(1, 9))
    position = Position.parse(f"stock: <{'> <'.join(stock)}>\n{text}")
    ask("restore", key="forty-thieves", saved=dumps(Game.from_position("forty-thieves", position)))
    assert ask("lift", source="t1", count=2)["targets"] == ["t2"]
    assert ask("tap", source="t1", count=2)["view"]["move_count"] == 3
    ask("drop", source="t4", count=1, target="t3")
    ask("drop", source="t1", count=1, target="t4")
    ask("draw")
    ask("drop", source="w", count=1, target="t1")
    assert "one card" in ask("lift", source="t2", count=2)["refused"].lower()


def test_a_card_dropped_on_the_wrong_foundation_finds_its_own(ask):
    ask("deal", key="klondike", code=share_code("klondike", seed=3))
    reply = ask("drop", source="t3", count=1, target="f1")
    assert reply["view"]["piles"]["f3"]["face_up"] == ["AH"]


def test_the_outlook_of_a_save_and_finishing_it(ask):
    line = (ROOT / "tests/browser/klondike-seed-3.txt").read_text().split()
    start = Game.new("klondike", seed=3)
    nearly, won = dumps(start.play_all(line[:-8])), dumps(start.play_all(line))
    for saved, can_finish in (dumps(start), False), (nearly, True), (won, False):
        reply = ask("outlook", saved=saved, language="en")
        assert reply == {"stuck": None, "can_finish": can_finish}
    ask("restore", key="klondike", saved=nearly)
    assert ask("finish")["view"]["outcome"] == "won"

    stuck = dumps(Game.new("spider-4", seed=2).play_all(["draw"] * 5))
    assert ask("outlook", saved=stuck, language="sv")["stuck"].startswith("Det finns drag kvar")


def test_a_dead_end_is_still_told_after_a_redeal(ask):
    table = Position.parse((ROOT / "tests/data/klondike-dead-stock.txt").read_text())
    saved = dumps(Game.from_position("klondike", table).play("draw"))
    assert "turned for ever" in ask("outlook", saved=saved, language="en")["stuck"]


def test_a_card_that_was_taken_down_is_not_played_up_again(ask):
    ask("restore", key="klondike", saved=dumps(with_an_ace_taken_down()))
    assert ask("play_safe") == {"refused": LABELS["no-safe-move"]}


def test_the_last_hint_is_shown_again_until_a_move_is_made(ask):
    ask("deal", key="spider-1", code=share_code("spider-1", seed=1386))
    for left in (2, 1, 0):
        assert [ask("hint")["view"]["hints_left"] for _ in range(2)] == [left, left]
        ask("draw")
    assert ask("hint") == {"refused": LABELS["no-hints-left"]}


def test_a_daily_deal_that_is_not_proved_winnable_says_so(ask, monkeypatch):
    monkeypatch.setattr(searching, "DAILY_NODES", 1)
    reply = ask("find_daily", key="spider-4", date="2027-01-05")
    assert (shared_game(reply["code"]).seed, reply["winnable"]) == ("2027-01-05", False)


def test_links_and_saves_that_are_not_the_usual(ask):
    link = ask("read_link", deal=share_code("freecell", pysol="ms1"))
    assert ask("deal", **link)["save"] == dumps(pysol_game("freecell", "ms1"))
    assert "error" in ask("read_link", seed="1")
    assert "error" in ask("restore", key="yukon", saved=dumps(Game.new("golf")))


@pytest.mark.parametrize("key", ALL_KEYS)
@pytest.mark.long
def test_every_game_can_be_played_through_the_bridge(ask, key):
    game, choose = Game.new(key, seed=1), random.Random(key).choice
    ask("deal", key=key, code=share_code(game))
    for _ in range(4):
        if moves := game.legal_moves():
            move = choose(moves)
            game, grip = game.play(move), {"source": str(move.source), "count": move.count}
            reply = (
                ask("draw") if move == Move.DRAW else ask("drop", **grip, target=str(move.target))
            )
            assert reply["view"]["piles"] == game.view().to_dict()["piles"]


def test_a_drop_with_no_count_takes_the_run_that_fits(ask):
    game = Game.new("spider-1", seed=1386).play("t1-t6")
    ask("restore", key="spider-1", saved=dumps(game))
    assert "does not go on" in ask("drop", source="t6", count=None, target="t2")["refused"]
    assert ask("drop", source="t6", count=None, target="t1")["save"] == dumps(game.play("t6-t1x2"))


def test_every_choice_of_a_settings_sheet_leads_to_a_game_that_has_it(ask):
    for option in ask("options", key="klondike+draw-3")["options"]:
        for choice in option["choices"]:
            sheet = {it["name"]: it for it in ask("options", key=choice["key"])["options"]}
            chosen = [it["label"] for it in sheet[option["name"]]["choices"] if it["is_chosen"]]
            assert chosen == [choice["label"]]


def test_a_seed_loses_a_last_full_stop_only_if_it_is_a_number(ask):
    for typed, seed in (
        ("7).", "7"),
        ("2027-01-05.", "2027-01-05"),
        ("Why?", "Why?"),
        ("...", "..."),
    ):
        assert shared_game(ask("read_link", game="Golf", seed=typed)["code"]).seed == seed


def test_only_english_gets_the_librarys_own_errors(ask):
    labels = Words(language="sv").labels()
    assert (
        "mistyped" in ask("read_link", deal=share_code("golf", seed=1).replace("s1", "s2"))["error"]
    )
    assert ask("read_link", "sv", deal="golf") == {"error": labels["bad-deal"]}
    assert ask("read_link", "sv", game="golf wings") == {"error": labels["unknown-variant"]}
    assert ask("restore", "sv", key="golf", saved="{") == {"error": labels["bad-data"]}


def test_a_solution_is_shown_from_the_last_position_that_can_be_won(ask):
    game = Game.new("pyramid", seed=3)
    while Move.DRAW in game.legal_moves():
        game = game.play("draw")
    undos, film = ask("way_back", saved=dumps(game))["undos"], ask("solution", saved=dumps(game))
    ask("restore", key="pyramid", saved=dumps(game))
    assert ask("undo", times=undos)["scene"] == film["scene"]
    shown = by_id(film["scene"]["sprites"])
    for frame in (frame for step in film["steps"] for frame in step["frames"]):
        shown |= by_id(frame["sprites"])
    assert {sprite["pile"] for sprite in shown.values()} == {"f1"}


def test_the_page_asks_only_for_labels_that_there_are():
    page = ROOT / "docs/examples/browser-game"
    source = "".join(
        path.read_text("utf-8")
        for path in page.rglob("*")
        if path.suffix in (".js", ".html", ".py")
    )
    calls = r"(?:label|showNotice|showProblem|showFailure|FileFault)\("
    asking = rf'(?:data-label=|data-name=|labels\(\)\[|{calls})"(.+?)"'
    names = set(re.findall(asking, source))
    assert len(names) > 30
    assert names - set(LABELS) == set()
