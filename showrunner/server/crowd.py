"""Keeps the audience's connections from delaying taps.

One event loop serves everyone, and each turn of it handles whatever is ready. A thousand phones
that come or go together would make one turn last seconds, and a tap takes several turns. So the
audience gets a short share of each turn.
"""

import asyncio
import selectors
from collections import deque
from collections.abc import Callable
from typing import Any

from showrunner.server import batches

EVENTS_A_TURN = 16
ACCEPTS_A_TURN = 12
BEHIND_A_TAP_SECONDS = 0.005
"""The pause between viewers' requests while a tap is being handled."""

_viewers: set[int] = set()
_queued: deque[Callable[[], object]] = deque()

_has_only_select = issubclass(selectors.DefaultSelector, selectors.SelectSelector)


class Selector(batches.Selector if _has_only_select else selectors.DefaultSelector):  # type: ignore[misc]
    """Reports only a few readable viewer sockets a turn. The rest are still ready on the next."""

    audience = _viewers

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        ready: list[tuple[selectors.SelectorKey, int]] = super().select(timeout)
        if len(ready) <= EVENTS_A_TURN:
            return ready
        now: list[tuple[selectors.SelectorKey, int]] = []
        viewers: list[tuple[selectors.SelectorKey, int]] = []
        for key, events in ready:
            # Writes are not delayed, because frames already go to viewers a few at a time.
            can_wait = key.fd in _viewers and events == selectors.EVENT_READ
            (viewers if can_wait else now).append((key, events))
        # Each turn lists the whole backlog, so a fixed share of a long one would never clear it.
        return now + viewers[: max(EVENTS_A_TURN, len(viewers) // 64)]


def pace(port: Any) -> None:
    """Accepts a few connections a turn. Twisted would take ever more, or on Windows only one."""
    accept, connect = port.doRead, port.transport

    def accept_a_few() -> None:
        for _ in range(ACCEPTS_A_TURN):
            port.numberAccepts, before = 1, port.sessionno
            accept()
            if port.sessionno == before:
                break

    def connect_afresh(socket: Any, *args: Any) -> Any:
        let_through(socket.fileno())  # its number may have been a viewer's
        return connect(socket, *args)

    port.doRead, port.transport = accept_a_few, connect_afresh


def let_through(descriptor: int) -> None:
    _viewers.discard(descriptor)


def queue(descriptor: int, process: Callable[[], object], taps: Callable[[], object]) -> None:
    """Runs one viewer's request or handshake a turn, with a pause between while `taps()`."""
    _viewers.add(descriptor)
    _queued.append(process)
    if len(_queued) == 1:
        asyncio.get_running_loop().call_soon(_admit_one, taps)


def _admit_one(taps: Callable[[], object]) -> None:
    process = _queued.popleft()
    if _queued:
        pause = BEHIND_A_TAP_SECONDS if taps() else 0
        asyncio.get_running_loop().call_later(pause, _admit_one, taps)
    process()
