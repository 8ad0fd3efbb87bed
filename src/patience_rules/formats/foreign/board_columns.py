"""The columns of a board, whose lines may be its columns or its rows."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from patience_rules.errors import FormatError
from patience_rules.formats.foreign.board_lines import BoardLine, on_line, read_cards, read_pile
from patience_rules.model import Card, Pile, Position, Rank

_Grid = list[list[str]]
"""The rows of a table, each with a word or ``""`` for every column."""


def read_columns(key: str, sample: Position, lines: list[BoardLine]) -> list[Pile]:
    """Read the lines as the columns of a game that deals like `sample`, without guessing."""
    wanted = len(sample.tableau)
    if len(sample.foundations) == 1 and _are_all_columns(sample, lines):
        return _by_lines(lines[:wanted])
    written = [line for line in lines if not line.is_blank]
    if written:
        lines = lines[lines.index(written[0]) : lines.index(written[-1]) + 1]
    columns = lines if len(lines) == wanted else written
    if written and not any(line.is_marked for line in written):
        for line in written:
            with on_line(line.number):
                read_cards(line.words)
        if grid := _grid_with_gaps(written, wanted):
            return _by_rows(grid)
        grid = _dealt_grid(sample, written)
        if len(columns) == wanted and _is_in_doubt(sample, columns, grid):
            raise FormatError(
                f"these lines could be the columns of {key} or its rows: write each column on a "
                "line that starts with a colon"
                + ", or take out the blank lines"
                * (len(written) != wanted)
            )
        if grid and not _is_dealt_like(sample, [line.words for line in columns]):
            return _by_rows(grid)
    if len(columns) != wanted:
        raise FormatError(_wrong_count(key, sample, lines, columns))
    return _by_lines(columns)


def could_be_rows(lines: Sequence[Sequence[Card]], width: int, built: int = 1) -> bool:
    """Whether lines of cards might be the rows of `width` columns, with the gaps closed up.

    The last `built` rows would be deeper than any that is dealt.
    """
    lengths = [*map(len, lines)]
    if len(lines) < 2 or not _never_rises(lengths):
        return False
    if lengths[0] >= width:
        return lengths[0] == width
    # A short first row means a space. Then few columns are this deep, and those were built.
    return 2 * lengths[-1] <= lengths[0] and all(
        any((onto.rank - card.rank) % len(Rank) == 1 for onto in above)
        for above, row in pairwise(lines[-built - 1 :])
        for card in row
    )


def _are_all_columns(sample: Position, lines: list[BoardLine]) -> bool:
    """Whether the lines are as black-hole-solitaire reads them: any empty column is a blank one."""
    wanted = len(sample.tableau)
    if len(lines) < wanted or (len(lines) > wanted and lines[0].is_blank):
        return False
    return all(line.is_blank for line in lines[wanted:]) and all(
        len(line.words) <= len(dealt) for line, dealt in zip(lines, sample.tableau, strict=False)
    )


def _never_rises(numbers: list[int]) -> bool:
    return numbers == sorted(numbers, reverse=True)


def _by_lines(lines: list[BoardLine]) -> list[Pile]:
    piles = []
    for line in lines:
        with on_line(line.number):
            piles.append(read_pile(" ".join(line.words)))
    return piles


def _by_rows(grid: _Grid) -> list[Pile]:
    return [read_pile(" ".join(column)) for column in zip(*grid, strict=True)]


def _is_in_doubt(sample: Position, lines: list[BoardLine], dealt: _Grid | None) -> bool:
    """Whether lines that are right in number for the columns may be meant as rows."""
    words = [line.words for line in lines]
    are_dealt_columns = _is_dealt_like(sample, words)
    if dealt is None:
        rows = [read_cards(row) for row in words if row]
        built = 1 if sample.stock else max(len(rows) - max(map(len, sample.tableau)), 1)
        return not are_dealt_columns and could_be_rows(rows, len(words), built)
    columns = [[*filter(None, column)] for column in zip(*dealt, strict=True)]
    return not all(words) or are_dealt_columns == _is_dealt_like(sample, columns)


def _is_dealt_like(sample: Position, columns: list[list[str]]) -> bool:
    """Whether the columns are as deep as in a deal, with as many cards face down."""
    shape = [(len(words), sum(word.startswith("<") for word in words)) for words in columns]
    return shape == [(len(pile), pile.hidden) for pile in sample.tableau]


def _row_lengths(sample: Position) -> list[int] | None:
    """How many cards each row of a deal has, if that tells which columns they are in."""
    depths = [len(column) for column in sample.tableau]
    is_sorted = _never_rises(depths) or _never_rises(depths[::-1])
    # Programs differ on which columns get the odd cards of a game such as Spider.
    if not is_sorted or (sample.stock and 1 < len(set(depths)) < len(depths)):
        return None
    return [sum(depth > row for depth in depths) for row in range(max(depths, default=0))]


def _dealt_grid(sample: Position, lines: list[BoardLine]) -> _Grid | None:
    """The lines as the rows of a fresh deal, if they have its lengths."""
    if [len(line.words) for line in lines] != _row_lengths(sample):
        return None
    return [
        [next(words) if len(column) > row else "" for column in sample.tableau]
        for row, words in enumerate(iter(line.words) for line in lines)
    ]


def _grid_with_gaps(lines: list[BoardLine], width: int) -> _Grid | None:
    """The lines as rows, if they show a gap between cards, which no column has."""
    grid = _lined_up(lines, width) or [line.places for line in lines]
    while len(grid[0]) > width and not any(word for row in grid for word in row[:1]):
        grid = [row[1:] for row in grid]  # a spreadsheet's margin
    if len(grid[0]) < width or any(word for row in grid for word in row[width:]):
        return None
    grid = [(row + [""] * width)[:width] for row in grid]
    columns = zip(*grid, strict=True)
    if any(below and not above for column in columns for above, below in pairwise(column)):
        return None
    margin = next((at for at, word in enumerate(grid[0]) if word), width)
    has_gap = any(word and not before for row in grid for before, word in pairwise(row[margin:]))
    return grid if has_gap else None


def _lined_up(lines: list[BoardLine], width: int) -> _Grid | None:
    """The places on each line, if spaces put every word right below one of the first line."""
    rows = [{word.start(): word[0] for word in re.finditer(r"\S+", line.text)} for line in lines]
    if len(rows[0]) != width or any(
        not row.keys() <= rows[0].keys() or [*row.values()] != line.words
        for row, line in zip(rows, lines, strict=True)
    ):
        return None
    return [[row.get(start, "") for start in rows[0]] for row in rows]


def _wrong_count(
    key: str, sample: Position, lines: list[BoardLine], columns: list[BoardLine]
) -> str:
    piles = [line.words for line in columns]
    wanted, rows = len(sample.tableau), _row_lengths(sample)
    message = f"{key} has {wanted} columns, but the board has {len(piles)}"
    if len(piles) < wanted < len(lines):
        return f"{message}, and any blank line could be an empty one: write a lone colon for each"
    if len(piles) < wanted:
        message += ": write a lone colon for an empty one"
    if any(line.is_marked for line in lines):
        are_rows = [*map(len, piles)] == rows
        return message + ". If these are rows, take off what marks them as columns" * are_rows
    if rows and len(rows) == len(piles):
        lengths = [", ".join(map(str, each)) for each in (rows, map(len, piles))]
        return f"{message}. A deal by rows has lines of {lengths[0]} cards, not {lengths[1]}"
    if piles and len(piles[0]) == wanted:
        return f"{message}. If these are rows, write each column on a line instead"
    return message
