"""A stage's heats."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse

from games.refusals import Forbidden
from games.words import _
from showrunner import stages
from showrunner.engine.chain import timestamp
from showrunner.engine.setup import show_options
from showrunner.heats import actions, forecast, loading, running
from showrunner.heats.swiss.book import Book
from showrunner.heats.view import rows_of
from showrunner.lib import world
from showrunner.web import bodies, throttle
from showrunner.web.api.views import fields_of, route


@route("GET", "POST")
def heats(request: HttpRequest, caller: stages.Caller, stage_id: str) -> HttpResponse:
    stages.look(stage_id)
    if request.method == "GET":
        return _respond(stage_id)
    if caller.role != "host":
        raise Forbidden(_("That is not yours to do."))
    running.create(stage_id, caller, bodies.json_object(request))
    return _respond(stage_id, 201)


@route("POST")
def action(request: HttpRequest, caller: stages.Caller, stage_id: str, type_: str) -> HttpResponse:
    (throttle.changes_of_mind if caller.role == "guest" else throttle.actions).spend(caller)
    stages.look(stage_id)
    actions.submit(stage_id, caller, type_, fields_of(request))
    if type_ == "close":
        return JsonResponse({})
    return _respond(stage_id, 201 if type_ == "next" else 200)


def _respond(stage_id: str, status: int = 200) -> HttpResponse:
    found = loading.require(stage_id)
    book = loading.read(found)
    standings = [
        {
            "guest": row.entrant.guest_id,
            "name": row.entrant.name,
            "points": row.points,
            "opponents_points": row.opponents_points,
            "state": row.entrant.state,
        }
        for row in rows_of(book)
    ]
    finish = None if book.is_finished else timestamp(forecast.finish(book, world.now()))
    body = {
        "id": found.id,
        "game": book.game.name,
        "options": show_options(book.game, book.options),
        "round": len(book.rounds),
        "rounds": book.length,
        "finished": book.is_finished,
        "expected_finish": finish,
        "tables": _tables(book),
        "standings": standings,
        "finale": found.finale_id,
    }
    return JsonResponse(body, status=status)


def _tables(book: Book) -> list[dict[str, Any]]:
    guest = [entrant.guest_id for entrant in book.entrants]
    tables: list[dict[str, Any]] = [
        {
            "table": table.number,
            **{seat: guest[number] for seat, number in table.pair.items()},
            "match": table.match_id,
            "stage": table.stage_id,
            "winner": table.result.winner or None,
            "over": table.is_over,
        }
        for table in book.tables
    ]
    if book.rounds and (bye := book.rounds[-1].bye) is not None:
        unseated = dict.fromkeys(("table", "blue", "match", "stage"))
        tables.append({**unseated, "red": guest[bye], "winner": "red", "over": True})
    return tables
