"""What a variant's hooks mean. Nothing else looks into a variant's class."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache, partial
from itertools import takewhile
from typing import Any, TypeVar, cast

import attrs

from patience_rules.errors import VariantError
from patience_rules.model import Card, Pile, Position
from patience_rules.model.card import DECK
from patience_rules.rules.base import REMEMBERED_VARIANTS, Rules
from patience_rules.rules.declare import (
    REACHED,
    Building,
    Declaration,
    Drawing,
    declaration_of,
    following_parts,
    is_a_further_condition,
    lineage,
)
from patience_rules.rules.parts.afterwards import Refill, RunsLeave
from patience_rules.rules.parts.constants import ANYTHING, NOTHING, Anything, Nothing
from patience_rules.rules.parts.dealing import Dealt
from patience_rules.rules.parts.goals import Goal
from patience_rules.rules.parts.groups import Groups, Limit
from patience_rules.rules.parts.only import Only
from patience_rules.rules.parts.sequences import Down, FromBothEnds, Suits, Up
from patience_rules.rules.parts.stock import ToWaste

METHODS = tuple(
    name for name, member in vars(Rules).items() if inspect.isfunction(member) and name[0] != "_"
)
"""The hooks and the protocol's methods. Found and not listed, so that none can be missed."""

# The parts that do what the hooks of `Rules` do.
DEFAULTS: Mapping[str, object] = {
    "start": Dealt(),
    "starts_on_foundation": NOTHING,
    "builds": Down(Suits.ANY),
    "joins": Groups.ONE,
    "fills_space": ANYTHING,
    "foundation_takes": Up(),
    "veto": NOTHING,
    "draw": ToWaste(),
    "is_won": Goal.ALL_UP,
}
CardTable = Mapping[Card, frozenset[Card]]
_Part = TypeVar("_Part")


@attrs.frozen(kw_only=True, eq=False, slots=False)
class Description:
    """The part for each hook. Where a def wins, it is the nearest part, and only a guess."""

    rules: Rules
    written: frozenset[str]
    """The hooks, and the protocol's methods, in which a def has a say."""
    start: Dealt
    starts_on_foundation: Only | Nothing
    builds: Building | Nothing
    _joins: Groups | Building
    _fills_space: Only | Anything | Nothing
    _foundation_takes: Building | FromBothEnds | Nothing
    veto: Limit | Nothing
    draw: Drawing
    refill: Refill | None
    runs_leave: RunsLeave | None
    is_won: Goal

    # Behind a def, finding these may run it. So they wait until the variant is wholly made.

    @cached_property
    def joins(self) -> Groups | Building:
        return self._part_that_holds("joins", self._joins)

    @cached_property
    def fills_space(self) -> Only | Anything | Nothing:
        return self._part_that_holds("fills_space", self._fills_space)

    @cached_property
    def foundation_takes(self) -> Building | FromBothEnds | Nothing:
        return self._part_that_holds("foundation_takes", self._foundation_takes)

    def _part_that_holds(self, hook: str, nearest: _Part) -> _Part:
        """A part that sees the table holds behind a def only if the def calls it."""
        rules = self.rules
        declared = (each.part(rules) for each in _declarations(type(rules), hook))
        if hook not in self.written or not any(_sees_the_table(part) for part in declared):
            return nearest
        reached = _reached(rules, hook)
        return cast("_Part", reached[0].part(rules) if reached else DEFAULTS[hook])

    # The parts that see more than their hook does.

    @property
    def group_rule(self) -> Groups | None:
        """The part that judges a group as a whole, if there is one."""
        part = self.joins
        return part if isinstance(part, Groups) and _sees_the_table(part) else None

    @property
    def space_rule(self) -> Only | None:
        """The part that needs the table to say what fills a space, if there is one."""
        part = self.fills_space
        return part if isinstance(part, Only) and _sees_the_table(part) else None

    @property
    def base_rule(self) -> Up | Down | None:
        """The part whose foundations start from a dealt rank, if there is one."""
        part = self.foundation_takes
        return part if isinstance(part, Up | Down) and _sees_the_table(part) else None

    @cached_property
    def builds_on(self) -> CardTable:
        """For each card, the cards that may be put on it."""
        return self._tabulate("builds")

    @cached_property
    def joins_on(self) -> CardTable:
        """For each card, the cards that may be lifted with it."""
        return self._tabulate("joins")

    def _tabulate(self, hook: str) -> CardTable:
        allows = self.hook(hook)
        if all(allows(card, onto) is None for onto in DECK for card in DECK):
            kind = type(self.rules).__name__
            raise VariantError(f"{kind}.{hook} gives only None: is a return missing?")
        return {onto: _shared(frozenset(c for c in DECK if allows(c, onto))) for onto in DECK}

    def hook(self, name: str) -> Callable[..., Any]:
        """The quickest function that does what a hook does."""
        rules = self.rules
        if name in self.written or not declaration_of(getattr(type(rules), name)):
            return getattr(rules, name)  # type: ignore[no-any-return]
        if name != "afterwards":
            part = self.draw if name == "refuse_draw" else getattr(self, name)
            method = getattr(part, f"_{name}")
            if len(inspect.signature(method).parameters) > 2:
                return partial(method, rules)
            return lambda argument: method(rules, argument)  # quicker than a partial
        parts = [part._afterwards for part in (self.refill, self.runs_leave) if part]
        turn_cards_up = Rules.afterwards

        def afterwards(position: Position) -> object:
            for part in parts:
                if effects := part(rules, position):
                    return effects
            return turn_cards_up(rules, position)

        return afterwards


def _sees_the_table(part: object) -> bool:
    return getattr(part, "_sees_the_table", False)


@lru_cache(maxsize=4096)
def _shared(cards: frozenset[Card]) -> frozenset[Card]:
    return cards


@lru_cache(maxsize=REMEMBERED_VARIANTS, typed=True)
def describe(rules: Rules) -> Description:
    """Read a variant's hooks."""
    kind = type(rules)
    written = {name for name in METHODS if not _is_read(getattr(kind, name), name)}
    parts: dict[str, Any] = {}
    for hook, default in DEFAULTS.items():
        nearest = _declarations(kind, hook)[:1]
        parts[hook] = nearest[0].part(rules) if nearest else default
    following = {type(p): p for p in following_parts(rules, _declarations(kind, "afterwards"))}

    refuses = declaration_of(kind.refuse_draw)
    if "draw" not in written and refuses != declaration_of(kind.draw):  # halves of two rules
        written.add("refuse_draw")
    for hook in ("afterwards", "refuse_draw"):
        passes_on = hook == "afterwards" or (
            refuses and is_a_further_condition(refuses.part(rules))
        )
        if passes_on and declaration_of(getattr(kind, hook)):
            behind = lineage(rules, hook, getattr(kind, hook)).behind
            if getattr(behind, "__func__", None) is not getattr(Rules, hook):
                written.add(hook)
    return Description(
        rules=rules,
        written=frozenset(written - {"foundation_holds"}),
        refill=following.get(Refill),  # type: ignore[arg-type]
        runs_leave=following.get(RunsLeave),  # type: ignore[arg-type]
        **parts,
    )


def _is_read(member: object, name: str) -> bool:
    if member is getattr(Rules, name):
        return True
    declaration = declaration_of(member)
    # A hook may have been borrowed for another, as in ``joins = Streets.builds``.
    return declaration is not None and declaration.keyword == name.removeprefix("refuse_")


def _declarations(kind: type, hook: str) -> list[Declaration]:
    """Those in the method order, up to a class that has the default."""
    found = []
    for owner in kind.__mro__:
        member = vars(owner).get(hook)
        if member is getattr(Rules, hook):
            break
        if (declaration := declaration_of(member)) and declaration.keyword == hook:
            found.append(declaration)
    return found


_PROBES: Mapping[str, Callable[[Rules], object]] = {
    "joins": lambda rules: [rules.joins(card, onto) for card in DECK for onto in DECK],
    "fills_space": lambda rules: [rules.fills_space((card,)) for card in DECK],
    "foundation_takes": lambda rules: [rules.foundation_takes(0, Pile(), card) for card in DECK],
}


def _reached(rules: Rules, hook: str) -> list[Declaration]:
    """The parts that a def calls through ``super()``."""
    reached: list[Declaration] = []
    token = REACHED.set(reached)
    try:
        _PROBES[hook](rules)
    finally:
        REACHED.reset(token)
    return [declaration for declaration in reached if declaration.keyword == hook]


def defs_of(rules: Rules, hook: str) -> list[object]:
    """Each def of a hook in the method order, short of the default."""
    members = (vars(owner).get(hook) for owner in type(rules).__mro__)
    ahead = takewhile(lambda member: member is not getattr(Rules, hook), members)
    return [member for member in ahead if member is not None and not declaration_of(member)]


def winning_member(variant: object, name: str) -> object:
    """What the variant's class has under a name, such as the property `pack`."""
    return getattr(type(variant), name, None)


def handwriting(found: Description, hook: str) -> tuple[list[object], object]:
    """The parts that surely hold for a hook, and the def that has a say after them, if any."""
    rules = found.rules
    member = winning_member(rules, hook)
    if hook not in found.written:
        if hook == "refuse_draw" and "draw" in found.written:  # passes belong to the draw
            return [found.draw] if is_a_further_condition(found.draw) else [], None
        parts: dict[str, list[object]] = {
            "afterwards": [found.refill, found.runs_leave],
            "refuse_draw": [found.draw],
        }
        held = parts[hook] if hook in parts else [getattr(found, hook)]
        return [part for part in held if part is not None], None
    if hook not in ("afterwards", "refuse_draw") or not _is_read(member, hook):
        return [], member
    if declaration_of(member) is None:
        return [], None
    declarations, behind = lineage(rules, hook, member)
    function = getattr(behind, "__func__", None)
    if hook == "afterwards":
        return [*following_parts(rules, declarations)], function
    draw = declarations[0].part(rules)
    return ([draw], function) if is_a_further_condition(draw) else ([], None)
