"""What the modules of the compiled wheel need, so that one source serves both builds."""

from importlib.machinery import ExtensionFileLoader
from importlib.util import find_spec
from typing import TYPE_CHECKING

__all__ = ["build_name", "mypyc_attr", "name_the_slots"]

if TYPE_CHECKING:
    from mypy_extensions import mypyc_attr
else:

    def mypyc_attr(**_):  # only the compiler reads it
        return lambda kind: kind


def name_the_slots(kind: type) -> None:
    """Give a compiled class back its ``__slots__``, or attrs would make new ones in a subclass."""
    slots = tuple(name for name in vars(kind) if not name.startswith("_"))
    kind.__slots__ = slots  # type: ignore[attr-defined]


def build_name() -> str:
    """``"compiled"`` or ``"pure Python"``."""
    spec = find_spec("patience_rules.model.fields")
    return "compiled" if spec and isinstance(spec.loader, ExtensionFileLoader) else "pure Python"
