"""The public names and signatures. To change one, run this file and commit the new snapshot."""

import enum
import inspect
import re
from pathlib import Path
from typing import is_typeddict

import attrs
import pytest

import patience_rules
import patience_rules.games
import patience_rules.json_types
import patience_rules.parts
import patience_rules.testing
from patience_rules.model import fields
from patience_rules.rules.rulebook import Part

SNAPSHOT = Path(__file__).with_name("public_api.txt")
MODULES = (patience_rules, patience_rules.parts, patience_rules.json_types, patience_rules.testing)


def signature(function):
    """The parameters, their defaults and the types, as the source writes them."""
    return re.sub(r" at 0x\w+|'", "", str(inspect.signature(function)))


def fields_of(kind):
    """The constructor's parameters. attrs words their types differently from release to release."""
    for parameter in inspect.signature(kind).parameters.values():
        if parameter.name.startswith("_"):
            continue
        star = "keyword " if parameter.kind is parameter.KEYWORD_ONLY else ""
        default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
        yield f"{star}{parameter.name}{default}"


def describe_class(name, kind):
    if is_typeddict(kind):
        yield f"class {name}({', '.join(inspect.get_annotations(kind))})"
        return
    # The classes in `fields` only hold what compiled code reads, and ask nothing of a user.
    hidden = (object, *vars(fields).values())
    bases = [base.__name__ for base in kind.__bases__ if base not in hidden]
    yield f"class {name}({', '.join(bases)})"
    if issubclass(kind, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in kind)
    elif attrs.has(kind) and kind is not patience_rules.Game:  # a Game is made by its classmethods
        yield f"{name}({', '.join(fields_of(kind))})"
    members = {*vars(kind), *inspect.get_annotations(kind)} - set(getattr(kind, "__members__", ()))
    # What a part answers to the rest of the library is not for users.
    members -= {
        name for base in kind.__mro__ if base.__module__ == Part.__module__ for name in vars(base)
    }
    for member in sorted(member for member in members if not member.startswith("_")):
        value = getattr(kind, member, None)
        yield f"{name}.{member}{signature(value) if inspect.isroutine(value) else ''}"


def describe():
    for module in MODULES:
        yield f"# {module.__name__}"
        for name in module.__all__:
            value = getattr(module, name)
            if inspect.isclass(value):
                yield from describe_class(name, value)
            else:
                yield f"def {name}{signature(value)}" if inspect.isfunction(value) else name
    yield "# patience_rules.games"
    yield from patience_rules.games.__all__


def test_the_names_and_signatures_are_those_of_the_snapshot():
    assert list(describe()) == SNAPSHOT.read_text().splitlines()


def test_no_public_signature_has_any_and_optional_arguments_are_keyword_only():
    assert not re.search(r"\bAny\b", SNAPSHOT.read_text())
    for line in describe():
        if " -> " in line:
            assert "=" not in line.partition("*")[0], line


@pytest.mark.parametrize("module", MODULES)
def test_every_public_name_is_in_the_reference(module):
    reference = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
    assert [
        name for name in module.__all__ if not re.search(rf":: {name}\b", reference, re.M)
    ] == []
    assert set(module.__all__) <= set(dir(module))


def test_an_unknown_name_is_an_attribute_error():
    assert not hasattr(patience_rules, "Klondike")


if __name__ == "__main__":
    SNAPSHOT.write_text("".join(f"{line}\n" for line in describe()))
