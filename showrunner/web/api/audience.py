"""A stage's guests: joining, predicting, and the host's list of them."""

from contextlib import suppress

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt

from games.refusals import Forbidden
from games.words import _
from showrunner import stages
from showrunner.audience import answers, guests
from showrunner.lib import world
from showrunner.web import access, bodies, links, throttle
from showrunner.web.api import views


@views.route("GET", "POST")
def stage_guests(request: HttpRequest, caller: stages.Caller, stage_id: str) -> HttpResponse:
    if (request.method, caller.role) == ("POST", "house"):
        return _join(request, stage_id)
    if (request.method, caller.role) == ("GET", "host"):
        return _listed(stage_id)
    raise Forbidden(_("That is not yours to do."))


@login_not_required
@csrf_exempt  # a bearer key is never sent automatically, as a cookie is
def predict(request: HttpRequest, stage_id: str) -> HttpResponse:
    """The key is checked as the answer is stored, which saves a query for each of a room's."""
    key = access.bearer_key(request)
    if key and request.method == "POST":
        throttle.answers.spend(key)
        with suppress(guests.NotAGuest):
            stored = answers.predict(stage_id, key, views.fields_of(request))
            caller = stages.Caller("guest", by=stored.guest_id)
            return views.respond(views.view_of(stages.moment_of(stored.stage), caller))
    return views.action(request, stage_id=stage_id, type_="predict")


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
