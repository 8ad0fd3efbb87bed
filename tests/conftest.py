import os
import sys
from functools import cached_property

import pytest
from hypothesis import HealthCheck, settings

from patience_rules import Rules
from patience_rules.variants import registry

settings.register_profile(
    "quick",
    max_examples=25,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.differing_executors],
)
settings.register_profile("long", settings.get_profile("quick"), derandomize=False)
settings.load_profile("long" if "PATIENCE_FUZZ_EXAMPLES" in os.environ else "quick")


@pytest.fixture(autouse="MUTANT_UNDER_TEST" in os.environ)
def cold_caches(monkeypatch):
    """Under mutmut, make each test work everything out again, or it would miss the mutant."""
    for name, member in vars(Rules).items():
        if isinstance(member, cached_property):
            monkeypatch.setattr(Rules, name, property(member.func))
    for name, module in list(sys.modules.items()):
        if name.startswith(("patience_rules.model", "patience_rules.rules")):
            for member in vars(module).values():
                if hasattr(member, "cache_clear"):
                    member.cache_clear()


@pytest.fixture
def own_registry(monkeypatch):
    """A registry of the built-in games that lasts for one test."""
    fresh = registry.Registry()
    monkeypatch.setattr(registry, "_registry", lambda: fresh)
