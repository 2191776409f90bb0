"""Whether the database, the disk, Redis and the worker are working."""

import secrets
import shutil
import time

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone

from showrunner.lib import db, signals

WORKER_SILENT_SECONDS = 4
LEAST_FREE_BYTES = 5_000_000
LOCKED_SECONDS = 2
COMMIT_EVERY_SECONDS = 1

_last_pulse = time.monotonic()
_last_commit = float("-inf")


@receiver(signals.worker_pulse)
def note_pulse(**kwargs: object) -> None:
    global _last_pulse
    _last_pulse = time.monotonic()


def worker_is_alive() -> bool:
    return time.monotonic() - _last_pulse < WORKER_SILENT_SECONDS


def parts() -> dict[str, bool]:
    """The parts that a show needs. A worker is not one of them, since the sweep steps in."""
    found = {"database": _database_takes_writes(), "disk": _disk_has_room()}
    return {**found, "redis": redis_answers()} if settings.REDIS_URL else found


def try_a_write(seconds: float, *, commit: bool = True) -> None:
    """Raises the database error that a tap would, and stores nothing. A commit tests the disk."""
    from django.contrib.sessions.models import Session

    from showrunner.models import Stage

    with db.writing_within(seconds):
        # PostgreSQL locks each table separately, and every tap writes to the stage table.
        Stage.objects.filter(id="").update(version=0)
        Session.objects.create(pk=secrets.token_hex(16), expire_date=timezone.now()).delete()
        transaction.set_rollback(not commit)


def redis_answers() -> bool:
    import redis  # slow to load, and most set-ups have none

    try:
        with redis.Redis.from_url(
            settings.REDIS_URL, socket_timeout=1, socket_connect_timeout=1
        ) as r:
            return bool(r.ping())
    except (redis.RedisError, TypeError, ValueError):  # the last two for a bad option in the URL
        return False


def _database_takes_writes() -> bool:
    """Commits at most once a second, because /healthz is public and a commit delays taps."""
    global _last_commit
    commit = time.monotonic() - _last_commit >= COMMIT_EVERY_SECONDS
    try:
        try_a_write(LOCKED_SECONDS, commit=commit)
    except DatabaseError:
        return False
    if commit:
        _last_commit = time.monotonic()
    return True


def _disk_has_room() -> bool:
    try:
        return shutil.disk_usage(settings.DATA).free >= LEAST_FREE_BYTES
    except OSError:  # its drive has been pulled out
        return False
