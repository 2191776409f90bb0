import asyncio
from collections.abc import Callable
from typing import Any

from daphne import server
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet.task import LoopingCall

from showrunner.background import heartbeat
from showrunner.lib import limits
from showrunner.server import crowd
from showrunner.server.requests import bound


class Socket(WebSocketProtocol):  # type: ignore[misc]
    def connectionLost(self, reason: Any) -> None:
        super().connectionLost(reason)
        # The Deferred holds this socket in a cycle. Collecting thousands causes a long pause.
        self.is_closed.addCallback(lambda _socket: None)


class Server(server.Server):  # type: ignore[misc]
    problem: str | None = None

    def __init__(self, application: Any, endpoint: str, on_ready: Callable[[int], None]) -> None:
        super().__init__(
            application,
            [endpoint],
            # Not the message size limit, which would also apply to what the server sends.
            websocket_max_frame_size=limits.FRAME_BYTES,
            websocket_timeout=-1,
            request_buffer_size=limits.BODY_BYTES,
            ready_callable=lambda: on_ready(self.listening_addresses[0][1]),
        )

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        """Daphne would buffer a whole download for a reader that is slow."""
        await super().handle_reply(protocol, message)
        while message.get("more_body") and protocol.is_backed_up:
            await asyncio.sleep(0.02)

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        bound(self.http_factory)
        self.ws_factory.protocol = Socket
        crowd.pace(port)
        LoopingCall(heartbeat.loop_turned).start(0.1)

    def listen_error(self, failure: Any) -> None:
        self.problem = failure.getErrorMessage()
        self.stop()
