"""Rules for patience card games: Spider, Forty Thieves and their relatives."""

from patience_rules.analysis.hints import suggest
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
from patience_rules.play.view import PileView, View
from patience_rules.rules import Outcome, Reason, Refusal, Rules, Scoring, Variant
from patience_rules.variants.forty_thieves import FortyThieves, Josephine, Maria, Streets
from patience_rules.variants.registry import get_variant, list_variants, register_variant
from patience_rules.variants.spider import Spider
