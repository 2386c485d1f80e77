import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(request, tmp_path, monkeypatch):
    """Every test gets a library of its own, and no models unless it is marked as needing them."""
    for name in [name for name in os.environ if name.startswith("UMPIRE_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("UMPIRE_HOME", str(tmp_path / "library"))
    if not request.node.get_closest_marker("models"):
        monkeypatch.setenv("UMPIRE_MODELS", "off")
    return tmp_path / "library"
