"""A contestant's edit locks every stage by id. A tournament's edit must take them in that order."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from showrunner.models import Contestant, Stage
from showrunner.stages import contestants
from showrunner.tournaments import running
from tests.support.waiting import until
from tests.tournaments.evenings import HOST


def correct_a_name():
    try:
        with contestants.editing(HOST):
            contestants.update(Contestant.objects.get(name="P1"), name="Mina")
    finally:
        connection.close()


def keeps_somebody_waiting():
    if connection.vendor == "sqlite":
        return True  # it has one writer at a time
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))")
        return cursor.fetchone()


@pytest.mark.django_db(transaction=True)
def test_a_stage_joins_while_a_name_is_being_corrected(evening, console, monkeypatch):
    cup = evening(4, stages=2)
    joining = Stage.objects.earliest("id")
    cup.do(running.release, joining.id)
    post, corrections = running.post, []

    def post_late(*args, **kwargs):
        corrections.append(pool.submit(correct_a_name))
        until(keeps_somebody_waiting)
        post(*args, **kwargs)

    monkeypatch.setattr(running, "post", post_late)
    with ThreadPoolExecutor(1) as pool:
        console.post(f"{cup.url}actions/post", {"stage": joining.id})
    corrections[0].result()

    assert cup.api.send("GET", f"stages/{joining.id}/tournament").status == 200
    assert cup.names("4.1")[0] == "Mina"
