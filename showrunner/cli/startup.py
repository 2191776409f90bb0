"""Sets Django and the database up, and turns each failure into a one-line message."""

import atexit
import gc
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import Error as DatabaseError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from showrunner import environment
from showrunner.background import health
from showrunner.cli import Failure, note
from showrunner.lib import db

_MIGRATION_LOCK = 0x53484F57
_LOCKED_SECONDS = 5


@contextmanager
def using_folder() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Failure(f"cannot use the data folder: {error}") from None


@contextmanager
def using_database() -> Iterator[None]:
    try:
        yield
    except (DatabaseError, sqlite3.Error) as error:
        raise Failure(f"cannot use the database: {reason_for(error)}") from None
    finally:
        connection.close()


def reason_for(error: Exception) -> str:
    is_sqlite = environment.uses_sqlite()
    folder = environment.data_folder()
    name = folder / environment.SQLITE_FILE if is_sqlite else "it"
    if db.is_locked(error):
        return f"{name} is locked by another program. Close that, and try again."
    # SQLite says only "unable to open" of a folder in which it may not make a file.
    if is_sqlite and (db.is_read_only(error) or "unable to open" in str(error)):
        return f"{name} or its folder is read-only. Make the folder and all its files writable."
    return "it is read-only." if db.is_read_only(error) else db.first_line(error)


def set_up() -> None:
    # Imports make many objects and little garbage. At the default, collecting slows each start.
    gc.set_threshold(10_000)
    try:
        with using_folder():
            django.setup()
    except ImproperlyConfigured as error:
        raise Failure(error) from None


def reach_database() -> None:
    """Set Django up, and see that the database answers."""
    set_up()
    if connection.vendor == "postgresql":
        _try_connecting()
    if close_pool := getattr(connection, "close_pool", None):
        # Left open, the pool holds Python 3.13's exit up for 5 s for each of its threads.
        atexit.register(close_pool)


def open_database() -> None:
    """Reach the database, bring it up to date, and see that it can be written to."""
    reach_database()
    was_used = connection.vendor == "sqlite" and any(
        (settings.DATA / name).exists() for name in (environment.SQLITE_FILE, "migrate.lock")
    )
    with using_database(), _one_process_at_a_time():
        refuse_an_empty_file()
        executor = MigrationExecutor(connection)
        is_new = not executor.loader.applied_migrations
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    with using_database():
        health.try_a_write(_LOCKED_SECONDS)
    if is_new and was_used:
        note(f"the database in {settings.DATA} was missing or held nothing, so this is a new show.")


def refuse_an_empty_file() -> None:
    """SQLite would open an empty file and delete its `-wal` file, which may hold the data."""
    path = environment.data_folder() / environment.SQLITE_FILE
    if environment.uses_sqlite() and path.is_file() and not path.stat().st_size:
        raise Failure(
            f"{path} is an empty file, as a failed copy leaves. Copy it again or restore a backup. "
            "To start a new show, delete it."
        )


def check_redis() -> None:
    if settings.REDIS_URL and not health.redis_answers():
        raise Failure("cannot reach Redis at the address in REDIS_URL.")


def _try_connecting() -> None:
    """Connect once without the pool, which would retry for a while and hide the reason."""
    import psycopg

    try:
        psycopg.connect(**connection.get_connection_params()).close()
    except psycopg.Error as error:
        raise Failure(f"cannot reach the database: {db.first_line(error)}") from None


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    """Two commands may start together on a new database. Both locks end with their process."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
            cursor.execute(f"SET lock_timeout = '{_LOCKED_SECONDS}s'")
            yield
            cursor.execute("RESET lock_timeout")
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
    else:
        with closing(sqlite3.connect(settings.DATA / "migrate.lock", timeout=60)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield
