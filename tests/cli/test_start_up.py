"""Whatever stands in the way of a start is one line, and never a traceback."""

import re
import socket
import subprocess
import sys

import pytest

from showrunner import environment
from tests.faults.signs import health
from tests.support.api import Api, OverHttp
from tests.support.processes import free_port
from tests.support.servers import refusal

CLOSED = free_port()


@pytest.mark.once
@pytest.mark.parametrize(
    ("variable", "value", "says"),
    [
        ("DATABASE_URL", "postgresql://me:hush@127.0.0.1:CLOSED/show", "cannot reach the database"),
        ("DATABASE_URL", "mysql://me:hush@127.0.0.1:CLOSED/show", "DATABASE_URL must look like"),
        ("DATABASE_URL", "postgresql://me:hush@127.0.0.1:port/show", "DATABASE_URL must look like"),
        ("DATABASE_URL", "postgresql://me:hush@127.0.0.1:CLOSED", "DATABASE_URL must look like"),
        ("REDIS_URL", "redis://:hush@127.0.0.1:CLOSED/0", "cannot reach Redis"),
        ("REDIS_URL", "redis://:hush@127.0.0.1:CLOSED/0?socket_timeout=x", "cannot reach Redis"),
        ("REDIS_URL", "127.0.0.1:CLOSED", "REDIS_URL must look like"),
        ("SHOWRUNNER_URL", "https://show.test/cards", "SHOWRUNNER_URL must look like"),
        ("SHOWRUNNER_PROXIES", "nginx", "SHOWRUNNER_PROXIES"),
    ],
)
def test_a_bad_setting_is_named_without_its_password(tmp_path, variable, value, says):
    line = refusal(tmp_path, **{variable: value.replace("CLOSED", str(CLOSED))})
    assert says in line
    assert "hush" not in line


@pytest.mark.once
class TestOneLine:
    def test_a_port_in_use(self, tmp_path):
        with socket.create_server(("127.0.0.1", 0)) as other:
            port = other.getsockname()[1]
            line = refusal(tmp_path, "serve", "--host", "127.0.0.1", "--port", port)
        assert f"port {port} is in use" in line

    def test_a_data_folder_that_cannot_be_made(self, tmp_path):
        (tmp_path / "data").write_text("a file is in the way")
        assert "cannot use the data folder" in refusal(tmp_path)

    def test_a_database_file_that_is_something_else(self, tmp_path):
        (tmp_path / "data").mkdir()
        (tmp_path / "data/showrunner.sqlite3").write_text("a shopping list " * 100)
        assert "cannot use the database" in refusal(tmp_path)

    def test_an_empty_database_file_whose_wal_file_is_left_alone(self, tmp_path):
        (tmp_path / "data").mkdir()
        (tmp_path / "data/showrunner.sqlite3").touch()
        (wal := tmp_path / "data/showrunner.sqlite3-wal").write_text("the evening")
        for arguments in ((), ("backup", tmp_path / "show.zip")):
            assert "is an empty file" in refusal(tmp_path, *arguments)
        assert wal.read_text() == "the evening"

    def test_a_worker_with_no_redis(self, tmp_path):
        assert "needs REDIS_URL" in refusal(tmp_path, "worker")


def test_a_secret_key_that_a_power_cut_left_empty_is_made_again(tmp_path):
    (tmp_path / "secret-key").touch()
    key = environment.secret_key(tmp_path)
    assert len(key) > 50
    assert environment.secret_key(tmp_path) == key


def test_pages_name_the_python_that_has_the_packages_and_not_the_one_that_it_came_from(monkeypatch):
    monkeypatch.delenv("SHOWRUNNER_COMMAND", raising=False)
    monkeypatch.setattr(sys, "executable", "venv-python")
    monkeypatch.setattr(sys, "orig_argv", ["base-python", "-m", "showrunner", "serve"])
    monkeypatch.setattr(sys, "argv", ["__main__.py", "serve"])
    assert environment.command() == "venv-python -m showrunner"


def test_a_token_made_while_serving_is_all_that_is_printed_and_works_at_once(server):
    made = server.run("token", "floor manager")
    assert re.fullmatch(r"[\w-]{32}\n", made.stdout + made.stderr)
    assert Api(OverHttp(server.url), made.stdout.strip()).stage().view()["match"] is None


def test_a_command_leaves_no_pool_of_connections_to_hold_up_its_exit(server):
    script = (
        "import atexit; from django.db import connection; from showrunner import cli; "
        "atexit.register(lambda: print(getattr(connection, '_connection_pools', {}))); "
        "cli.main(['token', 'host'])"
    )
    options = {"cwd": server.cwd, "env": server.env, "text": True}
    assert subprocess.check_output([sys.executable, "-c", script], **options).endswith("\n{}\n")


def test_the_pages_load_no_library_that_only_a_workbook_or_a_solver_needs(server):
    script = (
        "import sys, showrunner.asgi, showrunner.web.urls; "
        "print(*{'numpy', 'openpyxl'} & sys.modules.keys())"
    )
    options = {"cwd": server.cwd, "env": server.env, "text": True}
    assert subprocess.check_output([sys.executable, "-c", script], **options) == "\n"


def test_healthz_answers_200_when_all_is_well(server):
    assert health(server).items() >= {"status": 200, "failing": []}.items()
