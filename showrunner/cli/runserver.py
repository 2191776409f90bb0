"""The development server: `serve` with DEBUG on, in a child process that an edit restarts.

Django's `run_with_reloader` would take `serve` off the main thread, which its signal handlers
need. So only Django's file watcher is used, from a parent that a broken edit cannot end.
"""

import os
import signal
import subprocess
import time
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import NoReturn

import platformdirs
from django.conf import settings
from django.utils import autoreload

from showrunner.cli import Failure, note
from showrunner.lib import network

_ROOT = Path(__file__).parents[2]
_FOLDERS = ("showrunner", "games", "templates", "static")
_SUFFIXES = ("py", "html", "css", "js", "svg", "json", "mo")
_POLL_SECONDS = 0.5
_STOP_SECONDS = 10


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("addrport", nargs="?", default="", help="PORT, or a loopback ADDRESS:PORT")
    parser.add_argument("--port", default=str(network.USUAL_PORT), help="default: %(default)s")
    parser.add_argument("--noreload", action="store_true", help="do not restart after an edit")


def run(options: Namespace) -> None:
    host, port = _loopback(options.addrport or options.port)
    if os.environ.get("SHOWRUNNER_URL"):
        raise Failure("a proxy would make the debug pages public. Unset SHOWRUNNER_URL.")
    if not os.environ.get("SHOWRUNNER_DATA"):
        # Each restart migrates, so a half-written migration must not reach a real show's data.
        folder = platformdirs.user_data_path("Showrunner-dev", appauthor=False)
        os.environ["SHOWRUNNER_DATA"] = str(folder)
    if not options.noreload:
        _restart_after_each_edit()
    from showrunner.cli import serve, startup

    startup.set_up()
    settings.DEBUG = True
    note(f"DEBUG is on, and the data is in {settings.DATA}.")
    serve.run(Namespace(host=host, port=port, no_browser=True))


def _loopback(addrport: str) -> tuple[str, int]:
    host, _colon, port = addrport.rpartition(":")
    if not port.isdecimal():
        raise Failure(f"{addrport} is not a PORT or an ADDRESS:PORT.")
    with suppress(ValueError):
        address = ip_address("127.0.0.1" if host in ("", "localhost") else host.strip("[]"))
        if address.is_loopback:
            return str(address), int(port)
    raise Failure(f"{host} is not a loopback address, and debug pages show secrets. Use `serve`.")


def _restart_after_each_edit() -> NoReturn:
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, signal.default_int_handler)
    watcher = autoreload.StatReloader()
    for folder in _FOLDERS:
        for suffix in _SUFFIXES:
            watcher.watch_dir(_ROOT / folder, f"**/*.{suffix}")
    while True:
        files = dict(watcher.snapshot_files())
        server = subprocess.Popen([*autoreload.get_child_arguments(), "--noreload"])
        try:
            while dict(watcher.snapshot_files()) == files:
                time.sleep(_POLL_SECONDS)
                if server.returncode is None and server.poll() is not None:
                    note("the server has stopped. Save a file to start it again, or press Ctrl-C.")
        finally:
            # The next server needs this one's port, and its lock on the data folder.
            server.terminate()
            with suppress(subprocess.TimeoutExpired):
                server.wait(_STOP_SECONDS)
            server.kill()
            server.wait()
        note("a file has changed, so the server is restarting.")
