"""The examples in the docs run, and give what they show."""

import doctest
import io
import re
import shlex
import sys

import make_pages
import pytest
import typed_program
from support import ROOT, python

from patience_rules import Game, to_svg
from patience_rules.cli import main

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page):
    text = page.read_text(encoding="utf-8")
    return re.findall(r"^```(python|pycon|console)\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def run_console(block, capsys, monkeypatch):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        piped, _, command = command.rpartition(" | ")
        program, *arguments = shlex.split(command)
        monkeypatch.setattr(sys, "stdin", io.StringIO(" ".join(shlex.split(piped)[1:])))
        assert program == "patience-rules"
        main(arguments)
        printed = "".join(capsys.readouterr())
        assert doctest.OutputChecker().check_output(shown, printed, FLAGS), printed


@pytest.mark.parametrize("page", [*filter(blocks, PAGES)], ids=lambda page: page.name)
def test_the_examples(page, own_registry, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for language, block in blocks(page):
        if language == "python":
            exec(block, names)
        elif language == "console":
            run_console(block, capsys, monkeypatch)
        else:
            test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            report = io.StringIO()
            doctest.DocTestRunner(False, False, FLAGS).run(
                test, out=report.write, clear_globs=False
            )
            assert report.getvalue() == ""
            names = test.globs


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_generated_pages_are_up_to_date():
    pages = make_pages.pages()
    stale = [path.name for path, text in pages.items() if path.read_text("utf-8") != text]
    assert stale == [], "run docs/make_pages.py"
    assert set(pages) >= set((ROOT / "docs" / "games").iterdir())


def test_the_picture_in_the_manual_is_what_the_library_draws():
    game = Game.new("spider-2", seed=1).play("t7-t3").play("t5-t7")
    assert (ROOT / "docs" / "spider.svg").read_text() == to_svg(game, arrow="t3-t6x2")


def test_the_typed_program_runs():
    assert typed_program.main() == ["1 from the stock to the waste"]


def test_importing_game_loads_only_the_rules():
    loaded = python(
        "-c", "import sys; from patience_rules import Game; print(*sys.modules)"
    ).stdout.split()
    layers = ("analysis", "formats", "cli", "testing", "words", "translator", "json_types")
    unwanted = ("hypothesis", "tqdm", "gettext", *(f"patience_rules.{layer}" for layer in layers))
    assert "patience_rules.rules" in loaded
    assert [name for name in loaded if name.startswith(unwanted)] == []
