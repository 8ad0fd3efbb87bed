"""Serves the built game on loopback, and opens it in Chromium. `nox -s browser` runs these."""

import shutil
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from threading import Thread

import pytest
from player import DESKTOP, QUIET, Player
from playwright.sync_api import expect, sync_playwright
from serve_site import server_for

SITE = Path(__file__).parents[2] / "build" / "browser-game"
PATIENCE_MS = 120_000  # Pyodide starts slowly on a busy machine


@pytest.fixture(scope="session")
def address():
    assert (SITE / "contents.json").exists(), "the game is not built: run nox -s browser"
    with server_for(SITE, 0) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "there is no chromium on PATH"
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@contextmanager
def playing(browser, address, screen=DESKTOP, **options):
    """A player with a browser of their own, who may meet no error and fetch from nowhere else."""
    errors, fetched = [], []
    with closing(browser.new_context(reduced_motion="reduce", **screen, **options)) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda event: errors.append(event.error))
        context.on("request", lambda request: fetched.append(request.url))
        yield Player(context.new_page(), address)
    assert errors == []
    assert [url for url in fetched if not url.removeprefix("blob:").startswith(address)] == []


@pytest.fixture
def new_player(browser, address):
    with ExitStack() as stack:
        yield lambda *args, **more: stack.enter_context(playing(browser, address, *args, **more))


@pytest.fixture(scope="session")
def shared_player(browser, address):
    with playing(browser, address, has_touch=True) as player:
        yield player


@pytest.fixture
def player(shared_player):
    """A desktop with nothing saved. Tests share the page, since Pyodide takes seconds to start."""
    page = shared_player.page
    page.emulate_media(reduced_motion="reduce")
    page.set_viewport_size(DESKTOP["viewport"])
    page.keyboard.press("Escape")
    shared_player.visit(game="spiderette")
    page.evaluate("localStorage.clear()")
    return shared_player
