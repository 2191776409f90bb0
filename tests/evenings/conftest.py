from functools import partial

import pytest

from tests.tournaments.evenings import Evening


@pytest.fixture
def cup(api):
    """Makes a seeded tournament of P1, P2 and so on, with a stage of its own."""
    return partial(Evening, api)


@pytest.fixture
def won(stage):
    """Has Red win a match by forfeit, and gives its id."""

    def play(red="Ana", blue="Bo", **options):
        stage.start(red=red, blue=blue, **options)
        return stage.do("host", "forfeit", seat="blue")["match"]

    return play
