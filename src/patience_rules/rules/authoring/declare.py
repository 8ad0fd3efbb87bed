"""The decorator that stores parts on a class, in place of its hooks."""

from __future__ import annotations

from collections.abc import Callable
from functools import update_wrapper
from typing import TypeAlias, TypeVar

from patience_rules.errors import VariantError, require_type
from patience_rules.rules.authoring.base import Rules
from patience_rules.rules.authoring.hooks import HOOKS
from patience_rules.rules.authoring.resolution import Declared
from patience_rules.rules.checks import require_one_argument
from patience_rules.rules.parts.closing import CloseUp
from patience_rules.rules.parts.nothing import Nothing
from patience_rules.rules.parts.sequences import Order
from patience_rules.rules.parts.shapes import Shape
from patience_rules.rules.parts.spaces import Anything, Only
from patience_rules.rules.rulebook import (
    Building,
    Dealing,
    Drawing,
    Extending,
    Filling,
    Following,
    Founding,
    Joining,
    Limiting,
    Placing,
    Winning,
)

_Part = TypeVar("_Part")
_Class = TypeVar("_Class", bound=type[Rules])
_Follows: TypeAlias = Following | CloseUp
Choice: TypeAlias = _Part | Callable[..., _Part] | None


def declare(
    *,
    shape: Choice[Shape] = None,
    start: Choice[Dealing] = None,
    starts_on_foundation: Choice[Placing | Only | Nothing] = None,
    builds: Choice[Building | Anything | Nothing] = None,
    joins: Choice[Joining | Order] = None,
    fills_space: Choice[Filling | Nothing] = None,
    foundation_takes: Choice[Founding | Order | Nothing] = None,
    extra_moves: Choice[Extending | Nothing] = None,
    veto: Choice[Limiting | Nothing] = None,
    draw: Choice[Drawing | Nothing] = None,
    afterwards: Choice[_Follows | tuple[_Follows, ...] | Nothing] = None,
    is_won: Choice[Winning] = None,
) -> Callable[[_Class], _Class]:
    """Give a subclass of `Rules` its hooks as parts. Each keyword but `shape` is a hook's name.

    For an option, give a function that takes the variant and returns the part.
    """
    declared = {keyword: given for keyword, given in locals().items() if given is not None}
    for keyword, given in declared.items():
        if callable(given) and not isinstance(given, type):
            advice = f"the variant, and return a part. To write the rule itself, use def {keyword}"
            require_one_argument(f"the function for {keyword}", given, advice)
        elif keyword == "shape":
            require_type("a shape", given, Shape)
        else:
            HOOKS[keyword].part_for(given)

    def store(kind: _Class) -> _Class:
        if not (isinstance(kind, type) and issubclass(kind, Rules)):
            raise TypeError("declare decorates a subclass of Rules")
        if shape is not None:
            kind._shape = shape
        for name, hook in HOOKS.items():
            if hook.keyword not in declared:
                continue
            if name in vars(kind):
                raise VariantError(
                    f"{kind.__name__} both declares {hook.keyword} and defines {name}: keep one, "
                    "or put the def in a subclass, where super() reaches the part"
                )
            member = Declared(hook, declared[hook.keyword])
            update_wrapper(member, getattr(Rules, name), updated=())
            vars(member).update(
                __module__=kind.__module__, __qualname__=f"{kind.__qualname__}.{name}"
            )
            setattr(kind, name, member)
        return kind

    return store
