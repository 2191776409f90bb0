"""Which screens are connected, to any process. Each reports its own, and a silent one's lapse."""

import time
from dataclasses import dataclass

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


_reports: dict[str, _Report] = {}


def report(screens: list[Connected], viewers: dict[str, int]) -> None:
    about = {"process": PROCESS, "screens": [dict(vars(s)) for s in screens], "viewers": viewers}
    signals.announce(signals.News("screens", about=about))


def hear(heard: signals.News) -> None:
    global _reports
    if heard.kind == "screens":
        by_stage: dict[str, list[Connected]] = {}
        for fields in heard.about["screens"]:
            by_stage.setdefault(fields["stage"], []).append(Connected(**fields))
        new = _Report(time.monotonic(), by_stage, heard.about["viewers"])
        _reports = {**_current(), heard.about["process"]: new}


def screens(stage_id: str) -> list[Connected]:
    found = (each for report in _current().values() for each in report.screens.get(stage_id, ()))
    return sorted(found, key=lambda each: (each.role, each.id))


def viewers(stage_id: str) -> int:
    return sum(report.viewers.get(stage_id, 0) for report in _current().values())


def _current() -> dict[str, _Report]:
    oldest = time.monotonic() - _LAPSES_AFTER
    return {process: report for process, report in _reports.items() if report.at > oldest}
