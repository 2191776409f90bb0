"""Django empties every table after a transactional test, which the entries' triggers refuse."""

from contextlib import contextmanager

import pytest
from django.core.management.commands import flush
from django.db import connection


@pytest.fixture(scope="session", autouse=True)
def flush_past_the_triggers():
    handle = flush.Command.handle

    def handle_unguarded(command, **options):
        with without_triggers():
            handle(command, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(flush.Command, "handle", handle_unguarded)
        yield


@contextmanager
def without_triggers():
    if connection.vendor == "postgresql":
        off = ["ALTER TABLE showrunner_entry DISABLE TRIGGER USER"]
        on = ["ALTER TABLE showrunner_entry ENABLE TRIGGER USER"]
    else:
        with connection.cursor() as cursor:
            cursor.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")
            triggers = dict(cursor.fetchall())
        off, on = [f"DROP TRIGGER {name}" for name in triggers], triggers.values()
    _execute(off)
    try:
        yield
    finally:
        _execute(on)


def _execute(statements):
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
