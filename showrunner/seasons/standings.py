"""A season's table, worked out from its results."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

from games.seats import Seat

Outcome = Literal["won", "drawn", "lost", "bye"]

POINTS: dict[Outcome, int] = {"won": 2, "bye": 2, "drawn": 1, "lost": 0}


class Side(NamedTuple):
    """A result as it was for one of its contestants."""

    person: int
    opponent: int | None
    seat: Seat
    outcome: Outcome


class Result(NamedTuple):
    evening: int
    red: int
    blue: int | None
    """Contestants' ids. A bye in the heats has no Blue, and no match."""
    winner: str
    match: str | None = None
    is_finale: bool = False
    """The standings seed a finale, so its matches score nothing."""

    def sides(self) -> Iterator[Side]:
        if self.blue is None:
            yield Side(self.red, None, "red", "bye")
        else:
            yield Side(self.red, self.blue, "red", self._outcome("red"))
            yield Side(self.blue, self.red, "blue", self._outcome("blue"))

    def _outcome(self, seat: Seat) -> Outcome:
        return "drawn" if self.winner == "draw" else "won" if self.winner == seat else "lost"


@dataclass
class Standing:
    person: int
    rank: int = 0
    points: int = 0
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    by_evening: Counter[int] = field(default_factory=Counter)
    """Points, for each evening that they played in."""
    counted: frozenset[int] = frozenset()
    """Their best evenings."""
    against: Counter[int | None] = field(default_factory=Counter)
    """Points, by opponent."""

    @property
    def points_a_match(self) -> Fraction:
        return Fraction(self.by_evening.total(), self.outcomes.total())


def table(results: Iterable[Result], best_evenings: int | None) -> list[Standing]:
    """Best first. Equal points are parted by the matches among them, and then by points a match."""
    found: dict[int, Standing] = {}
    for result in results:
        for person, opponent, _seat, outcome in () if result.is_finale else result.sides():
            standing = found.get(person) or found.setdefault(person, Standing(person))
            standing.outcomes[outcome] += 1
            standing.by_evening[result.evening] += POINTS[outcome]
            standing.against[opponent] += POINTS[outcome]
    for standing in found.values():
        best = dict(standing.by_evening.most_common(best_evenings))
        standing.points, standing.counted = sum(best.values()), frozenset(best)
    return _ranked(list(found.values()))


def _ranked(standings: Sequence[Standing]) -> list[Standing]:
    on_points: dict[int, set[int]] = defaultdict(set)
    for each in standings:
        on_points[each.points].add(each.person)

    def merit(each: Standing) -> tuple[int, int, Fraction]:
        among_them = sum(n for rival, n in each.against.items() if rival in on_points[each.points])
        return each.points, among_them, each.points_a_match

    merits = {each.person: merit(each) for each in standings}
    best_first = sorted(standings, key=lambda each: merits[each.person], reverse=True)
    ranks: dict[object, int] = {}
    for place, each in enumerate(best_first, 1):
        each.rank = ranks.setdefault(merits[each.person], place)
    return best_first
