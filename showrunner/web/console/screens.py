"""Pairing and links. Codes, links and keys are sent in these responses, and never in a frame."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from showrunner import stages
from showrunner.models import Stage
from showrunner.stages.pairing import CODE_LASTS_MS
from showrunner.web import access, links
from showrunner.web.console import addresses
from showrunner.web.taps import tap


@require_http_methods(["GET", "POST"])
@access.from_the_console
def pairing(request: HttpRequest, moment: stages.Moment) -> HttpResponse:
    """The pairing dialog, with the address that its links use. A POST chooses that address."""
    stage = moment.stage
    if request.method == "POST":
        stage = tap(request, stage.id, access.host(request), "settings").moment.stage
        request.session.pop(addresses.KNOWN, None)
    origin = links.origin(request, stage)
    context = {
        "stage": stage,
        "origin": origin,
        "is_local": links.is_this_machine_only(origin),
        **addresses.choice(stage, origin),
    }
    return render(request, "console/parts/pairing.html", context)


@require_POST
@access.from_the_console
def invite(request: HttpRequest, moment: stages.Moment, role: str) -> HttpResponse:
    answer = stages.submit(moment.stage.id, access.host(request), "invite", {"role": role})
    stage = answer.moment.stage
    seat, origin = stage.accesses.get(role=role), links.origin(request, stage)
    context = {
        "role": role,
        "code": seat.code,
        "path": links.path_of(seat),
        "origin": origin,
        "join": origin + reverse("join"),
        "minutes": CODE_LASTS_MS // 60_000,
        "epoch": stage.epochs.get(role, 0),
    }
    return render(request, "console/parts/invitation.html", context)


@require_safe
@access.from_the_console
def overlay_links(request: HttpRequest, moment: stages.Moment, role: str) -> HttpResponse:
    """The dialog has the house link. The broadcast link is fetched only if the host asks for it."""
    template = "console/parts/links.html" if role == "house" else "console/parts/layouts.html"
    return render(request, template, _links(request, moment.stage, role))


@require_safe
@access.from_the_console
def feeds(request: HttpRequest, moment: stages.Moment) -> HttpResponse:
    """What a mixer needs, away from the key that opens the overlay."""
    return render(request, "console/parts/feeds.html", _links(request, moment.stage, "house"))


def _links(request: HttpRequest, stage: Stage, role: str) -> dict[str, object]:
    path = links.path_of(stage.accesses.get(role=role))
    link = f"{links.origin(request, stage)}{path}"
    return {"stage": stage, "role": role, "path": path, "link": link}


@require_safe
@access.from_the_console
def keys(request: HttpRequest, moment: stages.Moment) -> HttpResponse:
    stage = moment.stage
    context = {
        "keys": dict(stage.accesses.order_by("id").values_list("role", "key")),
        "api": f"{links.origin(request, stage)}/api/v1/stages/{stage.id}",
    }
    return render(request, "console/parts/keys.html", context)
