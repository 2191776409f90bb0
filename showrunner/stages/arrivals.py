"""Taps that have reached a server and are not yet answered. No clock acts ahead of them."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from showrunner.lib import signals, world

LAPSES_MS = 1200
"""Another process's tap is waited for until it has gone unmentioned this long: it may have died."""

_waiting: dict[str, tuple[signals.News, int]] = {}
"""By tap: its news, and when that was heard."""


@contextmanager
def waiting(stage_id: str) -> Iterator[int]:
    """For as long as a tap is in hand. Gives the time of its arrival."""
    tap, now = secrets.token_hex(8), world.now()
    signals.announce(signals.News("tap", stage_id, {"tap": tap, "arrived": now}))
    try:
        yield now
    finally:
        signals.announce(signals.News("tap", stage_id, {"tap": tap, "arrived": None}))


def in_hand() -> list[signals.News]:
    """This process's own."""
    return [heard for heard, _ in _waiting.copy().values() if heard.is_local]


def earliest(stage_id: str | None = None) -> int | None:
    """When the longest-waiting tap arrived, on that stage or on any."""
    times, lapsed = [], world.now() - LAPSES_MS
    for tap, (heard, at) in _waiting.copy().items():
        if not heard.is_local and at < lapsed:
            _waiting.pop(tap, None)
        elif stage_id in (None, heard.stage):
            times.append(heard.about["arrived"])
    return min(times, default=None)


def _hear(heard: signals.News) -> None:
    if heard.kind != "tap":
        return
    if heard.about["arrived"] is None:
        _waiting.pop(heard.about["tap"], None)
    else:
        _waiting[heard.about["tap"]] = heard, world.now()


signals.listen(_hear)
