from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from games.refusals import Illegal
from showrunner.engine.fields import LONGEST_NAME
from showrunner.evenings import archive, closing, record, results
from showrunner.lib.i18n import say
from showrunner.models import Contestant, Match, Stage
from showrunner.stages import photos
from showrunner.web import access
from showrunner.web.downloads import streamed

A_PAGE = 25
EVENINGS_SHOWN = 5
PURPOSES = {
    "match": gettext_lazy("Results"),
    "rehearsal": gettext_lazy("Rehearsals"),
    "practice": gettext_lazy("Practice and dry runs"),
}


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    asked = request.GET
    text = asked.get("q", "")[:LONGEST_NAME].strip()
    purpose = asked["show"] if asked.get("show") in PURPOSES else "match"
    stage_id = asked.get("stage", "")
    stage = Stage.objects.filter(id=stage_id).first() if stage_id.isalnum() else None

    found = results.search(results.matches().filter(purpose=purpose), text)
    found = found.filter(stage=stage) if stage else found
    shown = Paginator(found.order_by("-created_at", "id"), A_PAGE).get_page(asked.get("page"))
    context = {
        "text": text,
        "purpose": purpose,
        "purposes": PURPOSES,
        "stage": stage,
        "page": shown,
        "evenings": record.latest(EVENINGS_SHOWN),
    }
    return render(request, "evenings/results.html", context)


@require_safe
def before_closing(request: HttpRequest) -> HttpResponse:
    matches, tournaments = closing.tonights_matches(), closing.tonights_tournaments()
    context = {
        "number": record.next_number(),
        "busy": closing.busy_stages(),
        "matches": len(matches),
        "cut_short": [
            tournament
            for tournament, book in tournaments
            if book and not tournament.closed and not book.bracket.is_over
        ],
        "damaged_stages": closing.damaged_stages(),
        "damaged_tournaments": [tournament for tournament, book in tournaments if not book],
        "damaged_evenings": record.damaged(),
        "set_aside": _set_aside_among(matches),
    }
    return render(request, "evenings/closing.html", context)


@require_POST
def close(request: HttpRequest, number: int) -> HttpResponse:
    try:
        closing.close(access.host(request), number)
    except Illegal as refusal:
        messages.error(request, say(refusal.message))
        return redirect("close-evening")
    return redirect("evening", number)


@require_safe
def evening(request: HttpRequest, number: int) -> HttpResponse:
    found = record.find(number)
    context = {
        "evening": found,
        "has_photos": Contestant.objects.exclude(photo="").exists(),
        "set_aside": _set_aside_among(found.matches),
    }
    return render(request, "evenings/evening.html", context)


@require_safe
def download(request: HttpRequest, number: int) -> HttpResponseBase:
    found = record.find(number)
    return streamed(request, archive.pieces(found), "application/zip", archive.name_of(found))


@require_POST
def delete_photos(request: HttpRequest, number: int) -> HttpResponse:
    record.find(number)
    photos.delete_all(access.host(request))
    messages.success(request, gettext("The photos are deleted."))
    return redirect("evening", number)


def _set_aside_among(ids: list[str]) -> list[Match]:
    set_aside = Match.objects.filter(ended=Match.SET_ASIDE).order_by("created_at")
    return [match for match in set_aside if match.id in ids]
