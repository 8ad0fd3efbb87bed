"""The hooks of `Rules`: for each, its slot in the rulebook, its kind of part and its default."""

# The kinds of part are abstract, and are only named here.
# mypy: disable-error-code="type-abstract"

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, TypeVar

import attrs

from patience_rules.errors import VariantError
from patience_rules.model import Pile
from patience_rules.model.card import DECK
from patience_rules.rules import rulebook
from patience_rules.rules.authoring import written
from patience_rules.rules.parts.afterwards import InTurn, TurnUp
from patience_rules.rules.parts.dealing import Dealt
from patience_rules.rules.parts.goals import Goal
from patience_rules.rules.parts.groups import Groups
from patience_rules.rules.parts.nothing import NOTHING, Nothing
from patience_rules.rules.parts.sequences import Down, Up
from patience_rules.rules.parts.spaces import ANYTHING
from patience_rules.rules.parts.stock import ToWaste
from patience_rules.rules.parts.suits import Suits
from patience_rules.rules.rulebook import Part

_Kind = TypeVar("_Kind", bound=Part)


@attrs.frozen(eq=False)
class Hook(Generic[_Kind]):
    """One question that a subclass of `Rules` may answer, with a part or with a def."""

    name: str
    kind: type[_Kind]
    as_a_def: type[written.Written]
    given_by_default: object
    example: str
    """A part that an error can suggest."""
    ask_all: Callable[[Any], object] | None = None
    """Where a declared part can see the table, this asks a variant all that it has a say in."""

    @property
    def keyword(self) -> str:
        """Its keyword in `declare`. The two hooks of a draw share one."""
        return self.name.removeprefix("refuse_")

    @property
    def slot(self) -> str:
        """The member of `Rulebook` that holds the part."""
        return self.kind.__name__.lower()

    @property
    def default(self) -> Part:
        """The part that `Rules` itself has."""
        return self.part_for(self.given_by_default)

    def part_for(self, given: object) -> Part:
        """The part that a declared value stands for, or an error that says why it is none."""
        if self is not AFTERWARDS or given is NOTHING:
            return self._one_part(given)
        parts = [self._one_part(each) for each in (given if isinstance(given, tuple) else [given])]
        if len(set(map(type, parts))) < len(parts):
            raise VariantError("afterwards takes at most one part of each class")
        return InTurn(tuple(parts))  # type: ignore[arg-type]

    def _one_part(self, given: object) -> Part:
        keyword = self.keyword
        if isinstance(given, type):
            raise TypeError(f"{keyword}={given.__name__} is a class: declare a value of it")
        part = given.for_hook(keyword) if isinstance(given, Part | Nothing) else None
        if not isinstance(part, self.kind):
            raise TypeError(f"{given!r} is no part for {keyword}: give one such as {self.example}")
        # Some parts are enums, so no ABC can check this.
        for name in dir(self.kind):
            if getattr(getattr(type(part), name, None), "__isabstractmethod__", False):
                raise TypeError(f"{type(part).__name__} is no part for {keyword}: it has no {name}")
        return part


START = Hook("start", rulebook.Dealing, written.WrittenDealing, Dealt(), "Dealt(reserves=(13,))")
STARTS_ON_FOUNDATION = Hook(
    "starts_on_foundation", rulebook.Placing, written.WrittenPlacing, NOTHING, "Only(Rank.ACE)"
)
BUILDS = Hook(
    "builds", rulebook.Building, written.WrittenBuilding, Down(Suits.ANY), "Down(Suits.ALTERNATING)"
)
JOINS = Hook(
    "joins",
    rulebook.Joining,
    written.WrittenJoining,
    Groups.ONE,
    "Groups.RUNS",
    ask_all=lambda rules: [rules.joins(card, onto) for card in DECK for onto in DECK],
)
FILLS_SPACE = Hook(
    "fills_space",
    rulebook.Filling,
    written.WrittenFilling,
    ANYTHING,
    "Only(Rank.KING)",
    ask_all=lambda rules: [rules.fills_space((card,)) for card in DECK],
)
FOUNDATION_TAKES = Hook(
    "foundation_takes",
    rulebook.Founding,
    written.WrittenFounding,
    Up(),
    "Up()",
    ask_all=lambda rules: [rules.foundation_takes(0, Pile(), card) for card in DECK],
)
EXTRA_MOVES = Hook(
    "extra_moves", rulebook.Extending, written.WrittenExtending, NOTHING, "Jumps((1, 3))"
)
VETO = Hook("veto", rulebook.Limiting, written.WrittenLimiting, NOTHING, "Limit.CELLS")
DRAW = Hook("draw", rulebook.Drawing, written.WrittenDrawing, ToWaste(), "ToWaste(3)")
REFUSE_DRAW = attrs.evolve(DRAW, name="refuse_draw", example="")
AFTERWARDS = Hook(
    "afterwards", rulebook.Following, written.WrittenFollowing, TurnUp(), "Refill(PileKind.WASTE)"
)
IS_WON = Hook("is_won", rulebook.Winning, written.WrittenWinning, Goal.ALL_UP, "Goal.CLEAR_COLUMNS")

HOOKS: dict[str, Hook[Any]] = {
    hook.name: hook for hook in list(globals().values()) if isinstance(hook, Hook)
}
PLAYING_METHODS = ("legal_moves", "check", "effects", "apply", "outcome")
"""The methods of the protocol that `Rules` works out from the hooks."""
METHODS = (*HOOKS, "foundation_holds", *PLAYING_METHODS)
