"""Records that a server is running, and pauses the clocks when it finds that none was."""

import logging
import threading

from django.db import Error as DatabaseError
from django.db import connection
from django.db.models import Q

from games.refusals import Refusal
from showrunner import db, live, models, world
from showrunner.live import arrivals, outages

EVERY_MS = 400

logger = logging.getLogger(__name__)


class Heartbeat(threading.Thread):
    """A worker has one too, which only listens: with no server, nobody could tap."""

    def __init__(self, is_server: bool) -> None:
        super().__init__(name="heartbeat", daemon=True)
        self._is_server = is_server
        self._stopping = threading.Event()

    def start(self) -> None:
        """Returns once every clock that was left running is paused, however short the outage."""
        outages.saw_a_server(0)
        if self._is_server:
            self._take_over()
        self.once()
        super().start()

    def run(self) -> None:
        while not self._stopping.wait(EVERY_MS / 1000):
            try:
                self.once()
            except DatabaseError as error:
                # The sweep reports the fault. If it lasts, the missing beats make it an outage.
                logger.debug("A heartbeat was not stored: %s", error)
            except Exception:
                logger.exception("A heartbeat failed.")

    def stop(self) -> None:
        self._stopping.set()
        self.join()
        outages.saw_a_server(None)

    @db.job
    def once(self) -> None:
        if not self._is_server:
            _keep_time_with(models.Heartbeat.objects.first())
            return
        now = world.now()
        if (began := outages.began(now)) is not None:
            # Taps that waited through it go first, or they would find the match paused.
            while (arrivals.earliest() or now) < now and not self._stopping.wait(0.02):
                pass
            _pause_every_clock(began)
            now = world.now()
        # On one laptop nobody else reads it, and an idle show need not write to the disk.
        if _may_have_company() or _anything_is_timed():
            beat = {"at": now, "skew_ms": world.now() - world.time_of_day()}
            with db.writing():
                if not models.Heartbeat.objects.update(**beat):
                    first = models.Heartbeat(id=1, **beat)
                    models.Heartbeat.objects.bulk_create([first], ignore_conflicts=True)
        outages.saw_a_server(now)

    def _take_over(self) -> None:
        last = models.Heartbeat.objects.first()
        if last and _may_have_company():
            _keep_time_with(last)
            if not _anything_is_timed() or self._is_followed(last):
                return
        if last and last.at > world.now() and _anything_is_timed():
            # The time of day was set back. A bot would wait for it to catch up.
            world.set_now(last.at)
        _pause_every_clock(last.at if last else 0)

    def _is_followed(self, last: models.Heartbeat) -> bool:
        """Whether another server goes on beating, or that beat was this one's before a restart."""
        while 0 <= world.now() - last.at <= outages.AWAY_MS:
            if models.Heartbeat.objects.exclude(at=last.at).exists():
                return True
            self._stopping.wait(0.05)
        return False


def _may_have_company() -> bool:
    return connection.vendor != "sqlite"


def _anything_is_timed() -> bool:
    timed = Q(deadline__isnull=False) | Q(bot_due__isnull=False) | Q(break_ends__gt=world.now())
    return models.Stage.objects.filter(timed).exists()


def _keep_time_with(beat: models.Heartbeat | None) -> None:
    """Processes that began before and after the time of day was set must agree on the time."""
    if beat:
        theirs = world.time_of_day() + beat.skew_ms
        if abs(theirs - beat.at) <= outages.AWAY_MS < abs(theirs - world.now()):
            world.set_now(theirs)


def _pause_every_clock(began: int) -> None:
    running = models.Stage.objects.filter(deadline__isnull=False)
    for stage_id in list(running.values_list("id", flat=True)):
        try:
            live.interrupt(stage_id, began)
        except Refusal as refusal:
            logger.warning("Stage %s could not be paused: %s", stage_id, refusal.message)
