"""`/healthz` fails whenever a tap would."""

from contextlib import closing, contextmanager

import pytest
from django.contrib.sessions.models import Session
from django.db import connection

from showrunner.background import health


@contextmanager
def read_only():
    is_sqlite = connection.vendor == "sqlite"
    setting = "PRAGMA query_only" if is_sqlite else "SET default_transaction_read_only"
    with connection.cursor() as cursor:
        cursor.execute(f"{setting} = on")
        try:
            yield
        finally:
            cursor.execute(f"{setting} = off")


@contextmanager
def locked():
    with closing(connection.Database.connect(**connection.get_connection_params())) as other:
        is_sqlite = connection.vendor == "sqlite"
        other.execute("BEGIN IMMEDIATE" if is_sqlite else "LOCK showrunner_stage IN SHARE MODE")
        yield


@pytest.mark.parametrize("fault", [read_only, locked])
def test_it_fails_at_once_while_no_write_can_be_made(transactional_db, client, monkeypatch, fault):
    monkeypatch.setattr(health, "LOCKED_SECONDS", 0.05)
    assert client.get("/healthz").status_code == 200
    with fault():
        answer = client.get("/healthz")
    assert (answer.status_code, answer.json()["failing"]) == (503, ["database"])
    assert client.get("/healthz").status_code == 200
    assert not Session.objects.exists()


def test_a_tap_is_told_that_the_database_is_read_only(transactional_db, stage):
    with read_only():
        refused = stage.send("host", "cover")
    assert refused.status == 503
    assert refused.body["error"]["message"] == "Not stored: the database is read-only."
