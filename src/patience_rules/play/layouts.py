"""The layout of a variant, for a front end that has no game yet."""

from __future__ import annotations

from patience_rules.model.layout import Layout
from patience_rules.rules import Variant
from patience_rules.rules.any_variant import sample_start
from patience_rules.rules.table_layout import layout_from
from patience_rules.variants.registry import resolve


def layout_of(variant: Variant | str) -> Layout:
    """Which piles a variant's table has, where each lies and how it fans."""
    variant = resolve(variant)
    return layout_from(variant, sample_start(variant))
