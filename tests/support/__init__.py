"""What several test modules share."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from patience_rules import Game, PatienceError, Pile, Position, Rules, get_variant
from patience_rules.parts import declare
from patience_rules.variants.built_in import built_in_keys

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"
ALL_KEYS = list(built_in_keys())
FIRST_KEYS = ALL_KEYS[:22]  # Spider, Forty Thieves and their closest relatives
# Between them, these have every part. The slower tests take them in place of all the games.
KEYS = [
    *FIRST_KEYS,
    *["arachnida", "york", "scorpion", "chelicera", "cicely", "little-forty", "fortunes-favor"],
    *["kilowatt", "forty-nine", "napoleons-shoulder", "klondike-draw-3", "freecell", "penguin"],
    *["canfield", "irmgard", "citadel", "golf", "pyramid", "tri-peaks", "monte-carlo", "accordion"],
    *["shamrocks", "la-belle-lucie", "cruel", "crescent", "montana", "calculation", "betsy-ross"],
    *["osmosis", "duchess", "tarantula", "single-spark"],
]
# `nox -s games` raises this. At 1, the slowest tests take fewer positions, and only those of the
# first games that differ in more than their numbers.
DEPTH = int(os.environ.get("PATIENCE_DEPTH", "1"))
_UNLIKE = ["spider-2", "relaxed-spider", "forty-thieves", "number-ten", "courtyard", "deuces"]
SAMPLE_KEYS = [key for key in KEYS if DEPTH > 1 or key in _UNLIKE or key not in FIRST_KEYS]
EASED_KEYS = [
    f"forty-thieves{aces}{colors}{runs}"
    for aces in ("", "+aces-up")
    for colors in ("", "+alternate-colors")
    for runs in ("", "+move-runs")
][1:]
WINNING_LINES = {
    key: (seed, moves)
    for key, seed, *moves in map(str.split, (DATA / "winning-lines.txt").read_text().splitlines())
}


def table(variant, *columns, foundations=(), cells=(), reserves=(), stock="", waste="", redeals=0):
    """A few cards on a table of the variant's shape."""
    shape = Game.new(variant, seed=0).start

    def row(texts, piles):
        return [Pile.parse(text) for text in [*texts, *[""] * (len(piles) - len(texts))]]

    return Position(
        row(columns, shape.tableau),
        foundations=row(foundations, shape.foundations),
        cells=row(cells, shape.cells),
        reserves=row(reserves, shape.reserves),
        stock=Pile.parse(stock),
        waste=Pile.parse(waste),
        redeals=redeals,
    )


def run(suit, first, last):
    """The cards of a suit from one rank to another, up or down: run("S", "K", "2")."""
    ranks = "A23456789TJQK"
    start, end = ranks.index(first), ranks.index(last)
    chosen = ranks[start : end + 1] if start <= end else ranks[end : start + 1][::-1]
    return " ".join(rank + suit for rank in chosen)


def played(game, moves):
    for move in moves:
        game = game.play(move)
    return game


def won_game(key):
    seed, moves = WINNING_LINES[key]
    return played(Game.new(get_variant(key), seed=seed), moves)


@contextmanager
def refused(kind, message):
    """Expect exactly this error, with exactly this message."""
    with pytest.raises(kind) as caught:
        yield caught
    assert (type(caught.value), str(caught.value)) == (kind, message)


def assert_as_kept(name, text):
    """Compare with a file of tests/snapshots, which `PATIENCE_RENEW=1` first writes anew."""
    path = ROOT / "tests" / "snapshots" / name
    if "PATIENCE_RENEW" in os.environ:
        path.write_text(text, encoding="utf-8")
    assert text.splitlines() == path.read_text(encoding="utf-8").splitlines()


def assert_complaints_as_kept(name, mistakes):
    """Compare the errors that these functions raise with a snapshot."""
    lines = []
    for make in mistakes:
        with pytest.raises((TypeError, PatienceError)) as caught:
            make()
        lines.append(f"{caught.value}\n")
    assert_as_kept(name, "".join(lines))


def mine(parent=Rules, members=(), **parts):
    """A variant with these members and declared parts."""
    return declare(**parts)(type("Mine", (parent,), {"name": "mine", **dict(members)}))()


def outside_folder(variable):
    """A folder of other programs' data, which is not part of the project."""
    if variable not in os.environ:
        pytest.skip(f"set {variable} to a folder of these files, which are not in the project")
    return Path(os.environ[variable])


def python(*arguments, env=None, **options):
    """Run this Python in a process of its own."""
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONUTF8": "1", **(env or {})},
        timeout=120,
        **options,
    )


def with_an_ace_taken_down():
    """A game of Klondike whose only safe move would put that ace back."""
    rest = [run("C", "3", "K"), *(run(suit, "A", "K") for suit in "HS"), "AD", run("D", "3", "K")]
    start = table(
        "klondike", "2D", "<2C> KS", stock=" ".join(rest).replace(" KS", ""), foundations=["AC"]
    )
    return Game.from_position("klondike", start).play("f1-t1")
