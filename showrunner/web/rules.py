"""The rules as a seat's own match has them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import re_path
from django.views.decorators.http import require_safe

from games.refusals import Illegal
from games.words import _
from showrunner import live
from showrunner.web import access
from showrunner.web.tablet import SEAT


@require_safe
def of_match(request: HttpRequest, stage_id: str, role: str) -> HttpResponse:
    """The text alone, to show over the seat."""
    moment = access.stage_page(stage_id)
    access.seat(stage_id, role, request.COOKIES)
    match = live.screen_for(moment, "house").match
    if match is None:
        raise Illegal(_("There is no match on this stage."))
    return render(request, "tablet/rules.html", {"game": match.game, "match": match})


urlpatterns = [re_path(rf"^{SEAT}rules$", of_match, name="tablet-rules")]
