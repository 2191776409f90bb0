"""A stage as one row of text, for vMix's data sources. The URL holds an overlay's key."""

import math
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from games.seats import SEATS
from games.terms import SEAT_COLUMNS, TABLE_COLUMNS
from showrunner import stages
from showrunner.engine.view import MatchView
from showrunner.lib import world
from showrunner.lib.i18n import say
from showrunner.web import access, captions
from showrunner.web.jinja.charts import percentages

# vMix falls back on a column's position, so a new key goes at the end.
KEYS = (
    *("title", "blank", "game", "billing", "purpose", "phase", "paused", "heading", "headline"),
    *("clock", *TABLE_COLUMNS, "winner", "winner_name"),
    *(f"{seat}_{key}" for seat in SEATS for key in ("name", "score", *SEAT_COLUMNS, "chance")),
    "chance_exact",
)


@login_not_required
@require_safe
def feed(request: HttpRequest, key: str) -> HttpResponse:
    watcher = access.overlay(key)
    screen = stages.screen_for(access.stage_page(watcher.stage_id), access.role_of(watcher.role))
    known = (_match(screen.match) if screen.match else {}) | _stage(screen)
    row = dict.fromkeys(KEYS) | known
    return JsonResponse([{key: _text(value) for key, value in row.items()}], safe=False)


def _stage(screen: stages.Screen) -> dict[str, Any]:
    stage, odds = screen.stage, screen.odds
    known: dict[str, Any] = {"title": stage.title or stage.name, "blank": stage.blank}
    if odds:
        red, blue = percentages(odds)
        known |= {"red_chance": red, "blue_chance": blue, "chance_exact": odds.exact}
    return known


def _match(match: MatchView) -> dict[str, Any]:
    told = captions.of(match)
    return {
        **match.game.terms.columns(match.table),
        "game": say(match.game.title),
        "billing": told["billed_as"],
        "purpose": match.purpose,
        "phase": match.phase,
        "paused": match.pause is not None,
        "heading": told["heading"],
        "headline": told["ending"] or told["headline"],
        "clock": match.clock and math.ceil(match.clock.left(world.now()) / 1000),
        "winner": match.winner,
        "winner_name": next((match.names[seat] for seat in SEATS if seat == match.winner), None),
        **{f"{seat}_name": name for seat, name in match.names.items()},
        **{f"{seat}_score": score for seat, score in told["standing"].items()},
    }


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, tuple):
        return " ".join(map(str, value))
    return "" if value is None else str(value)
