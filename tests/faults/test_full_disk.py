"""SQLite with no room left. PostgreSQL's turn is among the venue's tests."""

from contextlib import contextmanager

import pytest

from tests.faults.disks import assert_whole, filled, play_until_refused, small_disk
from tests.faults.signs import health
from tests.support.servers import Server

pytestmark = pytest.mark.once


@contextmanager
def no_file_may_grow(server):
    """For a user who may not mount a disk. The log is far smaller than this, and goes on."""
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("filling a disk needs Linux")
    pid, limit = server.process.popen.pid, resource.RLIMIT_FSIZE
    was = resource.prlimit(pid, limit)
    resource.prlimit(pid, limit, (16_384, was[1]))
    yield
    resource.prlimit(pid, limit, was)


def test_a_full_disk_refuses_a_whole_tap_which_can_be_made_again(tmp_path):
    with small_disk(16) as disk:
        env = {"SHOWRUNNER_DATA": str(disk or tmp_path), "DATABASE_URL": "", "REDIS_URL": ""}
        with Server(tmp_path, **env) as server, server.tormented():
            stage = server.api.stage()
            stage.start("blind-bid", cards=9)
            with filled(disk) if disk else no_file_may_grow(server):
                again = play_until_refused(stage)
                assert ("disk" if disk else "database") in health(server)["failing"]
            again()
            assert health(server)["status"] == 200
            assert_whole(server, stage)
