"""Parts that need a pile or a card that their table lacks."""

from __future__ import annotations

from patience_rules.errors import VariantError
from patience_rules.model import PileKind
from patience_rules.rules.deal_plan import DealPlan
from patience_rules.rules.description import Description
from patience_rules.rules.parts.stock import ToFoundation, ToReserves, ToWaste


def require_fitting_parts(found: Description, plan: DealPlan, *, may_run_hooks: bool) -> None:
    """Refuse parts that do not fit. Whether one holds behind a def shows only by running that."""
    if "start" in found.written:
        return
    unknown = frozenset() if may_run_hooks else found.written
    fault = (
        _in_the_deal(found, plan)
        or ("foundation_takes" not in unknown and _in_the_base(found))
        or ("fills_space" not in unknown and _in_what_fills_a_space(found))
        or _in_the_refill(found)
        or _in_the_draw(found, plan)
    )
    if fault:
        raise VariantError(f"{type(found.rules).__name__} {fault}")


def _in_the_deal(found: Description, plan: DealPlan) -> str | None:
    dealt, cells = found.start, found.rules.cells
    if dealt._size > plan.spare_cards:
        return f"deals {dealt._size} cards after its columns, but only {plan.spare_cards} are left"
    if len(dealt.cells) > cells:
        return f"deals to {len(dealt.cells)} cells, but has {cells}: set cells on the class"
    return None


def _in_the_base(found: Description) -> str | None:
    dealt = found.start
    if found.base_rule is None:
        return None
    if not dealt.to_foundation:
        return "has a dealt base, but deals no card for it: declare start=Dealt(to_foundation=1)"
    if dealt.to_foundation > 1 and dealt.arrange is None:
        return (
            f"deals {dealt.to_foundation} cards to the foundations, but the first sets the base, "
            "and the others may not fit it: write to_foundation=1, or use arrange to pick them"
        )
    return None


def _in_what_fills_a_space(found: Description) -> str | None:
    rules, source = found.rules, found.space_rule and found.space_rule.which
    if source is PileKind.RESERVE and not found.start.reserves:
        return "fills a space from a reserve, but has none: declare start=Dealt(reserves=(13,))"
    if source is PileKind.CELL and not rules.cells:
        return "fills a space from a cell, but has none: set cells on the class"
    if source is PileKind.WASTE and not rules.has_waste:
        return "fills a space from the waste, but has none: set has_waste = True"
    if source is PileKind.FOUNDATION and not rules.foundation_returns:
        return "fills a space from a foundation, but cards stay there: set foundation_returns"
    return None


def _in_the_refill(found: Description) -> str | None:
    source = found.refill and "afterwards" not in found.written and found.refill.source
    if source is PileKind.RESERVE and not found.start.reserves:
        return "refills from a reserve, but has none: declare start=Dealt(reserves=(13,))"
    return None


def _in_the_draw(found: Description, plan: DealPlan) -> str | None:
    draw, left = found.draw, plan.spare_cards - found.start._size
    if not left or found.written & {"draw", "refuse_draw"}:
        return None
    if isinstance(draw, ToWaste) and not found.rules.has_waste:
        return (
            f"has cards left to draw, but no waste for them: raise column_cards to deal the last "
            f"{left} too, set has_waste = True, or declare another draw, such as Rows()"
        )
    if isinstance(draw, ToReserves) and not found.start.reserves:
        return "draws to the reserves, but has none: declare start=Dealt(reserves=(1, 1))"
    if isinstance(draw, ToFoundation) and not plan.foundations:
        return "draws to a foundation, but has none: set foundations = 1"
    return None
