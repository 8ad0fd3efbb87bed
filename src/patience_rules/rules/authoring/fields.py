"""A variant's own options: the attrs fields that a player chooses, and their words in a key."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from typing import Any, NamedTuple, TypeVar

import attrs

from patience_rules.errors import VariantError, plain_number, require_type, wrong_type
from patience_rules.rules.explained import require_languages
from patience_rules.rules.rulebook import Value

SEPARATOR = "+"
HOUSE_RULES = "_house_rules"
"""The argument of `Rules` that holds its house rules. It is no option of the variant's own."""
_FIELD = type(attrs.field())
_Setting = TypeVar("_Setting", bound=Value)


class _Wording(NamedTuple):
    title: str = ""
    translations: Mapping[str, str] = {}
    choices: tuple[Value, ...] = ()


def option(
    default: _Setting, title: str, /, *, choices: Sequence[_Setting] = (), **translations: str
) -> _Setting:
    """A field for an option, with the title and the choices that a settings screen shows.

    Any value other than the `choices`, if there are any, is refused. Each further keyword is the
    title in a language, as in ``sv="..."``.
    """
    require_languages(translations)
    for text in (title, *translations.values()):
        require_type("an option's title", text, str)

    def require_a_choice(variant: object, field: attrs.Attribute[Any], value: Any) -> None:
        if choices and isinstance(plain_number(value), type(default)) and value not in choices:
            listed = " or ".join(
                filter(None, (", ".join(map(str, choices[:-1])), str(choices[-1])))
            )
            raise VariantError(f"{field.alias} must be {listed}, not {value}")

    wording = _Wording(title, translations, tuple(choices))
    return attrs.field(default=default, validator=require_a_choice, metadata={_Wording: wording})


class OwnOption(NamedTuple):
    """One field of a variant's class that a player can set."""

    kind: type
    attribute: str
    argument: str
    """Its name in the constructor, which lacks a private field's underscore."""
    default: Any

    @property
    def wording(self) -> _Wording:
        """What `option` was told. A field that only gives a new default keeps its parent's."""
        classes = filter(attrs.has, self.kind.__mro__)
        fields = (attrs.fields_dict(owner).get(self.attribute) for owner in classes)
        given = (field.metadata.get(_Wording) for field in fields if field)
        return next(filter(None, given), _Wording())

    @property
    def name(self) -> str:
        """Its word in a key."""
        return self.argument.replace("_", "-")

    @property
    def choices(self) -> tuple[Value, ...]:
        """The values that it is known to take."""
        if isinstance(self.default, bool | Enum) and not self.wording.choices:
            return (False, True) if isinstance(self.default, bool) else tuple(type(self.default))
        return self.wording.choices or (self.default,)


def own_options(kind: type) -> tuple[OwnOption, ...]:
    """The options of a class, in the order of its fields."""
    return tuple(
        OwnOption(kind, field.name, field.alias, field.default)
        for field in attrs.fields(kind)
        if field.init and field.alias != HOUSE_RULES
    )


def settings_of(rules: object) -> dict[str, Any]:
    """The value of each of a variant's own options, as arguments for its class."""
    return {it.argument: getattr(rules, it.attribute) for it in own_options(type(rules))}


def word_for(name: str, value: object) -> str:
    """How a key says that an option has a value: ``aces-up``, ``no-returns`` or ``draw-3``."""
    name = name.replace("_", "-")
    if isinstance(value, bool):
        return name if value else f"no-{name}"
    return f"{name}-{value}"


def key_of(name: str, rules: object, house_rules: Iterable[tuple[str, Value]]) -> str:
    """The name, then a word for each option that is not at its default, and each house rule."""
    own = ((it, getattr(rules, it.attribute)) for it in own_options(type(rules)))
    chosen = [(it.name, value) for it, value in own if value != it.default]
    return SEPARATOR.join([name, *(word_for(*each) for each in (*chosen, *house_rules))])


def _annotated_names(kind: type) -> set[str]:
    if sys.version_info >= (3, 14):  # which would work out the annotations, forward ones too
        from annotationlib import Format

        return set(inspect.get_annotations(kind, format=Format.FORWARDREF))
    return set(inspect.get_annotations(kind))


def refuse_shadowed_options(kind: type, *, decorated: bool) -> None:
    """Refuse a class variable with an option's name, which ``__init__`` would overwrite.

    While a class is being made, a decorator may yet turn its annotated names into fields.
    """
    for each in own_options(kind):
        owner = next((it for it in kind.__mro__ if each.attribute in vars(it)), None)
        if owner is None or "__attrs_attrs__" in vars(owner):
            continue
        may_become_a_field = owner is kind and (
            each.attribute in _annotated_names(kind) or type(vars(kind)[each.attribute]) is _FIELD
        )
        if decorated or not may_become_a_field:
            raise VariantError(
                f"{kind.__name__} sets {each.attribute}, but that is an option, so the value would "
                f"be ignored: pass {each.argument}=... when you make the variant, or give it a "
                f"new default with an annotation, under @attrs.frozen(kw_only=True)"
            )


def check_options(rules: object) -> None:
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
    for each in own_options(type(rules)):
        default, value = each.default, getattr(rules, each.attribute)
        wanted = next((it for it in (bool, int, str) if isinstance(default, it)), None)
        if wanted is None:
            raise VariantError(
                f"{name}.{each.attribute} needs a default that is a bool, int or str"
            )
        if wanted is int and not isinstance(value, int):
            value = plain_number(value)
            object.__setattr__(rules, each.attribute, value)
        if not isinstance(value, wanted) or isinstance(value, bool) != (wanted is bool):
            raise wrong_type(each.argument, value, wanted)
        if SEPARATOR in str(value):
            raise VariantError(f"{each.argument} cannot hold {SEPARATOR!r}, which divides a key")
