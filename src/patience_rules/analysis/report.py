"""Tells an author what analysis makes of a variant."""

from __future__ import annotations

from typing import final

import attrs

from patience_rules.analysis.board.building import BuildingBoard
from patience_rules.analysis.board.choice import removal_board
from patience_rules.analysis.board.refereed import only_refuses
from patience_rules.analysis.board.shortcuts import Splits, is_read_in_full, proven
from patience_rules.analysis.costs.weights import Weights, mechanism_of
from patience_rules.analysis.solver.places import has_places
from patience_rules.analysis.traits import traits_of
from patience_rules.rules import Variant
from patience_rules.rules.any_variant import rulebook_of
from patience_rules.variants.registry import resolve


@final
@attrs.frozen(kw_only=True)
class AnalysisReport:
    """What the solver, hints, safe moves and dead ends know of a variant. Print it to read it."""

    weakened_by: tuple[str, ...]
    """The hooks and methods that analysis cannot read, and has to ask."""
    has_safe_moves: bool
    """Whether `safe_moves` can play a card up before the game is plainly won."""
    notes: tuple[str, ...]
    """All that was found, in English sentences. Their wording may change."""

    def __str__(self) -> str:
        return "\n".join(self.notes)


def analysis_report(variant: Variant | str) -> AnalysisReport:
    """What analysis makes of a variant, and which hook, if any, weakens it."""
    book = rulebook_of(resolve(variant))
    start = book.sample_start
    traits = traits_of(book, start)
    is_built, shortcuts = is_read_in_full(traits, start), proven(traits, start)
    removal = removal_board(traits, start, Weights(), masked=True)
    is_read = is_built or removal is not None
    if removal:
        has_safe_moves = bool(removal.leaving.pairing and removal.leaving.takes[None])
    else:
        board = is_built and BuildingBoard(traits, start, Weights(), shortcuts, masked=True)
        has_safe_moves = bool(board and board.finds_safe_cards)
    weakened_by = () if removal else tuple(sorted(traits.unread))
    unread = ", ".join(weakened_by)
    notes = {
        "Every rule is read.": is_read,
        "The class only fits the protocol, so every move is asked for. That is slow.": (
            book.is_a_guess
        ),
        f"Weakened by {unread}: the rules confirm each move, and a loss is slow to prove.": (
            unread and not book.is_a_guess
        ),
        "Weakened by this mix of rules: they confirm each move, and a loss is slow to prove.": (
            not (is_read or unread)
        ),
        "Hints look only a few moves ahead.": traits.regathers_for_ever
        or not (removal or only_refuses(traits, start)),
        f"Positions are judged like those of the games called '{mechanism_of(traits)}'.": True,
        "The searches play a safe card up at once.": has_safe_moves,
        "No card counts as safe until the game is plainly won.": not has_safe_moves,
        "The solver takes a card straight from the stock, since it comes round.": is_built
        and shortcuts.talon,
        "A run is parted only to let a card go up.": shortcuts.splits is not Splits.ALWAYS,
        "Cards only leave, and a count of them shows early that a line is lost.": removal,
        "A deal can be proved lost by an easier game.": is_built and has_places(traits, start),
    }
    return AnalysisReport(
        weakened_by=weakened_by,
        has_safe_moves=has_safe_moves,
        notes=tuple(note for note, holds in notes.items() if holds),
    )
