"""Guests predict any game, through the contract alone."""

import pytest

from tests.audience.phones import phone_of
from tests.support.guests import welcome


def high_card(stage, red, blue):
    stage.pick(red, blue)


def loot(stage, red, blue):
    """Its result fact names no `winner`."""
    stage.do(stage.view()["caller"], "call", amount=1)
    stage.do("red", "throw", card=red)
    stage.do("blue", "throw", card=blue)


@pytest.mark.parametrize(("game", "turn"), [("high-card", high_card), ("loot", loot)])
def test_its_turns_are_asked_about_and_scored(stage, game, turn):
    guests = welcome(stage, "red guest", "tie guest", "blue guest")
    stage.start(game, predict_seconds=None)
    points = []
    for cards in (2, 2), (3, 1), (1, 3):
        for guest in guests:
            guest.says(guest.name.split()[0])
        assert "Who takes it?" in phone_of(guests[0]).text
        turn(stage, *cards)
        assert stage.view()["audience"]["split"] == {"red": 1, "blue": 1, "tie": 1}
        points.append([guest.points for guest in guests])
        stage.send("host", "next")
    assert points == [[0, 300, 0], [100, 300, 0], [100, 300, 100]]
