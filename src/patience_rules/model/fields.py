"""The bare fields of the values that the inner loops read. Each public value inherits its own.

In the compiled wheel these classes are C structs, while the public ones stay plain Python. A struct
refuses a wrong type in its own words, so a public class checks each such field in a converter.
These classes also serve as their values' `drafts`.
"""

from __future__ import annotations

from typing import SupportsIndex

from patience_rules.model.card import Card
from patience_rules.native import mypyc_attr, name_the_slots


@mypyc_attr(allow_interpreted_subclasses=True, weakrefs=True)
class Fields:
    """What all of them share."""

    __slots__ = ("__weakref__",)

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[object, ...]:
        return object.__reduce_ex__(self, 2)  # the older ways would pickle a struct by itself


@mypyc_attr(allow_interpreted_subclasses=True)
class PileFields(Fields):
    """See `Pile`."""

    __slots__ = ("cards", "hidden", "top")
    cards: tuple[Card, ...]
    hidden: int
    top: Card | None


@mypyc_attr(allow_interpreted_subclasses=True)
class PileIdFields(Fields):
    """See `PileId`."""

    __slots__ = ("index", "kind")
    kind: str
    index: int


@mypyc_attr(allow_interpreted_subclasses=True)
class MoveFields(Fields):
    """See `Move`."""

    __slots__ = ("count", "source", "target")
    source: PileIdFields
    target: PileIdFields
    count: int


@mypyc_attr(allow_interpreted_subclasses=True)
class TransferFields(Fields):
    """See `Transfer`."""

    __slots__ = ("cards", "removed", "source", "target")
    source: PileIdFields
    target: PileIdFields
    cards: tuple[Card, ...]
    removed: object


@mypyc_attr(allow_interpreted_subclasses=True)
class PositionFields(Fields):
    """See `Position`."""

    __slots__ = (
        "cells",
        "foundations",
        "redeals",
        "reserves",
        "shuffle",
        "stock",
        "tableau",
        "waste",
    )
    tableau: tuple[PileFields, ...]
    foundations: tuple[PileFields, ...]
    cells: tuple[PileFields, ...]
    stock: PileFields
    waste: PileFields
    redeals: int
    reserves: tuple[PileFields, ...]
    shuffle: object


for kind in Fields.__subclasses__():
    name_the_slots(kind)
