"""Things that block: a database that makes a tap wait, and a terminal that takes no more text."""

import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import psycopg

from tests.faults.signs import plays
from tests.support.processes import ROOT

LOG_WITHOUT_END = """
import logging, warnings, django
django.setup()
for line in range(5000):
    logging.warning("x" * 1000)
warnings.warn("y" * 1000)
print("still running")
"""


@contextmanager
def locked(server, stage):
    if url := server.env.get("DATABASE_URL"):
        with psycopg.connect(url) as connection:
            connection.execute("SELECT FROM showrunner_stage WHERE id = %s FOR UPDATE", [stage.id])
            yield
    else:
        with closing(sqlite3.connect(server.folder / "data/showrunner.sqlite3")) as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield


def test_picks_that_wait_past_their_deadline_for_the_database_both_count(victim):
    stage = victim.api.stage()
    view = stage.start("blind-bid", bid_seconds=2)
    with ThreadPoolExecutor(2) as tablets:
        with locked(victim, stage):
            picks = [
                tablets.submit(stage.send, seat, "play", card=card, prompt=view["prompt"])
                for seat, card in (("red", 12), ("blue", 7))
            ]
            time.sleep(view["seconds_left"] + 0.2)  # the wait is the fault itself
        assert [pick.result().status for pick in picks] == [200, 200]
    assert sorted(plays(stage)) == [("blue", 7), ("red", 12)]


def test_a_terminal_that_nobody_reads_holds_up_neither_logging_nor_the_exit():
    command = [sys.executable, "-c", LOG_WITHOUT_END]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, text=True, **pipes) as process:
        try:
            assert process.wait(30) == 0
        finally:
            process.kill()
        assert process.stdout.read() == "still running\n"
        assert "WARNING xxx" in process.stderr.read()
