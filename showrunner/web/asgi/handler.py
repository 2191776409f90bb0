"""Django's ASGI handler, running each request on a pooled thread.

Unchanged, it starts a thread and a database connection for each request, and changes threads twice
for each middleware. That would take a tap over its budget.
"""

import asyncio
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.http import HttpResponse

from showrunner.audience import answers
from showrunner.lib import arrivals, db
from showrunner.web.asgi.audience import is_an_answer, is_the_audiences
from showrunner.web.bodies import TOO_LARGE, body_limit

_stage_threads = ThreadPoolExecutor(12, "stage")
# One thread each, because every busy thread competes with a tap for the GIL.
_audience_thread = ThreadPoolExecutor(1, "audience")
_download_thread = ThreadPoolExecutor(1, "download")
# Many, but only one runs at a time. The others wait for the commit that they share.
_answer_threads = ThreadPoolExecutor(answers.FULL_BATCH, "answer")


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """The body is read first, so that no thread waits for a slow sender."""
        headers = dict(scope["headers"])
        limit = body_limit(scope["path"], headers.get(b"content-type", b""))
        body, message = bytearray(), dict[str, Any](more_body=True)
        while message.get("more_body") and len(body) <= limit:
            message = await receive()
            body += message.get("body", b"")
        if len(body) > limit:
            await self.send_response(HttpResponse(TOO_LARGE, "application/json", 413), send)
            return
        cookies = headers.get(b"cookie", b"").decode("latin-1")
        response = await self._on_a_thread(scope, body, cookies)
        if response.streaming:
            response.streaming_content = _download(response.streaming_content, receive)
        await self.send_response(response, send)

    def _on_a_thread(self, scope: Any, body: bytearray, cookies: str) -> "asyncio.Future[Any]":
        run = asyncio.get_running_loop().run_in_executor
        if is_an_answer(scope["path"]):
            return run(_answer_threads, self._respond_between_taps, scope, body)
        threads = _audience_thread if is_the_audiences(scope["path"], cookies) else _stage_threads
        return run(threads, self._respond, scope, body)

    def _respond_between_taps(self, scope: Any, body: bytearray) -> Any:
        with answers.one_at_a_time:
            arrivals.give_way()
            return self._respond(scope, body)

    def _respond(self, scope: Any, body: bytearray) -> Any:
        request_started.send(type(self), scope=scope)
        request, response = self.create_request(scope, BytesIO(body))
        if request:
            # A chunked body states no length, and Django would take it for an empty form.
            request.META["CONTENT_LENGTH"] = str(len(body))
            response = self.get_response(request)
        assert response
        response.close()
        return response


async def _download(pieces: Iterator[bytes], receive: Any) -> AsyncIterator[bytes]:
    """Makes each piece between taps, until the client disconnects."""
    loop, disconnected = asyncio.get_running_loop(), asyncio.ensure_future(receive())
    try:
        while not disconnected.done():
            for _ in range(arrivals.GIVES_WAY_MS // 5):
                if arrivals.earliest() is None:
                    break
                await asyncio.sleep(0.005)
            piece = await loop.run_in_executor(_download_thread, db.job(next), pieces, None)
            if piece is None:
                return
            yield piece
    finally:
        disconnected.cancel()
