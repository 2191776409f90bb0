"""What seasons do by themselves. What is due is read from the database, so a repeat is harmless."""

import time

from showrunner.lib import arrivals
from showrunner.models import Stage
from showrunner.seasons import records, slate
from showrunner.seasons.models import Season

MEASURED_AT_ONCE = 100
MEASURING_SECONDS = 0.5


def run() -> None:
    slate.refresh()
    if Season.objects.exists():
        _measure()


def _measure() -> None:
    """Newest first. Playing an old match again takes the processor, so a show gets only a few."""
    is_show_on = Stage.objects.filter(match__ended="", match__started_at__isnull=False).exists()
    due = records.unmeasured().select_related("stage").order_by("-created_at")
    until = time.perf_counter() + MEASURING_SECONDS / (50 if is_show_on else 1)
    for row in due[:MEASURED_AT_ONCE]:
        arrivals.give_way()
        records.measure(row)
        if time.perf_counter() > until:
            break
