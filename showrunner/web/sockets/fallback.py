"""A socket carried by plain requests, for a screen whose WebSocket will not open.

The screen POSTs to its socket's own address. Each poll brings what the screen has to say, and is
held until there is something to take back. The consumer is the one that a WebSocket gets, so
access, frames, heartbeats and limits are the same.

    {"ticket": null, "messages": []}  ->  {"ticket": "...", "messages": ["..."]}
                                      or  {"closed": 4401}

A ticket is the secret that claims the socket for the next poll. It works once, so a lost answer
ends the socket and cannot leave a gap in its frames. Only the process that gave a ticket knows it.
Any other answers 404, and the screen asks again.
"""

import asyncio
import json
import logging
import secrets
from http import HTTPStatus
from typing import Any

from showrunner.lib import limits
from showrunner.web.asgi.proxy import Application, Scope
from showrunner.web.sockets import routing
from showrunner.web.sockets.consumers import AGAIN

HOLD_SECONDS = 20.0
"""Proxies give up on a request after 30 s or more."""
TICKET_SECONDS = 15.0
MESSAGES_WAITING = 100

logger = logging.getLogger(__name__)

_tickets: dict[str, tuple["PolledSocket", asyncio.TimerHandle]] = {}


def with_polled_sockets(application: Application) -> Application:
    async def route(scope: Scope, receive: Any, send: Any) -> None:
        is_a_poll = scope["method"] == "POST" and routing.is_a_socket(scope["path"])
        await (_poll if is_a_poll else application)(scope, receive, send)

    return route


class PolledSocket:
    """Runs a consumer as Daphne would, and keeps its messages until a poll takes them."""

    def __init__(self, scope: Scope) -> None:
        self.path = scope["path"]
        self.close_code: int | None = None
        self.has_news = asyncio.Event()
        self._to_screen: list[str] = []
        self._to_consumer: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        self._to_consumer.put_nowait({"type": "websocket.connect"})
        self._consumer = asyncio.create_task(self._run(scope))

    def receive(self, text: str) -> None:
        self._to_consumer.put_nowait({"type": "websocket.receive", "text": text})

    def take(self) -> list[str]:
        self.has_news.clear()
        taken, self._to_screen = self._to_screen, []
        return taken

    def close(self, code: int = AGAIN) -> None:
        if self.close_code is None:
            self.close_code = code
            self._to_screen.clear()
            self._to_consumer.put_nowait({"type": "websocket.disconnect", "code": code})
            self.has_news.set()

    async def _run(self, scope: Scope) -> None:
        scope = {**scope, "type": "websocket", "is_over_http": True}
        try:
            await routing.sockets(scope, self._to_consumer.get, self._send)
        except Exception:
            logger.exception("A socket over plain HTTP failed.")
            self.close()

    async def _send(self, message: dict[str, Any]) -> None:
        if message["type"] == "websocket.close":
            self.close(message.get("code", AGAIN))
        elif len(self._to_screen) >= MESSAGES_WAITING:
            self.close()
        elif message["type"] == "websocket.send" and self.close_code is None:
            self._to_screen.append(message["text"])
            self.has_news.set()


async def _poll(scope: Scope, receive: Any, send: Any) -> None:
    if not routing.is_from_our_own_page(scope):
        await _refuse(send, HTTPStatus.FORBIDDEN, "This request came from another site.")
        return
    try:
        ticket, messages = await _read(receive)
    except ValueError as error:
        await _refuse(send, HTTPStatus.BAD_REQUEST, str(error))
        return
    socket = PolledSocket(scope) if ticket is None else _claim(ticket, scope["path"])
    if socket is None:
        await _refuse(send, HTTPStatus.NOT_FOUND, "This process does not know that ticket.")
        return
    for text in messages:
        socket.receive(text)
    await _hold(socket, receive)
    if socket.close_code is None:
        await _answer(send, {"ticket": _ticket_for(socket), "messages": socket.take()})
    else:
        await _answer(send, {"closed": socket.close_code})


async def _read(receive: Any) -> tuple[str | None, list[str]]:
    body, message = b"", dict[str, Any](more_body=True)
    while message.get("more_body"):
        message = await receive()
        body += message.get("body", b"")
        if len(body) > limits.MESSAGES_A_BEAT * limits.FRAME_BYTES:
            raise ValueError("That is too large for a poll.")
    try:
        poll = json.loads(body)
    except (ValueError, RecursionError):
        poll = None
    match poll:
        case {"ticket": str() | None as ticket, "messages": list(texts)} if _are_messages(texts):
            return ticket, texts
    raise ValueError("Send a JSON object with a ticket and a few messages.")


def _are_messages(texts: list[Any]) -> bool:
    return len(texts) <= limits.MESSAGES_A_BEAT and all(isinstance(each, str) for each in texts)


async def _hold(socket: PolledSocket, receive: Any) -> None:
    """A page that is closed cuts its request off, which closes its socket at once."""
    news, cut_off = asyncio.ensure_future(socket.has_news.wait()), asyncio.ensure_future(receive())
    try:
        await asyncio.wait([news, cut_off], timeout=HOLD_SECONDS, return_when="FIRST_COMPLETED")
        if cut_off.done():
            socket.close()
    finally:
        news.cancel()
        cut_off.cancel()


def _ticket_for(socket: PolledSocket) -> str:
    def lapse() -> None:
        del _tickets[ticket]
        socket.close()

    ticket = secrets.token_urlsafe()
    _tickets[ticket] = socket, asyncio.get_running_loop().call_later(TICKET_SECONDS, lapse)
    return ticket


def _claim(ticket: str, path: str) -> PolledSocket | None:
    if ticket not in _tickets or _tickets[ticket][0].path != path:
        return None
    socket, lapsing = _tickets.pop(ticket)
    lapsing.cancel()
    return socket


async def _refuse(send: Any, status: HTTPStatus, message: str) -> None:
    await _answer(send, {"error": {"code": status.name.lower(), "message": message}}, status)


async def _answer(send: Any, fields: dict[str, Any], status: HTTPStatus = HTTPStatus.OK) -> None:
    """Whole and with its length, so that a proxy which buffers answers delays nothing."""
    body = json.dumps(fields, ensure_ascii=False).encode()
    headers = [
        (b"Content-Type", b"application/json"),
        (b"Content-Length", b"%d" % len(body)),
        (b"Cache-Control", b"no-store"),
        (b"X-Content-Type-Options", b"nosniff"),
    ]
    await send({"type": "http.response.start", "status": status.value, "headers": headers})
    await send({"type": "http.response.body", "body": body})
