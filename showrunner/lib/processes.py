"""A process that runs functions for the server, one at a time."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

T = TypeVar("T")

RETRY_SECONDS = 60
"""How long after a failure no new process is tried."""

logger = logging.getLogger(__name__)


class Failed(Exception):
    """The solver's process would not start, or gave no answer."""


class Process:
    """One process, started when it is first needed, and again if it dies."""

    def __init__(
        self, timeout_seconds: float, on_failure: Callable[[], None], *, is_essential: bool
    ) -> None:
        self._on_failure = on_failure
        self._timeout = timeout_seconds
        self._is_essential = is_essential
        self._queue = ThreadPoolExecutor(1, "solver")
        self._process: BaseProcess | None = None
        self._pipe: Any = None
        self._retry_at = float("-inf")
        self._is_stopped = False
        self._lock = threading.Lock()

    def submit(self, function: Callable[..., T], *args: Any) -> Future[T]:
        with suppress(RuntimeError):  # the server is stopping
            return self._queue.submit(self._solve, function, args)
        never: Future[T] = Future()
        never.cancel()
        return never

    def warm_up(self, function: Callable[[], None]) -> None:
        if self._process is None:
            self.submit(function)

    def stop(self) -> None:
        self._is_stopped = True
        self._queue.shutdown(wait=False, cancel_futures=True)
        self._kill()

    def _solve(self, function: Callable[..., T], args: tuple[Any, ...]) -> T:
        if time.monotonic() >= self._retry_at:
            try:
                try:
                    return self._ask(function, args)
                except (EOFError, ConnectionError):  # the process was killed: start another
                    return self._ask(function, args)
            except (EOFError, OSError) as error:
                logger.warning("A solver's process failed: %r", error)
                self._retry_at = time.monotonic() + RETRY_SECONDS
                self._on_failure()
        if not self._is_essential:
            raise Failed
        # Run it in the server itself. Taps are slower meanwhile, but the match goes on.
        return function(*args)

    def _ask(self, function: Callable[..., T], args: tuple[Any, ...]) -> T:
        try:
            self._start()
            self._pipe.send((function, args))
            if not self._pipe.poll(self._timeout):
                raise TimeoutError(f"no answer in {self._timeout} s")
            answer: T | Exception = self._pipe.recv()
        except (EOFError, OSError):
            self._kill()
            raise
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _start(self) -> None:
        with self._lock:
            if self._is_stopped:
                raise CancelledError
            if self._process is None:
                # Spawned, as on Windows and macOS: a fork would copy the server's threads' locks.
                context = multiprocessing.get_context("spawn")
                self._pipe, theirs = context.Pipe()
                process = context.Process(target=_serve, args=[theirs], daemon=True)
                with theirs, _ctrl_c_blocked():
                    process.start()
                self._process = process

    def _kill(self) -> None:
        with self._lock:
            if self._process:
                self._process.kill()
                self._process.join()
                self._process = None


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """A child inherits the blocked signal, so Ctrl-C cannot kill it before `_serve` begins."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Any) -> None:
    """The child's main loop. The pipe closes when the server ends, even if it is killed."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        while True:
            function, args = pipe.recv()
            try:
                answer = function(*args)
            except Exception as error:
                answer = error
            pipe.send(answer)
