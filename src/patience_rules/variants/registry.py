"""Finds a variant by its key: among the built-in games, the registered ones and the plug-ins."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from functools import cache
from threading import RLock
from typing import TYPE_CHECKING, TypeVar, cast

from patience_rules.errors import PluginWarning, VariantError, quoted, require_type
from patience_rules.rules import Rules, Variant, options
from patience_rules.rules.any_variant import require_own_name, require_variant
from patience_rules.variants.built_in import built_in_variants

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINT_GROUP = "patience_rules.variants"
_Registrable = TypeVar("_Registrable", bound=Variant | type[Variant])


class Registry:
    """Variants by key. Plug-ins are imported only once a key is not found without them."""

    def __init__(self, variants: Iterable[Variant]) -> None:
        self._by_key = {variant.key: variant for variant in variants}
        self._lock = RLock()
        self._plugins_loaded = False
        self._left_out: list[tuple[str, str]] = []  # a plug-in's key or name, and what is wrong

    def keys(self) -> tuple[str, ...]:
        with self._lock:
            self._load_plugins()
            for _, fault in self._left_out:
                warnings.warn(fault, PluginWarning, stacklevel=3)
            return tuple(self._by_key)

    def find(self, key: str) -> Variant | None:
        with self._lock:
            if (variant := self._look_up(key)) is None:
                self._load_plugins()
                variant = self._look_up(key)
            return variant

    def get(self, key: str, *, remedy: str = "") -> Variant:
        if (variant := self.find(key)) is not None:
            return variant
        from difflib import get_close_matches

        name = _name_in(key)
        if faults := [fault for subject, fault in self._left_out if subject == name]:
            raise VariantError("; ".join(faults))
        nearest = get_close_matches(name[:100].lower(), list(self._by_key), n=3, cutoff=0.5)
        advice = f"the nearest: {', '.join(nearest)}" if nearest else "none is like it"
        causes = "".join(f"; {fault}" for _, fault in self._left_out) or remedy
        raise VariantError(f"no variant has the key {quoted(key)} ({advice}){causes}")

    def add(self, variant: Variant) -> None:
        with self._lock:
            holder = self._by_key.get(variant.key) or self._rival(variant)
            if holder is not None:
                raise VariantError(_taken(variant, holder))
            self._by_key[variant.key] = variant

    def _look_up(self, key: str) -> Variant | None:
        if key in self._by_key:
            return self._by_key[key]
        for variant in self._by_key.values():
            if isinstance(variant, Rules) and variant.name == _name_in(key):
                return options.from_key(type(variant), key)
        return None

    def _rival(self, variant: Variant) -> Variant | None:
        """A variant of another class that answers to the same key or name."""
        for other in self._by_key.values():
            if type(other) is not type(variant) and _claims(other) & _claims(variant):
                return other
        return None

    def _load_plugins(self) -> None:
        if self._plugins_loaded:
            return
        from importlib.metadata import entry_points

        self._plugins_loaded = True
        added: dict[str, EntryPoint] = {}
        disputed = []
        for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=_describe):
            variant = None
            try:
                variant = _as_variant(entry.load())
                # A plug-in may have registered itself when it was imported.
                if type(self._by_key.get(variant.key)) is not type(variant):
                    self.add(variant)
                    added[variant.key] = entry
            except (Exception, SystemExit) as error:
                cause = " ".join(f"{type(error).__name__}: {error}".split())
                self._left_out.append((entry.name, f"{_describe(entry)} is left out: {cause}"))
                if variant is not None and variant.key in added:
                    disputed.append((variant.key, entry))
        # Neither of two plug-ins gets a key that both want, or a save could open under either.
        for key, rival in disputed:
            self._by_key.pop(key, None)
            fault = f"{_describe(added[key])} is left out: {_describe(rival)} has its key too"
            self._left_out.append((_name_in(key), fault))


def _name_in(key: str) -> str:
    return key.partition(options.SEPARATOR)[0]


def _claims(variant: Variant) -> set[str]:
    return {_name_in(variant.key), variant.name if isinstance(variant, Rules) else variant.key}


def _describe(entry: EntryPoint) -> str:
    return f"the plug-in {entry.name} ({entry.value})"


def _taken(variant: Variant, holder: Variant) -> str:
    return (
        f"{type(variant).__name__} cannot have the key {quoted(variant.key)}: it belongs to "
        f"{type(holder).__module__}.{type(holder).__name__}"
    )


def _as_variant(given: object) -> Variant:
    variant = cast("Variant", given() if isinstance(given, type) else given)
    require_variant(variant)
    require_type("a variant's key", variant.key, str)
    require_own_name(variant)
    return variant


@cache
def _registry() -> Registry:
    return Registry(built_in_variants())


def get_variant(key: str) -> Variant:
    """The variant with this key. A bare name gives the default options."""
    require_type("a key", key, str)
    return _registry().get(key)


def list_variants() -> tuple[str, ...]:
    """The keys of all variants. A plug-in that cannot be used gives a `PluginWarning`."""
    return _registry().keys()


def register_variant(variant: _Registrable) -> _Registrable:
    """Make a variant, or a class of one, known by its key. It can decorate a class.

    The other options of a `Rules` class come with it. A key that is taken raises `VariantError`.
    """
    _registry().add(_as_variant(variant))
    return variant


def resolve(variant: Variant | str) -> Variant:
    """The variant itself, given either it or its key."""
    if isinstance(variant, str):
        return get_variant(variant)
    require_variant(variant)
    return variant


def resolve_optional(variant: Variant | str | None) -> Variant | None:
    """The ``variant=`` of a reader, which must not be mistaken for its parent."""
    if variant is None:
        return None
    variant = resolve(variant)
    require_own_name(variant)
    return variant


def variant_for(key: str, given: Variant | None) -> Variant:
    """The variant that a save or a share code names: the one given, or else the registry's."""
    if given is None:
        return _registry().get(key, remedy="; a variant must be installed, registered or passed in")
    if given.key != key:
        raise VariantError(f"it is a game of {quoted(key)}, not of {quoted(given.key)}")
    return given


def require_true_key(variant: Variant) -> None:
    """Refuse a variant whose key would be read back as another game."""
    require_own_name(variant)
    holder = _registry().find(variant.key)
    if holder is not None and type(holder) is not type(variant):
        raise VariantError(_taken(variant, holder))
