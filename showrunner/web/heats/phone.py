"""A guest sits out, comes back, or leaves."""

from contextlib import suppress

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from games.refusals import Illegal, Unknown
from showrunner import stages
from showrunner.engine.fields import read_choice
from showrunner.heats import actions
from showrunner.heats.swiss.book import STATES
from showrunner.web import access, throttle


@login_not_required
@require_POST
def choose(request: HttpRequest, stage_id: str) -> HttpResponse:
    caller = stages.Caller("guest", by=access.guest_id(stage_id, request.COOKIES))
    choice = read_choice(request.POST.get("choice"), "choice", tuple(STATES))
    throttle.changes_of_mind.spend(caller)
    # The heats may have ended since the page was drawn, which the next page will show.
    with suppress(Illegal, Unknown):
        actions.submit(stage_id, caller, choice, {})
    return HttpResponseRedirect(reverse("guest", args=[stage_id]), status=303)


@login_not_required
@require_safe
def leaving(request: HttpRequest, stage_id: str) -> HttpResponse:
    stage = access.stage_page(stage_id).stage
    access.guest_id(stage_id, request.COOKIES)
    return render(request, "heats/leaving.html", {"stage": stage})
