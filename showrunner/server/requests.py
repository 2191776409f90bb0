"""Limits the size of a request's body. By default Daphne stores any body, however large."""

from typing import Any

from daphne.http_protocol import WebRequest

from showrunner.lib import arrivals, limits
from showrunner.server import crowd
from showrunner.web.asgi.audience import is_the_audiences
from showrunner.web.bodies import TOO_LARGE

_REFUSAL = (
    b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n"
    b"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n%s" % (len(TOO_LARGE), TOO_LARGE)
)


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """A body a little too large is read and refused later, so that its sender sees the answer."""

    channel: Any

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Twisted would parse forms on the event loop, and Django does it again anyway.
        super().__init__(*args, **{**kwargs, "parsePOSTFormSubmission": False})
        self._received = 0
        self._is_refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        if length and length > 2 * limits.UPLOAD_BYTES:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._received > 2 * limits.UPLOAD_BYTES:
            self._refuse()
        elif not self._is_refused:
            super().handleContentChunk(data)

    def process(self) -> None:
        descriptor = self.transport.fileno()
        path = self.path.decode("latin-1")
        cookies = (self.getHeader(b"cookie") or b"").decode("latin-1")
        is_viewer = path.endswith("/socket") and self.args.get(b"viewer") == [b"1"]
        if is_viewer or is_the_audiences(path, cookies):
            crowd.queue(descriptor, self._process_if_still_there, arrivals.local_taps)
        else:
            crowd.let_through(descriptor)
            self._process_if_still_there()

    @property
    def is_backed_up(self) -> bool:
        return self.channel is not None and self.channel._waitingForTransport

    def handle_exception(self, exception: BaseException) -> None:
        """Drops a half-sent response. Daphne would start another, fail, and stop its clean-up."""
        if not self._response_started:
            super().handle_exception(exception)
        elif self.channel is not None:
            self.channel.loseConnection()

    def _process_if_still_there(self) -> None:
        if self.channel is not None:
            super().process()
        if self.transport is None:
            # The request became a WebSocket. Nothing else breaks its cycle with the channel.
            self.channel = None

    def _refuse(self) -> None:
        if not self._is_refused:
            self._is_refused = True
            self.channel.transport.write(_REFUSAL)
            self.channel.loseConnection()


def bound(factory: Any) -> None:
    build = factory.buildProtocol

    def build_bounded(address: Any) -> Any:
        channel = build(address)
        channel.requestFactory = BoundedRequest
        return channel

    factory.buildProtocol = build_bounded
