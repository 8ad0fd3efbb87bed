"""Rules for patience card games: Klondike, FreeCell, Spider, Forty Thieves and many more."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from patience_rules.errors import (
    DealError,
    FormatError,
    HistoryError,
    IllegalMoveError,
    NoHintsLeftError,
    NotationError,
    PatienceError,
    PluginWarning,
    VariantError,
)
from patience_rules.model import (
    Card,
    Color,
    Deal,
    Effect,
    Flip,
    Move,
    Pile,
    PileId,
    PileKind,
    Position,
    Rank,
    Recycle,
    Suit,
    Transfer,
)
from patience_rules.play.game import Game
from patience_rules.rules import Outcome, Reason, Refusal, Rules, Scoring, Variant
from patience_rules.variants.registry import get_variant, list_variants, register_variant

# These load when first used, so that importing the rules stays quick.
_LAZY = {
    "analysis.autoplay": ("finishing_moves", "safe_moves"),
    "analysis.dead_ends": ("Answer", "DeadEnd", "dead_end"),
    "analysis.hints": ("suggest",),
    "analysis.report": ("AnalysisReport", "analysis_report"),
    "analysis.solver": ("Solution", "Verdict", "solve"),
    "analysis.survey": ("survey",),
    "formats.board_writing": ("to_board",),
    "formats.line_of_play": ("parse_moves",),
    "formats.position_files": ("load_position",),
    "formats.pysol": ("pysol_game",),
    "formats.saves": ("dumps", "load", "loads", "save"),
    "formats.share_codes": ("share_code", "shared_game"),
    "formats.solvitaire": ("from_solvitaire", "to_solvitaire"),
    "formats.svg": ("to_svg",),
    "model.layout": ("Layout", "Slot"),
    "play.expand": ("expand",),
    "play.layouts": ("layout_of",),
    "play.possible_moves": ("possible_moves",),
    "play.scene": ("Scene", "Sprite"),
    "play.view": ("Lift", "PileView", "View"),
    "play.winnable": ("winnable_game",),
    "variants.forty_thieves": ("FortyThieves", "Josephine", "Maria", "Streets"),
    "variants.spider": ("Spider",),
    "words.about": ("About", "about"),
    "words.spoken": ("Words",),
}

if TYPE_CHECKING:
    from patience_rules.analysis.autoplay import finishing_moves, safe_moves
    from patience_rules.analysis.dead_ends import Answer, DeadEnd, dead_end
    from patience_rules.analysis.hints import suggest
    from patience_rules.analysis.report import AnalysisReport, analysis_report
    from patience_rules.analysis.solver import Solution, Verdict, solve
    from patience_rules.analysis.survey import survey
    from patience_rules.formats.board_writing import to_board
    from patience_rules.formats.line_of_play import parse_moves
    from patience_rules.formats.position_files import load_position
    from patience_rules.formats.pysol import pysol_game
    from patience_rules.formats.saves import dumps, load, loads, save
    from patience_rules.formats.share_codes import share_code, shared_game
    from patience_rules.formats.solvitaire import from_solvitaire, to_solvitaire
    from patience_rules.formats.svg import to_svg
    from patience_rules.model.layout import Layout, Slot
    from patience_rules.play.expand import expand
    from patience_rules.play.layouts import layout_of
    from patience_rules.play.possible_moves import possible_moves
    from patience_rules.play.scene import Scene, Sprite
    from patience_rules.play.view import Lift, PileView, View
    from patience_rules.play.winnable import winnable_game
    from patience_rules.variants.forty_thieves import FortyThieves, Josephine, Maria, Streets
    from patience_rules.variants.spider import Spider
    from patience_rules.words.about import About, about
    from patience_rules.words.spoken import Words
else:

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name in names:
                value = globals()[name] = getattr(_import_module(f"{__name__}.{module}"), name)
                return value
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "About",
    "AnalysisReport",
    "Answer",
    "Card",
    "Color",
    "DeadEnd",
    "Deal",
    "DealError",
    "Effect",
    "Flip",
    "FormatError",
    "FortyThieves",
    "Game",
    "HistoryError",
    "IllegalMoveError",
    "Josephine",
    "Layout",
    "Lift",
    "Maria",
    "Move",
    "NoHintsLeftError",
    "NotationError",
    "Outcome",
    "PatienceError",
    "Pile",
    "PileId",
    "PileKind",
    "PileView",
    "PluginWarning",
    "Position",
    "Rank",
    "Reason",
    "Recycle",
    "Refusal",
    "Rules",
    "Scene",
    "Scoring",
    "Slot",
    "Solution",
    "Spider",
    "Sprite",
    "Streets",
    "Suit",
    "Transfer",
    "Variant",
    "VariantError",
    "Verdict",
    "View",
    "Words",
    "about",
    "analysis_report",
    "dead_end",
    "dumps",
    "expand",
    "finishing_moves",
    "from_solvitaire",
    "get_variant",
    "layout_of",
    "list_variants",
    "load",
    "load_position",
    "loads",
    "parse_moves",
    "possible_moves",
    "pysol_game",
    "register_variant",
    "safe_moves",
    "save",
    "share_code",
    "shared_game",
    "solve",
    "suggest",
    "survey",
    "to_board",
    "to_solvitaire",
    "to_svg",
    "winnable_game",
]
