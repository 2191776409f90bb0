"""Which server is running on this data folder."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict, dataclass
from typing import Self

from showrunner import environment
from showrunner.cli import Failure, startup

LOCK = "server.lock"
RECORD = "server.json"
_HANDOVER_SECONDS = 2
"""Windows takes a moment to free the locks of a process that has ended."""


@dataclass(frozen=True)
class Server:
    pid: int
    origin: str
    port: int

    @classmethod
    def recorded(cls) -> Self | None:
        """The server that started last, which may have stopped since."""
        with suppress(OSError, TypeError, ValueError):
            return cls(**json.loads((environment.data_folder() / RECORD).read_bytes()))
        return None

    def record(self) -> None:
        # The file only improves other commands' messages, so a failure to write it is ignored.
        with suppress(OSError):
            (environment.data_folder() / RECORD).write_text(json.dumps(asdict(self)), "ascii")


@contextmanager
def alone() -> Iterator[None]:
    """Refuses a second server on SQLite, which could not update the first one's screens."""
    if not environment.uses_sqlite():
        yield
        return
    with startup.using_folder():
        folder = environment.data_folder()
    lock = _lock(_HANDOVER_SECONDS)
    if lock is None:
        other = Server.recorded()
        where = f", at {other.origin}/ (process {other.pid})" if other else ""
        raise Failure(
            f"Showrunner is already running on {folder}{where}. "
            "Use that one, or stop it first. A second show needs its own SHOWRUNNER_DATA."
        )
    with closing(lock):
        with suppress(OSError):  # or a refusal would name a process that has long gone
            (folder / RECORD).unlink()
        yield


def is_known_to_be_stopped() -> bool:
    if environment.uses_sqlite() and (lock := _lock(0)):
        lock.close()
        return True
    return False


def _lock(seconds: float) -> sqlite3.Connection | None:
    """None if another process holds it. SQLite's locks end with their process, on every system."""
    try:
        lock = sqlite3.connect(environment.data_folder() / LOCK, timeout=seconds)
        # With no journal, a killed server leaves no SQLite `-journal` file.
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return None
        raise Failure(f"cannot use the database: {startup.reason_for(error)}") from None
    return lock
