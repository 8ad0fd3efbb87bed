"""Finds a variant by its key.

The reserved built-in keys come first, then registered games, then plug-ins. The newer built-in
games come last, so that adding one never takes a key away from a user.
"""

from __future__ import annotations

import threading
import warnings
from typing import TYPE_CHECKING, TypeVar, cast

from patience_rules.errors import PluginWarning, VariantError, quoted, require_type
from patience_rules.rules import Rules, Variant, options
from patience_rules.rules.any_variant import require_own_name, require_variant
from patience_rules.variants.built_in import (
    RESERVED_KEYS,
    RESERVED_NAMES,
    built_in,
    built_in_titles,
    class_named,
    is_built_in,
    needs_a_mark,
    newer_classes,
)

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

    from patience_rules.rules.titles import Titles

_Registrable = TypeVar("_Registrable", bound=Variant | type[Variant])


class Registry:
    """Variants by key. Plug-ins are imported only once a key is not found without them."""

    def __init__(self) -> None:
        self._by_key: dict[str, Variant] = {}  # the registered games and the plug-ins
        self._lock = threading.RLock()
        self._this_thread = threading.local()
        self._plugins_loaded = False
        self._left_out: list[tuple[str, str]] = []  # a plug-in's key or name, and what is wrong

    def keys(self) -> tuple[str, ...]:
        self._load_plugins()
        for _, fault in self._left_out:
            warnings.warn(fault, PluginWarning, stacklevel=3)
        return self._keys()

    def _keys(self) -> tuple[str, ...]:
        newer = newer_classes()
        with self._lock:
            claimed = self._claimed()
            return (*RESERVED_KEYS, *(key for key in newer if key not in claimed), *self._by_key)

    def _claimed(self) -> set[str]:
        """The names that a user's game has, or would have had if its plug-in worked."""
        with self._lock:
            claims = {name for variant in self._by_key.values() for name in _claims(variant)}
            return claims | {name for name, _ in self._left_out}

    def find(self, key: str, *, newer: bool) -> Variant | None:
        """The variant with this key. A newer built-in game is found only if `newer`."""
        if _name_in(key) in RESERVED_NAMES:
            return _built_in_with_options(key)
        if (variant := self._look_up(key)) is None:
            self._load_plugins()
            variant = self._look_up(key)
        if variant is None and newer and _name_in(key) not in self._claimed():
            return _built_in_with_options(key)
        return variant

    def get(self, key: str, *, newer: bool = True, remedy: str = "") -> Variant:
        if (variant := self.find(key, newer=newer)) is not None:
            return variant
        name = _name_in(key)
        if faults := [fault for subject, fault in self._left_out if subject == name]:
            raise VariantError("; ".join(faults))
        if not newer and name in newer_classes():
            raise _not_the_built_in(key)
        from patience_rules.variants.search import nearest_keys

        nearest = nearest_keys(name, {each: self.titles(each) for each in self._keys()})
        advice = f"the nearest: {', '.join(nearest)}" if nearest else "none is like it"
        causes = "".join(f"; {fault}" for _, fault in self._left_out) or remedy
        raise VariantError(f"no variant has the key {quoted(key)} ({advice}){causes}")

    def titles(self, key: str) -> Titles:
        """The names of the variant with a listed key."""
        from patience_rules.rules.titles import titles_of

        variant = self._by_key.get(key)
        if variant is None:
            return built_in_titles(key)
        return titles_of(type(variant), _name_in(key))

    def add(self, variant: Variant) -> None:
        holder = _built_in_holder(variant)  # outside the lock, since it may import
        with self._lock:
            holder = holder or self._holder(variant)
            if holder is not None:
                raise VariantError(_taken(variant, holder))
            self._by_key[variant.key] = variant

    def _look_up(self, key: str) -> Variant | None:
        with self._lock:
            if key in self._by_key:
                return self._by_key[key]
            variants = list(self._by_key.values())
        for variant in variants:
            if isinstance(variant, Rules) and variant.name == _name_in(key):
                return options.from_key(type(variant), key)
        return None

    def _holder(self, variant: Variant) -> type | None:
        """The class that has the same key, or another class that answers to the same name."""
        for key, other in self._by_key.items():
            is_rival = type(other) is not type(variant) and _claims(other) & _claims(variant)
            if is_rival or key == variant.key:
                return type(other)
        return None

    def _load_plugins(self) -> None:
        # A plug-in may look a key up while it is imported.
        if self._plugins_loaded or getattr(self._this_thread, "is_loading", False):
            return
        from patience_rules.variants.plugins import installed_entries

        # Never under the lock: another thread may be importing a plug-in that registers a game.
        self._this_thread.is_loading = True
        try:
            entries, faults = installed_entries()
            loaded = [(entry, _load_plugin(entry)) for entry in entries]
        finally:
            self._this_thread.is_loading = False
        with self._lock:
            if not self._plugins_loaded:
                self._left_out += [("", fault) for fault in faults]
                self._add_plugins(loaded)
                self._plugins_loaded = True

    def _add_plugins(self, loaded: list[tuple[EntryPoint, Variant | BaseException]]) -> None:
        from patience_rules.variants.plugins import cause_of, describe_entry

        added: dict[str, EntryPoint] = {}
        disputed = []
        for entry, found in loaded:
            if not isinstance(found, BaseException):
                # A plug-in may have registered itself when it was imported.
                if type(self._by_key.get(found.key)) is type(found) or needs_a_mark(found):
                    continue
                if (holder := self._holder(found)) is None:
                    self._by_key[found.key], added[found.key] = found, entry
                    continue
                disputed += [(found.key, entry)] if found.key in added else []
                found = VariantError(_taken(found, holder))
            fault = f"{describe_entry(entry)} is left out: {cause_of(found)}"
            self._left_out.append((entry.name, fault))
        # Neither of two plug-ins gets a key that both want, or a save could open under either.
        for key, rival in disputed:
            self._by_key.pop(key, None)
            loser, other = describe_entry(added[key]), describe_entry(rival)
            self._left_out.append((_name_in(key), f"{loser} is left out: {other} has its key too"))


def _load_plugin(entry: EntryPoint) -> Variant | BaseException:
    try:
        variant = _as_variant(entry.load())
        if not needs_a_mark(variant) and (holder := _built_in_holder(variant)):
            return VariantError(_taken(variant, holder))
    except (Exception, SystemExit) as error:
        return error
    return variant


def _built_in_with_options(key: str) -> Variant | None:
    name = _name_in(key)
    kind = class_named(name)
    if kind is None:
        return None
    if key == name:
        return built_in(name)
    return options.from_key(kind, key) if kind.name == name else None


def _built_in_holder(variant: Variant) -> type | None:
    """The built-in class that has a key or a name of this variant's, and will not give it up."""
    names = _claims(variant) if needs_a_mark(variant) else _claims(variant) & RESERVED_NAMES
    holders = [class_named(name) for name in sorted(names)]
    # Registering a built-in game with options only puts that key in the list.
    is_listed = variant.key == _name_in(variant.key)
    return next((kind for kind in holders if is_listed or kind is not type(variant)), None)


def _name_in(key: str) -> str:
    return key.partition(options.SEPARATOR)[0]


def _claims(variant: Variant) -> set[str]:
    return {_name_in(variant.key), variant.name if isinstance(variant, Rules) else variant.key}


def _taken(variant: Variant, holder: type) -> str:
    return (
        f"{type(variant).__name__} cannot have the key {quoted(variant.key)}: it belongs to "
        f"{holder.__module__}.{holder.__name__}"
    )


def _not_the_built_in(key: str) -> VariantError:
    return VariantError(
        f"it is not a game of the built-in {quoted(key)}, but of another variant with that key: "
        "install that variant's plug-in, register it, or pass it as variant="
    )


def _as_variant(given: object) -> Variant:
    variant = cast("Variant", given() if isinstance(given, type) else given)
    require_variant(variant)
    require_type("a variant's key", variant.key, str)
    require_own_name(variant)
    return variant


_REGISTRY = Registry()


def _registry() -> Registry:
    return _REGISTRY


def get_variant(key: str) -> Variant:
    """The variant with this key. A bare name gives the default options."""
    require_type("a key", key, str)
    return _registry().get(key)


def list_variants() -> tuple[str, ...]:
    """The keys of all variants. A plug-in that cannot be used gives a `PluginWarning`."""
    return _registry().keys()


def titles_for(key: str) -> Titles:
    """The names of the variant with a listed key, without making it."""
    return _registry().titles(key)


def register_variant(variant: _Registrable) -> _Registrable:
    """Make a variant, or a class of one, known by its key. It can decorate a class.

    The other options of a `Rules` class come with it. A key that is taken raises `VariantError`,
    but the built-in games that release 0.1.0 did not have give way.
    """
    _registry().add(_as_variant(variant))
    return variant


def resolve(variant: Variant | str) -> Variant:
    """The variant itself, given either it or its key."""
    if isinstance(variant, str):
        return get_variant(variant)
    require_variant(variant)
    return variant


def check_given(variant: Variant | str | None) -> None:
    """Refuse a reader's ``variant=`` that is no variant, or would be mistaken for its parent."""
    if variant is not None:
        require_own_name(resolve(variant))


def variant_for(key: str, given: Variant | str | None, *, marked: bool) -> Variant:
    """The variant that a save or a share code names, which says if it is a newer built-in one."""
    if isinstance(given, str):
        given = (_built_in_with_options(given) if marked else None) or get_variant(given)
    if given is not None and given.key != key:
        raise VariantError(f"it is a game of {quoted(key)}, not of {quoted(given.key)}")
    if not marked:
        remedy = "; a variant must be installed, registered or passed in"
        variant = _registry().get(key, newer=False, remedy=remedy) if given is None else given
        if needs_a_mark(variant):
            raise _not_the_built_in(key)
        return variant
    found = _built_in_with_options(key) if given is None else given
    if found is None:
        raise VariantError(f"this release has no built-in {quoted(key)}: upgrade patience-rules")
    if not is_built_in(found):
        kind = type(found).__name__
        raise VariantError(f"it is a game of the built-in {quoted(key)}, not of {kind}")
    return found


def require_true_key(variant: Variant) -> None:
    """Refuse a variant whose key would be read back as another game."""
    require_own_name(variant)
    holder = None if needs_a_mark(variant) else _registry().find(variant.key, newer=False)
    if holder is not None and type(holder) is not type(variant):
        raise VariantError(_taken(variant, type(holder)))
