from types import SimpleNamespace

import pytest

from showrunner.web import throttle


@pytest.fixture
def no_refill(monkeypatch):
    """Stops the rate limits' clock, so that a test's own speed cannot matter."""
    monkeypatch.setattr(throttle, "time", SimpleNamespace(monotonic=lambda: 0.0))
