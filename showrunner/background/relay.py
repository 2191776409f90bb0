"""Repeats signals in the other processes, over the channel layer. Each process subscribes once."""

import asyncio
import logging
import secrets
import threading
import time
from typing import Any

from channels.layers import get_channel_layer
from django.dispatch import Signal

from showrunner.lib import arrivals, signals

GROUP = "showrunner"
PROCESS = secrets.token_hex(8)
TIMEOUT = 2
RELAYED = {
    signals.stage_changed: "stage_changed",
    signals.audience_changed: "audience_changed",
    signals.tap_waiting: "tap_waiting",
    signals.screens_reported: "screens_reported",
    signals.tournament_redrawn: "tournament_redrawn",
    signals.worker_pulse: "worker_pulse",
    signals.solver_failed: "solver_failed",
}

logger = logging.getLogger(__name__)

_heard_at = float("-inf")


def is_connected() -> bool:
    """A process with sockets reports them every second, and receives its own messages too."""
    return time.monotonic() - _heard_at < TIMEOUT


class Relay(threading.Thread):
    """A signal that is lost while Redis is down is not sent again: the hub polls for changes."""

    def __init__(self) -> None:
        super().__init__(name="relay", daemon=True)
        self._loop = asyncio.new_event_loop()
        self._outbox: asyncio.Queue[dict[str, Any]] = asyncio.Queue(maxsize=1000)

    def run(self) -> None:
        for signal in RELAYED:
            signal.connect(self._forward)
        self._loop.run_until_complete(self._carry())

    async def _carry(self) -> None:
        layer = get_channel_layer()
        await asyncio.gather(self._send(layer), self._receive(layer), self._repeat_waiting_taps())

    async def _repeat_waiting_taps(self) -> None:
        while True:
            await asyncio.sleep(arrivals.LAPSES_MS / 4000)
            for tap in arrivals.local_taps():
                self._forward(signals.tap_waiting, None, **tap)

    def _forward(self, signal: Signal, sender: object, **kwargs: Any) -> None:
        if sender is not signals.RELAY:
            kwargs.pop("moment", None)  # it holds the cards
            message = {"type": RELAYED[signal], "kwargs": kwargs, "from": PROCESS}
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
                logger.debug("A signal was not relayed: %s", error)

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
                        getattr(signals, got["type"]).send(signals.RELAY, **got["kwargs"])
            except Exception as error:
                logger.debug("The relay is not connected: %s", error)
                await asyncio.sleep(1)
