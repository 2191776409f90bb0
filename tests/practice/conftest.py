import pytest

from showrunner.web.practice import views


@pytest.fixture(autouse=True)
def _fresh_practice_limit():
    views.new_matches.clear()
