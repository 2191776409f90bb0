"""Chromium 102, as Qt 6.4 embeds it. OBS 30 embeds 103.

Playwright cannot attach to Qt, so this speaks the DevTools protocol itself.
"""

import json
import os
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest
from websockets.sync.client import connect

from tests.support.api import OverHttp
from tests.support.processes import Process, free_port
from tests.support.waiting import until

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
PYTHON = CACHE / "showrunner/chromium-102/bin/python"
MISSING = (
    "Chromium 102 is missing: on Debian, run "
    "`source .ci/tools.sh && install_debian_packages && install_chromium_102`"
)
ENVIRONMENT = {
    "QT_QPA_PLATFORM": "offscreen",
    "QT_QUICK_BACKEND": "software",
    "QTWEBENGINE_CHROMIUM_FLAGS": "--no-sandbox --disable-gpu --no-proxy-server",
}


@contextmanager
def old_chromium(folder):
    if not PYTHON.exists():
        pytest.skip(MISSING)
    address = f"127.0.0.1:{free_port()}"
    command = [PYTHON, Path(__file__).with_name("qt_window.py")]
    env = {**os.environ, **ENVIRONMENT, "QTWEBENGINE_REMOTE_DEBUGGING": address}
    with Process(command, folder / "qt.log", "The window is open", env=env):
        [window] = OverHttp(f"http://{address}")("GET", "/json", {}, None).ok()
        with connect(window["webSocketDebuggerUrl"], proxy=None, max_size=None) as socket:
            yield Page(socket)


class Page:
    """`errors` has what the present page has thrown or logged as an error."""

    def __init__(self, socket):
        self._socket, self._ids = socket, count(1)
        self.errors = []
        self.send("Runtime.enable")
        self.send("Log.enable")

    def open(self, url):
        self.errors.clear()
        self.send("Page.navigate", url=url)
        self.wait_for(f"location.href === {url!r} && document.querySelector('[data-link=up]')")

    def evaluate(self, script):
        answer = self.send("Runtime.evaluate", expression=script, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def wait_for(self, script):
        """Gives up at an error, after which it might never come about."""
        until(lambda: self.evaluate(f"Boolean({script})") or self.errors, what=script)

    def send(self, method, **params):
        sent = next(self._ids)
        self._socket.send(json.dumps({"id": sent, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(timeout=60))).get("id") != sent:
            self._note(message["method"], message["params"])
        assert "error" not in message, message
        return message["result"]

    def _note(self, event, about):
        if event == "Runtime.exceptionThrown":
            self.errors.append(about["exceptionDetails"]["exception"]["description"])
        elif event == "Runtime.consoleAPICalled" and about["type"] == "error":
            self.errors.append(str(about["args"]))
        elif event == "Log.entryAdded" and about["entry"]["level"] == "error":
            self.errors.append(about["entry"]["text"])
