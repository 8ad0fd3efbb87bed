"""The quick way to make a frozen value from parts that are known to be sound.

A frozen class can set its fields only through calls, which would be most of the cost of a move. A
draft is of a subclass with no checks, so plain assignment fills it. Setting its ``__class__`` then
freezes it, before anything else sees it.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any


def drafts_of(kind: type) -> Callable[[], Any]:
    """The class of the drafts of a frozen class with slots."""
    plain = {name: vars(object)[name] for name in ("__init__", "__setattr__", "__delattr__")}
    return type(f"{kind.__name__}Draft", (kind,), {"__slots__": (), **plain})
