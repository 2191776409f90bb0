"""A contestant loses no time while the show is away, and the clock plays no card."""

import json
from types import SimpleNamespace

import pytest

from showrunner import models, stages
from showrunner.background import heartbeat as heartbeats
from showrunner.background.heartbeat import Heartbeat
from showrunner.engine.verify import verify
from showrunner.lib import world
from showrunner.stages import outages, pairing
from tests.faults.signs import plays


@pytest.fixture
def heartbeat(db, time, monkeypatch):
    """A server's, which beats only when the test says so. Its event loop turns just before."""
    monkeypatch.setattr(outages, "_seen", None)
    monkeypatch.setattr(heartbeats, "_turned_at", None)
    heartbeats.loop_turned()
    thread = Heartbeat(is_server=True)
    return SimpleNamespace(once=lambda: (heartbeats.loop_turned(), thread.once()), thread=thread)


@pytest.fixture
def serve(heartbeat, time):
    def for_seconds(seconds):
        for _ in range(seconds):
            time.passes(1)
            heartbeat.once()

    return for_seconds


def clock(stage):
    view = stage.view()
    return view["pause_cause"], view["seconds_left"]


@pytest.mark.parametrize("seconds", [2, 5, 10, 3600])
@pytest.mark.parametrize("first_to_notice", ["heartbeat", "clock", "host"])
def test_a_closed_lid_pauses_with_the_time_that_was_left(
    stage, time, heartbeat, serve, seconds, first_to_notice
):
    stage.start("blind-bid", bid_seconds=20)
    serve(12)
    time.passes(seconds)
    if first_to_notice == "clock":
        stages.expire(stage.id)
    elif first_to_notice == "host":
        stage.do("host", "blank")
    heartbeat.once()

    assert clock(stage) == ("overdue", 8)
    stage.do("host", "resume")
    serve(3)
    assert clock(stage) == (None, 5)
    assert plays(stage) == []
    assert verify(json.dumps(stage.audit()).encode()).beats


def test_an_outage_is_acted_on_once_though_the_heartbeat_wakes_before_the_event_loop(
    stage, time, heartbeat, serve, monkeypatch
):
    stage.start("blind-bid", bid_seconds=20)
    serve(12)
    time.passes(10)
    monkeypatch.setattr(heartbeat.thread._stopping, "wait", lambda _: heartbeats.loop_turned())
    heartbeat.thread.once()
    stage.do("host", "resume")
    serve(1)
    assert clock(stage) == (None, 7)


def test_a_server_that_keeps_running_lets_the_clock_play(stage, serve):
    stage.start("blind-bid", bid_seconds=20)
    serve(20)
    stages.expire(stage.id)
    assert plays(stage) == [("clock", 1), ("clock", 1)]


def test_a_match_with_no_clock_running_goes_on(stage, time, heartbeat):
    version = stage.start("blind-bid")["version"]
    time.passes(60)
    heartbeat.once()
    assert stage.view()["version"] == version


def test_practice_resumes_by_itself_with_its_time(stage, time, heartbeat, serve):
    seats = {"red": {"name": "One"}, "blue": {"name": "Two"}}
    body = {"game": "blind-bid", **seats, "practice": True}
    stage.api.send("POST", f"stages/{stage.id}/matches", body).ok(201)
    stage.do("host", "start")
    serve(12)
    time.passes(60)
    stages.expire(stage.id)
    heartbeat.once()
    serve(1)
    assert clock(stage) == ("overdue", 8)
    serve(1)
    assert clock(stage) == (None, 8)

    stage.do("host", "pause")
    serve(4)
    assert clock(stage) == ("host", 8)


def test_an_event_loop_that_has_stopped_is_an_outage(stage, time, heartbeat, serve):
    stage.start("blind-bid", bid_seconds=20)
    serve(12)
    for _ in range(10):
        time.passes(1)
        heartbeat.thread.once()
    assert clock(stage) == ("overdue", 8)


def test_a_server_that_has_stalled_does_not_undo_anothers_beat(stage, time, heartbeat, serve):
    stage.start("blind-bid", bid_seconds=20)
    serve(1)
    time.passes(9)
    models.Heartbeat.objects.update(at=time.ms)
    heartbeat.thread.once()
    assert models.Heartbeat.objects.get().at == time.ms


def test_it_is_no_outage_while_another_server_runs(stage, time, heartbeat, serve):
    stage.start("blind-bid", bid_seconds=20)
    serve(1)
    time.passes(9)
    models.Heartbeat.objects.update(at=time.ms)
    heartbeat.once()
    assert clock(stage) == (None, 10)


def test_an_idle_laptop_writes_no_heartbeat(stage, serve, settings):
    stage.start("blind-bid")
    serve(2)
    is_shared = "sqlite" not in settings.DATABASES["default"]["ENGINE"]
    assert models.Heartbeat.objects.exists() == is_shared


@pytest.mark.parametrize("seconds", [-3600, 9])
def test_setting_the_time_of_day_does_nothing_to_a_clock(stage, monkeypatch, seconds):
    stage.start("blind-bid", bid_seconds=8)
    real = world.time.time_ns
    monkeypatch.setattr(world.time, "time_ns", lambda: real() + seconds * 10**9)
    before = stage.view()["seconds_left"]
    elapsed = world._elapsed_ms
    monkeypatch.setattr(world, "_elapsed_ms", lambda: elapsed() + 1000)
    stages.expire(stage.id)

    view = stage.view()
    assert (view["phase"], view["paused"]) == ("choosing", False)
    assert 0 < view["seconds_left"] <= before - 1


@pytest.mark.parametrize("seconds", [-3600, 9])
def test_a_process_that_starts_after_the_time_was_set_keeps_the_others_time(
    db, monkeypatch, seconds
):
    monkeypatch.setattr(world, "_origin", world._origin)
    monkeypatch.setattr(world, "_elapsed_ms", lambda: 0)
    monkeypatch.setattr(world, "time_of_day", lambda: 1_800_000_000_000)
    world.set_now(world.time_of_day())
    theirs = world.now() - seconds * 1000
    models.Heartbeat.objects.create(at=theirs, skew_ms=-seconds * 1000)

    Heartbeat(is_server=False).once()
    assert world.now() == theirs


def pair_a_spare(stage, role):
    with stages.changing(stage.id) as change:
        pairing.pair(change, role, "Chrome")


def test_a_spare_tablet_stops_the_clock_until_it_is_uncovered(stage, time):
    stage.start("blind-bid", bid_seconds=20)
    time.passes(12)
    pair_a_spare(stage, "red")
    time.passes(9)
    stages.expire(stage.id)
    assert clock(stage) == ("covered", 8)

    stage.do("host", "resume")
    stage.do("host", "cover", on=False)
    assert clock(stage) == ("covered", 8)
    stage.do("red", "uncover")
    assert clock(stage) == (None, 8)


def test_a_covered_spare_holds_up_only_a_clock_that_would_play_for_it(stage, time):
    stage.start("blind-bid", bid_seconds=20)
    stage.do("red", "play", card=7)
    pair_a_spare(stage, "red")
    assert clock(stage) == (None, 20)

    stage.do("blue", "play", card=2)
    stage.do("host", "next")
    assert clock(stage) == ("covered", 20)


def test_a_covered_spare_that_is_signed_out_no_longer_holds_the_clock(stage, time):
    stage.start("blind-bid", bid_seconds=20)
    pair_a_spare(stage, "red")
    stage.do("host", "renew", role="red")
    stage.do("host", "resume")
    assert clock(stage) == (None, 20)


def test_a_spare_for_a_face_off_stops_its_clock_and_a_seats_tablet_does_not(stage, time):
    stage.start("blind-bid", bid_seconds=20, face_off=True)
    pair_a_spare(stage, "red")
    assert clock(stage) == (None, 20)
    pair_a_spare(stage, "table")
    assert clock(stage) == ("covered", 20)
