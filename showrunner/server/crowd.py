"""Keeps the audience from holding up the stage.

One event loop serves everyone, and each turn of it handles whatever is ready. A thousand phones
that come or go together would make one turn last seconds, and a tap takes several turns. So the
audience gets a short share of each turn.
"""

import asyncio
import selectors
from collections import deque
from collections.abc import Callable
from typing import Any

EVENTS_A_TURN = 16
ACCEPTS_A_TURN = 12
BEHIND_A_TAP_SECONDS = 0.005
"""Between viewers' requests, while a tap is in hand."""

_viewers: set[int] = set()
_at_the_door: deque[Callable[[], object]] = deque()


class Selector(selectors.DefaultSelector):
    """What it holds back is still ready on the next turn."""

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        ready = super().select(timeout)
        if len(ready) <= EVENTS_A_TURN:
            return ready
        now: list[tuple[selectors.SelectorKey, int]] = []
        viewers: list[tuple[selectors.SelectorKey, int]] = []
        for key, events in ready:
            # Writes are not held back: frames go out to viewers a few at a time as it is.
            can_wait = key.fd in _viewers and events == selectors.EVENT_READ
            (viewers if can_wait else now).append((key, events))
        # Listing a long backlog is work too, so the share grows with it or it would never clear.
        return now + viewers[: max(EVENTS_A_TURN, len(viewers) // 64)]


def pace(port: Any) -> None:
    """Twisted accepts ever more connections a turn, for as long as more are waiting."""
    accept = port.doRead

    def accept_a_few() -> None:
        port.numberAccepts = ACCEPTS_A_TURN
        accept()

    port.doRead = accept_a_few


def let_through(descriptor: int) -> None:
    _viewers.discard(descriptor)


def queue(descriptor: int, process: Callable[[], object], taps: Callable[[], object]) -> None:
    """A viewer's request or handshake waits its turn, which is slower while there are `taps`."""
    _viewers.add(descriptor)
    _at_the_door.append(process)
    if len(_at_the_door) == 1:
        asyncio.get_running_loop().call_soon(_admit_one, taps)


def _admit_one(taps: Callable[[], object]) -> None:
    process = _at_the_door.popleft()
    if _at_the_door:
        pause = BEHIND_A_TAP_SECONDS if taps() else 0
        asyncio.get_running_loop().call_later(pause, _admit_one, taps)
    process()
