"""Which screens are connected, to any process. A process's report expires unless repeated."""

import time
from dataclasses import dataclass
from typing import Any

from django.dispatch import receiver

from showrunner.background.relay import PROCESS
from showrunner.lib import signals

_LAPSES_AFTER = 3.0


@dataclass
class Connected:
    stage: str
    role: str
    id: str
    """Its role and browser, which stay the same over a reload."""
    browser_id: str
    browser: str
    address: str
    round_trip_ms: int | None = None
    sound: str = "unknown"
    """`on`, `locked` until its first click, or `none`."""
    wake: str = "unknown"
    """`on`, `off`, or `none` where the browser has no wake lock."""


@dataclass(frozen=True)
class _Report:
    at: float
    screens: dict[str, list[Connected]]
    viewers: dict[str, int]
    guests: dict[str, list[str]]


_reports: dict[str, _Report] = {}


def report(screens: list[Connected], viewers: dict[str, int], guests: dict[str, list[str]]) -> None:
    fields = [dict(vars(each)) for each in screens]
    here = {"screens": fields, "viewers": viewers, "guests": guests}
    signals.screens_reported.send(None, process=PROCESS, **here)


@receiver(signals.screens_reported)
def _keep(process: str, screens: list[Any], viewers: dict[str, int], **kwargs: Any) -> None:
    global _reports
    by_stage: dict[str, list[Connected]] = {}
    for fields in screens:
        by_stage.setdefault(fields["stage"], []).append(Connected(**fields))
    report = _Report(time.monotonic(), by_stage, viewers, kwargs.get("guests", {}))
    _reports = {**_current(), process: report}


def screens(stage_id: str) -> list[Connected]:
    found = (each for report in _current().values() for each in report.screens.get(stage_id, ()))
    return sorted(found, key=lambda each: (each.role, each.id))


def viewers(stage_id: str) -> int:
    return sum(report.viewers.get(stage_id, 0) for report in _current().values())


def guests(stage_id: str) -> set[str]:
    """The ids of those who have the guests' page open. Known only while the stage has heats."""
    return {id_ for report in _current().values() for id_ in report.guests.get(stage_id, ())}


def _current() -> dict[str, _Report]:
    oldest = time.monotonic() - _LAPSES_AFTER
    return {process: report for process, report in _reports.items() if report.at > oldest}
