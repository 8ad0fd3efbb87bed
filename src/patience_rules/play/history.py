"""Stacks that games share, so that adding to one costs the same however long it is.

A plain linked list would do that too, but freeing one recurses, and under WebAssembly a few
thousand links overflow the stack. These are skew binary lists: a chain of full binary trees, where
only the first two may be of one size. A push joins those two under the new item, and a pop parts
them again. Nothing is then more than about ``2 * log2(length)`` references deep.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from patience_rules.model import Effect, Move

_T = TypeVar("_T")
# `Any` stands for the type itself or `None`, since mypy crashes on these when they are recursive.
# The top item and the branches of the newer tree, then those of the older.
_Branches: TypeAlias = "tuple[_T, Any, _T, Any] | None"
# The first tree's top item, height and branches, then the other trees.
_Filled: TypeAlias = "tuple[_T, int, _Branches[_T], Any]"

JOINED_MARK = "+"


class Joined(NamedTuple):
    """A move that is undone and redone together with the one before it."""

    move: Move

    def __str__(self) -> str:
        return f"{JOINED_MARK}{self.move}"


Action: TypeAlias = Move | Joined | Literal["undo", "redo", "hint"]
Log: TypeAlias = "_Filled[Action] | None"
MadeMoves: TypeAlias = "_Filled[tuple[Move | Joined, tuple[Effect, ...]]] | None"


def push(item: _T, stack: _Filled[_T] | None) -> _Filled[_T]:
    """The stack with `item` on top."""
    if stack is not None:
        newer, height, branches, rest = stack
        if rest is not None:
            older, older_height, under_older, others = rest
            if older_height == height:
                return item, height + 1, (newer, branches, older, under_older), others
    return item, 0, None, stack


def pop(stack: _Filled[_T]) -> tuple[_T, _Filled[_T] | None]:
    """The top item, and the stack without it."""
    item, height, branches, rest = stack
    if branches is None:
        return item, rest
    newer, under_newer, older, under_older = branches
    return item, (newer, height - 1, under_newer, (older, height - 1, under_older, rest))


def peek(stack: _Filled[_T]) -> _T:
    """The top item."""
    item, _, _, _ = stack
    return item


def newest_first(stack: _Filled[_T] | None) -> Iterator[_T]:
    """Each item, from the top down."""
    while stack is not None:
        item, stack = pop(stack)
        yield item
