"""The decorator that installs parts as ordinary hooks, and the record of what each one means."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from functools import lru_cache, partial, update_wrapper
from typing import Any, NamedTuple, TypeAlias, TypeVar
from weakref import WeakKeyDictionary

from patience_rules.errors import VariantError
from patience_rules.model import Card, Effect, Position
from patience_rules.rules.base import Rules
from patience_rules.rules.checks import require_one_argument
from patience_rules.rules.parts.afterwards import Refill, RunsLeave
from patience_rules.rules.parts.constants import NOTHING, Anything, Nothing
from patience_rules.rules.parts.dealing import Dealt
from patience_rules.rules.parts.goals import Goal
from patience_rules.rules.parts.groups import Groups, Limit
from patience_rules.rules.parts.only import Only
from patience_rules.rules.parts.sequences import Down, FromBothEnds, Up, UpOrDown
from patience_rules.rules.parts.stock import Rows, ToFoundation, ToReserves, ToWaste
from patience_rules.rules.refusal import Refusal

_Part = TypeVar("_Part")
_Class = TypeVar("_Class", bound=type[Rules])
Choice: TypeAlias = _Part | Callable[..., _Part] | None

Building: TypeAlias = Up | Down | UpOrDown
Drawing: TypeAlias = ToWaste | Rows | ToReserves | ToFoundation | Nothing
Afterwards: TypeAlias = (
    Refill | RunsLeave | Nothing | tuple[Refill, RunsLeave] | tuple[RunsLeave, Refill]
)


class Declaration(NamedTuple):
    """What an installed hook means."""

    keyword: str
    given: object
    """A part, or a function from a variant to one."""

    def part(self, rules: Rules) -> Any:
        if not callable(self.given):
            return self.given
        return _checked(self.keyword, self.given(rules))


# By identity, since functools.wraps would copy an attribute to a function that means more.
DECLARATIONS: WeakKeyDictionary[Callable[..., object], Declaration] = WeakKeyDictionary()
REACHED: ContextVar[list[Declaration] | None] = ContextVar("reached", default=None)
"""While it holds a list, each declared hook that is called adds itself."""


def declare(
    *,
    start: Choice[Dealt] = None,
    starts_on_foundation: Choice[Only | Nothing] = None,
    builds: Choice[Building | Nothing] = None,
    joins: Choice[Groups | Building] = None,
    fills_space: Choice[Only | Anything | Nothing] = None,
    foundation_takes: Choice[Building | FromBothEnds | Nothing] = None,
    veto: Choice[Limit | Nothing] = None,
    draw: Choice[Drawing] = None,
    afterwards: Choice[Afterwards] = None,
    is_won: Choice[Goal] = None,
) -> Callable[[_Class], _Class]:
    """Give a subclass of `Rules` its hooks as parts. Each keyword is the name of a hook.

    For an option, give a function that takes the variant and returns the part.
    """
    declarations = [
        _declaration(keyword, given) for keyword, given in locals().items() if given is not None
    ]

    def install(kind: _Class) -> _Class:
        if not (isinstance(kind, type) and issubclass(kind, Rules)):
            raise TypeError("declare decorates a subclass of Rules")
        for declaration in declarations:
            _install(kind, declaration.keyword, declaration)
            if declaration.keyword == "draw":
                _install(kind, "refuse_draw", declaration)
        fillers = [each for each in declarations if _may_fill_foundations(each)]
        if fillers and "foundation_holds" not in vars(kind):
            setattr(kind, "foundation_holds", _foundation_holds(fillers))  # noqa: B010
        return kind

    return install


def _declaration(keyword: str, given: object) -> Declaration:
    if not callable(given) or isinstance(given, type):
        return Declaration(keyword, _checked(keyword, given))
    advice = f"the variant, and return a part. To write the rule itself, use def {keyword}"
    require_one_argument(f"the function for {keyword}", given, advice)
    return Declaration(keyword, given)


def _checked(keyword: str, given: object) -> object:
    """The part, or an error that says why it cannot be declared for this hook."""
    if isinstance(given, type):
        raise TypeError(f"{keyword}={given.__name__} is a class: declare a value of it")
    for part in _each(given) if keyword == "afterwards" else [given]:
        if not hasattr(part, f"_{keyword}"):
            raise TypeError(f"{part!r} is no part for {keyword}")
    if len({type(part) for part in _each(given)}) < len(_each(given)):
        raise VariantError("afterwards takes at most one Refill and one RunsLeave")
    if isinstance(given, Up | Down):
        for_columns = keyword != "foundation_takes"
        if (given.base or given.laps > 1) if for_columns else (given.or_equal or given.gaps):
            names = "base and laps" if for_columns else "or_equal and gaps"
            raise VariantError(f"{names} mean nothing for {keyword}")
    if keyword == "starts_on_foundation" and isinstance(given, Only) and given._sees_the_table:
        raise VariantError("starts_on_foundation takes Only a rank or a card")
    return given


def _each(given: object) -> tuple[Any, ...]:
    return given if isinstance(given, tuple) else (given,)


def _install(kind: type[Rules], hook: str, declaration: Declaration) -> None:
    if hook in vars(kind):
        raise VariantError(
            f"{kind.__name__} both declares {declaration.keyword} and defines {hook}: keep one, "
            "or put the def in a subclass, where super() reaches the part"
        )
    method = _METHODS.get(hook, _simple_hook)(hook, declaration)
    update_wrapper(method, getattr(Rules, hook), updated=())
    method.__module__, method.__qualname__ = kind.__module__, f"{kind.__qualname__}.{hook}"
    DECLARATIONS[method] = declaration
    setattr(kind, hook, method)


def _simple_hook(hook: str, declaration: Declaration) -> Callable[..., object]:
    name = f"_{hook}"

    def method(self: Rules, *arguments: object, **keywords: object) -> object:
        if (reached := REACHED.get()) is not None:
            reached.append(declaration)
        return getattr(declaration.part(self), name)(self, *arguments, **keywords)

    return method


def _refuse_draw(hook: str, declaration: Declaration) -> Callable[..., object]:
    def method(self: Rules, position: Position) -> Refusal | None:
        part = declaration.part(self)
        refusal: Refusal | None = part._refuse_draw(self, position)
        if is_a_further_condition(part) and not (refusal and position.stock.cards):
            refusal = lineage(self, hook, method).behind(position)
        return refusal

    return method


def is_a_further_condition(draw: object) -> bool:
    """Whether a part's `refuse_draw` goes on to ask the next one that is written by hand."""
    return isinstance(draw, Rows) and draw.spaces == "refuse"


def _afterwards(hook: str, declaration: Declaration) -> Callable[..., object]:
    def method(self: Rules, position: Position) -> Iterable[Effect]:
        declarations, behind = lineage(self, hook, method)
        for part in following_parts(self, declarations):
            if effects := part._afterwards(self, position):
                return effects
        following: Iterable[Effect] = behind(position)
        return following

    return method


def following_parts(rules: Rules, declarations: Iterable[Declaration]) -> list[Refill | RunsLeave]:
    """The nearest refill, then the nearest rule for runs, short of any `NOTHING`."""
    nearest: dict[type, Refill | RunsLeave] = {}
    for declaration in declarations:
        parts = _each(declaration.part(rules))
        if NOTHING in parts:
            break
        nearest = {type(part): part for part in parts} | nearest
    return [nearest[kind] for kind in (Refill, RunsLeave) if kind in nearest]


def _may_fill_foundations(declaration: Declaration) -> bool:
    return declaration.keyword in ("draw", "afterwards") and any(
        callable(part) or hasattr(part, "_foundation_holds") for part in _each(declaration.given)
    )


def _foundation_holds(declarations: list[Declaration]) -> Callable[..., object]:
    def method(self: Rules, index: int, cards: tuple[Card, ...]) -> bool:
        return any(
            hasattr(part, "_foundation_holds") and part._foundation_holds(self, index, cards)
            for declaration in declarations
            for part in _each(declaration.part(self))
        ) or bool(lineage(self, "foundation_holds", method).behind(index, cards))

    return update_wrapper(method, Rules.foundation_holds, updated=())


_METHODS = {"refuse_draw": _refuse_draw, "afterwards": _afterwards}


class Lineage(NamedTuple):
    declarations: tuple[Declaration, ...]
    behind: Callable[..., Any]


def lineage(rules: Rules, hook: str, method: object) -> Lineage:
    """The declarations from `method` on in the method order, and the first def behind them."""
    kind: type = type(rules)
    declarations, last = _walk(kind, hook, method)
    if last is None:
        return Lineage((DECLARATIONS[method],), partial(getattr(Rules, hook), rules))  # type: ignore[index]
    return Lineage(declarations, getattr(super(last, rules), hook))


@lru_cache(maxsize=1024)
def _walk(kind: type, hook: str, method: object) -> tuple[tuple[Declaration, ...], type | None]:
    declarations, last = [], None
    for owner in kind.__mro__:
        member = vars(owner).get(hook)
        if member is None or (last is None and member is not method):
            continue
        declaration = declaration_of(member)
        if declaration is None and last is not None:
            break
        declarations += [declaration] if declaration else []
        last = owner
    return tuple(declarations), last


def declaration_of(member: object) -> Declaration | None:
    """What a class's member declares, or `None` if it was written by hand."""
    return DECLARATIONS.get(member) if type(member) is type(declare) else None
