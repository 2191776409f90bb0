"""What the host's pages of a season and the members' both show."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest

from games.refusals import Unknown
from games.words import _
from showrunner.models import Match
from showrunner.seasons.standings import POINTS
from showrunner.seasons.view import SeasonView

A_PAGE = 25


def of_season(view: SeasonView) -> dict[str, Any]:
    return {"season": view.season, "view": view, "records": view.feats(), "POINTS": POINTS}


def of_person(request: HttpRequest, view: SeasonView, contestant_id: int) -> dict[str, Any]:
    """Only for somebody who has a result in the season, so that a link opens nobody else's name."""
    sides = view.sides_of(contestant_id)
    if not sides:
        raise Unknown(_("That contestant has no result in this season."))
    page = Paginator(sides, A_PAGE).get_page(request.GET.get("page"))
    return of_season(view) | {
        "contestant": view.people[contestant_id],
        "line": view.line_of(contestant_id),
        "bests": view.feats(contestant_id),
        "head_to_heads": view.head_to_heads(contestant_id),
        "page": page,
        "matches": Match.objects.in_bulk([result.match for result, _side in page if result.match]),
    }
