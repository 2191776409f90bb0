"""Rate limits, counted in each process's memory so that they work even if Redis is down."""

import threading
import time
from collections import OrderedDict
from collections.abc import Hashable

from games.words import _
from showrunner.lib import limits
from showrunner.web.errors import TooFast

_MOST_KEYS = 10_000


class Throttle:
    """A token bucket for each key, which holds `most` tries and refills in `seconds`."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most, self._rate = most, most / seconds
        self._buckets: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()
        self._lock = threading.Lock()

    def spend(self, key: Hashable) -> None:
        if not self._add(key, -1):
            raise TooFast(_("Too many tries. Wait a few seconds."))

    def refund(self, key: Hashable) -> None:
        """For a correct guess. Spending before the check limits parallel guesses too."""
        self._add(key, 1)

    def clear(self) -> None:
        with self._lock:
            self._buckets.clear()

    def _add(self, key: Hashable, tries: int) -> bool:
        now = time.monotonic()
        with self._lock:
            left, then = self._buckets.pop(key, (self._most, now))
            left = min(self._most, left + (now - then) * self._rate)
            is_allowed = left + tries >= 0
            self._buckets[key] = (left + tries if is_allowed else left, now)
            if len(self._buckets) > _MOST_KEYS:
                self._buckets.popitem(last=False)
        return is_allowed


actions = Throttle(limits.ACTIONS_A_SECOND, 1)
# By address and never by account, so that a guest who guesses cannot lock the host out.
codes = Throttle(limits.GUESSES_A_MINUTE, 60)
passwords = Throttle(limits.GUESSES_A_MINUTE, 60)
audience_codes = Throttle(limits.WRONG_AUDIENCE_CODES_A_MINUTE, 60)
joins = Throttle(limits.JOINS_A_MINUTE, 60)
answers = Throttle(limits.ANSWERS_IN_5_SECONDS, 5)
changes_of_mind = Throttle(limits.CHANGES_OF_MIND_A_MINUTE, 60)
wrong_keys = Throttle(limits.WRONG_KEYS_A_MINUTE, 60)
