"""Serves the built game on loopback, and opens it in a browser. `nox -s browser` runs these."""

import shutil
from contextlib import ExitStack, closing, contextmanager

import pytest
from hosting import BUILT, Site
from player import DESKTOP, Player
from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 120_000  # Pyodide starts slowly on a busy machine
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]


def pytest_addoption(parser):
    parser.addoption("--firefox", action="store_true", help="play in Firefox, not in Chromium")


def pytest_runtest_setup(item):
    if item.config.getoption("firefox") and item.get_closest_marker("chromium"):
        pytest.skip("Playwright cannot emulate this in a stock Firefox")


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"there is no {names[0]} on PATH"
    return path


@pytest.fixture(scope="session")
def browser(pytestconfig):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        if pytestconfig.getoption("firefox"):
            yield playwright.firefox.launch(
                channel="moz-firefox",
                executable_path=program("firefox", "firefox-esr"),
                firefox_user_prefs={"ui.prefersReducedMotion": 1},
            )
        else:
            path = program("chromium", "chromium-browser")
            yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="session")
def address():
    assert (BUILT / "contents.json").exists(), "the game is not built: run nox -s browser"
    with closing(Site(BUILT)) as site:
        yield site.address


@pytest.fixture
def site(tmp_path):
    """A copy of the site, for the test to change or break."""
    with closing(Site(shutil.copytree(BUILT, tmp_path / "site"))) as site:
        yield site


@contextmanager
def playing(browser, address, screen=DESKTOP, **options):
    """A player with a browser of their own, who may meet no error and fetch from nowhere else."""
    errors, fetched = [], []
    options = {"reduced_motion": "reduce", "service_workers": "block", **screen, **options}
    with closing(browser.new_context(**options)) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda event: errors.append(event.error))
        context.on("request", lambda request: fetched.append(request.url))
        yield Player(context.new_page(), address)
    # Firefox counts a script that a test has broken as an error, though the page has caught it.
    assert [error for error in errors if "disallowed MIME type" not in error.message] == []
    assert [url for url in fetched if not url.removeprefix("blob:").startswith(address)] == []


@pytest.fixture
def new_player(browser, address):
    with ExitStack() as stack:
        yield lambda *args, at=address, **more: stack.enter_context(
            playing(browser, at, *args, **more)
        )


@pytest.fixture(scope="session")
def shared_player(browser, address):
    with playing(browser, address, has_touch=True) as player:
        yield player


@pytest.fixture
def player(shared_player):
    """A desktop with nothing saved. Tests share the page, since Pyodide takes seconds to start."""
    page = shared_player.page
    page.emulate_media(reduced_motion="reduce", forced_colors="none")
    shared_player.resize(DESKTOP["viewport"])
    page.keyboard.press("Escape")
    shared_player.visit(game="spiderette")
    page.evaluate("localStorage.clear(), sessionStorage.clear()")
    return shared_player
