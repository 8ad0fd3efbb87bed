"""A position from a file, in whichever of the known forms it is."""

from __future__ import annotations

import re

import attrs

from patience_rules.errors import FormatError
from patience_rules.formats.files import FilePath, as_text, reading
from patience_rules.formats.foreign.board_lines import is_board
from patience_rules.formats.foreign.board_reading import board_position
from patience_rules.formats.foreign.solvitaire import TABLEAU_KEY, solvitaire_position
from patience_rules.formats.json_text import read_json
from patience_rules.formats.position_json import position_from_json
from patience_rules.formats.saves import is_save
from patience_rules.model import Pile, Position
from patience_rules.rules import Variant
from patience_rules.rules.any_variant import rulebook_of
from patience_rules.rules.engine.starts import require_start
from patience_rules.variants.registry import resolve

_HEAD = 1_000  # how far to look for the brace that opens JSON
_OPENS_JSON = re.compile(r"\s*(```\w* *)?\{")
_COLUMN_HEADS = re.compile(r"^(r\d+ {1,4}){0,99}t1 +t2\b", re.MULTILINE)


def load_position(variant: Variant | str, path: FilePath) -> Position:
    """Read a position that `variant` can start from.

    The file has our text or JSON, board text, a table by rows, or Solvitaire's JSON.
    It may be UTF-8 or UTF-16. Empty piles but columns may be left out.
    """
    variant = resolve(variant)
    with reading(path) as data:
        position = _read_any_form(variant, as_text(data))
        sample = rulebook_of(variant).sample_start
        position = attrs.evolve(
            position,
            foundations=_padded(position.foundations, len(sample.foundations)),
            cells=_padded(position.cells, len(sample.cells)),
            reserves=_padded(position.reserves, len(sample.reserves)),
        )
        require_start(rulebook_of(variant), position)
        return position


def _read_any_form(variant: Variant, text: str) -> Position:
    if _COLUMN_HEADS.search(text[:_HEAD]):
        raise FormatError("this is a picture of a table: write a position with deal --format text")
    if not any(map(_OPENS_JSON.match, text[:_HEAD].splitlines())):
        return board_position(variant, text) if is_board(text) else Position.parse(text)
    document = read_json(text)
    if is_save(document):
        raise FormatError("this is a saved game, not a position")
    if isinstance(document, dict) and TABLEAU_KEY in document:
        return solvitaire_position(variant, document)
    return position_from_json(document)


def _padded(piles: tuple[Pile, ...], count: int) -> tuple[Pile, ...]:
    return piles + (Pile(),) * (count - len(piles))
