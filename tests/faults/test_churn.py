import re
import signal
import sys

import pytest

from tests.support.processes import needs_signals
from tests.support.servers import Server
from tests.support.sockets import Visitor
from tests.support.waiting import until

pytestmark = pytest.mark.once


@needs_signals
def test_sockets_that_have_closed_leave_nothing_for_the_garbage_collector(tmp_path):
    """Thousands of them would be one long pause in mid-show."""

    def holds(counts):
        # One signal at a time, or the server would do nothing but count.
        before = len(server.process.output)
        server.process.popen.send_signal(signal.SIGUSR1)
        return (
            until(lambda: re.search(r"Held: (.*)\n", server.process.output[before:]))[1] == counts
        )

    with Server(tmp_path, (sys.executable, "-m", "tests.faults.counting")) as server:
        stage = server.api.stage()
        with Visitor().socket(stage.links["house"]) as overlay:
            overlay.reaches(1)
            until(lambda: holds("1 1"))
        until(lambda: holds("0 0"))
