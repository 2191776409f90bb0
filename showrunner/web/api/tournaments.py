"""The tournament routes: enough for a Stream Deck to show the bracket and call matches."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse

from showrunner import stages
from showrunner.engine.chain import timestamp
from showrunner.engine.fields import read_token
from showrunner.tournaments import calling, loading
from showrunner.tournaments.knockout.bracket import Entrant, Side, Tie
from showrunner.web import bodies
from showrunner.web.api.serializers import as_json
from showrunner.web.api.views import route
from showrunner.web.tournaments.board import expected_finish


@route("GET", hosts_only=True)
def tournament(request: HttpRequest, caller: stages.Caller, stage_id: str) -> HttpResponse:
    stages.look(stage_id)
    found = calling.posting_of(stage_id).tournament
    book = loading.read(found)
    ties = book.bracket.ties if book.is_drawn else ()
    queue = book.bracket.queue(stage_id) if ties else []
    postings = found.postings.filter(stage__closed=False).select_related("stage")
    finish = expected_finish(found, book, [posting.stage for posting in postings])
    return JsonResponse(
        {
            "id": found.id,
            "name": found.name,
            "dry_run": found.is_dry_run,
            "next": _tie(queue[0]) if queue else None,
            "champion": _name(book.bracket.champion),
            "expected_finish": finish and timestamp(finish),
            "ties": [_tie(tie) for tie in ties],
        }
    )


@route("POST", hosts_only=True)
def next_match(request: HttpRequest, caller: stages.Caller, stage_id: str) -> HttpResponse:
    stages.look(stage_id)
    fields = request.GET.dict() | bodies.json_object(request)
    calling.next_match(stage_id, caller, read_token(fields.get("tie"), "tie"), fields.get("id"))
    view = as_json(stages.screen_for(stages.look(stage_id), "host"))
    return JsonResponse(view, status=201, json_dumps_params={"default": vars})


def _tie(tie: Tie) -> dict[str, Any]:
    return {
        "tie": tie.key,
        "title": str(tie.title),
        "state": tie.state,
        **{seat: _name(side) for seat, side in tie.sides.items()},
        "winner": _name(tie.winner),
        "match": tie.attempt and tie.attempt.match_id,
    }


def _name(side: Side) -> str | None:
    return side.label if isinstance(side, Entrant) else None
