"""What was written against release 0.1.0 keeps working."""

import re
import shutil
from typing import NamedTuple

import pytest
from support import ROOT, python

from patience_rules.cli import main

RELEASE = ROOT / "tests" / "release_0_1"
FLOOR = (RELEASE / "public_api.txt").read_text()
CURRENT = (ROOT / "tests" / "project" / "public_api.txt").read_text()


def test_a_users_program_prints_what_it_did(tmp_path):
    result = python("-W", "error", RELEASE / "program.py", cwd=tmp_path)
    assert result.stderr == ""
    assert result.stdout.splitlines() == (RELEASE / "program.out").read_text().splitlines()


def test_a_survey_carries_on_from_its_old_file(tmp_path):
    old = (RELEASE / "saves" / "survey.jsonl").read_text()
    log = shutil.copy(RELEASE / "saves" / "survey.jsonl", tmp_path / "log")
    options = ["--seeds", "1385-1387", "--max-nodes", "2000", "--output", str(log)]
    assert main(["survey", "spider-1", *options]) == 0
    assert log.read_text().startswith(old)
    assert re.findall(r'"seed": (\d+)', log.read_text()) == ["1385", "1386", "1387"]


class Parameter(NamedTuple):
    name: str
    place: int | None  # None if it is keyword-only
    types: frozenset[str]
    default: str | None


def parameters(text):
    """Those of a function, as Python prints them, or of a constructor, or a class's bases."""
    found, is_keyword = {}, False
    # A comma inside brackets parts nothing.
    for place, item in enumerate(re.findall(r"(?:[^,\[]|\[(?:[^\[\]]|\[[^\[\]]*\])*\])+", text)):
        keyword, name, types, default = re.fullmatch(
            r" ?(keyword )?([*/\w]+)(?:: (.*?))?(?: ?= ?(.*))?", item
        ).groups()
        is_keyword |= name.startswith("*")
        if name.isidentifier():
            union = frozenset((types or "").split(" | "))
            found[name] = Parameter(name, None if keyword or is_keyword else place, union, default)
    return found


def entries(snapshot):
    """What a snapshot says of each name, by module and name."""
    found, module = {}, None
    for line in snapshot.splitlines():
        if line.startswith("# "):
            module = line
        else:
            name, rest = re.fullmatch(r"((?:class |def )?[\w.]+)(.*)", line).groups()
            found[module, name] = rest
    return found


def breaks(floor, snapshot):
    """Each way in which `snapshot` fails a program that was written against `floor`."""
    now = entries(snapshot)
    for (module, name), old in entries(floor).items():
        new = now.get((module, name))
        if new is None:
            yield f"{name} is gone"
        elif old.startswith("(") and new.startswith("("):
            yield from signature_breaks(name, old, new)
        elif new != old:
            yield f"{name} has changed"


def signature_breaks(name, old, new):
    (old, old_result), (new, new_result) = (
        re.fullmatch(r"\((.*)\)(?: -> (.*))?", each).groups() for each in (old, new)
    )
    is_more_exact = old_result == "dict[str, object]" and new_result.endswith("Dict")
    if new_result != old_result and not is_more_exact:
        yield f"{name} returns another type"
    had, has = parameters(old), parameters(new)
    for before in had.values():
        after = has.get(before.name)
        if after is None:
            yield f"{name} has lost {before.name}"
        elif before.place not in (None, after.place):
            yield f"{name} has moved {before.name}"
        elif before.default not in (None, after.default):
            yield f"{name} has another default for {before.name}"
        elif not before.types <= after.types:
            yield f"{name} takes less for {before.name}"
    for after in has.values():
        if after.name not in had and after.default is None:
            yield f"{name} now needs {after.name}"


def test_the_snapshot_covers_the_names_and_signatures_of_the_release():
    # The changelog has the upgrade step for each of these.
    assert list(breaks(FLOOR, CURRENT)) == [
        "Josephine has lost move_runs",
        "Maria has lost alternate_colors",
        "Spider.foundation_holds is gone",
        "Streets has lost alternate_colors",
    ]


CHANGES = {
    "Game.restart is gone": ("Game.restart(", "Game.again("),
    "def cards is gone": ("def cards(", "# patience_rules.elsewhere\ndef cards("),
    "Rank.KING has changed": ("Rank.KING = 13", "Rank.KING = 12"),
    "class DealError has lost PatienceError": ("DealError(PatienceError)", "DealError()"),
    "def pysol_game has lost key": ("pysol_game(key:", "pysol_game(variant:"),
    "Move has moved source": ("Move(source, target", "Move(target, source"),
    "Move has moved count": ("target, count=1)", "target, keyword count=1)"),
    "Game.play has moved move": ("Game.play(self, ", "Game.play(self, *, "),
    "Spider has another default for suits": ("suits=4", "suits=1"),
    "def dead_end has another default for max_nodes": ("int = 50000", "int = 5"),
    "def solve has another default for cancel": ("| None = None) -> Solution", ") -> Solution"),
    "def loads takes less for text": ("loads(text: str | bytes", "loads(text: str"),
    "def dumps now needs indent": ("dumps(game: Game", "dumps(game: Game, *, indent: int"),
    "def dumps returns another type": ("(game: Game) -> str", "(game: Game) -> bytes"),
}


@pytest.mark.parametrize("found", CHANGES)
def test_a_break_would_be_found(found):
    assert found in breaks(FLOOR, FLOOR.replace(*CHANGES[found]))
