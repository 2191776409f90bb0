"""A clock is data. Times are milliseconds since the epoch, and are always passed in."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

GRACE_MS = 3000
"""A deadline noticed later than this means a server outage, so the match pauses instead."""

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


@dataclass(frozen=True)
class Clock:
    length_ms: int
    left_ms: int
    since: int | None = None
    """When `left_ms` began to run down. None while frozen."""

    @property
    def deadline(self) -> int | None:
        return None if self.since is None else self.since + self.left_ms

    def left(self, now: int) -> int:
        spent = 0 if self.since is None else max(0, now - self.since)
        return max(0, self.left_ms - spent)

    def last_with_time_left(self, upto: int) -> int:
        """`upto` if the clock was running with time left then, otherwise the time it started."""
        assert self.since is not None
        return upto if self.since < upto < self.since + self.left_ms else self.since

    def running(self, now: int) -> "Clock":
        return replace(self, since=now)

    def frozen(self, now: int) -> "Clock":
        return Clock(self.length_ms, self.left(now))

    def restored(self) -> "Clock":
        return Clock(self.length_ms, self.length_ms)

    def extended(self, ms: int) -> "Clock":
        return Clock(self.length_ms + ms, self.left_ms + ms, self.since)


def to_datetime(ms: int) -> datetime:
    return _EPOCH + ms * _MILLISECOND


def to_ms(moment: datetime) -> int:
    return (moment - _EPOCH) // _MILLISECOND
