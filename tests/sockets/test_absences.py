from showrunner.web.sockets.absences import Absences

RED, BLUE, NOBODY = ("s", "red"), ("s", "blue"), set()


def test_a_seat_is_gone_once_it_is_missing_twice_running_and_until_it_is_struck():
    roll = Absences()
    roll.arrives(RED)
    calls = [NOBODY, {RED}, NOBODY, NOBODY, NOBODY]
    assert [roll.call(each, each, True) for each in calls] == [NOBODY] * 3 + [{RED}] * 2
    roll.strike(RED)
    assert (roll.call(NOBODY, NOBODY, True), roll.stages) == (NOBODY, set())


def test_while_redis_is_away_only_this_processs_own_seats_can_be_missed():
    roll = Absences()
    roll.call({RED, BLUE}, {RED}, True)
    assert [roll.call(NOBODY, NOBODY, False) for _ in range(2)] == [NOBODY, {RED}]
    roll.strike(RED)
    assert [roll.call(NOBODY, NOBODY, True) for _ in range(2)] == [NOBODY, {BLUE}]
