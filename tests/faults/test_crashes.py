"""The server dies, or the laptop's lid is closed."""

import os
import signal
import threading
import time
from contextlib import suppress
from http.client import HTTPException

import pytest

from showrunner.stages.outages import AWAY_MS
from tests.faults.signs import plays, reaches
from tests.support.processes import children, is_alive, needs_signals
from tests.support.sockets import Visitor
from tests.support.waiting import until

CLOCK = 2


def outlast(view):
    """Here the wait is the fault itself. Returns the least time that the clock had as it began."""
    had = view["seconds_left"] - (time.monotonic() - view["asked"])
    time.sleep(max(view["seconds_left"], AWAY_MS / 1000) + 0.1)
    return had


def start_a_clock(stage):
    stage.set_up("blind-bid", bid_seconds=CLOCK)
    return {"asked": time.monotonic(), **stage.do("host", "start")}


def keep_asking(stage):
    """Until the server goes, so that it goes with requests in hand."""
    answers = []

    def ask():
        with suppress(OSError, HTTPException):
            while True:
                answers.append(stage.api.send("GET", f"stages/{stage.id}").status)

    for _ in range(4):
        threading.Thread(target=ask, daemon=True).start()
    until(lambda: len(answers) > 8)


def assert_no_card_was_played(stage, had):
    view = reaches(stage, paused=True)
    assert view["pause_cause"] == "overdue"
    assert had <= view["seconds_left"] <= CLOCK
    assert plays(stage) == []


def test_after_sigkill_picks_ids_and_seats_are_kept_and_a_missed_deadline_plays_no_card(victim):
    stage, timed = victim.api.stage(), victim.api.stage()
    tablet = Visitor().take_seat(stage.links["red"])
    stage.start("blind-bid")
    before = stage.do("red", "play", card=7, id="tap")
    running = start_a_clock(timed)
    for process in victim.processes:
        process.kill()
    had = outlast(running)
    victim.revive()

    assert stage.do("red", "play", card=7, id="tap") == before
    with tablet.socket() as socket:
        socket.reaches(stage.do("blue", "play", card=2)["version"])
    assert plays(stage) == [("red", 7), ("blue", 2)]
    assert_no_card_was_played(timed, had)


@needs_signals
def test_a_closed_lid_plays_no_card(victim):
    stage, untouched = victim.api.stage(), victim.api.stage()
    untouched.start("blind-bid", bid_seconds=60)
    running = start_a_clock(stage)
    try:
        for process in victim.processes:
            process.popen.send_signal(signal.SIGSTOP)
        had = outlast(running)
    finally:
        for process in victim.processes:
            process.popen.send_signal(signal.SIGCONT)

    assert stage.send("red", "play", card=7, prompt=running["prompt"]).status == 409
    assert_no_card_was_played(stage, had)
    assert reaches(untouched, paused=True)["pause_cause"] == "overdue"


def test_the_quickest_restart_comes_back_paused_with_its_time(victim):
    stage = victim.api.stage()
    practice, seats = victim.api.stage(), {"red": {"name": "One"}, "blue": {"name": "Two"}}
    body = {"game": "blind-bid", **seats, "practice": True, "options": {"bid_seconds": 60}}
    victim.api.send("POST", f"stages/{practice.id}/matches", body).ok(201)
    practice.do("host", "start")
    stage.start("blind-bid", bid_seconds=60)
    had = until(lambda: (left := stage.view()["seconds_left"]) < 59 and left)
    victim.process.kill()
    victim.revive()

    view = stage.view()
    assert view["pause_cause"] == "overdue"
    assert had - 0.2 <= view["seconds_left"] < 60
    assert plays(stage) == []
    reaches(practice, paused=False)
    assert len(practice.entries("resume")) == 1


def test_importing_a_roster_while_the_server_is_off_runs_no_clock_out(victim, tmp_path):
    stage = victim.api.stage()
    stage.start("blind-bid", bid_seconds=4)
    due = time.monotonic() + 4
    victim.process.kill()
    until(lambda: time.monotonic() > due, what="the deadline")
    (tmp_path / "names.txt").write_text("Ana\nBo\n")
    victim.run("roster", tmp_path / "names.txt")
    victim.revive()
    assert stage.view()["pause_cause"] == "overdue"
    assert plays(stage) == []


@needs_signals
@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 0), ("SIGINT", 0), ("SIGKILL", -9)])
def test_ending_in_mid_match_leaves_no_process_behind(victim, name, status):
    stage, bot, ending = victim.api.stage(), {"bot": "easy"}, signal.Signals[name]
    stage.start("blind-bid", bot, bot, best_of=5, bot_seconds=0.1, result_seconds=0.1)
    reaches(stage, round=2)
    solvers = [pid for each in victim.processes for pid in children(each.popen.pid)]
    assert solvers

    with Visitor().socket(stage.links["house"]):
        keep_asking(stage)
        # A terminal sends Ctrl-C to the children too.
        for pid in solvers if ending == signal.SIGINT else ():
            os.kill(pid, ending)
        for process in victim.processes:
            process.popen.send_signal(ending)
        assert {process.popen.wait(30) for process in victim.processes} == {status}
    until(lambda: not any(map(is_alive, solvers)), what="the solvers to end")

    victim.revive()
    stage.do("host", "abandon")
