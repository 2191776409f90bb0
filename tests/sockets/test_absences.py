from showrunner.web.sockets.absences import Absences

RED, BLUE, NOBODY = ("s", "red"), ("s", "blue"), set()


def test_a_seat_is_gone_once_it_is_missing_twice_running_and_until_it_is_forgotten():
    absences = Absences()
    absences.connected(RED)
    checks = [NOBODY, {RED}, NOBODY, NOBODY, NOBODY]
    assert [absences.check(each, each, True) for each in checks] == [NOBODY] * 3 + [{RED}] * 2
    absences.forget(RED)
    assert (absences.check(NOBODY, NOBODY, True), absences.stages) == (NOBODY, set())


def test_while_redis_is_away_only_this_processs_own_seats_can_be_missed():
    absences = Absences()
    absences.check({RED, BLUE}, {RED}, True)
    assert [absences.check(NOBODY, NOBODY, False) for _ in range(2)] == [NOBODY, {RED}]
    absences.forget(RED)
    assert [absences.check(NOBODY, NOBODY, True) for _ in range(2)] == [NOBODY, {BLUE}]
