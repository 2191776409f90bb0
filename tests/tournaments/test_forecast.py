import pytest

from games import catalogue
from showrunner.tournaments import running
from showrunner.tournaments.knockout import forecast
from showrunner.tournaments.knockout.plans import Plan
from tests.tournaments.evenings import ONE_ROUND, finish

pytestmark = pytest.mark.once

MINUTE = 60_000


def near(minutes):
    return pytest.approx(minutes, abs=0.001)


def minutes_left(cup, time):
    return (cup.book.finish(len(cup.stages), time.ms) - time.ms) / MINUTE


def slot(game, host_paced=True, **stored):
    """The minutes of a match and of the changeover before it."""
    return 2 + Plan(game, {game: stored}, host_paced).length_ms(catalogue()[game]) / MINUTE


BET, QUICK_BET = slot("blind-bet"), slot("blind-bet", False)
BID, QUICK_BID = slot("blind-bid"), slot("blind-bid", False)


@pytest.mark.parametrize(
    ("entrants", "plan", "stages", "third_place", "minutes"),
    [
        (16, Plan("blind-bet"), 1, False, 12 * QUICK_BET + 3 * BET),
        (16, Plan("blind-bet", host_paced=False), 1, False, 15 * QUICK_BET),
        (4, ONE_ROUND, 1, False, 3 * slot("blind-bet", rounds=1)),
        (13, Plan("blind-bid"), 1, True, 9 * QUICK_BID + 4 * BID),
        (3, Plan("blind-bid"), 1, True, 2 * BID),
        (16, Plan("blind-bet"), 2, False, (4 + 2) * QUICK_BET + 2 * BET),
        (16, Plan("blind-bet"), 50, False, 2 * QUICK_BET + 2 * BET),
        (2, Plan(None), 0, False, (BET + BID) / 2),
    ],
)
def test_the_first_guess_follows_the_games_house_rules_pace_and_stages(
    entrants, plan, stages, third_place, minutes
):
    whole = forecast.whole_ms(entrants, plan, stages, third_place=third_place)
    assert whole / MINUTE == near(minutes)


def test_slow_matches_put_the_finish_back(evening, time):
    cup, guess = evening(4), BID - 2
    assert minutes_left(cup, time) == near(3 * BID)
    cup.next()
    cup.stage.do("host", "start")
    time.passes(1)
    assert minutes_left(cup, time) == near(guess - 1 / 60 + 2 * BID)
    cup.stage.do("host", "pause")
    time.passes(9 * 60 - 1)
    finish(cup.stage, "red")
    assert minutes_left(cup, time) == near(2 * (2 + (guess + 9) / 2))


def test_a_forfeit_says_nothing_of_how_long_a_match_takes(evening, time):
    cup = evening(4)
    cup.win()
    assert minutes_left(cup, time) == near(2 * BID)


def test_a_best_of_three_final_is_counted_in(evening, time):
    cup = evening(4, third_place=True)
    cup.do(running.plan_round, 2, Plan("blind-bid", {"blind-bid": {"best_of": 3}}))
    assert minutes_left(cup, time) == near(3 * BID + slot("blind-bid", best_of=3))


def test_a_stage_that_is_open_to_guests_waits_for_their_predictions(evening):
    cup = evening(4, plan=Plan("blind-bid", {"blind-bid": {"bid_ms": 2000}}))

    def expected():
        return cup.api.send("GET", f"stages/{cup.stage.id}/tournament").ok()["expected_finish"]

    alone = expected()
    cup.stage.do("host", "audience")
    assert expected() > alone


def test_an_interval_does_not_count_as_a_changeover():
    starts = [0, 10, 20, 90, 100, 110]
    game = next(iter(catalogue()))
    timings = [forecast.Timing("", "a", game, 1, n * MINUTE, (n + 6) * MINUTE) for n in starts]
    assert forecast.changeover_ms(timings) == 4 * MINUTE
