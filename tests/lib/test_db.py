from contextlib import closing

import pytest
from django.db.utils import ConnectionHandler

from showrunner import environment


@pytest.mark.parametrize(
    ("pragma", "value"), [("synchronous", 2), ("fullfsync", 1), ("checkpoint_fullfsync", 1)]
)
def test_each_sqlite_connection_waits_for_the_drive(db, tmp_path, monkeypatch, pragma, value):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    with closing(ConnectionHandler({"default": environment.database(tmp_path)})["default"]) as new:
        assert new.cursor().execute(f"PRAGMA {pragma}").fetchone() == (value,)
