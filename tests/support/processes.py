"""Child processes on loopback, which tests start, kill and start again."""

import os
import random
import re
import shutil
import socket
import subprocess
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

from tests.support.waiting import until

ROOT = Path(__file__).parents[2]

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send signals")

# Below the ports given to outgoing connections, and a thousand for each parallel worker.
_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw11").removeprefix("gw")) % 12
_turns = count(random.SystemRandom().randrange(1000))


def free_port():
    """Each in turn, since a port also looks free while its server is starting or dead."""
    while True:
        port = 20_000 + 1000 * _WORKER + next(_turns) % 1000
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def program(name, package, also_in=()):
    found = shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), *map(str, also_in)]))
    if found is None:
        pytest.skip(f"{name} is missing: install {package}")
    return found


def children(pid, containing=""):
    """The ids of that process's children, of those whose command has this in it."""
    return [
        child for child, parent, command in _living() if parent == pid and containing in command
    ]


def is_alive(pid):
    return any(each == pid for each, _, _ in _living())


def _living():
    if sys.platform == "win32":  # where Git's own `ps` may be on the path
        pytest.skip("listing processes needs a Unix `ps`")
    listing = [program("ps", "procps"), "-A", "-ww", "-o", "pid=,ppid=,stat=,args="]
    rows = (row.split(None, 3) for row in subprocess.check_output(listing, text=True).splitlines())
    return [(int(pid), int(parent), args) for pid, parent, state, args in rows if state[0] != "Z"]


class Process:
    """Has started once its log matches `ready`. As a context manager, it runs for the block."""

    def __init__(self, command, log, ready, **options):
        self.command, self.log, self.ready = [*map(str, command)], Path(log), ready
        self.options = {"cwd": ROOT, **options}
        self.popen = None

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *error):
        self.stop()

    def start(self):
        """Returns what matched `ready`."""
        self.launch()
        return self.wait_until_ready()

    def launch(self):
        with self.log.open("ab") as log:
            self._log_start = log.tell()
            self.popen = subprocess.Popen(
                self.command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **self.options
            )

    def wait_until_ready(self):
        def is_ready():
            assert self.is_running, self.output
            this_run = self.log.read_bytes()[self._log_start :]
            return re.search(self.ready, this_run.decode(errors="replace"))

        return until(is_ready, 90, self.command)

    @property
    def is_running(self):
        return self.popen is not None and self.popen.poll() is None

    @property
    def output(self):
        return self.log.read_text(errors="replace")

    def kill(self):
        self.popen.kill()
        self.popen.wait()

    def stop(self):
        if self.is_running:
            self.ask_to_stop()
            try:
                self.popen.wait(30)
            except subprocess.TimeoutExpired:
                self.kill()
                raise

    def ask_to_stop(self):
        self.popen.terminate()
