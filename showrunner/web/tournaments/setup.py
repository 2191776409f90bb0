"""Setting a tournament up: its entrants, its stages, and each round's game."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST

from games.refusals import Unknown
from games.words import _
from showrunner.lib import db, world
from showrunner.models import Contestant
from showrunner.tournaments import loading, running
from showrunner.tournaments.editing import editing
from showrunner.tournaments.knockout import forecast
from showrunner.tournaments.knockout.bracket import FEWEST, MOST
from showrunner.tournaments.knockout.titles import round_title
from showrunner.web import access
from showrunner.web.forms import posted, showing_refusals
from showrunner.web.tournaments import forms
from showrunner.web.tournaments.board import Finish, has_guests


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    data, roster = posted(request), list(Contestant.objects.roster())
    everyone = {"entrants": roster[:MOST], "seeded": any(each.seed for each in roster)}
    lineup = forms.LineupForm(data, initial=everyone)
    plan = forms.FirstPlanForm(data)
    stages = forms.StagesForm(data, initial={"stages": forms.free_stages()[:1]})
    if lineup.is_valid() & plan.is_valid() & stages.is_valid():
        caller, own_phones = access.host(request), stages.cleaned_data["own_phones"]
        with showing_refusals(request), db.writing():
            made = running.create(
                caller, lineup.lineup(), plan.plan(), paced_from=plan.paced_from()
            )
            joining = [stage.id for stage in stages.cleaned_data["stages"]]
            with editing(made.id, caller, joining) as edit:
                for stage_id in joining:
                    running.post(edit, stage_id, own_phones=own_phones)
            return redirect("tournament", made.id)
    context = {"lineup": lineup, "plan": plan, "stages": stages}
    return render(request, "tournaments/new.html", context)


@require_POST
def estimate(request: HttpRequest) -> HttpResponse:
    """How long the tournament in the form would take, as the form is filled in."""
    form, entrants = forms.FirstPlanForm(request.POST), request.POST.getlist("entrants")
    context: dict[str, Any] = {"entrants": len(entrants)}
    if form.is_valid() and FEWEST <= len(entrants) <= MOST:
        where = forms.StagesForm(request.POST)
        stages = list(where.cleaned_data["stages"]) if where.is_valid() else []
        length = forecast.whole_ms(
            len(entrants),
            form.plan(),
            len(stages),
            third_place="third_place" in request.POST,
            paced_from=form.paced_from(),
            has_guests=has_guests(stages),
        )
        context["finish"] = Finish(world.now() + length)
    return render(request, "tournaments/estimate.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def entrants(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = loading.find(tournament_id)
    book = loading.read(tournament)
    as_it_is = {
        "name": tournament.name,
        "entrants": book.contestant_ids,
        "seeded": book.is_seeded,
        "third_place": book.has_third_place,
    }
    lineup = forms.LineupForm(posted(request), initial=as_it_is, entered=book.contestant_ids)
    if book.is_by_places:
        lineup.fields["seeded"].label = gettext("Seed by the standings")
    why = forms.ReasonForm(posted(request))
    why.fields["reason"].required = book.is_drawn
    if lineup.is_valid() & why.is_valid():
        with showing_refusals(request), editing(tournament_id, access.host(request)) as edit:
            running.set_up_again(edit, lineup.lineup(), why.cleaned_data["reason"])
            return redirect("tournament", tournament_id)
    context = {"tournament": tournament, "book": book, "lineup": lineup, "why": why}
    return render(request, "tournaments/entrants.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def round_(request: HttpRequest, tournament_id: str, field: int) -> HttpResponse:
    tournament = loading.find(tournament_id)
    book = loading.read(tournament)
    if field not in book.fields:
        raise Unknown(_("This tournament has no such round."))
    plan, more = forms.PlanForm(posted(request), book.plan(field)), forms.RoundForm(posted(request))
    if plan.is_valid() & more.is_valid():
        with showing_refusals(request), editing(tournament_id, access.host(request)) as edit:
            running.plan_round(edit, field, plan.plan(), **more.cleaned_data)
            return redirect("tournament", tournament_id)
    context = {"tournament": tournament, "title": round_title(field), "plan": plan, "more": more}
    return render(request, "tournaments/round.html", context)
