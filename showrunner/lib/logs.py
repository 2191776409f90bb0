"""Logging that hides keys, drops repeated reports of a fault, and never blocks a request."""

import logging
import os
import queue
import re
import sys
import threading
from contextlib import suppress

# Every key and link is 32 such characters; paths that hold them turn up in error reports.
_KEY = re.compile(r"(?<![\w-])[A-Za-z0-9_-]{32}(?![\w-])")
_REDIS_AWAY = ("redis.exceptions.ConnectionError", "redis.exceptions.TimeoutError")

LINES_KEPT = 1000
FLUSH_SECONDS = 0.5


class Terminal(logging.Handler):
    """Writes on a thread of its own, since Ctrl-S, or selected text on Windows, blocks a write.

    Once `LINES_KEPT` are waiting, further lines are dropped.
    """

    def __init__(self) -> None:
        super().__init__()
        self._lines: queue.Queue[str | threading.Event] = queue.Queue(LINES_KEPT)
        # Its own stream: Python aborts at exit if a blocked thread holds the lock of `sys.stderr`.
        descriptor, encoding = os.dup(2), sys.stderr.encoding
        self._stream = os.fdopen(descriptor, "w", encoding=encoding, errors="backslashreplace")
        threading.Thread(target=self._write, name="log", daemon=True).start()
        logging.captureWarnings(True)

    def emit(self, record: logging.LogRecord) -> None:
        try:
            self._lines.put_nowait(self.format(record))
        except queue.Full:
            pass
        except Exception:
            self.handleError(record)

    def flush(self) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait(written := threading.Event())
            written.wait(FLUSH_SECONDS)

    def _write(self) -> None:
        while True:
            line = self._lines.get()
            if isinstance(line, threading.Event):
                line.set()
            else:
                with suppress(OSError):
                    print(line, file=self._stream, flush=True)


class KeylessFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return _KEY.sub("[key]", super().format(record))


class Unexplained(logging.Filter):
    """Drops 503s and Redis's connection errors. Their cause is logged once elsewhere."""

    def filter(self, record: logging.LogRecord) -> bool:
        kind = type(record.exc_info[1] if record.exc_info else None)
        is_redis_away = f"{kind.__module__}.{kind.__name__}" in _REDIS_AWAY
        return not is_redis_away and getattr(record, "status_code", None) != 503
