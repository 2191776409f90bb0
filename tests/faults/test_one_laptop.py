"""One data folder on SQLite: who may use it, and what a stop leaves in it."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from tests.support.processes import is_listening, needs_signals
from tests.support.servers import Server, refusal
from tests.support.sockets import Visitor
from tests.support.waiting import until

pytestmark = pytest.mark.once

SQLITE = {"DATABASE_URL": "", "REDIS_URL": ""}
BREAKING = (sys.executable, "-m", "tests.faults.breaking")


@pytest.fixture(scope="module")
def _laptop(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("laptop"), **SQLITE) as running:
        yield running


@pytest.fixture
def laptop(_laptop):
    with _laptop.tormented():
        yield _laptop


@pytest.fixture
def copy(laptop, tmp_path):
    """A database of a show, in a folder on which no server runs."""
    (tmp_path / "data").mkdir()
    path = tmp_path / "data/showrunner.sqlite3"
    with closing(sqlite3.connect(laptop.folder / "data" / path.name)) as show:
        show.execute("VACUUM INTO ?", [str(path)])
    return path


def test_a_second_server_is_refused_and_told_of_the_first(tmp_path):
    # It prints its own id, since on Windows the process that a test starts is only a launcher.
    script = "import os; from showrunner import cli; print(os.getpid(), flush=True); cli.main()"
    with Server(tmp_path, (sys.executable, "-c", script), **SQLITE) as first:
        pid = first.process.output.split()[0]
        assert f"{first.url}/ (process {pid})" in refusal(tmp_path)


def test_link_prints_the_address_of_the_server(laptop):
    made = laptop.run("link")
    assert (made.stdout.partition("/sign-in/")[0], made.stderr) == (laptop.url, "")
    assert "Sign out" in Visitor().open(made.stdout.strip())
    assert f"{sys.executable} -m showrunner link" in Visitor().open(laptop.url)


@needs_signals
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"], ids=["stop", "window closed"])
def test_after_a_clean_stop_the_database_file_alone_has_the_evening(laptop, tmp_path, name):
    ending = signal.Signals[name]
    if signal.getsignal(ending) == signal.SIG_IGN:
        signal.signal(ending, signal.SIG_DFL)  # under nohup, which a new server would inherit
        laptop.process.stop()
        laptop.start()
    stage = laptop.api.stage()
    laptop.process.popen.send_signal(ending)
    assert laptop.process.popen.wait(30) == 0
    with closing(
        sqlite3.connect(shutil.copy(laptop.folder / "data/showrunner.sqlite3", tmp_path))
    ) as alone:
        assert (stage.id,) in alone.execute("SELECT id FROM showrunner_stage").fetchall()


def test_a_locked_database_is_one_line_for_every_command(copy, tmp_path):
    (tmp_path / "names.csv").write_text("Ana\nBo\n")
    commands = [(), ("link",), ("token", "host"), ("roster", tmp_path / "names.csv")]
    with closing(sqlite3.connect(copy)) as other, ThreadPoolExecutor(len(commands)) as pool:
        other.executescript("PRAGMA journal_mode = WAL; BEGIN IMMEDIATE")
        for line in pool.map(lambda arguments: refusal(tmp_path, *arguments), commands):
            assert f"{copy} is locked by another program" in line


def test_a_read_only_database_is_one_line_and_can_still_be_backed_up(copy, tmp_path):
    with closing(sqlite3.connect(copy)) as database:
        database.execute("PRAGMA journal_mode = WAL")
    with copy.open("r+b") as file:
        # No mode holds root back, but SQLite only reads a file whose "write version" is past 2.
        file.seek(18)
        file.write(b"\3")
    assert f"{copy} or its folder is read-only" in refusal(tmp_path)
    Server(tmp_path, **SQLITE).run("backup", tmp_path / "show.zip")


def test_a_new_show_in_a_folder_that_had_one_is_said_to_be_new(tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data/showrunner.sqlite3")) as without_its_wal_file:
        without_its_wal_file.execute("PRAGMA journal_mode = WAL")
    said = Server(tmp_path, **SQLITE).run("link").stderr
    assert "this is a new show" in said
    assert "no server is running" in said


@needs_signals
def test_with_its_terminal_blocked_it_serves_and_a_broken_loop_ends_it(copy, tmp_path):
    server = Server(tmp_path, **SQLITE)
    screen, terminal = os.pipe()
    os.set_blocking(terminal, False)
    with suppress(BlockingIOError):
        while os.write(terminal, bytes(4096)):
            pass
    os.set_blocking(terminal, True)
    command = [
        *BREAKING,
        "serve",
        "--host",
        "127.0.0.1",
        "--port",
        str(server.port),
        "--no-browser",
    ]
    process = subprocess.Popen(
        command, cwd=server.cwd, env=server.env, stdout=terminal, stderr=terminal
    )
    try:
        until(lambda: is_listening(server.port), 90)
        assert "Join the match" in Visitor().open(f"{server.url}/join")
        process.send_signal(signal.SIGUSR1)
        assert process.wait(30) == 1
    finally:
        process.kill()
        os.close(screen)
        os.close(terminal)
