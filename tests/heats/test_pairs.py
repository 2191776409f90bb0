"""The pairing and the standings, against the rules and against brute force."""

from collections import Counter
from random import Random

import pytest

from showrunner.heats.swiss import pairs
from showrunner.heats.swiss.standings import Meeting, rank


def rounds_of(people, rounds, seed):
    """Each round's points before it, its pairs and its bye, with results at random."""
    random, meetings = Random(seed), []
    drawn = random.sample(range(people), people)
    for number in range(1, rounds + 1):
        standings = rank(drawn, meetings)
        paired, bye = pairs.pair(standings, meetings, rounds - number)
        yield {row.entrant: row.points for row in standings}, [tuple(p) for p in paired], bye
        meetings += [Meeting(*p, random.choice(["red", "red", "blue", "draw"])) for p in paired]
        meetings += [] if bye is None else [Meeting(bye, None, "red")]


def every_pairing(people):
    if len(people) < 2:
        yield []
        return
    for other in people[1:]:
        for rest in every_pairing([each for each in people[1:] if each != other]):
            yield [(people[0], other), *rest]


@pytest.mark.parametrize("people", range(3, 15))
def test_with_enough_rounds_everyone_meets_everyone_once(people):
    for seed in range(6):
        played = list(rounds_of(people, people - 1 + people % 2, seed))
        met = Counter(frozenset(pair) for _points, paired, _bye in played for pair in paired)
        assert (len(met), set(met.values())) == (people * (people - 1) // 2, {1})
        byes = sorted(bye for _points, _paired, bye in played if bye is not None)
        assert byes == (list(range(people)) if people % 2 else [])


@pytest.mark.parametrize("people", [8, 9, 10])
def test_no_pairing_without_a_repeat_has_closer_points(people):
    for seed in range(8):
        met, byes = set(), set()
        for points, paired, bye in rounds_of(people, 4, seed):
            apart = {
                frozenset((a, b)): (points[a] - points[b]) ** 2 for a in points for b in points
            }
            allowed = (
                pairing
                for out in ([n for n in points if n not in byes] if people % 2 else [None])
                for pairing in every_pairing([n for n in points if n != out])
                if met.isdisjoint(map(frozenset, pairing))
            )
            least = min(sum(apart[frozenset(pair)] for pair in each) for each in allowed)
            assert sum(apart[frozenset(pair)] for pair in paired) == least
            met |= set(map(frozenset, paired))
            byes.add(bye)


@pytest.mark.parametrize("people", [127, 128])
def test_the_largest_heats_seat_everyone_once_with_no_repeat(people):
    met, byes = [], []
    for _points, paired, bye in rounds_of(people, 7, seed=1):
        seated = [n for pair in paired for n in pair] + [bye] * (people % 2)
        assert sorted(seated) == list(range(people))
        met += map(frozenset, paired)
        byes += [bye] * (people % 2)
    assert (len(set(met)), len(set(byes))) == (len(met), len(byes))


def test_once_all_have_met_the_repeats_and_byes_are_shared_out():
    played = list(rounds_of(3, 6, seed=0))
    assert set(Counter(frozenset(paired[0]) for _, paired, _ in played).values()) == {2}
    assert sorted(bye for _, _, bye in played[:3]) == sorted(bye for _, _, bye in played[3:])


def test_of_pairings_that_are_as_close_the_bye_goes_to_the_lowest():
    # With 4, 2 and 0 points, either of the ends could have it.
    meetings = [Meeting(0, 3, "red"), Meeting(0, 4, "red"), Meeting(1, 4, "red")]
    paired, bye = pairs.pair(rank(range(5), meetings)[:2] + rank([2], []), meetings, 0)
    assert ([sorted(pair) for pair in paired], bye) == ([[0, 1]], 2)


def order(drawn, *meetings):
    return [row.entrant for row in rank(drawn, [Meeting(*each) for each in meetings])]


def test_a_win_or_a_bye_is_two_points_a_draw_one_and_no_result_none():
    meetings = [(0, 1, "blue"), (2, 3, "draw"), (4, None, "red"), (5, 6, "")]
    points = {row.entrant: row.points for row in rank(range(7), [Meeting(*m) for m in meetings])}
    assert points == {0: 0, 1: 2, 2: 1, 3: 1, 4: 2, 5: 0, 6: 0}


def test_level_points_are_parted_by_the_opponents_points():
    assert order([0, 1, 2, 3, 4], (0, 1, "red"), (2, 3, "red"), (3, 4, "draw"))[:2] == [2, 0]


def test_then_by_the_result_between_the_two_and_then_by_the_draw():
    circle = [(0, 1, "blue"), (2, 3, "red"), (0, 2, "red"), (1, 3, "blue")]
    assert order([3, 0, 2, 1], *circle)[0] == 3, "all four are in one circle, so the draw decides"
    two = [(0, 1, "blue"), (0, 2, "red"), (1, 3, "blue"), (2, None, "red")]
    ranked = order([0, 1, 2, 3], *two)
    assert ranked[:2] == [1, 0]
    assert order([2, 0, 1]) == [2, 0, 1]
