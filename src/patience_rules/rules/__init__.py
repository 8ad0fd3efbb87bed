"""The `Variant` protocol, and the base class that implements it. Nothing here names a game."""

from patience_rules.rules.authoring.base import Rules
from patience_rules.rules.refusal import IllegalMoveError, Reason, Refusal
from patience_rules.rules.scoring import Scoring
from patience_rules.rules.variant import Outcome, Variant

__all__ = ["IllegalMoveError", "Outcome", "Reason", "Refusal", "Rules", "Scoring", "Variant"]
