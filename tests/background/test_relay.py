"""What one process passes on to the others."""

import asyncio

import pytest
from django.dispatch import Signal

from showrunner.background import relay
from showrunner.lib import signals


@pytest.fixture
def relayed():
    """Gives a function that returns the messages that are waiting to go to Redis."""
    carrier = relay.Relay()
    signals.stage_changed.connect(carrier._forward)

    def messages():
        carrier._loop.run_until_complete(asyncio.sleep(0))
        return [carrier._outbox.get_nowait() for _ in range(carrier._outbox.qsize())]

    yield messages
    signals.stage_changed.disconnect(carrier._forward)
    carrier._loop.close()


def test_every_signal_but_odds_wanted_is_relayed_under_its_own_name():
    named = {each: name for name, each in vars(signals).items() if isinstance(each, Signal)}
    del named[signals.odds_wanted]
    assert named == relay.RELAYED


def test_a_change_is_relayed_without_its_cards(relayed):
    signals.stage_changed.send(None, stage_id="main", moment=object())
    assert [each["kwargs"] for each in relayed()] == [{"stage_id": "main"}]


def test_another_process_s_signal_is_not_sent_back(relayed):
    signals.stage_changed.send(signals.RELAY, stage_id="main")
    assert relayed() == []
