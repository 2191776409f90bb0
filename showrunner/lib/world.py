"""The time and all randomness, in one place so that tests can replace them."""

import secrets
import sys
import time

_PLAIN = "abcdefghjkmnpqrstuvwxyz23456789"  # no look-alikes, such as l and 1


def _elapsed_ms() -> int:
    """Includes time that the machine was asleep, which `time.monotonic` does only on Windows."""
    if sys.platform == "win32":
        return time.perf_counter_ns() // 1_000_000
    clock = time.CLOCK_BOOTTIME if sys.platform == "linux" else time.CLOCK_MONOTONIC
    return time.clock_gettime_ns(clock) // 1_000_000


def time_of_day() -> int:
    """The machine's own time, in milliseconds since the epoch. It jumps when somebody sets it."""
    return time.time_ns() // 1_000_000


_origin = time_of_day() - _elapsed_ms()


def now() -> int:
    """The time of day when this process began, plus the time that has really passed since."""
    return _origin + _elapsed_ms()


def set_now(ms: int) -> None:
    global _origin
    _origin = ms - _elapsed_ms()


def sleep_until(ms: int) -> None:
    """Never returns early, as timers can: before Python 3.13, Windows' clocks tick each 15.6 ms."""
    until = _elapsed_ms() + ms - now()
    while (left := until - _elapsed_ms()) > 0:
        time.sleep(left / 1000)


def seed() -> str:
    return secrets.token_hex(32)


def nonce() -> str:
    return secrets.token_hex(16)


def key() -> str:
    """192 bits, in 32 characters."""
    return secrets.token_urlsafe(24)


def plain_id(length: int = 12) -> str:
    return "".join(secrets.choice(_PLAIN) for _ in range(length))
