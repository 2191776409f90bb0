"""A stage's guests: joining, and the host's list of them."""

from django.http import HttpRequest, HttpResponse, JsonResponse

from games.refusals import Forbidden
from games.words import _
from showrunner import stages
from showrunner.audience import guests
from showrunner.lib import world
from showrunner.web import access, bodies, links, throttle
from showrunner.web.api.views import route


@route("GET", "POST")
def stage_guests(request: HttpRequest, caller: stages.Caller, stage_id: str) -> HttpResponse:
    if (request.method, caller.role) == ("POST", "house"):
        return _join(request, stage_id)
    if (request.method, caller.role) == ("GET", "host"):
        return _listed(stage_id)
    raise Forbidden(_("That is not yours to do."))


def _join(request: HttpRequest, stage_id: str) -> HttpResponse:
    throttle.joins.spend(access.address_of(request))
    name, key = (request.GET.dict() | bodies.json_object(request)).get("name"), world.key()
    return JsonResponse({"id": guests.join(stage_id, name, key).id, "key": key}, status=201)


def _listed(stage_id: str) -> HttpResponse:
    screen = stages.screen_for(stages.look(stage_id), "host")
    listed = [
        {
            **{name: getattr(each, name) for name in ("id", "number", "name", "points", "rank")},
            "approved": each.is_approved,
        }
        for each in screen.audience.places.values()
    ]
    link = links.for_guests(screen.stage) if screen.stage.audience_code else None
    return JsonResponse({"link": link, "guests": listed})
