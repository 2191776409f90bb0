"""Past a limit comes a quick, clear refusal, and no input at all gets a 500."""

import http.client
import json
import logging
import socket
from urllib.parse import quote

import pytest
import redis
from hypothesis import given, settings
from hypothesis import strategies as st

from games import catalogue
from showrunner.engine import commands
from showrunner.engine.setup import options_of
from showrunner.lib import limits
from showrunner.lib.logs import KeylessFormatter, Unexplained
from showrunner.stages import actions
from showrunner.web import throttle
from tests.support.deals import bet_deal, bid_deal
from tests.support.sockets import Socket, Visitor

ACTIONS = sorted(
    {*commands.actions(), *actions.ACTIONS, "stand_in", "rematch"} - {"renew", "close"}
)
FIELDS = "id prompt seat amount card seconds reason name move on role page match seq screen volume"
FIELDS = [*FIELDS.split(), "muted", "title", "accent", "address", "language"]

nasty = st.sampled_from(
    [
        "",
        "\0",
        "\ud800",
        "a\udfffb",
        "red",
        "play",
        "break",
        "%s",
        "x" * 300,
        10**400,
        -1,
        2**53,
        1e308,
        0.0,
    ]
)
values = st.recursive(
    nasty | st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(nasty.map(str), inner, max_size=3),
    max_leaves=5,
)


def assert_answered(answer):
    assert answer.status < 500
    assert answer.status < 400 or answer.body["error"]["message"]


@pytest.mark.parametrize("type_", ACTIONS)
def test_no_body_breaks_an_action(stage, type_):
    stage.start(deal=bet_deal())

    @settings(max_examples=20)
    @given(
        st.sampled_from(["host", "red"]),
        st.integers(1, len(FIELDS)),
        st.randoms(use_true_random=True),
        st.data(),
    )
    def check(role, count, random, data):
        fields = {name: data.draw(nasty | values) for name in random.sample(FIELDS, count)}
        assert_answered(stage.send(role, type_, **{"seat": "red", **fields}))

    check()


@pytest.mark.parametrize(
    ("role", "type_", "good"),
    [
        ("red", "bet", {"amount": 1, "id": "a", "prompt": None}),
        ("host", "stand_in", {"seat": "red", "move": "bet", "amount": 1}),
        ("host", "rename", {"seat": "red", "name": "A"}),
        ("host", "void", {"reason": "why"}),
        ("host", "add_time", {"seconds": 1}),
        ("host", "slate", {"name": "break", "page": 1, "seconds": 1, "id": "b"}),
        ("host", "replay", {"match": "m", "seq": 1}),
        ("host", "sound", {"screen": "host", "volume": 1, "muted": True}),
        (
            "host",
            "settings",
            {"name": "A", "title": "", "accent": "", "address": "", "language": "en"},
        ),
    ],
)
def test_no_single_bad_field_breaks_an_action_that_is_otherwise_good(api, stage, role, type_, good):
    stage.start(deal=bet_deal(), bet_seconds=3600)

    @settings(max_examples=40)
    @given(st.sampled_from(sorted(good)), nasty | values)
    def check(field, value):
        assert_answered(stage.send(role, type_, **{**good, field: value}))
        query = f"{field}={quote(str(value), errors='surrogatepass')}"
        path = f"stages/{stage.id}/actions/{type_}?{query}"
        rest = {name: each for name, each in good.items() if name != field}
        assert_answered(api.send("POST", path, rest, stage.keys[role]))

    check()


@pytest.mark.parametrize(("game", "deal"), [("blind-bet", bet_deal()), ("blind-bid", bid_deal())])
def test_no_value_anywhere_in_a_new_match_breaks_it(api, stage, game, deal):
    options = {option.name: option.default for option in options_of(catalogue()[game])}
    good = {"game": game, "red": {"name": "A"}, "blue": {"bot": "easy"}, "options": options}
    good |= {"rehearsal": deal, "practice": False}

    @settings(max_examples=200)
    @given(st.data())
    def check(data):
        place = body = json.loads(json.dumps(good))
        while True:
            key = data.draw(st.sampled_from(sorted(place) if isinstance(place, dict) else [0, -1]))
            if not isinstance(place[key], dict | list) or data.draw(st.integers(0, 3)) == 0:
                break
            place = place[key]
        place[key] = data.draw(nasty | values)
        answer = api.send("POST", f"stages/{stage.id}/matches", body)
        assert_answered(answer)
        if answer.status == 201:
            stage.do("host", "start")
            stage.do("host", "abandon")

    check()


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"[]",
        b"null",
        b'"x"',
        b"\xff\xfe\x00",
        b'{"name": NaN}',
        b"[" * 30_000,
        b"9" * 9000,
        b'{"name":' + b"[" * limits.JSON_DEPTH + b"]" * limits.JSON_DEPTH + b"}",
    ],
    ids=lambda body: ascii(body[:12]),
)
def test_a_body_that_is_no_small_json_object_is_malformed(api, body):
    assert api.send("POST", "stages", body).status == 400


@pytest.mark.parametrize("id_", ["%00", "%ED%A0%80", "%FF", "x" * 5000, "'%20OR%201=1"])
def test_no_id_in_a_path_breaks_a_route(api, id_):
    for path in (f"stages/{id_}", f"matches/{id_}/audit"):
        assert api.send("GET", path).status == 404


def test_nothing_that_a_screen_sends_breaks_its_socket(server):
    stage = server.api.stage()
    answers = st.fixed_dictionaries(
        {"beat": st.integers() | values, "sound": values, "wake": values}
    )

    @settings(max_examples=30)
    @given(answers | values, nasty.map(str))
    def check(answer, browser):
        query = f"browser={quote(browser, errors='surrogatepass')}&viewer={len(browser) % 2}"
        with Socket(stage.links["house"], query=query) as screen:
            screen.reaches(1).try_to_send(json.dumps(answer))

    check()
    with Socket(stage.links["house"]) as screen:
        screen.reaches(stage.set_up()["version"])
    assert "Traceback" not in server.process.output


def test_a_body_past_the_limit_is_too_large(server):
    answer = server.api.send("POST", "stages", {"name": "x" * limits.BODY_BYTES})
    assert (answer.status, answer.body["error"]["code"]) == (413, "too_large")


def test_a_huge_body_is_refused_before_it_is_sent(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        connection.sendall(
            b"POST /api/v1/stages HTTP/1.1\r\nHost: a\r\nContent-Length: 9999999999\r\n\r\n"
        )
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_a_chunked_body_is_read_whole(server):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)
    headers = {"Authorization": f"Bearer {server.api.token}"}
    connection.request("POST", "/api/v1/stages", iter([b'{"name":', b'"Hall"}']), headers)
    assert connection.getresponse().status == 201
    connection.close()


def test_a_caller_past_its_rate_is_too_fast_and_slows_nobody_else(stage, monkeypatch):
    monkeypatch.setattr(throttle, "actions", throttle.Throttle(2, 3600))
    stage.start("blind-bid")
    assert [stage.send("red", "next").status for _ in range(3)] == [409, 409, 429]
    assert stage.send("blue", "play", card=1).status == 200


def test_wrong_keys_are_slowed_down_but_a_right_one_never_is(api, stage, monkeypatch):
    monkeypatch.setattr(throttle, "wrong_keys", throttle.Throttle(2, 3600))
    guess = lambda: api.send("GET", f"stages/{stage.id}", key="k" * 32).status  # noqa: E731
    assert [guess(), guess(), guess()] == [401, 401, 429]
    assert stage.view("red")["role"] == "red"


def test_a_key_in_an_error_report_is_left_out_of_the_log(stage):
    record = logging.makeLogRecord(
        {"msg": "Internal Server Error: %s", "args": (stage.path("house"),)}
    )
    assert KeylessFormatter().format(record).endswith("Internal Server Error: /watch/[key]/")


def test_a_lost_redis_leaves_no_traceback_in_the_log_but_other_errors_do():
    def is_logged(error):
        return Unexplained().filter(logging.makeLogRecord({"exc_info": (type(error), error, None)}))

    errors = (redis.ConnectionError(), redis.ResponseError(), ConnectionError())
    assert [is_logged(error) for error in errors] == [False, True, True]


def test_a_whole_match_with_refusals_puts_nothing_in_the_log(server):
    stage, before = server.api.stage(), server.process.output
    red = Visitor().take_seat(stage.links["red"])
    with red.socket(), Socket(stage.links["broadcast"]), Socket(f"{server.url}/watch/{'k' * 32}/"):
        stage.start(broadcast_cards=True)
        assert stage.send("red", "play", card=7).status == 409
        assert server.api.send("GET", f"stages/{stage.id}", key="k" * 32).status == 401
        stage.play_out()
    assert server.process.output == before
