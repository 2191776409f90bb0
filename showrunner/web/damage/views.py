from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from showrunner import journal, stages
from showrunner.evenings import results
from showrunner.tournaments import damage, loading
from showrunner.web import access


@require_http_methods(["GET", "HEAD", "POST"])
def match(request: HttpRequest, match_id: str) -> HttpResponse:
    listed = get_object_or_404(results.matches().staged(), id=match_id)
    assert listed.stage_id
    moment = access.stage_page(listed.stage_id)
    if request.method == "POST":
        stages.submit(listed.stage_id, access.host(request), "set_aside", {"match": match_id})
        return redirect("set-aside-match", match_id)
    is_latest = moment.stage.match_id == match_id
    context = {
        "match": listed,
        "is_latest": is_latest,
        "damage": (moment.damage if is_latest else None) or journal.damage_to(match_id),
    }
    return render(request, "damage/match.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def tournament(request: HttpRequest, tournament_id: str) -> HttpResponse:
    if request.method == "POST":
        damage.set_aside(tournament_id, access.host(request))
        return redirect("set-aside-tournament", tournament_id)
    found = loading.find(tournament_id)
    context = {"tournament": found, "damage": damage.to(found)}
    return render(request, "damage/tournament.html", context)
