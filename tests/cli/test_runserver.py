"""The development server, run from a copy of the source that the tests may edit."""

import os
import shutil
import signal
import sys
from urllib.error import HTTPError

import pytest

from showrunner import cli
from showrunner.cli import runserver
from tests.support.api import Api, OverHttp
from tests.support.processes import ROOT, Process, children, is_alive, is_listening, needs_signals
from tests.support.servers import Server
from tests.support.sockets import Visitor
from tests.support.waiting import until

pytestmark = pytest.mark.once

VIEWS = "showrunner/web/views.py"


class Development:
    def __init__(self, folder):
        self.source = folder / "source"
        for name in ("showrunner", "games", "templates", "static"):
            shutil.copytree(ROOT / name, self.source / name)
        shutil.copy(ROOT / "manage.py", self.source)
        manage = sys.executable, "manage.py"
        self.commands = Server(folder, manage, self.source, DATABASE_URL="", REDIS_URL="")
        self.url, self.port = self.commands.url, self.commands.port
        self.process = Process(
            [*manage, "runserver", f"127.0.0.1:{self.port}"],
            folder / "runserver.log",
            "Sign in once",
            cwd=self.source,
            env=self.commands.env,
            start_new_session=True,
        )

    def append(self, path, text, then="Sign in once"):
        """Edits a file, and waits for the server to print `then`."""
        logged = len(self.process.output)
        with (self.source / path).open("a") as file:
            file.write(text)
        until(lambda: then in self.process.output[logged:], 90)

    def get(self, path):
        return Visitor().open(self.url + path)


@pytest.fixture
def development(tmp_path):
    made = Development(tmp_path)
    with made.process:
        yield made


def test_edits_show_and_a_syntax_error_does_not_end_the_loop(development):
    development.append("static/set/base.css", "/* an edited style */")
    assert "an edited style" in development.get("/static/set/set.css")
    assert "A new title" not in development.get("/join")
    development.append("templates/tablet/join.html", "{% block head %}A new title{% endblock %}")
    assert "A new title" in development.get("/join")

    development.append(
        VIEWS, "@login_not_required\ndef ping(request", then="the server has stopped"
    )
    assert "SyntaxError" in development.process.output
    development.append(VIEWS, "): raise ValueError('an edited view')")
    with pytest.raises(HTTPError) as crash:
        development.get("/ping")
    assert "<h1>ValueError" in crash.value.read().decode()
    assert "Content-Security-Policy" not in crash.value.headers


@needs_signals
def test_sockets_and_clocks_run_and_ctrl_c_ends_every_process(development):
    token = development.commands.run("token", "host").stdout.strip()
    stage = Api(OverHttp(development.url), token).stage()
    stage.start("blind-bid", blue={"bot": "easy"}, cards=9, bid_seconds=1, bot_seconds=0)
    with Visitor().socket(stage.links["house"]) as overlay:
        until(lambda: stage.view()["phase"] == "result")
        overlay.reaches(stage.view()["version"])

    [server] = children(development.process.popen.pid)
    started = [server, *until(lambda: children(server))]
    os.killpg(development.process.popen.pid, signal.SIGINT)
    assert development.process.popen.wait(30) == 130
    assert not is_listening(development.port)
    until(lambda: not any(map(is_alive, started)))
    assert "Traceback" not in development.process.output


def test_serve_has_no_debug_pages(server):
    with pytest.raises(HTTPError) as missing:
        Visitor().open(f"{server.url}/nowhere")
    assert "There is nothing at this address" in missing.value.read().decode()


class TestBeforeItStarts:
    @pytest.fixture(autouse=True)
    def _starts_nothing(self, monkeypatch):
        monkeypatch.setattr(runserver, "_restart_after_each_edit", lambda: sys.exit("started"))

    @pytest.mark.parametrize("address", ["0.0.0.0", "0", "[::]", "192.0.2.1", "show.test"])
    def test_an_address_that_is_not_loopback_is_refused(self, address, capsys):
        assert cli.main(["runserver", f"{address}:8000"]) == 1
        assert "is not a loopback address" in capsys.readouterr().err

    @pytest.mark.parametrize("typed", ["", "8001", "localhost:8001", "[::1]:8001", "--port 8001"])
    def test_loopback_is_taken(self, typed):
        with pytest.raises(SystemExit, match="started"):
            cli.main(["runserver", *typed.split()])

    def test_a_proxy_is_refused(self, monkeypatch, capsys):
        monkeypatch.setenv("SHOWRUNNER_URL", "https://show.test")
        assert cli.main(["runserver"]) == 1
        assert "Unset SHOWRUNNER_URL" in capsys.readouterr().err

    def test_it_keeps_away_from_a_real_shows_data(self, monkeypatch):
        monkeypatch.setenv("SHOWRUNNER_DATA", "")
        with pytest.raises(SystemExit, match="started"):
            cli.main(["runserver"])
        assert os.environ["SHOWRUNNER_DATA"].endswith("Showrunner-dev")
