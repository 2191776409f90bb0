"""Known contestants as the options of a list, labelled so that namesakes can be told apart."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Max
from django.utils import formats, timezone
from django.utils.translation import gettext

from games.seats import SEATS
from showrunner.lib import names
from showrunner.lib.i18n import isolated
from showrunner.models import Contestant, Match
from showrunner.roster import likeness

Group = tuple[str, list[tuple[str, str]]]


class People:
    def __init__(self, contestants: Iterable[Contestant]) -> None:
        self.everyone = sorted(contestants, key=lambda each: names.key(each.name))
        self.ids = {str(each.id) for each in self.everyone}
        played = _last_played()
        self._options = {e.id: (str(e.id), _label(e, played.get(e.id))) for e in self.everyone}

    def like(self, name: str) -> list[likeness.Suggestion]:
        return likeness.suggestions(name, self.everyone)

    def groups(self, suggestions: list[likeness.Suggestion]) -> list[Group]:
        alike = [each.contestant for each in suggestions]
        rest = [each for each in self.everyone if each not in alike]
        groups = {
            gettext("Similar names"): alike,
            gettext("On the roster"): [each for each in rest if each.on_roster],
            gettext("Not on the roster"): [each for each in rest if not each.on_roster],
        }
        return [
            (title, [self._options[each.id] for each in people])
            for title, people in groups.items()
            if people
        ]


def _label(contestant: Contestant, played: datetime | None) -> str:
    name = isolated(contestant.name)
    if contestant.on_air:
        name += f" ({isolated(contestant.on_air)})"
    if played is None:
        return name
    date = formats.date_format(timezone.localtime(played))
    return gettext("%(name)s · last played %(date)s") % {"name": name, "date": date}


def _last_played() -> dict[int, datetime]:
    results = Match.objects.filter(purpose="match")
    latest = [
        row
        for seat in SEATS
        for row in results.values_list(f"{seat}_contestant").annotate(Max("created_at"))
    ]
    return dict(sorted(latest, key=lambda row: row[1]))
