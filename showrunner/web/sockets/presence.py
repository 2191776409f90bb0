"""Which screens are connected, to any process. A process's report expires unless repeated."""

import re
import threading
import time
from collections.abc import Mapping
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
    is_over_http: bool = False
    """Its WebSocket would not open, so it polls."""


def browser_id_in(query: Mapping[str, Any]) -> str | None:
    found = re.fullmatch(r"[a-z0-9]{1,16}", query.get("browser", ""))
    return found[0] if found else None


@dataclass(frozen=True)
class _Report:
    at: float
    screens: dict[str, list[Connected]]
    viewers: dict[str, int]
    guests: dict[str, list[str]]
    over_http: dict[str, int]


_reports: dict[str, _Report] = {}
_reporting = threading.Lock()


def report(
    screens: list[Connected],
    viewers: dict[str, int],
    guests: dict[str, list[str]],
    over_http: dict[str, int],
) -> None:
    fields = [dict(vars(each)) for each in screens]
    here = {"screens": fields, "viewers": viewers, "guests": guests, "over_http": over_http}
    signals.screens_reported.send(None, process=PROCESS, **here)


def report_alone(screen: Connected) -> None:
    """For a page with no socket. It is listed for as long as it goes on asking, of any process."""
    name = f"{screen.stage} {screen.id}"
    signals.screens_reported.send(None, process=name, screens=[dict(vars(screen))], viewers={})


@receiver(signals.screens_reported)
def _keep(process: str, screens: list[Any], viewers: dict[str, int], **kwargs: Any) -> None:
    global _reports
    by_stage: dict[str, list[Connected]] = {}
    for fields in screens:
        by_stage.setdefault(fields["stage"], []).append(Connected(**fields))
    guests, over_http = kwargs.get("guests", {}), kwargs.get("over_http", {})
    report = _Report(time.monotonic(), by_stage, viewers, guests, over_http)
    with _reporting:
        _reports = {**_current(), process: report}


def screens(stage_id: str) -> list[Connected]:
    found = (each for report in _current().values() for each in report.screens.get(stage_id, ()))
    return sorted(found, key=lambda each: (each.role, each.id))


def viewers(stage_id: str) -> int:
    return sum(report.viewers.get(stage_id, 0) for report in _current().values())


def phones_over_http(stage_id: str) -> int:
    """Viewers, guests and players in heats, none of whom is listed among the stage's screens."""
    return sum(report.over_http.get(stage_id, 0) for report in _current().values())


def guests(stage_id: str) -> set[str]:
    """The ids of those who have the guests' page open. Known only while the stage has heats."""
    return {id_ for report in _current().values() for id_ in report.guests.get(stage_id, ())}


def _current() -> dict[str, _Report]:
    oldest = time.monotonic() - _LAPSES_AFTER
    return {process: report for process, report in _reports.items() if report.at > oldest}
