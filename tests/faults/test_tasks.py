"""A real Celery worker, with no browser open and no sweep to cover for it."""

import os
import signal
import sys
from collections import Counter

import pytest

from tests.faults.signs import plays, reaches
from tests.support.processes import children, needs_signals
from tests.support.servers import Server


@pytest.fixture(scope="module")
def _echoing(tmp_path_factory):
    command = sys.executable, "-m", "tests.faults.echoing"
    with Server(tmp_path_factory.mktemp("echoing"), command) as running:
        yield running


@pytest.fixture
def echoing(_echoing):
    with _echoing.tormented():
        yield _echoing


def run_out_a_clock(stage):
    stage.start("blind-bid", bid_seconds=0.3)
    reaches(stage, phase="result")


def test_the_worker_fires_a_deadline_once_though_its_task_comes_twice(echoing):
    stage = echoing.api.stage()
    run_out_a_clock(stage)
    assert plays(stage) == [("clock", 1), ("clock", 1)]


def test_a_task_that_comes_late_does_nothing_to_the_next_clock(echoing):
    stage = echoing.api.stage()
    run_out_a_clock(stage)
    stage.do("host", "abandon")
    waiting = stage.start("blind-bid", bid_seconds=3600)

    run_out_a_clock(echoing.api.stage())  # the first stage's task comes again before this one's

    assert stage.view()["version"] == waiting["version"]


def test_bots_play_a_match_through_the_worker_and_move_once_a_round(echoing):
    stage = echoing.api.stage()
    bots = {"bot": "easy"}, {"bot": "normal"}
    stage.start("blind-bid", *bots, cards=9, bot_seconds=0, result_seconds=0.01)
    rounds = len(reaches(stage, phase="finished")["history"])
    assert Counter(actor for actor, _ in plays(stage)) == {"red": rounds, "blue": rounds}


@needs_signals
def test_a_solver_that_is_killed_is_replaced(echoing):
    stage = echoing.api.stage()
    stage.start("blind-bid", blue={"bot": "easy"}, bot_seconds=0)
    stage.do("red", "hint")
    stage.do("red", "play", card=1)
    reaches(stage, phase="result")
    solvers = [pid for each in echoing.processes for pid in children(each.popen.pid, "spawn_main")]
    assert solvers

    for pid in solvers:
        os.kill(pid, signal.SIGKILL)

    stage.do("host", "next")
    stage.do("red", "play", card=stage.do("red", "hint")["hint"]["card"])
    reaches(stage, phase="result", round=2)
