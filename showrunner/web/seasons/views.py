"""The host's pages of seasons."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from showrunner import stages
from showrunner.engine.fields import read_name
from showrunner.lib import spreadsheets
from showrunner.models import Stage
from showrunner.seasons import records, running, slate, tables
from showrunner.seasons.models import Season
from showrunner.seasons.view import SeasonView
from showrunner.web import access, bodies, links
from showrunner.web.downloads import attachment
from showrunner.web.forms import showing_refusals
from showrunner.web.seasons import context

NAMESAKES_SHOWN = 5


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "seasons/list.html", {"seasons": Season.objects.all()})


@require_safe
def season(request: HttpRequest, season_id: str) -> HttpResponse:
    view = SeasonView(running.find(season_id), on_air=False)
    link = links.origin(request) + reverse("members", args=[view.season.key])
    shown = context.of_season(view) | {
        "home": reverse("season", args=[season_id]),
        "is_host": True,
        "link": link,
        "is_local": links.is_this_machine_only(link),
        "stages": list(Stage.objects.filter(closed=False, for_guest=False).order_by("created_at")),
        "on_the_slate": running.current(),
        "A_PAGE": slate.A_PAGE,
        "namesakes": view.namesakes()[:NAMESAKES_SHOWN],
        "unmeasured": records.unmeasured().count(),
        "finales": view.season.finales.order_by("created_at"),
    }
    return render(request, "seasons/season.html", shown)


@require_safe
def person(request: HttpRequest, season_id: str, contestant_id: int) -> HttpResponse:
    view = SeasonView(running.find(season_id), on_air=False)
    shown = context.of_person(request, view, contestant_id)
    shown |= {"home": reverse("season", args=[season_id]), "is_host": True}
    return render(request, "seasons/contestant.html", shown)


@require_POST
def show_slate(request: HttpRequest, season_id: str) -> HttpResponse:
    """With no `page`, it takes the slate off."""
    running.find(season_id)
    page = request.POST.get("page")
    with showing_refusals(request):
        args = {"name": "season", "page": bodies.number(page)} if page else {}
        stage_id = read_name(request.POST.get("stage", ""), "stage")
        stages.submit(stage_id, access.host(request), "slate", args)
    return redirect("season", season_id)


@require_safe
def download(request: HttpRequest, season_id: str) -> HttpResponse:
    view = SeasonView(running.find(season_id), on_air=False)
    name = slugify(f"{view.season.name} standings", allow_unicode=True)
    sheet = spreadsheets.as_csv(tables.standings(view))
    return attachment(sheet, spreadsheets.CONTENT_TYPE, f"{name}.csv")
