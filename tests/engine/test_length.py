from dataclasses import replace

import pytest

from games import catalogue
from games.course import Course, Wait
from showrunner.engine.length import match_ms
from showrunner.engine.setup import read_options
from tests.support.courses import count

BET, BID = catalogue()["blind-bet"], catalogue()["blind-bid"]


def seconds(game, tables=1, **options):
    return match_ms(game, read_options(game, options), tables) / 1000


@pytest.mark.parametrize(
    ("game", "options"), [(BET, {}), (BET, BET.short_form), (BID, {}), (BID, BID.short_form)]
)
def test_a_course_has_the_turns_and_decisions_that_bots_take(game, options):
    counted, course = count(game, 60, **options), game.course(read_options(game, options))
    assert course.turns == pytest.approx(counted.turns, rel=0.1)
    times = [wait.times for wait in course.decisions]
    assert times == pytest.approx(list(counted.decisions.values()), rel=0.1)


def test_with_no_clocks_a_match_is_its_turns_times_their_waits():
    course = Course(10, (Wait(3000, times=2), Wait(8000, times=0.5)), Wait(5000), reveals=0.5)
    game = replace(BID, course=lambda options: course)
    assert seconds(game) == 10 * (2 * 3 + 8 / 2 + 5)
    assert seconds(game, host_paced=True) == 10 * (2 * 3 + 8 / 2 + 5 + 4 / 2 + 4)
    assert seconds(game, face_off=True) == 10 * (2 * 5 + 10 / 2 + 5)


def test_clocks_too_short_for_anyone_set_the_length():
    brisk = {"cards": 9, "bid_seconds": 2, "result_seconds": 1}
    assert seconds(BID, **brisk) == 10 * (2 + 1)
    assert seconds(BID, **brisk, predict_seconds=6) == pytest.approx(10 * (6 + 1), abs=0.1)


@pytest.mark.parametrize(
    ("game", "clock"),
    [
        (BID, "bid_seconds"),
        (BID, "result_seconds"),
        (BET, "bet_seconds"),
        (BET, "card_seconds"),
        (BET, "result_seconds"),
    ],
)
def test_every_clock_shortens_a_match_and_a_long_one_is_as_none(game, clock):
    short, usual, long, off = (seconds(game, **{clock: each}) for each in (3, 10, 3600, None))
    assert short < usual < long == off


def test_a_host_paced_result_has_no_clock():
    assert seconds(BET, host_paced=True, result_seconds=1) == seconds(BET, host_paced=True)


def test_the_slowest_of_more_tables_is_slower_but_cannot_outlast_its_clocks():
    assert seconds(BET) < seconds(BET, 2) < seconds(BET, 12) < seconds(BET, 64) < 2 * seconds(BET)
    clocks = dict.fromkeys(("bet_seconds", "card_seconds", "result_seconds"), 1)
    assert seconds(BET, 64, rounds=1, **clocks) == pytest.approx(10 * (2.07 + 0.55 + 1))


def test_a_game_with_no_course_goes_by_its_minutes():
    game = replace(BET, course=None, minutes=16)
    assert (seconds(game, card_seconds=1), seconds(game, rounds=1)) == (16 * 60, 8 * 60)
    assert seconds(game, 12) > 16 * 60
