"""Drives the example game offscreen, through pygame's own event queue."""

import ast
from importlib import import_module
from itertools import islice
from random import Random

import pytest
from support import KEYS, ROOT, with_an_ace_taken_down

import patience_rules
from patience_rules import Move, PileId
from patience_rules.testing.player import play_on

pygame = pytest.importorskip("pygame", reason="the example game needs pygame-ce")
desktop_game = pytest.importorskip("desktop_game")


@pytest.fixture
def launch(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    yield lambda key, seed: desktop_game.open_app([key, "--seed", seed, "--folder", str(tmp_path)])
    pygame.quit()


def send(app, kind, point):
    pygame.event.post(pygame.Event(kind, pos=point, button=pygame.BUTTON_LEFT))
    assert app.frame(0.05)


def click(app, point):
    send(app, pygame.MOUSEBUTTONDOWN, point)
    send(app, pygame.MOUSEBUTTONUP, point)


def grip(app, place, count=1):
    rect = app.table.top(PileId.parse(str(place)), count)
    return rect.centerx, rect.top + 3


def drag(app, source, target, count=1):
    send(app, pygame.MOUSEBUTTONDOWN, grip(app, source, count))
    send(app, pygame.MOUSEMOTION, grip(app, target))
    send(app, pygame.MOUSEBUTTONUP, grip(app, target))


def settled(app):
    """The score and the moves, once the animation has brought the true table."""
    for _ in range(200):
        if app.queue:
            app.frame(0.1)
    assert app.table.position == app.game.position
    return app.game.score, app.game.move_count


def test_the_spider_example_and_a_restart_of_the_program(launch):
    app = launch("spider-1", "1386")
    assert settled(app) == (500, 0)
    drag(app, "t1", "t2")
    assert (settled(app), app.message) == ((500, 0), "9S does not go on 9S in column 2.")
    drag(app, "t1", "t6")
    assert (settled(app), str(app.table.position.tableau[0].top)) == ((499, 1), "JS")
    click(app, app.buttons["Undo"].center)
    assert app.table.position != app.game.position  # the card is still on its way back
    assert (settled(app), app.table.position) == ((498, 2), app.game.start)
    click(app, app.buttons["Hint"].center)
    assert len(app.highlights()) == 2
    pygame.event.post(pygame.Event(pygame.QUIT))
    assert not app.frame(0)
    pygame.quit()

    again = launch("spider-1", "1386")
    assert again.game == app.game
    assert (settled(again), again.game.hints_left, again.game.elapsed > 0) == ((498, 2), 2, True)
    click(again, grip(again, "t1"))
    assert (settled(again), again.game.moves) == ((497, 3), (Move.parse("t1-t6"),))
    click(again, grip(again, "t1", 2))
    assert again.message == "A face-down card in column 1 is in the way."
    click(again, again.buttons["Restart"].center)
    assert settled(again) == (500, 0)


@pytest.mark.parametrize("button", ["WHEELUP", "WHEELDOWN", "RIGHT", "MIDDLE"])
def test_only_the_left_button_lets_go_of_a_card(launch, button):
    app = launch("spider-1", "1386")
    point = grip(app, "t1")
    send(app, pygame.MOUSEBUTTONDOWN, point)
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        pygame.event.post(pygame.Event(kind, pos=point, button=getattr(pygame, f"BUTTON_{button}")))
    assert app.frame(0.05)
    assert settled(app) == (500, 0)
    send(app, pygame.MOUSEBUTTONUP, point)
    assert settled(app) == (499, 1)


SHAPED = ["pyramid", "giza", "tri-peaks", "la-belle-lucie", "montana", "clock", "accordion"]


@pytest.mark.parametrize("key", dict.fromkeys([*KEYS, *SHAPED]))
def test_every_variant_can_be_played_with_the_mouse(launch, key):
    app = launch(key, "1")
    for text in [*islice(play_on(app.game.variant, app.game.position, Random(0)), 4)]:
        expected = app.game.play(text)
        move = expected.moves[-1]
        if move == Move.DRAW:
            click(app, grip(app, move.source))
        else:
            drag(app, move.source, move.target, move.count)
        settled(app)
        assert app.game.moves == expected.moves


def test_a_press_finds_the_card_that_shows_where_places_overlap(launch):
    app = launch("pyramid", "1")
    corner = app.table.top(PileId.parse("t24")).move(3, 3).topleft
    assert app.table.at(corner) == (PileId.parse("t24"), 1)
    drag(app, "t24", "t28")
    assert settled(app) == (2, 1)
    assert app.table.at(corner) == (PileId.parse("t17"), 1)


def test_the_examples_use_only_the_public_api():
    used = set()
    for path in (ROOT / "docs" / "examples").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("patience_rules"):
                assert node.module in (
                    "patience_rules",
                    "patience_rules.games",
                    "patience_rules.parts",
                )
                names = {alias.name for alias in node.names}
                assert names <= set(import_module(node.module).__all__)
                used |= names if node.module == "patience_rules" else set()
            elif isinstance(node, ast.Attribute):
                assert not node.attr.startswith("_") or node.attr == "__name__"
                used |= {node.attr} if getattr(node.value, "id", "") == "rules" else set()
    assert {"Card", "suggest"} <= used <= set(patience_rules.__all__)


def test_auto_leaves_a_card_that_was_taken_down(launch):
    app, game = launch("klondike", "1"), with_an_ace_taken_down()
    app.begin(game)
    click(app, app.buttons["Auto"].center)
    assert app.game.position == game.position


def test_a_hint_tells_of_a_dead_end_after_a_redeal(launch):
    table = patience_rules.Position.parse((ROOT / "tests/data/klondike-dead-stock.txt").read_text())
    app = launch("klondike", "1")
    app.begin(patience_rules.Game.from_position("klondike", table).play("draw"))
    click(app, app.buttons["Hint"].center)
    assert "turned for ever" in app.message
