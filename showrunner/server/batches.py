"""Watches any number of sockets on Windows, where Python's `select()` takes only 512.

The stage's sockets are waited on, so a tap wakes the event loop at once. The audience's are looked
at in rounds, one batch in each turn of the loop, with a rest after a round that found nothing.
"""

import selectors
from collections.abc import Collection, Set
from time import perf_counter

MOST = 512
REST_SECONDS_A_BATCH = 0.005
"""Keeps the processor's share the same however many sockets there are."""

Ready = tuple[list[int], list[int], list[int]]


class Selector(selectors.SelectSelector):
    audience: Set[int] = frozenset()

    def __init__(self) -> None:
        super().__init__()
        self._round: list[list[int]] = []
        self._next_round = 0.0

    def _select(
        self, readers: set[int], writers: set[int], _: object, timeout: float | None
    ) -> Ready:
        if len(readers) <= MOST and len(writers) <= MOST:
            return self._ask(readers, writers, timeout)
        # The lowest include the listening socket, and the one by which threads wake the loop.
        waited_on = sorted(readers - self.audience)[:MOST]
        readable = self._go_on_with_the_round(readers, waited_on)
        first_writers, *other_writers = _batches(writers) or [[]]
        writable = [each for batch in other_writers for each in self._ask([], batch, 0)[1]]

        is_busy = readable or writable or self._round
        rest = 0 if is_busy else max(0, self._next_round - perf_counter())
        wait = rest if timeout is None else min(timeout, rest)
        read, written, _ = self._ask(waited_on, first_writers, wait)
        return readable + read, writable + written, []

    def _go_on_with_the_round(self, readers: set[int], waited_on: list[int]) -> list[int]:
        if not self._round and perf_counter() >= self._next_round:
            self._round = _batches(readers.difference(waited_on))
            self._next_round = perf_counter() + REST_SECONDS_A_BATCH * max(1, len(self._round))
        # Some may have closed since the round began.
        batch = readers.intersection(self._round.pop() if self._round else ())
        readable = self._ask(batch, [], 0)[0]
        if readable:
            self._next_round = 0
        return readable

    def _ask(
        self, readers: Collection[int], writers: Collection[int], timeout: float | None
    ) -> Ready:
        if not readers and not writers:  # an error on Windows
            return [], [], []
        return super()._select(readers, writers, [], timeout)  # type: ignore[misc, no-any-return]


def _batches(sockets: set[int]) -> list[list[int]]:
    listed = list(sockets)
    return [listed[start : start + MOST] for start in range(0, len(listed), MOST)]
