"""Sockets over plain HTTP. `tests/web/test_access.py` tries each against every role."""

import json
from random import Random

import pytest

from showrunner.lib import limits
from showrunner.web import access
from showrunner.web.sockets.consumers import AGAIN, FULL, REFUSED
from tests.console.test_desk import words
from tests.heats.parties import Party
from tests.sockets.test_sockets import seated
from tests.support.sockets import PolledSocket, Socket
from tests.support.waiting import until


@pytest.fixture
def stage(server):
    return server.api.stage()


@pytest.fixture
def preflight(server, stage):
    with server.host.socket(stage.links["host"]) as console:
        console.reaches(1)
        yield lambda: words(console.regions["connected"])


def test_it_gets_the_frames_that_a_websocket_gets(stage):
    red, random = seated(stage, "red"), Random(3)
    with red.socket() as socket, red.socket(kind=PolledSocket) as polled:
        stage.start("blind-bid")
        for _ in range(6):
            version = stage.step(random)["version"]
            assert polled.reaches(version).regions == socket.reaches(version).regions
        assert json.loads(polled.texts[-1])["regions"].keys() < polled.regions.keys()


def test_preflight_lists_it_until_its_page_is_closed(stage, preflight):
    with seated(stage, "blue").socket():
        until(lambda: "Blue" in preflight())
        assert "HTTP" not in preflight()
        with seated(stage, "red").socket(kind=PolledSocket):
            until(lambda: "Red Browser 127.0.0.1 Plain HTTP" in preflight())
            assert preflight().count("Plain HTTP") == 1
        until(lambda: "HTTP" not in preflight())


def test_preflight_counts_viewers_guests_and_players_in_heats(server, stage, preflight):
    party = Party(stage, 4)
    party.begin()
    guest = party.named("P1")
    seat = guest.view()["guest"]["seat"]
    cookie = {"Cookie": f"{access.GUEST_COOKIE.format(stage.id)}={guest.key}"}
    with (
        Socket(stage.links["house"], query="viewer=1"),
        PolledSocket(stage.links["house"], query="viewer=1"),
        PolledSocket(f"{server.url}/guest/{stage.id}/", cookie, "viewer=1") as phone,
        PolledSocket(f"{server.url}/play/{seat['stage']}/{seat['role']}/", cookie),
    ):
        until(lambda: "Phones on plain HTTP: 3" in preflight())
        assert "P1" in phone.reaches(1).html
    until(lambda: "HTTP" not in preflight())


def test_pairing_another_device_cuts_it_off_before_the_next_deal(stage):
    first = seated(stage, "red")
    with first.socket(kind=PolledSocket) as polled:
        seen = polled.reaches(stage.set_up()["version"]).state["version"]
        seated(stage, "red")
        stage.do("host", "start")
        assert polled.closes() == AGAIN
        assert polled.state["version"] <= seen + 1  # the invitation, and nothing after it
    with first.socket(kind=PolledSocket) as again:
        assert (again.closes(), again.texts) == (REFUSED, [])


def test_it_counts_towards_the_same_limit(stage):
    link = stage.links["broadcast"]
    opened = [PolledSocket(link).reaches(1) for _ in range(limits.SCREENS_A_ROLE)]
    for kind in (Socket, PolledSocket):
        with kind(link) as booth:
            assert booth.closes() == FULL
    for polled in opened:
        polled.connection.close()
