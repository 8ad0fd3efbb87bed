import os

import pytest
from hypothesis import HealthCheck, settings

from patience_rules.variants import registry
from patience_rules.variants.built_in import built_in_variants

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


@pytest.fixture
def own_registry(monkeypatch):
    """A registry of the built-in games that lasts for one test."""
    fresh = registry.Registry(built_in_variants())
    monkeypatch.setattr(registry, "_registry", lambda: fresh)
