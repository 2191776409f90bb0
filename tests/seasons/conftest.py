import pytest

from tests.seasons import club


@pytest.fixture
def season(db, time):
    return club.start()


@pytest.fixture
def page(season):
    return f"/seasons/{season.id}/"
