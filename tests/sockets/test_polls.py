"""The polls that carry a socket over plain HTTP, in this process."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from functools import wraps

import pytest

from showrunner.asgi import application
from showrunner.lib import limits
from showrunner.web.sockets import fallback, routing
from showrunner.web.sockets.consumers import AGAIN

PATH = "/watch/key/socket"


def async_test(test):
    """On a thread of its own, since Playwright may have an event loop on this one."""

    @wraps(test)
    def run(**fixtures):
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, test(**fixtures)).result()

    return run


class Echo:
    """In place of the consumers: it greets, and then repeats what it is told."""

    def __init__(self):
        self.calls, self.has_ended = 0, asyncio.Event()

    async def __call__(self, scope, receive, send):
        self.calls, self.send = self.calls + 1, send
        await send({"type": "websocket.accept"})
        while (message := await receive())["type"] != "websocket.disconnect":
            await self.say(message.get("text", "hello"))
        self.has_ended.set()

    async def say(self, text):
        await self.send({"type": "websocket.send", "text": text})

    async def ends(self):
        await asyncio.wait_for(self.has_ended.wait(), 20)


@pytest.fixture
def echo(monkeypatch):
    monkeypatch.setattr(routing, "sockets", consumer := Echo())
    monkeypatch.setattr(fallback, "_tickets", {})
    return consumer


async def poll(ticket=None, *messages, path=PATH, origin=b"http://show", body=None, then=None):
    heard, sent = asyncio.Queue(), asyncio.Queue()
    body = json.dumps({"ticket": ticket, "messages": messages}).encode() if body is None else body
    heard.put_nowait({"type": "http.request", "body": body})
    if then:
        heard.put_nowait({"type": then})
    headers = [(b"host", b"show"), (b"origin", origin)]
    scope = {"type": "http", "method": "POST", "path": path, "headers": headers}
    await application(scope, heard.get, sent.put)
    return {"status": sent.get_nowait()["status"], **json.loads(sent.get_nowait()["body"])}


async def opened():
    return (await poll())["ticket"]


@async_test
async def test_a_ticket_works_once_and_only_at_its_own_address(echo):
    ticket = await opened()
    assert (await poll("guess"))["status"] == 404
    assert (await poll(ticket, path="/watch/other/socket"))["status"] == 404
    assert (await poll(ticket, "한"))["messages"] == ["한"]
    assert (await poll(ticket, "again"))["status"] == 404


@pytest.mark.parametrize("origin", [b"http://elsewhere.test", b"null", b"http://show:1"])
@async_test
async def test_another_site_can_neither_open_one_nor_poll_it(echo, origin):
    ticket = await opened()
    assert [(await poll(each, origin=origin))["status"] for each in (None, ticket)] == [403] * 2
    assert echo.calls == 1


@pytest.mark.parametrize(
    "body",
    [
        *(b"", b"\xff", b"[]", b"{}", b"[" * 9000),
        b'{"ticket": [], "messages": []}',
        b'{"ticket": null, "messages": "a"}',
        b'{"ticket": null, "messages": [1]}',
        json.dumps({"ticket": None, "messages": [""] * (limits.MESSAGES_A_BEAT + 1)}).encode(),
        json.dumps({"ticket": None, "messages": ["x" * limits.BODY_BYTES]}).encode(),
    ],
    ids=lambda body: body[:40],
)
@async_test
async def test_anything_but_a_poll_is_refused_and_opens_nothing(echo, body):
    assert ((await poll(body=body))["status"], echo.calls) == (400, 0)


@async_test
async def test_a_poll_with_no_news_is_answered_before_a_proxy_would_give_up(echo, monkeypatch):
    ticket = await opened()
    monkeypatch.setattr(fallback, "HOLD_SECONDS", 0)
    empty = await poll(ticket)
    await echo.say("later")
    assert (empty["messages"], (await poll(empty["ticket"]))["messages"]) == ([], ["later"])


@async_test
async def test_a_poll_that_is_cut_off_ends_its_socket(echo):
    await poll(await opened(), then="http.disconnect")
    await echo.ends()
    assert fallback._tickets == {}


@async_test
async def test_a_screen_that_stops_polling_is_forgotten(echo, monkeypatch):
    monkeypatch.setattr(fallback, "TICKET_SECONDS", 0)
    ticket = await opened()
    await echo.ends()
    assert (await poll(ticket))["status"] == 404


@async_test
async def test_messages_do_not_pile_up_between_polls(echo):
    ticket = await opened()
    for _ in range(fallback.MESSAGES_WAITING + 1):
        await echo.say("frame")
    assert await poll(ticket) == {"status": 200, "closed": AGAIN}
    await echo.ends()
