"""Real Showrunner processes on loopback.

They use the set-up that the tests themselves run on: with DATABASE_URL and REDIS_URL, each server
gets a new PostgreSQL database, a Redis of its own, and a worker beside it.
"""

import os
import re
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path

from tests.support.api import Api, OverHttp
from tests.support.processes import ROOT, Process, free_port
from tests.support.services import Redis, new_database
from tests.support.sockets import Visitor

SHOWRUNNER = (sys.executable, "-m", "showrunner")
# But for Python's own, from a solver whose server was killed in the act of starting it.
TRACEBACK = re.compile(r'Traceback(?!.*\n  File "<string>")')


class Server:
    """`showrunner serve`, as a context manager. `env` overrides variables; "" turns one off."""

    def __init__(self, folder, command=SHOWRUNNER, cwd=ROOT, **env):
        self.folder, self.command, self.cwd, self.port = Path(folder), command, cwd, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = {**os.environ, "SHOWRUNNER_DATA": str(self.folder / "data"), **env}
        if "DJANGO_SETTINGS_MODULE" not in env:
            self.env.pop("DJANGO_SETTINGS_MODULE", None)
        self._given = env
        self.redis = self.worker = None

    def __enter__(self):
        self.folder.mkdir(exist_ok=True)
        with ExitStack() as stack:
            if (url := self.env.get("DATABASE_URL")) and "DATABASE_URL" not in self._given:
                self.env["DATABASE_URL"] = stack.enter_context(new_database(url))
            if self.env.get("REDIS_URL") and "REDIS_URL" not in self._given:
                self.redis = stack.enter_context(Redis(self.folder))
                self.env["REDIS_URL"] = self.redis.url
            if self.env.get("REDIS_URL"):
                self.worker = self.new_process(["worker"], "The worker is running")
                stack.callback(self.worker.stop)
                self.worker.launch()
            serve = ["serve", "--host", "127.0.0.1", "--port", self.port, "--no-browser"]
            self.process = self.new_process(serve, r"Sign in once:\s+(\S+)\s")
            stack.callback(self.process.stop)
            self.start()
            if self.worker:
                self.worker.wait_until_ready()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error):
        self._stack.close()

    def start(self):
        self.sign_in_link = self.process.start()[1]

    def revive(self):
        """Start whichever of its processes have ended."""
        ended = [process for process in self.processes if not process.is_running]
        for process in ended:
            process.launch()
        for process in ended:
            process.wait_until_ready()

    @contextmanager
    def tormented(self):
        """For a test that kills things. All runs as it begins, and no log gets a traceback."""
        self.revive()
        logged = {process: len(process.output) for process in self.processes}
        yield
        for process, length in logged.items():
            assert not TRACEBACK.search(process.output, length), process.output[length:]

    def run(self, *arguments, check=True):
        command, options = [*self.command, *map(str, arguments)], {"cwd": self.cwd, "env": self.env}
        return subprocess.run(
            command, capture_output=True, text=True, check=check, timeout=90, **options
        )

    @property
    def processes(self):
        return [self.process, self.worker] if self.worker else [self.process]

    @cached_property
    def api(self):
        return Api(OverHttp(self.url), self.run("token", "host").stdout.strip())

    @cached_property
    def host(self):
        """Signed in by the link that the server printed, which works only once."""
        visitor = Visitor()
        visitor.open(self.sign_in_link)
        return visitor

    def new_process(self, arguments, ready):
        log = self.folder / f"{arguments[0]}.log"
        return Process([*self.command, *arguments], log, ready, cwd=self.cwd, env=self.env)


def refusal(folder, *arguments, **env):
    """The one line with which that command, or else `serve`, refuses to start."""
    server = Server(folder, **{"DATABASE_URL": "", "REDIS_URL": "", **env})
    serve = "serve", "--host", "127.0.0.1", "--port", server.port, "--no-browser"
    ended = server.run(*(arguments or serve), check=False)
    assert (ended.returncode, ended.stdout) == (1, "")
    assert re.fullmatch(r"showrunner: .*\n", ended.stderr), ended.stderr
    return ended.stderr
