"""Runs Django's views on a pool of threads.

Every view is synchronous. Django's own ASGI handler would start a thread and a database connection
for each request, and change threads twice for each middleware.
"""

from collections.abc import Awaitable, Callable
from io import BytesIO
from typing import Any

from a2wsgi import WSGIMiddleware

from showrunner.web.asgi.audience import is_the_audiences
from showrunner.web.bodies import TOO_LARGE, body_limit

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

THREADS = 12
AUDIENCE_THREADS = 1
"""Apart from the rest, and few: every busy thread takes turns at the interpreter with a tap."""


def pooled(django: Any) -> Callable[[Message, Receive, Send], Awaitable[None]]:
    """A thread gets each body whole, or it is refused as too large.

    So no thread waits for a slow sender, and a chunked body, which states no length, is not read as
    an empty one.
    """

    def with_body(environ: Any, start_response: Any) -> Any:
        body = environ["asgi.scope"]["body"]
        whole = {"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(len(body))}
        return django(environ | whole, start_response)

    stages: Any = WSGIMiddleware(with_body, workers=THREADS)
    audiences: Any = WSGIMiddleware(with_body, workers=AUDIENCE_THREADS)

    async def gather(scope: Message, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        limit = body_limit(scope["path"], headers.get(b"content-type", b""))
        body, message = bytearray(), {"more_body": True}
        while message.get("more_body") and len(body) <= limit:
            message = await receive()
            body += message.get("body", b"")  # type: ignore[arg-type]

        if len(body) > limit:
            json_type = [(b"content-type", b"application/json")]
            await send({"type": "http.response.start", "status": 413, "headers": json_type})
            await send({"type": "http.response.body", "body": TOO_LARGE})
        elif is_the_audiences(scope["path"], headers.get(b"cookie", b"").decode("latin-1")):
            await audiences({**scope, "body": body}, receive, send)
        else:
            await stages({**scope, "body": body}, receive, send)

    return gather
