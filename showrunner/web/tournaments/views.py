"""The list of tournaments, a tournament's own page with its buttons, and its audit trail."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from games.refusals import Illegal, Stale, Unknown
from games.words import _
from showrunner import stages
from showrunner.engine.clock import to_datetime
from showrunner.engine.fields import read_name
from showrunner.lib.i18n import isolated
from showrunner.tournaments import calling, loading, running
from showrunner.tournaments.editing import editing
from showrunner.tournaments.knockout import trail
from showrunner.tournaments.models import Tournament
from showrunner.web import access
from showrunner.web.downloads import json_file
from showrunner.web.forms import showing_refusals
from showrunner.web.tournaments import board, forms

A_PAGE = 25


@require_safe
def tournaments(request: HttpRequest) -> HttpResponse:
    newest = Paginator(Tournament.objects.order_by("closed", "-created_at"), A_PAGE)
    page = newest.get_page(request.GET.get("page"))
    return render(request, "tournaments/list.html", {"page": page})


@require_safe
def tournament(request: HttpRequest, tournament_id: str) -> HttpResponse:
    context = board.of(loading.find(tournament_id))
    if request.GET.get("seen") == context["seen"]:
        return HttpResponse(status=204)
    return render(request, "tournaments/page.html", context | {"free": forms.free_stages()})


@require_POST
def action(request: HttpRequest, tournament_id: str, type_: str) -> HttpResponse:
    caller, sent = access.host(request), request.POST
    joining = [each for each in sent.getlist("stage") if each.isalnum()]
    with showing_refusals(request), editing(tournament_id, caller, joining) as edit:
        match type_:
            case "draw":
                running.make_draw(edit, sent.get("commitment"))
            case "dry_run":
                running.begin_dry_run(edit)
            case "reset":
                running.reset(edit, sent.get("reason", ""))
            case "close":
                running.close(edit)
            case "post" | "phones":
                stage_id = read_name(sent.get("stage"), "stage")
                change = running.post if type_ == "post" else running.use_phones
                change(edit, stage_id, own_phones="own_phones" in sent)
            case "release":
                running.release(edit, read_name(sent.get("stage"), "stage"))
            case _:
                raise Unknown(_("There is no such action."))
    return redirect("tournament", tournament_id)


@require_POST
@access.from_the_console
def next_match(request: HttpRequest, moment: stages.Moment) -> HttpResponse:
    """The Next match button of the console or the tournament's page, which names its tie."""
    caller, stage_id = access.host(request), moment.stage.id
    key, stamp = request.GET.get("tie"), request.GET.get("stamp")
    try:
        calling.next_match(stage_id, caller, key, request.POST.get("id"), stamp)
    except Stale:
        # Redraw the stale button: a change on another stage does not always redraw this stage.
        with stages.changing(stage_id) as change:
            change.touch()
        raise
    return HttpResponse(status=204)


@require_safe
def audit(request: HttpRequest, tournament_id: str) -> HttpResponse:
    found = loading.find(tournament_id)
    book = loading.read(found)
    lines = [
        (entry, to_datetime(entry.at_ms), trail.tell(entry, isolated)) for entry in book.entries
    ]
    context = {"tournament": found, "book": book, "lines": lines}
    return render(request, "tournaments/trail.html", context)


@require_safe
def export(request: HttpRequest, tournament_id: str) -> HttpResponse:
    found = loading.find(tournament_id)
    whole = loading.export(found)
    if whole is None:
        raise Illegal(_("The export opens once the draw is made."))
    return json_file(whole, f"tournament-{found.id}")
