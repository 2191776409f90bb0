"""Answers that a browser saves as a file."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils import translation
from django.utils.http import content_disposition_header

from showrunner.lib import db
from showrunner.stages import arrivals
from showrunner.web.asgi.proxy import Application, Scope

NextPiece = Callable[[], bytes | None]

GIVES_WAY_MS = 100
"""The longest that a piece waits for taps, so that a busy venue still gets its file."""

# One thread for all downloads, since each busy thread takes turns at the interpreter with a tap.
_making = ThreadPoolExecutor(1, "downloads")


def attachment(content: bytes | str, content_type: str, name: str) -> HttpResponse:
    return HttpResponse(content, content_type, headers=_headers(name))


def streamed(
    request: HttpRequest, pieces: Iterator[bytes], content_type: str, name: str
) -> HttpResponseBase:
    """A file that is sent as it is made. Outside `streaming_downloads`, it is sent whole."""
    handed_over: list[NextPiece] | None = request.META.get("asgi.scope", {}).get("downloads")
    if handed_over is None:
        return attachment(b"".join(pieces), content_type, name)
    language = translation.get_language()

    @db.job
    def next_piece() -> bytes | None:
        with translation.override(language):
            return next(pieces, None)

    if request.method == "GET":
        handed_over.append(next_piece)
    return StreamingHttpResponse((), content_type, headers=_headers(name))


def streaming_downloads(application: Application) -> Application:
    """Sends a `streamed` file once its view is done.

    A view's thread would never hear that the download was cancelled, and would then wait for ever
    to hand over its next piece.
    """

    async def serve(scope: Scope, receive: Any, send: Any) -> None:
        handed_over: list[NextPiece] = []

        async def send_from_the_view(message: dict[str, Any]) -> None:
            if message.get("status", 200) != 200:
                handed_over.clear()
            if not handed_over or message["type"] == "http.response.start":
                await send(message)

        await application({**scope, "downloads": handed_over}, receive, send_from_the_view)
        for next_piece in handed_over:
            await _send_pieces(next_piece, receive, send)

    return serve


async def _send_pieces(next_piece: NextPiece, receive: Any, send: Any) -> None:
    """A failure leaves the answer without its end, so that no browser takes it for whole."""
    loop, hung_up = asyncio.get_running_loop(), asyncio.ensure_future(receive())
    try:
        while not hung_up.done():
            await _give_way_to_taps()
            piece = await loop.run_in_executor(_making, next_piece)
            if piece is None:
                await send({"type": "http.response.body"})
                return
            body = {"type": "http.response.body", "body": piece, "more_body": True}
            await send({**body, "waits_for_reader": True})
    finally:
        hung_up.cancel()


async def _give_way_to_taps() -> None:
    for _ in range(GIVES_WAY_MS // 5):
        if arrivals.earliest() is None:
            return
        await asyncio.sleep(0.005)


def _headers(name: str) -> dict[str, str | None]:
    return {"Content-Disposition": content_disposition_header(True, name)}
