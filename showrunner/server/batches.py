"""Watches any number of sockets on Windows, where Python's `select()` takes only 512.

The stage's sockets are waited on, so a tap wakes the event loop at once. The audience's are looked
at in rounds, one batch in each turn of the loop.
"""

import selectors
from collections.abc import Collection, Set
from time import perf_counter

MOST = 512
SECONDS_A_BATCH = 0.005
"""Longer rounds come less often, so the processor's share is the same for any number of sockets."""

Ready = tuple[list[int], list[int], list[int]]


class Selector(selectors.SelectSelector):
    audience: Set[int] = frozenset()

    def __init__(self) -> None:
        super().__init__()
        self._round: list[list[int]] = []
        self._next_round = 0.0
        self._found: list[int] = []

    def _select(
        self, readers: set[int], writers: set[int], _: object, timeout: float | None
    ) -> Ready:
        if len(readers) <= MOST and len(writers) <= MOST:
            return self._ask(readers, writers, timeout)
        # The lowest include the listening socket, and the one by which threads wake the loop.
        waited_on = sorted(readers - self.audience)[:MOST]
        # What was readable may not have been read yet, and must not wait for another round.
        looked_at = readers.intersection([*self._found, *self._next_batch(readers, waited_on)])
        looked_at.difference_update(waited_on)
        self._found = [each for batch in _batches(looked_at) for each in self._ask(batch, [], 0)[0]]
        first_writers, *other_writers = _batches(writers) or [[]]
        writable = [each for batch in other_writers for each in self._ask([], batch, 0)[1]]

        is_busy = self._found or writable or self._round
        rest = 0 if is_busy else max(0, self._next_round - perf_counter())
        wait = rest if timeout is None else min(timeout, rest)
        read, written, _ = self._ask(waited_on, first_writers, wait)
        return self._found + read, writable + written, []

    def _next_batch(self, readers: set[int], waited_on: list[int]) -> list[int]:
        if not self._round and perf_counter() >= self._next_round:
            self._round = _batches(readers.difference(waited_on))
            self._next_round = perf_counter() + SECONDS_A_BATCH * max(1, len(self._round))
        return self._round.pop() if self._round else []

    def _ask(
        self, readers: Collection[int], writers: Collection[int], timeout: float | None
    ) -> Ready:
        if not readers and not writers:  # an error on Windows
            return [], [], []
        return super()._select(readers, writers, [], timeout)  # type: ignore[misc, no-any-return]


def _batches(sockets: set[int]) -> list[list[int]]:
    listed = list(sockets)
    return [listed[start : start + MOST] for start in range(0, len(listed), MOST)]
