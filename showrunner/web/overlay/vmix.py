"""A stage as one row of text, for vMix's data sources. Its link is its key."""

import math
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from games.seats import SEATS, Seat
from showrunner import stages
from showrunner.engine.view import MatchView
from showrunner.lib import world
from showrunner.lib.i18n import say
from showrunner.tournaments.view import TournamentView
from showrunner.web import access, captions
from showrunner.web.jinja.charts import percentages

_OF_A_SEAT = ("name", "score", "blind", "played", "locked", "hand", "bet", "games_won", "streak")

# vMix falls back on a column's position, so a new key goes at the end.
KEYS = (
    *("title", "blank", "game", "billing", "purpose", "phase", "paused", "heading", "headline"),
    *("clock", "round", "turn", "pot", "prize", "stake", "winner", "winner_name"),
    *(f"{seat}_{key}" for seat in SEATS for key in (*_OF_A_SEAT, "chance")),
    "chance_exact",
)


@require_safe
def feed(request: HttpRequest, key: str) -> HttpResponse:
    watcher = access.overlay(key)
    screen = stages.screen_for(access.stage_page(watcher.stage_id), access.role_of(watcher.role))
    known = _stage(screen) | (_match(screen.match) if screen.match else {}) | _ruling(screen)
    return JsonResponse([{key: _text(known.get(key)) for key in KEYS}], safe=False)


def _stage(screen: stages.Screen) -> dict[str, Any]:
    stage, odds = screen.stage, screen.odds
    known: dict[str, Any] = {"title": stage.title or stage.name, "blank": stage.blank}
    if odds:
        red, blue = percentages(odds)
        known |= {"red_chance": red, "blue_chance": blue, "chance_exact": odds.exact}
    return known


def _match(match: MatchView) -> dict[str, Any]:
    """A key that this game's view does not have stays empty."""
    table, told = match.table, captions.of(match)
    return {
        **{key: getattr(table, key, None) for key in ("round", "turn", "pot", "stake")},
        "prize": getattr(getattr(table, "prize", None), "value", None),
        "game": say(match.game.title),
        "billing": told["billed_as"],
        "purpose": match.purpose,
        "phase": match.phase,
        "paused": match.pause is not None,
        "heading": told["heading"],
        "headline": told["ending"] or told["headline"],
        "clock": match.clock and math.ceil(match.clock.left(world.now()) / 1000),
        **_winner(match, match.winner),
        **_seat(match, "red", told["standing"].red),
        **_seat(match, "blue", told["standing"].blue),
    }


def _ruling(screen: stages.Screen) -> dict[str, Any]:
    """What a tournament's host has ruled in place of the match's own ending."""
    match = screen.match
    if not (match and match.ended and match.billing):
        return {}
    tournament_view = TournamentView.of(screen.stage)
    if not (
        tournament_view
        and tournament_view.ruling
        and tournament_view.last
        and tournament_view.last.attempt
    ):
        return {}
    return {
        "headline": say(tournament_view.ruling),
        **_winner(match, tournament_view.last.attempt.winner),
    }


def _winner(match: MatchView, winner: str | None) -> dict[str, Any]:
    name = next((match.names[seat] for seat in SEATS if seat == winner), None)
    return {"winner": winner, "winner_name": name}


def _seat(match: MatchView, seat: Seat, score: int) -> dict[str, Any]:
    side = {**vars(match.table.seats[seat]), "name": match.names[seat], "score": score}
    return {f"{seat}_{key}": side.get(key) for key in _OF_A_SEAT}


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, tuple):
        return " ".join(map(str, value))
    return "" if value is None else str(value)
