"""A tablet's move that the clock has already made."""

import pytest

from showrunner import stages
from showrunner.stages import pairing
from showrunner.web import access


@pytest.fixture
def tap(stage, client):
    with stages.changing(stage.id) as change:
        client.cookies[access.SEAT_COOKIE] = pairing.pair(change, "red", "Chrome").cookie
    return lambda type_, **fields: client.post(f"/play/{stage.id}/red/actions/{type_}", fields)


def late(stage):
    return [each["data"] for each in stage.entries("note") if each["data"]["event"] == "late"]


def test_it_does_not_count_and_the_trail_says_once_how_late_it_was(stage, tap, time, console):
    view = stage.start("blind-bid", bid_seconds=20)
    time.passes(20)
    stages.expire(stage.id)
    for _ in range(2):
        time.passes(0.4)
        assert tap("play", card=12, prompt=view["prompt"]).status_code == 409

    assert stage.view()["seats"]["red"]["played"] == 1
    trail = console.get(f"/matches/{view['match']}/?kind=timeout&seat=red").text
    assert "A tap from Red arrives 0.400 s after time ran out, and does not count." in trail
    (note,) = late(stage)
    assert (note["about"], note["device"][:6]) == ({"role": "red", "ms": 400}, "Chrome")


def test_no_other_stale_tap_changes_anything(stage, tap, time):
    first = stage.start("blind-bid", bid_seconds=20)["prompt"]
    time.passes(20)
    stages.expire(stage.id)
    second = stage.do("host", "next")["prompt"]
    assert tap("next", prompt=first).status_code == 409
    version = stage.do("host", "void")["version"]
    assert tap("play", card=7, prompt=second).status_code == 409
    assert stage.view()["version"] == version

    third = stage.do("host", "resume")["prompt"]
    time.passes(20)
    stages.expire(stage.id)
    time.passes(11)
    assert tap("play", card=7, prompt=third).status_code == 409
    assert late(stage) == []
