"""Points, absences and ties."""

from showrunner.seasons.standings import Result, table

A, B, C, D = range(1, 5)


def won(winner, loser, evening=1):
    return Result(evening, loser, winner, "blue")


def placed(results, best_evenings=None):
    return {each.person: (each.rank, each.points) for each in table(results, best_evenings)}


def test_a_win_or_a_bye_is_two_points_a_draw_one_and_a_finale_none():
    finale = Result(1, D, A, "red", is_finale=True)
    results = [won(A, B), Result(1, A, C, "draw"), Result(1, B, None, "red"), finale]
    assert placed(results) == {A: (1, 3), B: (2, 2), C: (3, 1)}


def test_only_the_best_evenings_count_so_an_absentee_can_lead():
    results = [won(A, C, evening) for evening in (1, 2, 3, 4, 5)]
    results += [won(B, C, evening) for evening in (1, 1, 5, 5)]
    assert placed(results) == {A: (1, 10), B: (2, 8), C: (3, 0)}
    assert placed(results, best_evenings=2) == {B: (1, 8), A: (2, 4), C: (3, 0)}


def test_a_tie_goes_by_the_matches_between_them_before_points_a_match():
    results = [won(B, A), won(A, D), won(C, B), won(C, B)]
    assert placed(results) == {C: (1, 4), B: (2, 2), A: (3, 2), D: (4, 0)}


def test_then_by_points_a_match_and_then_the_place_is_shared():
    assert placed([won(A, D), won(C, A), won(C, D), won(B, D)])[B] == (2, 2)
    assert placed([won(A, D), won(C, A), won(C, D), won(B, D)])[A] == (3, 2)
    assert placed([won(A, C), won(B, D)]) == {A: (1, 2), B: (1, 2), C: (3, 0), D: (3, 0)}
