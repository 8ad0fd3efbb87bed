"""Boards and solutions against fc-solve and pysol_cards. `nox -s programs` runs this in full."""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest
from formats.solutions import as_published

from patience_rules import Outcome, Verdict, load_position, parse_moves, pysol_game, solve, to_board

needs_fc_solve = pytest.mark.skipif(not shutil.which("fc-solve"), reason="needs fc-solve")
needs_pysol_cards = pytest.mark.skipif(not find_spec("pysol_cards"), reason="needs pysol_cards")

DEALS = range(1, int(os.environ.get("PATIENCE_PROGRAM_DEALS", 3)) + 1)
NODES = int(os.environ.get("PATIENCE_PROGRAM_NODES", 2_000))
# Our keys, and the names that both programs have for those games.
SOLVABLE = {
    "freecell": "freecell",
    "bakers-game": "bakers_game",
    "eight-off": "eight_off",
    "seahaven-towers": "seahaven",
    "simple-simon": "simple_simon",
    "forecell": "forecell",
    "beleaguered-castle": "beleaguered_castle",
}
DEALT = SOLVABLE | {
    "klondike": "klondike",
    "yukon": "yukon",
    "golf": "golf",
    "black-hole": "black_hole",
    "all-in-a-row": "all_in_a_row",
    "citadel": "citadel",
    "gypsy": "gypsy",
}


def fc_solve(key, position, *options, most=100_000):
    command = ["fc-solve", "--game", SOLVABLE[key], "-sel", "-mi", str(most), *options, "-"]
    result = subprocess.run(command, input=to_board(position), capture_output=True, text=True)
    assert "Total number of states checked" in result.stdout, result.stderr
    return result.stdout


def solutions(key, *options):
    """The deals that fc-solve wins, each with what it prints."""
    games = (pysol_game(key, number) for number in [*DEALS, 24])
    outputs = [(game, fc_solve(key, game.start, *options)) for game in games]
    won = [(game, output) for game, output in outputs if "is solveable" in output]
    assert won
    return won


def wins(game, text):
    return game.play_all(parse_moves(game.variant, game.start, text)).outcome is Outcome.WON


@needs_pysol_cards
@pytest.mark.parametrize("ten_as_t", [True, False])
@pytest.mark.parametrize("key", DEALT)
def test_the_boards_of_pysol_cards_are_our_deals(key, ten_as_t, tmp_path):
    from pysol_cards.cards import CardRenderer
    from pysol_cards.deal_game import Game
    from pysol_cards.random_base import RandomBase

    for number in [*DEALS, 123_456_789]:
        deal = Game(DEALT[key], number, RandomBase.DEALS_PYSOLFC, max_rank=13)
        (tmp_path / "board").write_text(deal.calc_layout_string(CardRenderer(print_ts=ten_as_t)))
        assert load_position(key, tmp_path / "board") == pysol_game(key, number).start


@needs_pysol_cards
@pytest.mark.parametrize("key", ["golf", "black-hole", "all-in-a-row"])
def test_our_boards_for_black_hole_solitaire_are_those_of_pysol_cards(key):
    from pysol_cards.cards import CardRenderer
    from pysol_cards.deal_game import Game
    from pysol_cards.random_base import RandomBase

    for number in DEALS:
        deal = Game(DEALT[key], number, RandomBase.DEALS_PYSOLFC, max_rank=13)
        theirs = deal.calc_layout_string(CardRenderer(print_ts=True))
        assert to_board(pysol_game(key, number).start) == theirs


@needs_fc_solve
@pytest.mark.parametrize("ten", [[], ["-t"]], ids=["10", "T"])
@pytest.mark.parametrize("key", ["freecell", "bakers-game", "eight-off", "seahaven-towers"])
def test_each_table_that_fc_solve_prints_is_ours_and_it_reads_ours(key, ten, tmp_path):
    game, output = solutions(key, "-sam", "-snx", "-p", *ten)[0]
    positions = [game.start]
    for move in parse_moves(key, game.start, output):
        positions.append(game.variant.apply(positions[-1], move))
    tables = [part[part.index("Foundations") :] for part in output.split("=" * 20)[:-1]]
    for table, position in zip(tables, positions, strict=True):
        (tmp_path / "board").write_text(table)
        assert load_position(key, tmp_path / "board") == position
    for at in (0, len(positions) * 2 // 3, len(positions) - 2):
        assert tables[at].strip() in fc_solve(key, positions[at], "-p", *ten)


@needs_fc_solve
@pytest.mark.parametrize("form", ["-m -snx", "-m -sn", "-m"])
@pytest.mark.parametrize("key", SOLVABLE)
def test_the_solutions_of_fc_solve_win(key, form):
    for game, output in solutions(key, *form.split()):
        assert wins(game, output), to_board(game.start)


@needs_fc_solve
def test_they_win_with_the_automatic_moves_left_out():
    for game, output in solutions("freecell", "-m", "-snx", "-l", "lg"):
        text, _ = as_published(game, parse_moves("freecell", game.start, output))
        assert wins(game, text), text


@needs_fc_solve
@pytest.mark.parametrize("key", ["bakers-game", "seahaven-towers"])
def test_the_verdicts_of_fc_solve_never_contradict_ours(key, capsys):
    agreed = 0
    for number in DEALS:
        game = pysol_game(key, number)
        # Only with single moves, which -to asks for, is its search complete.
        output = fc_solve(key, game.start, "-m", "-snx", "-to", "01ABCDE", most=1_000_000)
        ours = solve(key, game.start, max_nodes=NODES).verdict
        if "is solveable" in output:
            assert (wins(game, output), ours is Verdict.LOST) == (True, False), number
            agreed += ours is Verdict.WON
        elif "could not solve" in output:
            assert ours is not Verdict.WON, number
            agreed += ours is Verdict.LOST
    with capsys.disabled():
        sys.stdout.write(f"\n{key}: both decided {agreed} of {len(DEALS)} deals\n")
    if not agreed:
        pytest.skip(f"no deal was decided in {NODES} nodes: raise PATIENCE_PROGRAM_NODES")


@needs_fc_solve
@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
def test_the_pipeline_in_the_manual_wins():
    line = (
        '"$@" deal freecell --pysol ms617 --format board | fc-solve -m -snx '
        '| "$@" play freecell --pysol ms617'
    )
    command = ["sh", "-c", line, "sh", sys.executable, "-m", "patience_rules"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, "patience-rules" in result.stderr) == (0, False)
    assert result.stdout.splitlines()[-1].startswith("won: score 52, ")
