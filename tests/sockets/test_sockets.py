"""Real sockets to a real server."""

from random import Random

import pytest
from websockets.exceptions import InvalidStatus

from showrunner.lib import limits
from showrunner.web.sockets.consumers import AGAIN, FULL, REFUSED
from tests.support.deals import bet_deal
from tests.support.sockets import Socket, Visitor
from tests.support.waiting import until


@pytest.fixture
def stage(server):
    return server.api.stage()


def seated(stage, role):
    return Visitor().take_seat(stage.do("host", "invite", role=role)["link"])


@pytest.mark.parametrize("game", ["blind-bet", "blind-bid"])
def test_after_any_action_the_pushed_frames_add_up_to_a_fresh_page(stage, game):
    red, random = seated(stage, "red"), Random(3)
    pages = {"red": red.url, "house": stage.links["house"]}
    with red.socket() as tablet, Socket(pages["house"]) as overlay:
        stage.start(game)
        for _ in range(9):
            view = stage.step(random)
            for role, socket in (("red", tablet), ("house", overlay)):
                regions, page = socket.reaches(view["version"]).regions, red.open(pages[role])
                assert [name for name, html in regions.items() if html not in page] == []
            if view["phase"] == "finished":
                break


def test_only_the_regions_that_changed_are_sent_again(stage):
    with Socket(stage.links["house"]) as overlay:
        overlay.reaches(stage.start("blind-bid")["version"])
        overlay.reaches(stage.do("red", "play", card=3)["version"])
        assert '"tracker"' in overlay.texts[0]
        assert '"tracker"' not in overlay.texts[-1]


def test_viewers_get_the_same_picture_as_the_projector(stage):
    stage.start(deal=bet_deal())
    with (
        Socket(stage.links["house"]) as overlay,
        Socket(stage.links["house"], query="viewer=1") as phone,
    ):
        version = stage.showdown(3, 4)["version"]
        assert phone.reaches(version).regions == overlay.reaches(version).regions


def test_pairing_another_device_cuts_the_first_off_before_the_next_deal(stage):
    first = seated(stage, "red")
    with first.socket() as socket:
        seen = socket.reaches(stage.set_up()["version"]).state["version"]
        seated(stage, "red")
        stage.do("host", "start")
        assert socket.closes() == AGAIN
        assert socket.state["version"] <= seen + 1  # the invitation, and nothing after it
    with first.socket() as again:
        assert (again.closes(), again.texts) == (REFUSED, [])


def test_renewing_a_link_cuts_off_its_sockets_and_no_others(stage):
    with Socket(stage.links["broadcast"]) as booth, Socket(stage.links["house"]) as hall:
        booth.reaches(1)
        version = stage.do("host", "renew", role="broadcast")["version"]
        assert booth.closes() == AGAIN
        assert not hall.reaches(version).is_closed


def test_a_renewed_house_link_lets_no_more_viewers_in(stage):
    with Socket(stage.links["house"]) as first, Socket(stage.links["broadcast"]) as booth:
        first.reaches(1)
        booth.reaches(stage.do("host", "renew", role="house")["version"])
        with Socket(stage.links["house"], query="viewer=1") as late:
            assert (late.closes(), late.texts) == (REFUSED, [])


def test_a_socket_from_another_site_is_turned_away_whatever_its_cookies(stage, server):
    red = seated(stage, "red")
    with red.socket(origin=server.url) as own:
        own.reaches(1)
    for origin in ("http://elsewhere.test", "null", "http://127.0.0.1:1"):
        with pytest.raises(InvalidStatus, match="403"):
            red.socket(origin=origin)


def test_a_seat_that_stops_answering_is_dropped_noted_and_noted_back(stage):
    red = seated(stage, "red")
    stage.do("host", "pause_when_away")
    version = stage.start()["version"]
    with red.socket() as socket:
        socket.answers = False
        assert socket.closes() == AGAIN
    assert until(lambda: stage.view()["pause_cause"]) == "away"
    with red.socket() as socket:
        socket.reaches(version + 2)
    assert [entry["data"]["event"] for entry in stage.entries("note")] == ["away", "back"]


def test_a_seat_is_missed_however_briefly_it_was_there(stage):
    red = seated(stage, "red")
    stage.do("host", "pause_when_away")
    version = stage.start()["version"]
    with red.socket() as socket:
        socket.reaches(version)
    assert until(lambda: stage.view()["pause_cause"]) == "away"


@pytest.mark.parametrize(
    "message", ["", "[", "[]", '{"beat": "1"}', '{"beat": true}', b"\x00", "[" * 900, "x" * 5000]
)
def test_anything_but_a_heartbeat_closes_the_socket_and_harms_nothing(stage, server, message):
    with Socket(stage.links["house"]) as socket:
        socket.reaches(1).connection.send(message)
        socket.closes()
    assert "Traceback" not in server.process.output


def test_a_screen_that_floods_the_server_is_dropped(stage):
    with Socket(stage.links["house"]) as socket:
        socket.reaches(1)
        for _ in range(2 * limits.MESSAGES_A_BEAT + 1):
            socket.try_to_send('{"beat": 0}')
        assert socket.closes() == AGAIN


def test_past_the_limit_the_broadcast_link_is_full_and_the_house_link_is_not(stage):
    opened = [
        Socket(stage.links[role]).reaches(1)
        for role in ("broadcast", "house")
        for _ in range(limits.SCREENS_A_ROLE)
    ]
    with Socket(stage.links["broadcast"]) as booth, Socket(stage.links["house"]) as phone:
        assert booth.closes() == FULL
        assert not phone.reaches(stage.set_up()["version"]).is_closed
    for socket in opened:
        socket.connection.close()
