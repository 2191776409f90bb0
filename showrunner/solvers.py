"""Bots, hints and odds think in processes of their own, so that no tap or clock waits for them.

They are sent views, and so cannot know what their role may not. They run at the server's own
priority: beside a video encoder, a lower one gets almost no time.
"""

import importlib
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
from random import Random
from typing import Any, TypeVar

from games import catalogue
from games.contract import Level, Move, Odds
from games.seats import Seat
from showrunner import news

T = TypeVar("T")

RETRY_SECONDS = 60
"""How long a solver that has failed is left alone, and the console says so."""

logger = logging.getLogger(__name__)

_failed_at = float("-inf")


class Failed(Exception):
    """The solver's process would not start, or gave no answer."""


class _Solver:
    """One process, started when it is first needed, and again if it dies."""

    def __init__(self, patience_seconds: float, *, is_essential: bool) -> None:
        self._patience = patience_seconds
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

    def warm_up(self) -> None:
        if self._process is None:
            self.submit(_load_the_games)

    def stop(self) -> None:
        self._is_stopped = True
        self._queue.shutdown(wait=False, cancel_futures=True)
        self._kill()

    def _solve(self, function: Callable[..., T], args: tuple[Any, ...]) -> T:
        if time.monotonic() >= self._retry_at:
            try:
                try:
                    return self._ask(function, args)
                except (EOFError, ConnectionError):  # it was killed, and another may do better
                    return self._ask(function, args)
            except (EOFError, OSError) as error:
                logger.warning("A solver's process failed: %r", error)
                self._retry_at = time.monotonic() + RETRY_SECONDS
                news.announce(news.News("solver_failed"))
        if not self._is_essential:
            raise Failed
        # In the server itself. Taps are slower meanwhile, but the match goes on.
        return function(*args)

    def _ask(self, function: Callable[..., T], args: tuple[Any, ...]) -> T:
        try:
            self._start()
            self._pipe.send((function, args))
            if not self._pipe.poll(self._patience):
                raise TimeoutError(f"no answer in {self._patience} s")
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
                with theirs, _deaf_to_ctrl_c():
                    process.start()
                self._process = process

    def _kill(self) -> None:
        with self._lock:
            if self._process:
                self._process.kill()
                self._process.join()
                self._process = None


# Apart, so that a bot never queues behind a second of odds, or behind the guests' practice.
_bots, _practice = _Solver(10, is_essential=True), _Solver(10, is_essential=True)
_odds = _Solver(60, is_essential=False)


def warm_up(*, is_practice: bool = False) -> None:
    """Start the bots' process now, so that their first move or hint does not wait for it."""
    (_practice if is_practice else _bots).warm_up()


def bot_move(
    game: str,
    view: Any,
    seat: Seat,
    moves: tuple[Move, ...],
    level: Level,
    *,
    is_practice: bool = False,
) -> Future[Move]:
    return (_practice if is_practice else _bots).submit(_bot_move, game, view, seat, moves, level)


def hint(game: str, view: Any, seat: Seat, *, is_practice: bool = False) -> int:
    return (_practice if is_practice else _bots).submit(_hint, game, view, seat).result()


def odds(game: str, view: Any) -> Future[Odds]:
    return _odds.submit(_work_out_odds, game, view)


def are_working() -> bool:
    """False for a while after one has failed, in any process."""
    return time.monotonic() - _failed_at > RETRY_SECONDS


def stop() -> None:
    for solver in (_bots, _odds, _practice):
        solver.stop()


def _hear(heard: news.News) -> None:
    global _failed_at
    if heard.kind == "solver_failed":
        _failed_at = time.monotonic()


news.listen(_hear)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process started here inherits it, and so is deaf even before `_serve` has begun."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Any) -> None:
    """A solver's whole life. The pipe closes when the server ends, even if it is killed."""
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


def _load_the_games() -> None:
    catalogue()
    # Slow to load, and the games leave it until a bot first needs it.
    importlib.import_module("numpy")


def _bot_move(game: str, view: Any, seat: Seat, moves: tuple[Move, ...], level: Level) -> Move:
    bot = catalogue()[game].bot
    assert bot
    # Seeded by the system, and unrelated to any shuffle's seed.
    return bot(view, seat, moves, level, Random())


def _hint(game: str, view: Any, seat: Seat) -> int:
    strongest = catalogue()[game].hint
    assert strongest
    return strongest(view, seat, Random())


def _work_out_odds(game: str, view: Any) -> Odds:
    chance = catalogue()[game].odds
    assert chance
    return chance(view)
