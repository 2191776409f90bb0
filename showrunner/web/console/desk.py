"""The console of one stage."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from games.seats import SEATS, Seat
from showrunner import live
from showrunner.engine.view import MatchView
from showrunner.speech import say
from showrunner.web import access
from showrunner.web.console.presses import press
from showrunner.web.push import frames

RECENT_MATCHES = 8
BREAK_MINUTES = (1, 2, 3, 5, 10, 15, 20, 30, 45, 60)

View = Callable[..., HttpResponse]


def from_the_console(view: View) -> View:
    """For what the open console asks for, which is refused rather than sent to sign in.

    The view gets the stage's `Moment` in place of its id.
    """

    @wraps(view)
    def checked(request: HttpRequest, stage_id: str, **route: str) -> HttpResponse:
        access.host(request)
        return view(request, access.stage_page(stage_id), **route)

    return checked


@login_required
@require_safe
def console(request: HttpRequest, stage_id: str) -> HttpResponse:
    screen = live.screen_for(access.stage_page(stage_id), "host")
    context = frames.page_context(screen) | {"break_minutes": BREAK_MINUTES}
    return render(request, "host/console.html", context)


@require_POST
@from_the_console
def action(request: HttpRequest, moment: live.Moment, type_: str) -> HttpResponse:
    answer = press(request, moment.stage.id, type_)
    if type_ == "peek":
        return render(request, "host/parts/peek.html", {"shown": answer.shown})
    return HttpResponse(status=204)


@require_safe
@from_the_console
def stand_in(request: HttpRequest, moment: live.Moment) -> HttpResponse:
    match = live.screen_for(moment, "host").match
    seats = [_seat_to_play(moment, match, seat) for seat in SEATS] if match else []
    return render(request, "host/parts/stand_in.html", {"match": match, "seats": seats})


def _seat_to_play(moment: live.Moment, public: MatchView, seat: Seat) -> dict[str, Any]:
    """Of the seat's own view only its moves are used, and those are public."""
    own = live.screen_for(moment, seat).match
    assert own
    moves = own.moves.get(seat, ())
    label = public.game.commentary.label
    return {
        "seat": seat,
        "side": public.seats[seat],
        "picks": [move for move in moves if move.card is not None],
        "moves": [(m, say(label(public.table, seat, m))) for m in moves if m.card is None],
    }


@require_safe
@from_the_console
def stage_settings(request: HttpRequest, moment: live.Moment) -> HttpResponse:
    context = {
        "stage": moment.stage,
        "languages": settings.LANGUAGES,
        "matches": moment.stage.matches.order_by("-created_at")[:RECENT_MATCHES],
    }
    return render(request, "host/parts/settings.html", context)
