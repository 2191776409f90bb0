"""A season as its pages, its slate and its CSV show it."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from showrunner.lib import names
from showrunner.models import Contestant
from showrunner.seasons import records, results, standings
from showrunner.seasons.models import Season
from showrunner.seasons.standings import Outcome, Result, Side, Standing


@dataclass(frozen=True)
class Line:
    """A row of the table."""

    contestant: Contestant
    standing: Standing
    climbed: int | None
    """Places gained in the latest evening, or None if that was their first."""


class SeasonView:
    def __init__(self, season: Season, *, on_air: bool) -> None:
        """Anything that is not for the host alone is `on_air`, and waits for the projector."""
        self.season, self.calendar = season, results.Calendar()
        self.results = results.of(season, self.calendar, on_air=on_air)
        self.people = Contestant.objects.in_bulk()
        # Two of them may have been merged since the results were read.
        known = {None, *self.people}
        self.results = [each for each in self.results if each.red in known and each.blue in known]

    @cached_property
    def evenings(self) -> list[int]:
        """Those in which points were played for."""
        return sorted({each.evening for each in self.results if not each.is_finale})

    @cached_property
    def lines(self) -> list[Line]:
        best, latest = self.season.best_evenings, max(self.evenings, default=0)
        earlier = standings.table((each for each in self.results if each.evening < latest), best)
        was = {each.person: each.rank for each in earlier}
        lines = []
        for each in standings.table(self.results, best):
            rank = was.get(each.person) if was else each.rank  # nobody is new on the first evening
            lines.append(Line(self.people[each.person], each, rank and rank - each.rank))
        return sorted(lines, key=lambda e: (e.standing.rank, names.key(e.contestant.label)))

    def line_of(self, person: int) -> Line | None:
        return next((each for each in self.lines if each.contestant.id == person), None)

    def sides_of(self, person: int) -> list[tuple[Result, Side]]:
        """Their results, newest first."""
        theirs = (each for each in reversed(self.results) if person in (each.red, each.blue))
        return [(each, side) for each in theirs for side in each.sides() if side.person == person]

    def head_to_heads(self, person: int) -> list[tuple[Contestant, Counter[Outcome]]]:
        """The opponent whom they have met most comes first."""
        met: dict[int, Counter[Outcome]] = defaultdict(Counter)
        for _result, side in self.sides_of(person):
            if side.opponent:
                met[side.opponent][side.outcome] += 1
        found = [(self.people[opponent], outcomes) for opponent, outcomes in met.items()]
        return sorted(found, key=lambda each: (-each[1].total(), names.key(each[0].label)))

    def feats(self, person: int | None = None) -> list[records.Feat]:
        return records.best(self.results, self._figures, person)

    def namesakes(self) -> list[tuple[Contestant, Contestant]]:
        """Pairs who are probably one guest, who was not matched on coming back."""
        called: dict[str, list[Line]] = defaultdict(list)
        for line in self.lines:
            for key in {names.key(line.contestant.name), names.key(line.contestant.label)}:
                called[key].append(line)
        pairs = (
            (one.contestant, other.contestant)
            for group in called.values()
            for one, other in pairwise(group)
            if not (one.contestant.on_roster and other.contestant.on_roster)
            and one.standing.by_evening.keys().isdisjoint(other.standing.by_evening)
        )
        return list(dict.fromkeys(pairs))

    @cached_property
    def _figures(self) -> records.Figures:
        return records.figures()
