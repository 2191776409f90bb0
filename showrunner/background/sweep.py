"""Sends Celery a task for whatever the database shows is due, or runs it if no worker does.

A task is sent only in the last half second before it is due. So a tap never waits for the broker, a
paused clock leaves no task behind, and the sweep makes up for a task that dies with its worker.
"""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.db.models import Q

from showrunner import stages
from showrunner.background import health, heartbeat, solver_jobs, tasks
from showrunner.heats import upkeep as heats
from showrunner.lib import db, signals, world
from showrunner.lib.sql import Param, Prepared
from showrunner.models import Stage
from showrunner.stages import replays, solvers
from showrunner.tournaments import upkeep

EVERY_MS = 250
AHEAD_MS = 500
LATE_MS = 400
"""How long a worker has to act before the sweep does."""
RELAY_MS = 30
"""Time allowed for a last-moment `tap_waiting` signal to reach a worker in another process."""
THINKING_MS = 500
"""How long before its move is due a bot starts solving."""
PULSE_MS = 1000
UPKEEP_MS = 500
HEATS_UPKEEP_MS = 1000
UPKEEP_STAGES = 4
"""The most that get upkeep at a time, so that a clock's task never queues behind many."""
ODDS_KEEP_MS = 10_000
"""Odds are not asked for again until the position changes, so their task is sent even if late."""

logger = logging.getLogger(__name__)

_due = Prepared(
    Stage.objects.filter(
        Q(deadline__lte=Param("soon"))
        | Q(bot_due__lte=Param("bots"))
        | Q(replay_due__lte=Param("soon"))
    ).values_list("id", "deadline", "bot_due", "replay_due")
)


@dataclass
class _Fault:
    """Logged once when it begins and once when it ends, however long it lasts."""

    warning: str
    all_clear: str
    is_on: bool = False

    def begins(self, detail: str) -> bool:
        is_new, self.is_on = not self.is_on, True
        if is_new:
            logger.warning(self.warning, detail)
        return is_new

    def ends(self) -> None:
        if self.is_on:
            logger.warning(self.all_clear)
        self.is_on = False


class Sweep(threading.Thread):
    def __init__(self, has_worker: bool) -> None:
        super().__init__(name="sweep", daemon=True)
        self._has_worker = has_worker
        self._database = _Fault("The database is failing: %s", "The database is back.")
        self._worker = _Fault(
            "No Celery worker is answering%s, so the clocks run here.", "A Celery worker is back."
        )
        self._wake = threading.Event()
        self._is_stopping = False
        self._upkeep_at = self._heats_upkeep_at = 0
        self._upkept_at: dict[str, int] = {}
        self._sent: dict[tuple[object, ...], int] = {}
        self._sent_lock = threading.Lock()
        # A broker that hangs must not hold up the sweep itself.
        self._sending = ThreadPoolExecutor(1, "sending")

    def start(self) -> None:
        signals.odds_wanted.connect(self._odds_wanted)
        signals.stage_changed.connect(self._stage_changed)
        super().start()

    def run(self) -> None:
        while not self._is_stopping:
            try:
                self.once()
                self._database.ends()
            except DatabaseError as error:
                if self._database.begins(db.first_line(error)):
                    _drop_pooled_connections()
            except Exception:
                logger.exception("A sweep failed.")
            if health.worker_is_alive():
                self._worker.ends()
            else:
                self._worker.begins(" through Redis" if settings.REDIS_URL else "")
            self._wake.wait(EVERY_MS / 1000)
            self._wake.clear()

    def stop(self) -> None:
        signals.odds_wanted.disconnect(self._odds_wanted)
        signals.stage_changed.disconnect(self._stage_changed)
        self._is_stopping = True
        self._wake.set()
        self.join()
        self._sending.shutdown(wait=False, cancel_futures=True)

    @db.job
    def once(self) -> None:
        now = world.now()
        with self._sent_lock:
            self._sent = {key: until for key, until in self._sent.items() if until > now}
        # Only from a process with a worker. Otherwise pulses would pile up in the broker for ever.
        if self._has_worker:
            self._send(tasks.pulse, (), now, again_after=PULSE_MS)
        # A worker, or a server that is starting, must not run out a clock while nobody can tap.
        if not heartbeat.is_listening():
            return

        soon, grace = now + AHEAD_MS, RELAY_MS if settings.REDIS_URL else 0
        for stage_id, deadline, bot_due, replay_due in _due(soon=soon, bots=soon + THINKING_MS):
            if replay_due is not None and replay_due <= soon:
                self._send_or_run(stage_id, replay_due, tasks.advance_replay, replays.advance)
            if deadline is not None and deadline <= soon:
                self._send_or_run(stage_id, deadline + grace, tasks.expire, stages.expire)
            if bot_due is not None and bot_due <= soon + THINKING_MS:
                task, run_here = tasks.move_bots, solver_jobs.move_bots
                self._send_or_run(stage_id, bot_due, task, run_here, THINKING_MS)
        if now >= self._upkeep_at:
            self._upkeep_at = now + UPKEEP_MS
            # Longest-waiting first, so that stages whose upkeep keeps failing cannot starve others.
            waiting = sorted(upkeep.stages_due(), key=lambda id_: self._upkept_at.get(id_, 0))
            for stage_id in waiting[:UPKEEP_STAGES]:
                self._upkept_at[stage_id] = now
                self._send_or_run(stage_id, now, tasks.tournament_upkeep, upkeep.run)
        if now >= self._heats_upkeep_at:
            self._heats_upkeep_at = now + HEATS_UPKEEP_MS
            for stage_id in heats.stages_due():
                self._send_or_run(stage_id, now, tasks.heats_upkeep, heats.run)

    def _send_or_run(
        self, stage_id: str, due: int, task: Any, run_here: Callable[[str], None], early: int = 0
    ) -> None:
        late = world.now() - due
        if health.worker_is_alive() and late < LATE_MS:
            self._send(task, (stage_id,), due - early, what=due)
            return
        if late < -early:
            return
        try:
            run_here(stage_id)
        except DatabaseError:
            raise
        except Exception:
            logger.exception("Stage %s could not be moved on.", stage_id)

    def _odds_wanted(self, stage_id: str, prompt: str, **kwargs: Any) -> None:
        if health.worker_is_alive():
            task, now = tasks.work_out_odds, world.now()
            self._send(task, (stage_id,), now, prompt, EVERY_MS, keeps=ODDS_KEEP_MS)
        else:
            self._sending.submit(tasks.work_out_odds.run, stage_id)

    def _stage_changed(self, moment: stages.Moment | None = None, **kwargs: Any) -> None:
        if moment:
            stage, record = moment.stage, moment.record
            if record and any(each.bot for each in record.match.setup.contestants):
                solvers.warm_up(stage)
            before_next_sweep = world.now() + EVERY_MS + THINKING_MS
            if any(due and due < before_next_sweep for due in (stage.deadline, stage.bot_due)):
                self._wake.set()

    def _send(
        self,
        task: Any,
        args: tuple[str, ...],
        at: int,
        what: object = None,
        again_after: int = 5000,
        keeps: int = LATE_MS,
    ) -> None:
        key, now = (task.name, args, what), world.now()
        with self._sent_lock:
            if key in self._sent:
                return
            self._sent[key] = now + again_after
        self._sending.submit(_publish, task, args, at, give_up_at=max(at, now) + keeps)


def _drop_pooled_connections() -> None:
    """After PostgreSQL restarts every pooled connection is dead, and each would fail one tap."""
    if pool := getattr(connection, "pool", None):
        pool.drain()


def _publish(task: Any, args: tuple[str, ...], at: int, give_up_at: int) -> None:
    now = world.now()
    if now > give_up_at:
        return
    try:
        # A countdown, since an `eta` would go by the time of day.
        countdown = (at - now) / 1000 if at > now else None
        task.apply_async(args, {"not_before": at}, countdown=countdown)
    except Exception as error:
        logger.debug("The broker did not take a task: %s", error)
