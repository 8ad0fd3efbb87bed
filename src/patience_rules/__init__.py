"""Rules for patience card games: Klondike, FreeCell, Spider, Forty Thieves and many more."""

import ast as _ast
from importlib import import_module as _import_module

# Each name loads when it is first used, so that a program pays only for what it imports.
_STUB = __spec__.loader.get_data(f"{__path__[0]}/__init__.pyi")
_MODULE_OF = {name.name: line.module for line in _ast.parse(_STUB).body for name in line.names}
__all__ = sorted(_MODULE_OF)


def __getattr__(name):
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(_import_module(_MODULE_OF[name]), name)
    return value


def __dir__():
    return sorted({*globals(), *__all__})
