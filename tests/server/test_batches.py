import selectors

import pytest

from showrunner.server import batches
from tests.support.windows import FD_SETSIZE

STAGE, AUDIENCE = range(1, 11), range(100, 7100)


class System:
    """Stands in for `select()` and the clock. Time passes only while it waits."""

    def __init__(self):
        self.ready, self.now, self.asked, self.waited_on = set(), 1.0, 0, set()

    def select(self, readers, writers, _errors, timeout):
        assert 0 < max(len(readers), len(writers)) <= FD_SETSIZE
        self.asked += len(readers)
        found = [*self.ready.intersection(readers)], [*self.ready.intersection(writers)], []
        if timeout and not any(found):
            self.now += timeout
            self.waited_on = set(readers)
        return found


@pytest.fixture
def system(monkeypatch):
    system = System()
    monkeypatch.setattr(selectors.SelectSelector, "_select", system.select)
    monkeypatch.setattr(batches, "perf_counter", lambda: system.now)
    return system


@pytest.fixture
def selector(system):
    with batches.Selector() as selector:
        selector.audience = set(AUDIENCE)
        for each in (*AUDIENCE, *STAGE):
            selector.register(each, selectors.EVENT_READ)
        yield selector


def turns(selector, count):
    return [{key.fd for key, _ in selector.select(1)} for _ in range(count)]


def test_the_stage_is_heard_in_every_turn_and_everyone_in_a_round(system, selector):
    system.ready = {*STAGE, *AUDIENCE}
    heard = turns(selector, 14)
    assert all(each >= set(STAGE) for each in heard)
    assert set().union(*heard) == system.ready


def test_a_quiet_loop_waits_on_the_stage_and_looks_at_the_audience_now_and_then(system, selector):
    turns(selector, 140)
    assert system.waited_on == set(STAGE)
    assert system.now - 1 == pytest.approx(10 * 14 * batches.SECONDS_A_BATCH)


def test_one_of_the_audience_is_reported_until_it_is_read_and_brings_no_round_on(system, selector):
    system.ready = {AUDIENCE[0]}
    turns(selector, 14)
    system.asked = 0
    assert turns(selector, 20) == 20 * [system.ready]
    assert (system.now, system.asked) == (1, 20 * (len(STAGE) + 1))


def test_the_turns_of_a_tap_do_not_start_a_round_early(system, selector):
    system.ready = {STAGE[0]}
    turns(selector, 14)
    system.asked = 0
    turns(selector, 20)
    assert system.asked == 20 * len(STAGE)


def test_sockets_not_known_to_be_the_audiences_can_be_too_many_as_well(system, selector):
    selector.audience, system.ready = set(), {*STAGE, *AUDIENCE}
    heard = turns(selector, 14)
    assert all(each >= set(STAGE) for each in heard)
    assert set().union(*heard) == system.ready


def test_every_socket_that_can_be_written_is_reported_at_once(system, selector):
    for each in AUDIENCE:
        selector.modify(each, selectors.EVENT_WRITE)
    system.ready = set(AUDIENCE)
    assert turns(selector, 1) == [system.ready]


def test_a_socket_that_closes_during_a_round_is_not_asked_about(system, selector):
    turns(selector, 1)
    for each in AUDIENCE[600:]:
        selector.unregister(each)
    system.asked = 0
    turns(selector, 13)
    assert system.asked <= 600 + 13 * len(STAGE)
