"""What can be told of an author's functions without running them."""

from __future__ import annotations

import dis
import inspect
from collections.abc import Callable
from itertools import pairwise
from types import CodeType

from patience_rules.rules.declare import declaration_of


def names_in(member: object) -> set[str]:
    """The attributes and globals that a method, a property or a declared function reads."""
    if declaration := declaration_of(member):
        member = declaration.given
    function = getattr(member, "fget", None) or getattr(member, "func", member)
    code = member if isinstance(member, CodeType) else getattr(function, "__code__", None)
    if code is None:
        return set()
    if inspect.isfunction(function):
        code = inspect.unwrap(function).__code__
    return set(code.co_names).union(*map(names_in, code.co_consts))


def ignores_its_arguments(method: object) -> bool:
    """Whether a method reads nothing that it is given but ``self``, and so has one answer."""
    if not inspect.isfunction(method):
        return False
    given = {
        name
        for at, (name, parameter) in enumerate(
            inspect.signature(method, follow_wrapped=False).parameters.items()
        )
        if at or parameter.kind is parameter.VAR_POSITIONAL
    }
    # One instruction may load two names.
    return not any(
        given.intersection(step.argval if isinstance(step.argval, tuple) else [step.argval])
        for step in dis.get_instructions(method)
        if step.opcode in dis.haslocal or step.opcode in dis.hasfree
    )


def endings_of(function: Callable[..., object]) -> set[object]:
    """`None` if a path through the function ends with no value, and `...` if one has a value."""
    if inspect.isgeneratorfunction(function):
        return {...}
    endings: set[object] = set()
    for before, step in pairwise(dis.get_instructions(function)):
        if step.opname == "RETURN_CONST":
            endings.add(None if step.argval is None else ...)
        elif step.opname == "RETURN_VALUE":
            endings.add(None if before.argrepr == "None" and "CONST" in before.opname else ...)
            if step.is_jump_target:  # as in "return this if that else None"
                endings.add(...)
    return endings
