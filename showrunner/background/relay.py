"""Carries news between processes over the channel layer: one subscriber for each process."""

import asyncio
import logging
import secrets
import threading
import time
from typing import Any

from channels.layers import get_channel_layer

from showrunner.lib import signals
from showrunner.stages import arrivals

GROUP = "showrunner"
PROCESS = secrets.token_hex(8)
TIMEOUT = 2

logger = logging.getLogger(__name__)

_heard_at = float("-inf")


def is_connected() -> bool:
    """A process with sockets reports them every second, and hears its own news come back."""
    return time.monotonic() - _heard_at < TIMEOUT


class Relay(threading.Thread):
    """News that is lost while Redis is away is not sent again: the hub polls for it."""

    def __init__(self) -> None:
        super().__init__(name="relay", daemon=True)
        self._loop = asyncio.new_event_loop()
        self._outbox: asyncio.Queue[dict[str, Any]] = asyncio.Queue(maxsize=1000)

    def run(self) -> None:
        signals.listen(self._hear)
        self._loop.run_until_complete(self._carry())

    async def _carry(self) -> None:
        layer = get_channel_layer()
        await asyncio.gather(self._send(layer), self._receive(layer), self._mention_waiting_taps())

    async def _mention_waiting_taps(self) -> None:
        while True:
            await asyncio.sleep(arrivals.LAPSES_MS / 4000)
            for tap in arrivals.in_hand():
                self._hear(tap)

    def _hear(self, heard: signals.News) -> None:
        if heard.is_local and heard.kind != "odds_wanted":
            message = {
                "type": heard.kind,
                "stage": heard.stage,
                "about": heard.about,
                "from": PROCESS,
            }
            self._loop.call_soon_threadsafe(self._post, message)

    def _post(self, message: dict[str, Any]) -> None:
        if not self._outbox.full():
            self._outbox.put_nowait(message)

    async def _send(self, layer: Any) -> None:
        while True:
            message = await self._outbox.get()
            try:
                await asyncio.wait_for(layer.group_send(GROUP, message), TIMEOUT)
            except Exception as error:
                logger.debug("News was not relayed: %s", error)

    async def _receive(self, layer: Any) -> None:
        global _heard_at
        while True:
            try:
                channel = await layer.new_channel()
                await layer.group_add(GROUP, channel)
                while True:
                    got = await layer.receive(channel)
                    _heard_at = time.monotonic()
                    if got["from"] != PROCESS:
                        signals.announce(
                            signals.News(got["type"], got["stage"], got["about"], is_local=False)
                        )
            except Exception as error:
                logger.debug("The relay is not connected: %s", error)
                await asyncio.sleep(1)
