"""The host's page of a stage's guests."""

from typing import Any
from urllib.parse import urljoin

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy, ngettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.refusals import Malformed
from showrunner import stages
from showrunner.audience import guests, phones
from showrunner.audience.scores import Place
from showrunner.lib import limits, names
from showrunner.lib.i18n import say
from showrunner.roster import guests as roster_guests
from showrunner.web import access, bodies, links
from showrunner.web.audience.forms import WifiForm
from showrunner.web.forms import posted, showing_refusals
from showrunner.web.taps import tap

AT_ONCE = 100
LISTS = {
    "arrivals": gettext_lazy("As they arrive"),
    "waiting": gettext_lazy("Waiting for approval"),
    "leaders": gettext_lazy("Leaders"),
}
_ROW = {"plain_name": guests.plain_name, "longest": limits.GUEST_NAME}


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, stage_id: str) -> HttpResponse:
    """A POST sets the Wi-Fi."""
    screen = stages.screen_for(access.stage_page(stage_id), "host")
    stage = screen.stage
    form = WifiForm(posted(request), stage)
    if form.is_valid():
        try:
            stages.submit(stage_id, access.host(request), "wifi", form.cleaned_data)
        except Malformed as refusal:
            form.add_error(None, say(refusal.message))
        else:
            messages.success(request, gettext("The Wi-Fi is saved."))
            return redirect("guests", stage_id)
    link = links.for_guests(stage) if stage.audience_code else None
    context = {
        **_listing(request, screen),
        "lists": LISTS,
        "wifi": form,
        "link": link,
        "is_local": link and links.is_this_machine_only(link),
    }
    return render(request, "audience/host/page.html", context, status=400 if form.errors else 200)


@require_safe
@access.from_the_console
def arrivals(request: HttpRequest, moment: stages.Moment) -> HttpResponse:
    """The rows after those on the page. They go at its end, so no key moves under a finger."""
    context = _listing(request, stages.screen_for(moment, "host"))
    if not context["rows"] and request.GET.get("seen") == str(moment.stage.guests_version):
        return HttpResponse(status=204)
    return render(request, "audience/host/arrivals.html", context)


@require_POST
@access.from_the_console
def action(request: HttpRequest, moment: stages.Moment, type_: str) -> HttpResponse:
    """Answers with the guest's row, or else has the page loaded again."""
    answer = tap(request, moment.stage.id, access.host(request), type_)
    if "guest" not in request.POST:
        return HttpResponse(status=204, headers={"HX-Refresh": "true"})
    guest = stages.screen_for(answer.moment, "host").audience.places.get(request.POST["guest"])
    return render(request, "audience/host/row.html", {"guest": guest, **_ROW})


@require_safe
def another_phone(request: HttpRequest, stage_id: str, guest_id: str) -> HttpResponse:
    stage = access.stage_page(stage_id).stage
    guest = guests.find(stage, guest_id)
    path = reverse("guest-take-over", args=[stage_id, phones.token_for(guest)])
    context = {"stage": stage, "guest": guest, "link": urljoin(links.for_guests(stage), path)}
    return render(request, "audience/host/another_phone.html", context)


@require_POST
def add_to_roster(request: HttpRequest, stage_id: str) -> HttpResponse:
    access.stage_page(stage_id)
    with showing_refusals(request):
        added = roster_guests.add(stage_id, access.host(request))
        told = ngettext("%(n)s guest joins the roster.", "%(n)s guests join the roster.", added)
        nobody = gettext("Nobody is new to the roster.")
        messages.success(request, told % {"n": added} if added else nobody)
    return redirect("guests", stage_id)


def _listing(request: HttpRequest, screen: stages.Screen) -> dict[str, Any]:
    asked, best_first = request.GET, list(screen.audience.places.values())
    show = asked["show"] if asked.get("show") in LISTS else "arrivals"
    text, after = asked.get("q", "").strip(), bodies.number(asked.get("after", ""))
    found = [each for each in best_first if names.key(text) in each.name_key]
    rows = _rows(found, show, after if isinstance(after, int) else None)
    return {
        "stage": screen.stage,
        "total": len(best_first),
        "waiting": screen.audience.waiting,
        "show": show,
        "text": text,
        "rows": rows,
        "has_more": show != "waiting" and len(found) > len(rows),
        "last": rows[-1].number if rows else after or 0,
        **_ROW,
    }


def _rows(best_first: list[Place], show: str, after: int | None) -> list[Place]:
    if show == "leaders":
        return best_first[:AT_ONCE]
    rows = sorted((e for e in best_first if e.number > (after or 0)), key=lambda each: each.number)
    if show == "waiting":
        return [each for each in rows if not each.is_approved][:AT_ONCE]
    return rows[-AT_ONCE:] if after is None else rows[:AT_ONCE]
