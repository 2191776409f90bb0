"""Ends `serve` and `worker` promptly, even if a thread is stuck.

A normal exit would wait for ever for a request's thread that is waiting for the stopped event loop.
Killing that thread loses nothing, because a tap is acknowledged only after it is stored.
"""

import logging
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from django.db import Error as DatabaseError

from showrunner.cli import Failure, note, startup
from showrunner.lib import db

STEP_SECONDS = 2

logger = logging.getLogger(__name__)


@contextmanager
def whole_process(*, has_worker: bool) -> Iterator[None]:
    """Runs the background services around the block, and ends the process after it."""
    from showrunner.background import services

    _stop_when_the_terminal_closes()
    started, status = ExitStack(), 1
    try:
        with startup.using_database():
            started.enter_context(services.running(has_worker=has_worker))
        yield
        status = 0
    except KeyboardInterrupt:
        status = 130
    except BaseException as error:
        _step(_report, error)
    finally:
        try:
            _step(started.close)
            _step(_checkpoint)
            _step(logging.shutdown)
        finally:
            os._exit(status)


def at_the_latest(seconds: float) -> None:
    """Ends the process after that long, even if the main thread is stuck."""
    timer = threading.Timer(seconds, os._exit, [1])
    timer.daemon = True
    timer.start()


def _stop_when_the_terminal_closes() -> None:
    """Treats SIGHUP as SIGTERM, unless `nohup` has set it to be ignored."""
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def _step(function: Callable[..., object], *args: object) -> None:
    """Runs one step of the shutdown, and stops waiting for it after `STEP_SECONDS`."""
    thread = threading.Thread(target=function, args=args, daemon=True)
    thread.start()
    thread.join(STEP_SECONDS)


def _report(error: BaseException) -> None:
    if isinstance(error, Failure):
        note(str(error))
    else:
        logger.critical(
            "Showrunner has stopped because of this error. Start it again: no move is lost.",
            exc_info=error,
        )


def _checkpoint() -> None:
    try:
        is_whole = db.checkpoint()
    except DatabaseError:
        is_whole = False
    if not is_whole:
        logger.warning(
            "The latest moves are still in the database's -wal file. Copy the two together."
        )
