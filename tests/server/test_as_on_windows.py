"""A real server whose `select()` takes 512 sockets, and whose clock ticks 64 times a second."""

import asyncio
import re
import sys
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from showrunner.server import EventLoop, raise_open_file_limit
from tests.support import windows
from tests.support.guests import Phone, listed
from tests.support.servers import Server
from tests.support.sockets import Socket, Visitor
from tests.support.waiting import until

pytestmark = pytest.mark.once


@pytest.fixture(scope="module")
def _laptop(tmp_path_factory):
    command = sys.executable, "-m", "tests.server.punctual"
    with Server(tmp_path_factory.mktemp("windows"), command, DATABASE_URL="", REDIS_URL="") as it:
        yield it


@pytest.fixture
def laptop(_laptop):
    with _laptop.tormented():
        yield _laptop


def are_answered(connections):
    for each in connections:
        each.request("GET", "/ping")
    responses = [each.getresponse() for each in connections]
    for each in responses:
        each.read()
    return all(each.status < 300 for each in responses)


def test_the_show_goes_on_with_more_connections_than_select_takes(laptop):
    raise_open_file_limit()
    stage = laptop.api.stage()
    stage.do("host", "audience")
    with ExitStack() as stack:

        def connect():
            connection = HTTPConnection("127.0.0.1", laptop.port, timeout=30)
            stack.enter_context(closing(connection)).connect()
            return connection

        phones = [connect() for _ in range(2 * windows.FD_SETSIZE + 50)]
        assert are_answered(phones[::50])

        guest = Phone().join(listed(stage)["link"], "Ana")
        tablet = Visitor().take_seat(stage.links["red"])
        screens = guest.socket(query="viewer=1"), tablet.socket(), Socket(stage.links["house"])
        version = stage.start("blind-bet")["version"]
        for screen in screens:
            stack.enter_context(screen).reaches(version)
        assert are_answered(phones[::25])


def test_no_task_comes_before_its_deadline(laptop):
    def due_in():
        """Leaves out any task that came so late that it found the next clock."""
        found = map(int, re.findall(r"Due in (-?\d+) ms", laptop.process.output))
        return [ms for ms in found if ms < 1000]

    def have_enough_come():
        laptop.api.stage().start("blind-bid", bid_seconds=0.3, result_seconds=60)
        return len(due_in()) >= 15

    until(have_enough_come, 90)
    assert max(due_in()) <= 0


def test_a_short_pause_is_not_cut_short_while_the_loop_is_busy(monkeypatch):
    """The audience's work pauses for a few milliseconds to let a tap through."""
    windows.coarsen_the_clock(monkeypatch.setattr)

    async def pause():
        began, pausing = time.perf_counter(), asyncio.ensure_future(asyncio.sleep(0.003))
        while not pausing.done():
            await asyncio.sleep(0)
        return time.perf_counter() - began

    with asyncio.Runner(loop_factory=EventLoop) as runner:
        assert min(runner.run(pause()) for _ in range(5)) >= 0.003
