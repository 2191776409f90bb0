"""A tap on a page. Its effect comes back over the socket, as it does for every other screen."""

from typing import Any

from django.http import HttpRequest

from games.refusals import Stale
from games.seats import SEATS
from showrunner import stages
from showrunner.engine import commands
from showrunner.engine.fields import read_seat
from showrunner.web import bodies, throttle
from showrunner.web.asgi.arrivals import arrival_of
from showrunner.web.sockets import hub


def read_tap(request: HttpRequest, stage_id: str, caller: stages.Caller) -> dict[str, Any]:
    """Count the tap against the caller's rate limit, and return its fields."""
    throttle.actions.spend((stage_id, caller))
    return bodies.typed(request.GET) | bodies.typed(request.POST)


def tap(request: HttpRequest, stage_id: str, caller: stages.Caller, type_: str) -> stages.Answer:
    fields = read_tap(request, stage_id, caller)
    if type_ == "pause":
        # Without this, a move that lands first would make the pause stale, and the clock run on.
        fields.pop("prompt", None)
    try:
        answer = stages.submit(stage_id, caller, type_, fields, arrival_of(request))
    except Stale:
        seat = fields.get("seat") if caller.role == "table" else caller.role
        if seat in SEATS and type_ not in commands.ACTIONS:
            stages.note_late_tap(stage_id, caller, read_seat(seat), type_, fields.get("prompt", ""))
        raise
    hub.let_frames_go_first(stage_id)
    return answer
