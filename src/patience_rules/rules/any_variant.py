"""The rulebook and the referee of any variant. Only this asks whether a variant is a `Rules`."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import attrs

from patience_rules.errors import VariantError
from patience_rules.model import Deal, Rank
from patience_rules.rules.authoring.base import Rules
from patience_rules.rules.authoring.hooks import HOOKS, PLAYING_METHODS
from patience_rules.rules.authoring.written import Written
from patience_rules.rules.engine.asking import AskingReferee, ReconcilingReferee
from patience_rules.rules.engine.referee import Referee
from patience_rules.rules.parts.groups import Groups
from patience_rules.rules.parts.shapes import Shape
from patience_rules.rules.rulebook import REMEMBERED_VARIANTS, Rulebook
from patience_rules.rules.variant import Variant

_MEMBERS = [name for name in vars(Variant) if not name.startswith("_")]


def require_variant(variant: object) -> None:
    """Raise `TypeError` unless `variant` fits the protocol, naming what it lacks."""
    if isinstance(variant, Rules):
        return
    if isinstance(variant, type):
        raise TypeError(f"a variant must be an instance: write {variant.__name__}()")
    if isinstance(variant, str):
        raise TypeError("a variant must be an instance, not a key: use get_variant(key)")
    if missing := [name for name in _MEMBERS if not hasattr(variant, name)]:
        advice = (
            "pass its .variant" if hasattr(variant, "variant") else f"it lacks {', '.join(missing)}"
        )
        raise TypeError(f"{type(variant).__name__} is no Variant: {advice}")


def require_own_name(variant: Variant) -> None:
    """Refuse a subclass that goes by its parent's name, and would be restored as its parent."""
    kind = type(variant)
    if isinstance(variant, Rules) and any(
        getattr(parent, "name", None) == variant.name and issubclass(parent, Rules)
        for parent in kind.__mro__[1:]
    ):
        raise VariantError(
            f"{kind.__name__} has no name of its own, so it would be taken for "
            f"{variant.name}: add name = '...' to the class"
        )


def with_hooks(variant: Variant) -> Rules | None:
    """The variant itself if it has hooks and options, and `None` if it only fits the protocol."""
    return variant if isinstance(variant, Rules) else None


def rulebook_of(variant: Variant) -> Rulebook:
    """All the rules of a variant, as one value."""
    return variant._rulebook if isinstance(variant, Rules) else _guessed_book(_Same(variant))


def referee_of(variant: Variant) -> Referee:
    """The referee that obeys all that the variant declares and overrides."""
    if not isinstance(variant, Rules):
        return AskingReferee(rulebook_of(variant))
    plain = variant._referee
    return _reconciling(plain) if plain.book.overruling else plain


_reconciling = lru_cache(maxsize=REMEMBERED_VARIANTS // 8)(ReconcilingReferee)


@attrs.frozen
class _Same:
    """A key for a cache, which takes even a variant that cannot be hashed."""

    variant: Variant = attrs.field(eq=id)


@lru_cache(maxsize=REMEMBERED_VARIANTS // 8)
def _guessed_book(same: _Same) -> Rulebook:
    """For a class with no hooks, the default parts stand in, and its methods overrule them all."""
    variant = same.variant
    start = variant.start(Deal(variant.pack[::-1]))
    slots: dict[str, Any] = {hook.slot: hook.default for hook in HOOKS.values()}
    slots["joining"] = Groups.SUIT_RUNS
    return Rulebook(
        variant=variant,
        name=variant.key.partition("+")[0],
        pack=variant.pack,
        scoring=variant.scoring,
        columns=len(start.tableau),
        cells=len(start.cells),
        foundations=len(start.foundations),
        base_rank=Rank.ACE,
        foundation_returns=False,
        has_waste=True,
        foundation_holds=lambda index, cards: True,
        overruling={name: Written(name, None, getattr(variant, name)) for name in PLAYING_METHODS},
        is_a_guess=True,
        shape=Shape(),
        **slots,
    )
