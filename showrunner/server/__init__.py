"""Daphne, set up for thousands of viewers."""

import asyncio
import ctypes
import gc
import sys
import time
from collections.abc import Callable

from twisted.internet import asyncioreactor

from showrunner.server import crowd

OPEN_FILES = 65_536
BACKLOG = 2048


class EventLoop(asyncio.SelectorEventLoop):
    """Before Python 3.13, Windows' `time.monotonic` would end each short pause at once."""

    def __init__(self) -> None:
        super().__init__(crowd.Selector())
        # A timer that is due within this much counts as due now.
        self._clock_resolution = time.get_clock_info("perf_counter").resolution

    def time(self) -> float:
        return time.perf_counter()


def run(address: str, port: int, on_ready: Callable[[int], None]) -> str | None:
    """Serve until Ctrl-C or SIGTERM. Returns the reason if it could not listen."""
    # Before Daphne is imported, which would install a reactor of its own.
    asyncioreactor.install(EventLoop())  # type: ignore[no-untyped-call]
    from twisted.internet import reactor

    from showrunner.asgi import application
    from showrunner.server.daphne import Server

    # Twisted's timers use the wall clock, and would all stall if that were set back.
    reactor.seconds = time.perf_counter  # type: ignore[method-assign, misc]
    raise_open_file_limit()
    interface = address.replace(":", r"\:")
    endpoint = f"tcp{6 if ':' in address else ''}:{port}:interface={interface}:backlog={BACKLOG}"
    server = Server(application, endpoint, on_ready)
    tune_runtime()
    server.run()
    return server.problem


def tune_runtime() -> None:
    # Start-up's objects are never freed, and scanning them for garbage takes over 100 ms.
    gc.freeze()
    # Young collections stay a few milliseconds long, and a full one is rare.
    gc.set_threshold(1000, 5, 250)
    # A tap's thread releases the GIL at each query, and by default waits 5 ms to get it back.
    sys.setswitchinterval(0.001)
    if sys.platform == "win32":
        # Or that wait, like every other, would last until the next tick of 15.6 ms.
        ctypes.windll.winmm.timeBeginPeriod(1)


def raise_open_file_limit() -> None:
    """At macOS's default of 256, Daphne silently stops accepting sockets."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (OPEN_FILES, hard, 10_240):
            try:
                if soft < wanted:
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                    return
            except (ValueError, OSError):
                continue
