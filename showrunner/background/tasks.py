"""Celery's tasks. Each looks at the stage as it is now, so one that is late or repeated is safe."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from django.db import Error as DatabaseError

from showrunner import stages
from showrunner.background import solver_jobs
from showrunner.celery import app
from showrunner.heats import upkeep as heats
from showrunner.lib import db, signals, world
from showrunner.stages import replays
from showrunner.tournaments import upkeep

EARLY_MS = 50
"""The most that a task waits for its time. Celery's timer can be two of Windows' ticks early."""


def task(function: Callable[..., None]) -> Any:
    @wraps(function)
    def run(*ids: str, not_before: int = 0) -> None:
        world.sleep_until(min(not_before, world.now() + EARLY_MS))
        # The sweep logs the fault, and sends the task again if it is still due.
        with suppress(DatabaseError):
            db.job(function)(*ids)

    return app.task(run)


@task
def expire(stage_id: str) -> None:
    stages.expire(stage_id)


@task
def advance_replay(stage_id: str) -> None:
    replays.advance(stage_id)


@task
def move_bots(stage_id: str) -> None:
    solver_jobs.move_bots(stage_id)


@task
def work_out_odds(stage_id: str) -> None:
    solver_jobs.work_out_odds(stage_id)


@task
def tournament_upkeep(stage_id: str) -> None:
    upkeep.run(stage_id)


@task
def heats_upkeep(stage_id: str) -> None:
    heats.run(stage_id)


@task
def pulse() -> None:
    """Shows every process that a worker is taking tasks."""
    signals.worker_pulse.send(None)
