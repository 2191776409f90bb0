"""Whether there has been an outage, and since when. `background.heartbeat` stores the times."""

from showrunner.engine.clock import Clock
from showrunner.models import Heartbeat

AWAY_MS = 1500
"""Longer than this with no server running is an outage."""

_seen: int | None = None
"""When this process last knew of a running server. None in a process that runs no clocks."""


def saw_a_server(at: int | None) -> None:
    global _seen
    _seen = at


def began(now: int) -> int | None:
    """When the current outage began, or None if there is none."""
    if _seen is None or now - _seen <= AWAY_MS:
        return None
    # Another server may have kept running while this process was stalled.
    last = max([_seen, *Heartbeat.objects.values_list("at", flat=True)])
    return last if now - last > AWAY_MS else None


def stopped(clock: Clock, now: int) -> int | None:
    """When a running clock must count as stopped, if an outage began while it ran."""
    if (last := began(now)) is None:
        return None
    last = clock.last_with_time_left(last)
    return last if now - last > AWAY_MS else None
