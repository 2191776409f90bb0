"""Starting a season, its settings, its link and its finale."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST

from games.options import Count
from games.words import _
from showrunner.engine.fields import LONGEST_NAME
from showrunner.seasons import finale as finales
from showrunner.seasons import running
from showrunner.seasons.models import Season
from showrunner.seasons.results import Calendar
from showrunner.seasons.view import SeasonView
from showrunner.tournaments.knockout.bracket import MOST
from showrunner.web import access, bodies
from showrunner.web.forms import posted, showing_refusals
from showrunner.web.seasons.forms import FinaleForm, SeasonForm
from showrunner.web.tournaments.forms import PlanForm, free_stages

BEST_EVENINGS = 6
FINALISTS = Count("top", _("Finalists"), 4, most=MOST)


@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: HttpRequest, season_id: str | None = None) -> HttpResponse:
    season, calendar = running.find(season_id) if season_id else None, Calendar()
    form = SeasonForm(posted(request), calendar, _initial(season, calendar))
    if form.is_valid():
        with showing_refusals(request):
            if season:
                running.change(season, form.settings())
            return redirect("season", (season or running.start(form.settings())).id)
    return render(request, "seasons/settings.html", {"season": season, "form": form})


@require_POST
def delete(request: HttpRequest, season_id: str) -> HttpResponse:
    running.delete(running.find(season_id))
    messages.success(request, gettext("The season is deleted."))
    return redirect("seasons")


@require_POST
def renew_link(request: HttpRequest, season_id: str) -> HttpResponse:
    running.renew_link(running.find(season_id))
    messages.success(request, gettext("The members' link is new. The old one no longer works."))
    return redirect("season", season_id)


@require_http_methods(["GET", "HEAD", "POST"])
def finale(request: HttpRequest, season_id: str) -> HttpResponse:
    view = SeasonView(running.find(season_id), on_air=False)
    top = FINALISTS.store(bodies.number(request.GET.get("top") or str(FINALISTS.default)))
    name = gettext("%(season)s finale") % {"season": view.season.name}
    initial = {
        "name": name[:LONGEST_NAME],
        "entrants": [each.contestant.id for each in view.lines[:top]],
        "stage": free_stages().first(),
    }
    form, plan = FinaleForm(posted(request), view.lines, initial), PlanForm(posted(request))
    if form.is_valid() & plan.is_valid():
        data, caller = form.cleaned_data, access.host(request)
        people = [each.contestant for each in data["entrants"]]
        where = data["stage"] and data["stage"].id, data["own_phones"]
        with showing_refusals(request):
            made = finales.create(view.season, caller, data["name"], people, plan.plan(), *where)
            return redirect("tournament", made.id)
    ranks = [each.standing.rank for each in view.lines]
    is_cut_in_a_tie = 0 < top < len(ranks) and ranks[top - 1] == ranks[top]
    shown = {"season": view.season, "lines": view.lines, "form": form, "plan": plan}
    shown["shared_place"] = ranks[top] if is_cut_in_a_tie else None
    return render(request, "seasons/finale.html", shown)


def _initial(season: Season | None, calendar: Calendar) -> dict[str, Any]:
    if season is None:
        is_running = not Season.objects.filter(is_running=True).exists()
        tonight = [calendar.tonight] if is_running else []
        return {"best_evenings": BEST_EVENINGS, "is_running": is_running, "evenings": tonight}
    return vars(season) | {"evenings": list(filter(season.has, range(1, calendar.tonight + 1)))}
