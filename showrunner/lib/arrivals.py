"""Taps that have reached a server and are not yet answered. A time-out waits for them."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.dispatch import receiver

from showrunner.lib import signals, world

GIVES_WAY_MS = 100
"""The longest that a download, upkeep or a guest's answer waits for taps."""
LAPSES_MS = 1200
"""Another process's tap is dropped unless relayed again this soon: that process may have died."""

_waiting: dict[str, tuple[str, int, int | None]] = {}
"""By tap: its stage, when it arrived, and when it lapses (None for this process's own)."""


@contextmanager
def waiting(stage_id: str) -> Iterator[int]:
    """Wraps the handling of a tap. Yields the time of its arrival."""
    tap, now = secrets.token_hex(8), world.now()
    signals.tap_waiting.send(None, stage_id=stage_id, tap=tap, arrived=now)
    try:
        yield now
    finally:
        signals.tap_waiting.send(None, stage_id=stage_id, tap=tap, arrived=None)


def local_taps() -> list[dict[str, Any]]:
    """This process's own waiting taps, as the arguments of `tap_waiting`."""
    return [
        {"stage_id": stage_id, "tap": tap, "arrived": arrived}
        for tap, (stage_id, arrived, lapses) in _waiting.copy().items()
        if lapses is None
    ]


def earliest(stage_id: str | None = None) -> int | None:
    """When the longest-waiting tap arrived, on that stage or on any."""
    times = []
    for tap, (its_stage, arrived, lapses) in _waiting.copy().items():
        if lapses and lapses < world.now():
            _waiting.pop(tap, None)
        elif stage_id in (None, its_stage):
            times.append(arrived)
    return min(times, default=None)


def give_way() -> None:
    """Block until this process's present taps are answered, or have had `GIVES_WAY_MS`."""
    for each in local_taps():
        until = time.perf_counter() + (each["arrived"] + GIVES_WAY_MS - world.now()) / 1000
        while each["tap"] in _waiting and time.perf_counter() < until:
            time.sleep(0.002)


@receiver(signals.tap_waiting)
def _note_tap(sender: object, stage_id: str, tap: str, arrived: int | None, **kwargs: Any) -> None:
    if arrived is None:
        _waiting.pop(tap, None)
    else:
        lapses = world.now() + LAPSES_MS if sender is signals.RELAY else None
        _waiting[tap] = stage_id, arrived, lapses
