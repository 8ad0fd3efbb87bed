"""Boards for the solver of Golf, Black Hole and All in a Row, and its solutions."""

import re
from functools import cache

import pytest

from patience_rules import (
    DealError,
    FormatError,
    Move,
    Outcome,
    load_position,
    parse_moves,
    pysol_game,
    solve,
    to_board,
    winnable_game,
)

GAMES = ["golf", "black-hole", "all-in-a-row"]


@cache
def winning_steps(key):
    dealt, _ = winnable_game(key, seed=1)
    games = [dealt]
    for move in solve(key, dealt.start).moves:
        games.append(games[-1].play(move))
    return games


def shown(position):
    lines = ["[START BOARD]", f"Foundations: {position.foundations[0].top or '-'}"]
    if len(position.tableau) == 7:
        lines.append(" ".join(["Talon:", *map(str, position.stock.cards[::-1])]))
    lines += [f": {column}".rstrip() for column in position.tableau]
    return "\n".join([*lines, "[END BOARD]\n\n\n"])


def printed(games, *, with_boards):
    text = "Iteration: 1000\nSolved!\n"
    for game in games:
        if game.moves:
            move = game.moves[-1]
            sentence = f"Move a card from stack {move.source.index} to the foundations"
            text += "Deal talon" if move == Move.DRAW else sentence
            text += f"\n\nInfo: Card moved is {game.position.foundations[0].top}\n\n\n"
            text += "=" * 20 + "\n\n"
        text += shown(game.position) * with_boards
    statistics = "Total number of states checked is 8636.\nThis scan generated 8672 states.\n"
    return f"{text}\n\n{'-' * 20}\n{statistics}"


@pytest.mark.parametrize("with_boards", [False, True])
@pytest.mark.parametrize("key", GAMES)
def test_a_solution_wins(key, with_boards):
    games = winning_steps(key)
    moves = parse_moves(key, games[0].start, printed(games, with_boards=with_boards))
    assert (moves, games[-1].outcome) == (games[-1].moves, Outcome.WON)


@pytest.mark.parametrize("verdict", ["Unsolved!", "Exceeded max_iters_limit !"])
def test_no_solution_is_an_error(verdict):
    with pytest.raises(FormatError, match="^black-hole-solitaire found no solution"):
        parse_moves("golf", pysol_game("golf", 1).start, f"{verdict}\n\n{'-' * 20}\n")


def test_an_empty_foundation_has_its_line():
    assert to_board(pysol_game("all-in-a-row", 24).start).startswith(
        "Foundations: -\n4C JS 9H 8S\n"
    )


@pytest.mark.parametrize("key", GAMES)
def test_each_board_of_a_game_has_the_top_card_and_no_colons_and_is_read_back(key, tmp_path):
    for game in winning_steps(key):
        position, board = game.position, to_board(game.position)
        talon = "Talon: [^\n]*\n" * (key == "golf")
        top, count = position.foundations[0].top or "-", len(position.tableau)
        assert re.fullmatch(f"{talon}Foundations: {top}\n([^:\n]*\n){{{count}}}", board)
        for text in (board, board.replace("\n", "\r\n"), shown(position)):
            (tmp_path / "board").write_text(text, newline="")
            read = load_position(key, tmp_path / "board")
            assert (read.tableau, read.stock) == (position.tableau, position.stock)
            assert read.foundations[0].top == position.foundations[0].top


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("7S ", "", "missing 7S"), ("7S", "QS", "missing 7S; extra QS"), ("Talon", "#", "missing")],
)
def test_a_forgotten_card_is_not_taken_for_a_played_one(old, new, cause, tmp_path):
    (tmp_path / "board").write_text(to_board(pysol_game("golf", 24).start).replace(old, new))
    with pytest.raises(DealError, match=cause):
        load_position("golf", tmp_path / "board")
