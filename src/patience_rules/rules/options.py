"""A variant's options: the attrs fields that a player chooses, and their place in its key."""

from __future__ import annotations

import inspect
import sys
from typing import TYPE_CHECKING, NamedTuple

import attrs

from patience_rules.errors import VariantError, plain_number, quoted, wrong_type

if TYPE_CHECKING:
    from patience_rules.rules.base import Rules

SEPARATOR = "+"
_FIELD = type(attrs.field())


def options_of(rules: Rules) -> dict[str, object]:
    """The arguments that make `rules` again."""
    return {option.alias: getattr(rules, option.name) for option in _fields(type(rules))}


def key_of(rules: Rules) -> str:
    """The name, then a word for each option that is not at its default: ``maria+aces-up``."""
    words = [rules.name]
    for option in _fields(type(rules)):
        value = getattr(rules, option.name)
        if value != option.default:
            words.append(_word(option.alias, value))
    return SEPARATOR.join(words)


def from_key(kind: type[Rules], key: str) -> Rules:
    """The variant of class `kind` with the options that `key` names."""
    chosen: dict[str, object] = {}
    for word in key.split(SEPARATOR)[1:]:
        name, value = _read_word(kind, word)
        if name in chosen:
            raise VariantError(f"{quoted(key)} gives the option {name} twice")
        chosen[name] = value
    return kind(**chosen)


class _Option(NamedTuple):
    name: str
    alias: str  # the argument's name, which lacks a private field's underscore
    default: object


def _fields(kind: type[attrs.AttrsInstance]) -> list[_Option]:
    fields = attrs.fields(kind)
    return [_Option(field.name, field.alias, field.default) for field in fields if field.init]


def _word(name: str, value: object) -> str:
    word = name.replace("_", "-")
    if isinstance(value, bool):
        return word if value else f"no-{word}"
    return f"{word}-{value}"


def _read_word(kind: type[Rules], word: str) -> tuple[str, object]:
    # The longest name first, so that "draw-count-3" is not read as the option "draw".
    for option in sorted(_fields(kind), key=lambda option: -len(option.alias)):
        default, prefix = option.default, _word(option.alias, "")
        if isinstance(default, bool):
            for value in (True, False):
                if word == _word(option.alias, value):
                    return option.alias, value
        elif word.startswith(prefix) and isinstance(default, int | str):
            text = word.removeprefix(prefix)
            try:
                return option.alias, type(default)(int(text) if isinstance(default, int) else text)
            except ValueError:
                raise VariantError(f"{quoted(text)} is no value for {option.alias}") from None
    known = ", ".join(
        _word(option.alias, not option.default if isinstance(option.default, bool) else "VALUE")
        for option in _fields(kind)
    )
    raise VariantError(f"{kind.name} has no option {quoted(word)}; it has {known or 'none'}")


def _annotated_names(kind: type) -> set[str]:
    if sys.version_info >= (3, 14):  # which would work out the annotations, forward ones too
        from annotationlib import Format

        return set(inspect.get_annotations(kind, format=Format.FORWARDREF))
    return set(inspect.get_annotations(kind))


def refuse_shadowed_options(kind: type[attrs.AttrsInstance], *, decorated: bool) -> None:
    """Refuse a class variable with an option's name, which ``__init__`` would overwrite.

    While a class is being made, a decorator may yet turn its annotated names into fields.
    """
    for option in _fields(kind):
        owner = next((each for each in kind.__mro__ if option.name in vars(each)), None)
        if owner is None or "__attrs_attrs__" in vars(owner):
            continue
        may_become_a_field = owner is kind and (
            option.name in _annotated_names(kind) or type(vars(kind)[option.name]) is _FIELD
        )
        if decorated or not may_become_a_field:
            raise VariantError(
                f"{kind.__name__} sets {option.name}, but that is an option, so the value would "
                f"be ignored: pass {option.alias}=... when you make the variant, or give it a "
                f"new default with an annotation, under @attrs.frozen(kw_only=True)"
            )


def check_options(rules: Rules) -> None:
    """Refuse state that a key could not carry, since a save would lose it."""
    name = type(rules).__name__
    for kind in type(rules).__mro__:
        if not attrs.has(kind) or "__attrs_attrs__" in vars(kind):
            continue
        refuse_shadowed_options(kind, decorated=True)
        if "__init__" in vars(kind) or _FIELD in map(type, vars(kind).values()):
            raise VariantError(
                f"{kind.__name__} has options that its key would not show: declare them as "
                "fields under @attrs.frozen(kw_only=True), and write no __init__"
            )
    for option in _fields(type(rules)):
        default, value = option.default, getattr(rules, option.name)
        wanted = next((each for each in (bool, int, str) if isinstance(default, each)), None)
        if wanted is None:
            raise VariantError(f"{name}.{option.name} needs a default that is a bool, int or str")
        if wanted is int and not isinstance(value, int):
            value = plain_number(value)
            object.__setattr__(rules, option.name, value)
        if not isinstance(value, wanted) or isinstance(value, bool) != (wanted is bool):
            raise wrong_type(option.alias, value, wanted)
        if SEPARATOR in str(value):
            raise VariantError(f"{option.alias} cannot hold {SEPARATOR!r}, which divides a key")
