"""The Season slate: what it shows, and drawing it again when that changes."""

from dataclasses import dataclass
from functools import lru_cache

from django.db.models import Count, Max

from showrunner import stages
from showrunner.engine.view import MatchView
from showrunner.evenings import record
from showrunner.heats.models import Pairing
from showrunner.models import Contestant, Stage
from showrunner.seasons import results, running
from showrunner.seasons.view import Line, SeasonView

A_PAGE = 10

_drawn_from: dict[str, object] = {}
"""By stage: the `_sources` of its slate's last drawing."""


@dataclass(frozen=True)
class SeasonSlate:
    name: str
    evenings: int
    lines: list[Line]


def season_slate(stage: Stage, match: MatchView | None) -> SeasonSlate | None:
    """Taps behind the slate reuse its drawing, so they make no query for it."""
    as_of = match.id if match and match.started and not match.ended else stage.version
    return _slate(stage.slate_page, (stage.id, stage.guests_version, as_of))


def refresh() -> None:
    """Redraw every stage that shows the slate, if a result or a name has changed since."""
    showing = list(Stage.objects.filter(slate="season", closed=False).values_list("id", flat=True))
    sources = _sources() if showing else None
    for stage_id in showing:
        if _drawn_from.get(stage_id) != sources:
            with stages.changing(stage_id) as change:
                change.stage.guests_version += 1  # unlike `version`, no tap raises it
            _drawn_from[stage_id] = sources


@lru_cache(maxsize=8)
def _slate(page: int, as_of: object) -> SeasonSlate | None:
    """Page numbers wrap around. `as_of` is only part of the cache key."""
    if (season := running.current()) is None:
        return None
    view = SeasonView(season, on_air=True)
    firsts = range(0, len(view.lines) or 1, A_PAGE)
    first = firsts[(page - 1) % len(firsts)]
    return SeasonSlate(season.name, len(view.evenings), view.lines[first : first + A_PAGE])


def _sources() -> object:
    """Changes whenever the standings may have, and is far cheaper to read."""
    season = running.current()
    kinds = results.ended(on_air=True).values_list("winner", "ruling", "ruled_winner")
    return (
        season and (season.id, season.name, season.best_evenings, season.evenings),
        season and (season.is_running, season.runs_from),
        set(kinds.annotate(Count("id"), Max("ended_at"))),
        Pairing.objects.filter(blue=None).count(),
        record.next_number(),
        list(Contestant.objects.values_list("id", "name", "on_air")),
    )
