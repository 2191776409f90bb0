"""Points, and the order of those who are level."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

WIN_POINTS = 2
DRAW_POINTS = 1


class Meeting(NamedTuple):
    red: int
    blue: int | None
    """None for a bye, which Red wins."""
    winner: str
    """A seat, `draw`, or empty."""


class Standing(NamedTuple):
    entrant: int
    points: int
    opponents_points: int


def rank(drawn: Sequence[int], meetings: Iterable[Meeting]) -> list[Standing]:
    """By points, the opponents' points, the result between the two, and then the draw."""
    points: Counter[int] = Counter()
    taken: Counter[tuple[int, int]] = Counter()
    opponents: dict[int, list[int]] = {entrant: [] for entrant in drawn}
    for red, blue, winner in meetings:
        if blue is None:
            points[red] += WIN_POINTS
            continue
        for seat, own, other in (("red", red, blue), ("blue", blue, red)):
            won = {seat: WIN_POINTS, "draw": DRAW_POINTS}.get(winner, 0)
            points[own] += won
            taken[own, other] += won
            opponents[own].append(other)
    rows = [Standing(n, points[n], sum(points[each] for each in opponents[n])) for n in drawn]
    rows.sort(key=lambda row: (-row.points, -row.opponents_points))
    beaten_by = {n: {o for o in opponents[n] if taken[o, n] > taken[n, o]} for n in drawn}
    level = groupby(rows, key=lambda row: (row.points, row.opponents_points))
    return [row for _score, group in level for row in _by_results(group, beaten_by)]


def _by_results(level: Iterable[Standing], beaten_by: dict[int, set[int]]) -> Iterator[Standing]:
    """Nobody goes above one who beat them, unless the results run in a circle."""
    left = {row.entrant: row for row in level}

    def above(entrant: int) -> set[int]:
        found, new = set[int](), {entrant}
        while new := {n for each in new for n in beaten_by[each] if n in left} - found:
            found |= new
        return found

    while left:
        # Unbeaten, or beaten only within a circle that nobody outside it has beaten.
        yield left.pop(next(n for n in left if all(n in above(each) for each in above(n))))
