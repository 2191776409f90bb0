"""How transactions and threads use the database."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import wraps
from typing import ParamSpec, TypeVar

from django.db import OperationalError, close_old_connections, connection, transaction

P = ParamSpec("P")
T = TypeVar("T")

_sqlite_writer = threading.RLock()


@contextmanager
def writing() -> Iterator[None]:
    """A transaction. Use this and never a bare `atomic`, or two threads can deadlock.

    SQLite has one writer at a time, and makes the others sleep and retry. A lock here lets the next
    thread write as soon as the last has finished.
    """
    with _sqlite_writer if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield


@contextmanager
def writing_within(seconds: float) -> Iterator[None]:
    """As `writing`, but it waits no longer than that for each lock."""
    milliseconds = round(seconds * 1000)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with writing():
                cursor.execute(f"SET LOCAL lock_timeout = {milliseconds}")
                yield
            return
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        if not _sqlite_writer.acquire(timeout=seconds):
            raise OperationalError("database is locked")
        try:
            cursor.execute(f"PRAGMA busy_timeout = {milliseconds}")
            with writing():
                yield
        finally:
            _sqlite_writer.release()
            cursor.execute(f"PRAGMA busy_timeout = {usual}")


def checkpoint() -> bool:
    """Move SQLite's `-wal` file into the main file. False if a reader prevented that.

    SQLite does so as the last connection closes, but a server's threads never close theirs.
    """
    if connection.vendor != "sqlite":
        return True
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA busy_timeout = 1000")
        _is_busy, written, moved = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    connection.close()
    return bool(0 <= written == moved)


def first_line(error: Exception) -> str:
    """PostgreSQL's further lines can quote a row or a statement."""
    return str(error).partition("\n")[0]


def is_read_only(error: Exception) -> bool:
    return "readonly" in str(error).replace("-", "")


def is_locked(error: Exception) -> bool:
    return any(sign in str(error) for sign in ("is locked", "lock timeout"))


def job(function: Callable[P, T]) -> Callable[P, T]:
    """For work outside a request: releases the connection afterwards, as a request would."""

    @wraps(function)
    def run(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return function(*args, **kwargs)
        finally:
            if not connection.in_atomic_block:
                close_old_connections()

    return run
