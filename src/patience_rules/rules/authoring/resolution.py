"""Turns a class's declarations and defs into parts, by one walk of its method order."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from types import MethodType
from typing import Any, NamedTuple

import attrs

from patience_rules.errors import VariantError, require_type
from patience_rules.rules.authoring.hooks import (
    AFTERWARDS,
    DRAW,
    FOUNDATION_TAKES,
    HOOKS,
    PLAYING_METHODS,
    REFUSE_DRAW,
    Hook,
)
from patience_rules.rules.authoring.written import Halves, Written
from patience_rules.rules.parts.afterwards import InTurn
from patience_rules.rules.parts.nothing import NOTHING
from patience_rules.rules.parts.shapes import Shape
from patience_rules.rules.rulebook import Part, Rulebook


class Declared:
    """A part that is stored on a class under a hook's name. It is called as a method is."""

    def __init__(self, hook: Hook[Any], given: object) -> None:
        self.hook = hook
        self.given = given
        """A part, or a function from the variant to one."""
        self.asked_by: set[object] = set()
        """The variants that have asked it, if its part sees the table."""

    def part(self, rules: object) -> Part:
        """The part that is declared for this variant."""
        return self.hook.part_for(self.given(rules) if callable(self.given) else self.given)

    def __get__(self, rules: object, owner: type | None = None) -> object:
        return self if rules is None else MethodType(self, rules)

    def __call__(self, rules: Any, /, *arguments: object, **keywords: object) -> object:
        book, parts = rules._resolution
        # A class may borrow the hook of one that it does not inherit from.
        part = parts.get(self) or self.hook.default.under(self.part(rules))
        if part.sees_the_table:
            self.asked_by.add(rules)
        return getattr(part, self.hook.name)(book, *arguments, **keywords)


class Resolution(NamedTuple):
    """All that is worked out from a variant's class. Equal variants share it."""

    book: Rulebook
    parts: Mapping[object, Part]
    """What each `Declared` in the method order does, and by its `Hook`, what each default does."""


def resolve(rules: Any, root: type, change: Callable[[Rulebook], Rulebook]) -> Resolution:
    """Read a variant, whose defaults are the hooks of `root`, and let `change` add house rules.

    No hook is run, since the variant may not be wholly made yet.
    """
    parts: dict[object, Part] = {}
    shape, walk = _shape_of(rules), partial(_walk, rules, root, parts)
    walked: dict[Hook[Any], tuple[object, Part]] = {FOUNDATION_TAKES: walk(FOUNDATION_TAKES)}
    idle = (*shape.idle_hooks, *walked[FOUNDATION_TAKES][1].like.idle_hooks)
    walked |= {hook: walk(hook, name in idle) for name, hook in HOOKS.items() if hook not in walked}
    slots: dict[str, Any] = {hook.slot: part for hook, (_, part) in walked.items()}
    (_, doing), (_, refusing) = walked[DRAW], walked[REFUSE_DRAW]
    slots[DRAW.slot] = doing if doing == refusing else Halves(doing, refusing)  # type: ignore[arg-type]
    overruling = {
        name: Written(name, member, getattr(rules, name))
        for name in PLAYING_METHODS
        if (member := getattr(type(rules), name)) is not getattr(root, name)
    }
    own: dict[str, Any] = {it.name: _number(rules, root, it.name) for it in _TAKEN_AS_THEY_ARE}
    own["columns"] = len(shape.places) or _number(rules, root, "columns")
    book = change(Rulebook(variant=rules, overruling=overruling, shape=shape, **own, **slots))
    for part in book.parts:
        book = part.like.completed(book)
    for hook, (nearest, _) in walked.items():
        if (part := getattr(book, hook.slot)) is not slots[hook.slot]:
            parts[nearest] = part
    return Resolution(book, parts)


_WORKED_OUT = ("variant", "overruling", "is_a_guess", "shape", "columns")
_TAKEN_AS_THEY_ARE = [
    field
    for field in attrs.fields(Rulebook)
    if field.name not in (*_WORKED_OUT, *(hook.slot for hook in HOOKS.values()))
]


_CIRCULAR: Any = object()


def is_being_read(rules: object) -> bool:
    """Whether a property or a declared function is asking a hook in the midst of `resolve`."""
    return bool(vars(rules).get("_being_read"))


def _unless_circular(rules: object, what: object, read: Callable[[], Any]) -> Any:
    """Read something of the author's that may ask a hook. That hook must do without it."""
    state = vars(rules)
    if what in (outer := state.get("_being_read", ())):
        return _CIRCULAR
    state["_being_read"] = (*outer, what)
    try:
        return read()
    finally:
        state["_being_read"] = outer
        state.pop("_resolution", None)
        state.pop("_referee", None)


def _number(rules: object, root: type, name: str) -> Any:
    """A class variable, which may be a property."""
    if not isinstance(getattr(type(rules), name), property):
        return getattr(rules, name)
    can_wait = name in ("scoring", "other_packs") and is_being_read(rules)  # no hook needs these
    value = _CIRCULAR if can_wait else _unless_circular(rules, name, partial(getattr, rules, name))
    if value is not _CIRCULAR:
        return value
    default = getattr(root, name, 1)
    return default.__get__(rules) if isinstance(default, property) else default


def _shape_of(rules: Any) -> Shape:
    """The declared shape, which must agree with `columns` unless that is inherited."""
    kind = type(rules)
    shape: Shape = kind._shape(rules) if callable(kind._shape) else kind._shape
    require_type("a shape", shape, Shape)
    count = len(shape.places)
    if isinstance(getattr(kind, "shape", None), Shape):
        raise VariantError(
            f"{kind.__name__} sets shape, but that is a part: write @declare(shape=...) above it"
        )
    if not count and getattr(kind, "columns", None) is None:
        raise VariantError(f"{kind.__name__} has no columns: add columns = 10")
    nearest = next(vars(it) for it in kind.__mro__ if vars(it).keys() & {"columns", "_shape"})
    if count and "columns" in nearest and rules.columns != count:
        raise VariantError(
            f"{kind.__name__} sets columns = {rules.columns}, but its shape has {count} places: "
            "leave columns out, or declare another shape"
        )
    return shape


def _walk(
    rules: object, root: type, parts: dict[object, Part], hook: Hook[Any], is_idle: bool = False
) -> tuple[object, Part]:
    """The nearest member for a hook, and the part that holds. It adds each declared to `parts`."""
    nearest: object = hook
    part = parts[hook] = hook.part_for(NOTHING) if is_idle else hook.default
    declared: list[Declared] = []
    for member, call in reversed(list(_members(rules, root, hook.name))):
        nearest = member
        if isinstance(member, Declared) and member.hook is hook:
            newer = _unless_circular(rules, member, partial(member.part, rules))
            part = parts[member] = part if newer is _CIRCULAR else part.under(newer)
            declared = [member, *declared]
        else:
            part = hook.as_a_def(
                hook.name, member, call, part, partial(_asked_part, rules, hook, declared)
            )
            part = InTurn((part,)) if hook is AFTERWARDS else part  # type: ignore[arg-type]
    return nearest, part


def _members(rules: object, root: type, name: str) -> Iterator[tuple[object, Callable[..., Any]]]:
    """What each class has under a hook's name, nearest first, and the same bound to the variant."""
    from_here: object = rules
    for owner in type(rules).__mro__:
        if name in vars(owner):
            if vars(owner)[name] is getattr(root, name):
                return
            yield vars(owner)[name], getattr(from_here, name)
        from_here = super(owner, rules)


def _asked_part(rules: Any, hook: Hook[Any], declared: list[Declared]) -> Part | None:
    """The nearest part behind a def that sees the table, if the def ever passes a question on."""
    _, parts = rules._resolution
    seeing = [member for member in declared if parts[member].sees_the_table]
    if seeing and hook.ask_all:
        hook.ask_all(rules)
    return next((parts[member] for member in seeing if rules in member.asked_by), None)
