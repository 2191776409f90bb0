from functools import partial

import pytest

from showrunner.heats import upkeep
from tests.heats.parties import Party


@pytest.fixture
def party(stage):
    """Makes a party of that many guests: P1, P2 and so on."""
    return partial(Party, stage)


@pytest.fixture
def later(time):
    """Lets that many seconds pass, and then does the upkeep that the sweep would find due."""

    def passes(seconds=1):
        time.passes(seconds)
        for stage_id in upkeep.stages_due():
            upkeep.run(stage_id)

    return passes
