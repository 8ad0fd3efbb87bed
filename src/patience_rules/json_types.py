"""What each ``to_dict`` gives, as types for Python and as a JSON Schema for any other client.

A later release may add keys, and kinds of pile and of effect.
"""

from collections.abc import Mapping
from types import NoneType, UnionType
from typing import (
    Annotated,
    Literal,
    NotRequired,
    TypeAlias,
    TypedDict,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

__all__ = [
    "AboutDict",
    "EffectDict",
    "FlipDict",
    "LayoutDict",
    "LiftDict",
    "PileDict",
    "RearrangeDict",
    "RecycleDict",
    "RefusalDict",
    "SceneDict",
    "SlotDict",
    "SpriteDict",
    "TransferDict",
    "ViewDict",
    "json_schema",
]

_PILE = "(?:[a-z][1-9][0-9]*|s|w)"
_Card: TypeAlias = Annotated[str, "^[A2-9TJQK][CDHS]$"]
_Pile: TypeAlias = Annotated[str, f"^{_PILE}$"]
_Move: TypeAlias = Annotated[str, f"^(?:draw|{_PILE}-{_PILE}(?:x[1-9][0-9]*)?)$"]


class PileDict(TypedDict):
    """A pile as a player sees it."""

    hidden: int
    face_up: list[_Card]


class LiftDict(TypedDict):
    """The top cards of a pile that may be picked up, and where they may land."""

    source: _Pile
    count: int
    targets: list[_Pile]


class ViewDict(TypedDict):
    """A game as a player sees it. ``piles`` has every pile under its name."""

    key: str
    tableau: list[PileDict]
    foundations: list[PileDict]
    cells: list[PileDict]
    reserves: NotRequired[list[PileDict]]
    stock: PileDict
    waste: PileDict
    piles: dict[_Pile, PileDict]
    redeals: int
    redeals_left: NotRequired[int]
    legal_moves: list[_Move]
    pairs: NotRequired[list[_Move]]
    lifts: list[LiftDict]
    can_draw: bool
    outcome: Literal["playing", "won", "lost"]
    score: int
    move_count: int
    elapsed: float
    hints_left: int | None
    can_undo: bool
    can_redo: bool


class TransferDict(TypedDict):
    """Cards going from one pile to another. ``removed`` is left out unless it is true."""

    kind: Literal["transfer"]
    source: _Pile
    target: _Pile
    cards: list[_Card]
    removed: NotRequired[bool]


class FlipDict(TypedDict):
    """A card turning up or down."""

    kind: Literal["flip"]
    pile: _Pile
    card: _Card
    face_up: bool


class RecycleDict(TypedDict):
    """The waste turning over to become the stock, or back."""

    kind: Literal["recycle"]
    cards: list[_Card]
    counted: bool
    backward: bool


class RearrangeDict(TypedDict):
    """The face-up cards of some piles being laid out anew."""

    kind: Literal["rearrange"]
    piles: list[_Pile]
    before: list[list[_Card]]
    after: list[list[_Card]]
    how: Literal["redeal", "shuffle", "close-up", "draw-out"]
    counted: bool
    backward: bool


EffectDict: TypeAlias = TransferDict | FlipDict | RecycleDict | RearrangeDict


class RefusalDict(TypedDict):
    """Why a move is illegal. ``numbers`` is left out where the sentence has none."""

    reason: str
    message: str
    pile: _Pile | None
    cards: list[_Card]
    numbers: NotRequired[list[int]]


class SlotDict(TypedDict):
    """The place of a pile. A step is how far a fan goes on after a card that lies so."""

    pile: _Pile
    kind: str
    x: float
    y: float
    fan: Literal["none", "down", "right"]
    fanned: int | None
    face_up_step: float
    face_down_step: float
    rank: int | None
    suit: Annotated[str, "^[CDHS]$"] | None
    reach: NotRequired[float]
    covered_by: NotRequired[list[_Pile]]
    role: NotRequired[str]


class LayoutDict(TypedDict):
    """Where the piles lie, in card widths and card heights."""

    width: float
    height: float
    slots: list[SlotDict]


class SpriteDict(TypedDict):
    """One card on the table. ``card`` is null while it lies face down."""

    id: int
    card: _Card | None
    pile: _Pile
    count: int
    x: float
    y: float


class SceneDict(TypedDict):
    """The piles' places, and every card in an order to paint them in."""

    layout: LayoutDict
    sprites: list[SpriteDict]


class AboutDict(TypedDict):
    """A game's names and rules."""

    title: str
    other_names: list[str]
    family: str
    rules: str


_SIMPLE: Mapping[object, str] = {
    str: "string",
    int: "integer",
    float: "number",
    bool: "boolean",
    NoneType: "null",
}


def json_schema() -> dict[str, object]:
    """A JSON Schema with each of these types under ``$defs``, by its name without ``Dict``."""
    kinds = {name: globals()[name] for name in __all__ if name.endswith("Dict")}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$id": "urn:uuid:c9a6db9c-07fc-4527-8582-7458ce78cff3",
        "title": "patience-rules",
        "$defs": {
            name.removesuffix("Dict"): _object(kind) if is_typeddict(kind) else _open_union(kind)
            for name, kind in kinds.items()
        },
    }


def _open_union(union: object) -> dict[str, object]:
    """Objects told apart by ``kind``. One of a known kind must still have that kind's form."""
    members = get_args(union)
    known = [name for member in members for name in get_args(get_type_hints(member)["kind"])]
    other = {
        "description": "A kind that a later release adds.",
        "type": "object",
        "properties": {"kind": {"type": "string", "not": {"enum": known}}},
        "required": ["kind"],
    }
    return {"anyOf": [*map(_schema, members), other]}


def _object(kind: type) -> dict[str, object]:
    members = get_type_hints(kind, include_extras=True)
    return {
        "description": kind.__doc__,
        "type": "object",
        "properties": {name: _schema(member) for name, member in members.items()},
        "required": [name for name in members if get_origin(members[name]) is not NotRequired],
    }


def _schema(kind: object) -> dict[str, object]:
    origin: object = get_origin(kind)
    arguments = get_args(kind)
    if origin is NotRequired:
        return _schema(arguments[0])
    if origin is Annotated:
        return {**_schema(arguments[0]), "pattern": arguments[1]}
    if origin is Literal:
        return {"enum": list(arguments)}
    if origin in (Union, UnionType):
        return {"anyOf": [_schema(each) for each in arguments]}
    if origin is list:
        return {"type": "array", "items": _schema(arguments[0])}
    if origin is dict:
        names, values = map(_schema, arguments)
        return {"type": "object", "propertyNames": names, "additionalProperties": values}
    if isinstance(kind, type) and is_typeddict(kind):
        return {"$ref": f"#/$defs/{kind.__name__.removesuffix('Dict')}"}
    return {"type": _SIMPLE[kind]}
