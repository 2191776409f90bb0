"""The host's page of the tables, its buttons, and the heats' audit trail."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from showrunner import stages
from showrunner.engine.clock import to_datetime
from showrunner.heats import actions, loading
from showrunner.heats.swiss import trail
from showrunner.journal import Damaged
from showrunner.lib import arrivals
from showrunner.lib.i18n import isolated
from showrunner.web import access, bodies
from showrunner.web.downloads import json_file
from showrunner.web.heats import board
from showrunner.web.taps import read_tap


@require_safe
def page(request: HttpRequest, stage_id: str) -> HttpResponse:
    stage = access.stage_page(stage_id).stage
    if (heats := loading.open_on(stage_id)) is None:
        if request.headers.get("HX-Request"):
            return HttpResponse(status=204, headers={"HX-Refresh": "true"})
        return redirect("heats-new", stage_id)
    try:
        context = board.of(stage, heats, bodies.number(request.GET.get("round", "")))
    except Damaged as damage:
        return render(request, "heats/damaged.html", {"stage": stage, "why": damage.message})
    arrivals.give_way()
    return render(request, "heats/page.html", context)


@require_POST
@access.from_the_console
def action(request: HttpRequest, moment: stages.Moment, type_: str) -> HttpResponse:
    caller, stage_id = access.host(request), moment.stage.id
    actions.submit(stage_id, caller, type_, read_tap(request, stage_id, caller))
    # The show goes on from the console.
    leaves = (
        {"HX-Redirect": reverse("console", args=[stage_id])} if type_ in ("finale", "close") else {}
    )
    return HttpResponse(status=204, headers=leaves)


@require_safe
def audit(request: HttpRequest, heats_id: str) -> HttpResponse:
    heats = loading.find(heats_id)
    book = loading.read(heats)
    names = [isolated(entrant.name) for entrant in book.entrants]
    lines = [(e, to_datetime(e.at_ms), trail.tell(e, names.__getitem__)) for e in book.entries]
    return render(request, "heats/trail.html", {"heats": heats, "book": book, "lines": lines})


@require_safe
def export(request: HttpRequest, heats_id: str) -> HttpResponse:
    return json_file(loading.export(loading.find(heats_id)), f"heats-{heats_id}")
