"""A tap that reached the server before its deadline counts, however long it then waits."""

import json

import pytest

from games.refusals import Stale
from showrunner import stages
from showrunner.engine.verify import verify
from showrunner.lib import arrivals, signals
from showrunner.stages import outages, solvers
from tests.faults.signs import plays


@pytest.fixture
def picking(stage, time):
    """With two seconds left."""
    stage.start("blind-bid", bid_seconds=20, result_seconds=4)
    time.passes(18)
    return stage


def play(stage, seat, card, arrived):
    stages.submit(stage.id, stages.Caller(seat), "play", {"card": card}, arrived)


@pytest.mark.parametrize("seconds", [2, 7, 60])
def test_it_counts_and_the_next_clock_has_all_its_time(picking, time, seconds):
    picking.do("blue", "play", card=3)
    with arrivals.waiting(picking.id) as arrived:
        time.passes(seconds)
        stages.expire(picking.id)
        picking.do("host", "blank")
        play(picking, "red", 12, arrived)

    assert picking.view()["seconds_left"] == 4
    assert plays(picking) == [("blue", 3), ("red", 12)]
    assert picking.entries("play")[1]["data"]["left_ms"] == 2000
    assert verify(json.dumps(picking.audit()).encode()).beats


def test_a_late_tap_that_overtakes_it_does_not_count(picking, time):
    with arrivals.waiting(picking.id) as in_time:
        time.passes(2.5)
        with arrivals.waiting(picking.id) as late, pytest.raises(Stale):
            play(picking, "blue", 13, late)
        play(picking, "red", 12, in_time)
    stages.expire(picking.id)
    assert plays(picking) == [("red", 12), ("clock", 1)]


def test_a_tap_on_another_stage_holds_no_clock(picking, time):
    with arrivals.waiting(picking.api.stage().id):
        time.passes(2)
        stages.expire(picking.id)
    assert picking.view()["phase"] == "result"


def test_it_goes_before_the_pause_for_an_outage(picking, time, monkeypatch):
    monkeypatch.setattr(outages, "_seen", time.ms)
    with arrivals.waiting(picking.id) as arrived:
        time.passes(7)
        stages.expire(picking.id)
        play(picking, "red", 12, arrived)
    stages.expire(picking.id)

    view = picking.view()
    assert (view["pause_cause"], view["seconds_left"]) == ("overdue", 2)
    assert plays(picking) == [("red", 12)]


def test_another_process_s_tap_holds_the_clock_only_while_it_is_mentioned(picking, time):
    about = {"tap": "elsewhere", "arrived": time.ms}
    for _ in range(3):
        signals.tap_waiting.send(signals.RELAY, stage_id=picking.id, **about)
        time.passes(1)
        stages.expire(picking.id)
    assert (picking.view()["phase"], picking.view()["paused"]) == ("choosing", False)

    time.passes(arrivals.LAPSES_MS / 1000)
    stages.expire(picking.id)
    assert picking.view()["phase"] == "result"


def test_a_hint_that_is_ready_too_late_to_use_costs_nothing(stage, time, monkeypatch):
    stage.start("blind-bid", blue={"bot": "easy"}, bid_seconds=2)
    monkeypatch.setattr(solvers, "hint", lambda *args, **kwargs: time.passes(2.5) or 7)
    with arrivals.waiting(stage.id) as arrived, pytest.raises(Stale):
        stages.submit(stage.id, stages.Caller("red"), "hint", {}, arrived)
    assert stage.view()["seats"]["red"]["coins"] == 100
