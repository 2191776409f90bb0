"""Records that a server is taking taps, and pauses the clocks after a time when none was."""

import logging
import threading
from contextlib import suppress

from django.db import Error as DatabaseError
from django.db import connection
from django.db.models import Q

from games.refusals import Refusal
from showrunner import models
from showrunner.lib import arrivals, db, sql, world
from showrunner.stages import change, outages

EVERY_MS = 400
TAPS_FIRST_MS = 1000
"""After an outage, how long waiting taps are given to be stored before the clocks pause."""
RESUME_MS = 2000
"""How long practice stays paused after an outage, so that its tablet can reconnect."""

logger = logging.getLogger(__name__)

_one_timed = sql.Prepared(
    models.Stage.objects.filter(
        Q(deadline__isnull=False) | Q(bot_due__isnull=False) | Q(break_ends__gt=sql.Param("now"))
    ).values_list("id")[:1]
)
_turned_at: int | None = None


def loop_turned() -> None:
    """Called often by the listening event loop, to show that it can take taps."""
    global _turned_at
    if _turned_at is None:
        outages.saw_a_server(world.now())
    _turned_at = world.now()


def is_listening() -> bool:
    return _turned_at is not None


class Heartbeat(threading.Thread):
    """In a worker it stores no beats, and only sets `world.now()` by the servers' beats."""

    def __init__(self, is_server: bool) -> None:
        super().__init__(name="heartbeat", daemon=True)
        self._is_server = is_server
        self._stopping = threading.Event()
        self._resume_at: int | None = None

    def start(self) -> None:
        """Returns once every clock that was left running is paused, however short the outage."""
        outages.saw_a_server(0)
        if self._is_server:
            self._recover_from_restart()
        self.once()
        super().start()

    def run(self) -> None:
        while not self._stopping.wait(EVERY_MS / 1000):
            try:
                self.once()
            except DatabaseError as error:
                # The sweep reports the fault. If the fault lasts, missed beats make an outage.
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
            _sync_time_with(models.Heartbeat.objects.first())
        elif _turned_at is not None:
            now = world.now()
            if (began := outages.began(now)) is not None:
                self._let_taps_go_first(now)
                _pause_every_clock(began)
                self._resume_at = None
            _beat(_turned_at)
            self._resume_practice()

    def _let_taps_go_first(self, now: int) -> None:
        """Also waits for the event loop, or the next beat would find the same outage again."""
        for _ in range(TAPS_FIRST_MS // 20):
            if _turned_at and _turned_at >= now and (arrivals.earliest() or now) >= now:
                return
            self._stopping.wait(0.02)

    def _resume_practice(self) -> None:
        """Practice has no host to press Resume after an outage."""
        if self._resume_at is not None:
            if world.now() < self._resume_at:
                return
            still = models.Stage.objects.filter(
                Q(for_guest=True) | Q(match__purpose="practice"),
                match__started_at__isnull=False,
                match__ended_at=None,
                deadline=None,
            )
            for stage_id in list(still.values_list("id", flat=True)):
                with suppress(Refusal):  # its record is damaged
                    change.resume_after_outage(stage_id)
        self._resume_at = world.now() + RESUME_MS

    def _recover_from_restart(self) -> None:
        last = models.Heartbeat.objects.first()
        if last and _may_have_other_servers():
            _sync_time_with(last)
        if last and last.at > world.now() + outages.AWAY_MS:
            # The time of day was set back. Bots and beats would stall until it caught up.
            if _anything_is_timed():
                world.set_now(last.at)
            else:
                with db.writing():
                    models.Heartbeat.objects.all().delete()
        if _anything_is_timed() and not (
            last and _may_have_other_servers() and self._another_beat_follows(last)
        ):
            _pause_every_clock(last.at if last else 0)

    def _another_beat_follows(self, last: models.Heartbeat) -> bool:
        """False if no beat follows `last`, which may be this server's own from before a restart."""
        while world.now() - last.at <= outages.AWAY_MS:
            if models.Heartbeat.objects.filter(at__gt=last.at).exists():
                return True
            self._stopping.wait(0.05)
        return False


def _beat(at: int) -> None:
    # On SQLite no other server reads the beat, and an idle show need not write to the disk.
    if _may_have_other_servers() or _anything_is_timed():
        beat = {"at": at, "skew_ms": world.now() - world.time_of_day()}
        beats = models.Heartbeat.objects
        with db.writing():
            # Never backwards: a server that has stalled must not undo another's later beat.
            if not beats.filter(at__lt=at).update(**beat):
                beats.bulk_create([models.Heartbeat(id=1, **beat)], ignore_conflicts=True)
    outages.saw_a_server(at)


def _may_have_other_servers() -> bool:
    return connection.vendor != "sqlite"


def _anything_is_timed() -> bool:
    return bool(_one_timed(now=world.now()))


def _sync_time_with(beat: models.Heartbeat | None) -> None:
    """Processes that started either side of a change to the system clock must agree on the time."""
    if beat:
        theirs = world.time_of_day() + beat.skew_ms
        if abs(theirs - beat.at) <= outages.AWAY_MS < abs(theirs - world.now()):
            world.set_now(theirs)


def _pause_every_clock(began: int) -> None:
    running = models.Stage.objects.filter(deadline__isnull=False)
    for stage_id in list(running.values_list("id", flat=True)):
        try:
            change.interrupt(stage_id, began)
        except Refusal as refusal:
            logger.warning("Stage %s could not be paused: %s", stage_id, refusal.message)
