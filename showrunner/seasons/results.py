"""Reading a season's results from the `Match` rows, in the same few queries however many."""

from collections import defaultdict
from datetime import datetime

from django.db.models import Case, F, OuterRef, Q, Subquery, When

from showrunner.engine.clock import to_datetime
from showrunner.evenings import record
from showrunner.heats.models import Pairing
from showrunner.lib import world
from showrunner.models import Match, Matches, Stage
from showrunner.seasons.models import Season
from showrunner.seasons.standings import Result
from showrunner.tournaments.upkeep import REVEAL_MS


class Calendar:
    """Which evening each result belongs to. Whatever no closed evening lists is tonight's."""

    def __init__(self) -> None:
        closed = record.everything()
        self.tonight = record.next_number()
        self.dates: dict[int, datetime] = {each.number: each.began for each in closed}
        """Of the closed evenings."""
        self._of_match = {id_: each.number for each in closed for id_ in each.matches}
        self._of_tournament = {id_: each.number for each in closed for id_ in each.tournaments}

    def evening_of(self, match_id: str | None, tournament_id: str | None = None) -> int:
        """An evening lists no walkover of a pair that was never called, only its tournament."""
        return self._of_match.get(match_id or "") or self._of_tournament.get(
            tournament_id or "", self.tonight
        )


def ended(*, on_air: bool) -> Matches:
    """With `on_air`, only those whose result the projector has told."""
    found = Match.objects.filter(purpose="match").exclude(ended="")
    if not on_air:
        return found
    # Not a featured heat, whose result the heats' own slates tell.
    behind_a_slate = Stage.objects.filter(is_result_off_air=True, match__stage=F("id"))
    is_being_told = Q(ended_at__range=(to_datetime(world.now() - REVEAL_MS + 1), _soon()))
    return found.exclude(is_being_told).exclude(id__in=behind_a_slate.values("match"))


def of(season: Season, calendar: Calendar, *, on_air: bool) -> list[Result]:
    """Oldest first. A match counts if it stands as won or drawn between two contestants."""
    finales, byes = set(season.finales.values_list("id", flat=True)), _byes(calendar, on_air)
    # `Match.standing_winner`, without the cost of making a `Match` of each row.
    winner = Case(When(ruling="", then=F("winner")), default=F("ruled_winner"))
    columns = "id", "red_contestant", "blue_contestant", winner, "booking__tournament"
    rows = ended(on_air=on_air).order_by("created_at", "id").values_list(*columns)
    results: list[Result] = []
    for id_, red, blue, won, tournament in rows:
        results += byes.pop(id_, ())
        if won and red and blue:
            evening = calendar.evening_of(id_, tournament)
            results.append(Result(evening, red, blue, won, id_, tournament in finales))
    results += [bye for waiting in byes.values() for bye in waiting]
    counts = {evening: season.has(evening) for evening in {each.evening for each in results}}
    return [each for each in results if counts[each.evening]]


def _byes(calendar: Calendar, on_air: bool) -> dict[str | None, list[Result]]:
    """By a match of the same round, which gives the bye its evening and its place in the order."""
    tables = Pairing.objects.filter(heats=OuterRef("heats"), round__lte=OuterRef("round"))
    beside = Subquery(tables.exclude(match=None).order_by("-round", "table").values("match")[:1])
    # Heats that were ended after a false start have a bye, and no result.
    results = ended(on_air=on_air).exclude(winner="", ruled_winner="")
    byes = Pairing.objects.filter(blue=None, heats__in=results.values("pairing__heats"))
    found = defaultdict(list)
    for person, match in byes.values_list("red__contestant", beside):
        found[match].append(Result(calendar.evening_of(match), person, None, "red"))
    return found


def _soon() -> datetime:
    """An ending that is later than this was timed by a clock which has since been set back."""
    return to_datetime(world.now() + 60_000)
