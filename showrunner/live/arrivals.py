"""Taps that have reached a server and are not yet answered. No clock acts ahead of them."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from showrunner import news, world

LAPSES_MS = 15_000
"""How long another process's tap is waited for, since that process may have died with it."""

_waiting: dict[str, news.News] = {}


@contextmanager
def waiting(stage_id: str) -> Iterator[int]:
    """For as long as a tap is in hand. Gives the time of its arrival."""
    tap, now = secrets.token_hex(8), world.now()
    news.announce(news.News("tap", stage_id, {"tap": tap, "arrived": now}))
    try:
        yield now
    finally:
        news.announce(news.News("tap", stage_id, {"tap": tap, "arrived": None}))


def earliest(stage_id: str | None = None) -> int | None:
    """When the longest-waiting tap arrived, on that stage or on any."""
    taps, lapsed = _waiting.copy(), world.now() - LAPSES_MS
    for tap, heard in list(taps.items()):
        if not heard.is_local and heard.about["arrived"] < lapsed:
            del taps[tap]
            _waiting.pop(tap, None)
    times = (heard.about["arrived"] for heard in taps.values() if stage_id in (None, heard.stage))
    return min(times, default=None)


def _hear(heard: news.News) -> None:
    if heard.kind != "tap":
        return
    if heard.about["arrived"] is None:
        _waiting.pop(heard.about["tap"], None)
    else:
        _waiting[heard.about["tap"]] = heard


news.listen(_hear)
