"""What release 0.3.0 stored opens as the same game."""

import json
import re
import shutil

import pytest
from support import ROOT

from patience_rules import dumps, load, loads, shared_game
from patience_rules.cli import main

RELEASE = ROOT / "tests" / "release_0_3"
KEPT = json.loads((RELEASE / "expected.json").read_text())


@pytest.mark.parametrize("name", KEPT)
def test_a_save_and_a_code_open(name):
    game, kept = load(RELEASE / f"{name}.json"), KEPT[name]
    assert (game.variant.key, str(game.position)) == (kept["key"], kept["position"])
    assert (game.score, game.redo().score) == (kept["score"], kept["score_after_redo"])
    assert [game.move_count, game.undo_count, game.hints_used] == kept["counts"]
    assert game.elapsed == kept["elapsed"]
    assert loads(dumps(game), dealt=shared_game(kept["code"])) == game
    assert shared_game(kept["code"]) == game.restart()


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("house-rules", ["klondike+draw-3+passes-3"]),
        ("graded", ["pyramid", "--difficulty", "hard"]),
    ],
)
def test_a_survey_carries_on(name, arguments, tmp_path):
    log = shutil.copy(RELEASE / f"{name}.jsonl", tmp_path / "log")
    before = log.read_text()
    options = ["--seeds", "1-4", "--max-nodes", "500", "--jobs", "1", "--output", str(log)]
    assert main(["survey", *arguments, *options]) == 0
    assert log.read_text().startswith(before)
    assert re.findall(r'"seed": (\d+)', log.read_text()) == ["1", "2", "3", "4"]
