"""An error that ends the event loop ends the process too, so that it can be started again."""

import signal

from tests.faults.test_one_laptop import BREAKING
from tests.support.processes import needs_signals
from tests.support.servers import Server


@needs_signals
def test_each_process_says_why_and_ends_with_a_failing_status(tmp_path):
    with Server(tmp_path, BREAKING) as server:
        for process in server.processes:
            process.popen.send_signal(signal.SIGUSR1)
        for process in server.processes:
            assert process.popen.wait(30) == 1
            assert "has stopped because of" in process.output
            assert "ValueError: too many file descriptors" in process.output
