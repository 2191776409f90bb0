"""Starts and stops the threads that every long-running process has."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

from showrunner.background import health
from showrunner.background.heartbeat import Heartbeat
from showrunner.background.relay import Relay
from showrunner.background.seasons import SeasonUpkeep
from showrunner.background.sweep import Sweep
from showrunner.stages import solvers, submitting


@contextmanager
def running(*, has_worker: bool) -> Iterator[None]:
    is_server = not (has_worker and settings.REDIS_URL)
    submitting.log_unplayable_moves()
    health.note_pulse()  # a worker is given time for its first pulse
    if settings.REDIS_URL:
        Relay().start()
    if not is_server:
        # A server does this on seeing a bot's match, but signals reach a worker without the match.
        solvers.warm_up()
    heartbeat, sweep = Heartbeat(is_server), Sweep(has_worker)
    heartbeat.start()
    sweep.start()
    seasons = SeasonUpkeep()
    if is_server:
        seasons.start()
    try:
        yield
    finally:
        seasons.stop()
        sweep.stop()
        heartbeat.stop()
        solvers.stop()
