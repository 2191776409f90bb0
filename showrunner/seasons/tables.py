"""The rows of a season's CSV. A released column keeps its place and its meaning."""

from collections.abc import Iterator

from django.utils import timezone
from django.utils.translation import gettext

from showrunner.lib.spreadsheets import Cell
from showrunner.seasons.view import SeasonView


def standings(view: SeasonView) -> Iterator[list[Cell]]:
    """Then a column for each evening, which is empty for whoever was not there."""
    yield [
        *(gettext("Place"), gettext("Name"), gettext("On-air name"), gettext("Points")),
        *(gettext("Evenings"), gettext("Wins"), gettext("Draws"), gettext("Losses")),
        gettext("Byes"),
        *(_heading(view, evening) for evening in view.evenings),
    ]
    for line in view.lines:
        person, standing = line.contestant, line.standing
        outcomes = standing.outcomes
        yield [
            *(standing.rank, person.name, person.label, standing.points, len(standing.by_evening)),
            *(outcomes["won"], outcomes["drawn"], outcomes["lost"], outcomes["bye"]),
            *(standing.by_evening.get(evening) for evening in view.evenings),
        ]


def _heading(view: SeasonView, evening: int) -> str:
    if (began := view.calendar.dates.get(evening)) is None:
        return gettext("Tonight")
    date = timezone.localdate(began).isoformat()
    return gettext("Evening %(n)s: %(date)s") % {"n": evening, "date": date}
