"""Helps the host to give out an address that tablets can reach."""

import ipaddress
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from showrunner import stages
from showrunner.lib import network
from showrunner.models import Stage
from showrunner.web import access, links
from showrunner.web.asgi import reached

KNOWN = "address"
"""In the session: the laptop's address when the console first asked."""


def choice(stage: Stage, origin: str) -> dict[str, object]:
    """What the pairing dialog offers, and asks."""
    adapters, used = network.named_adapters(), urlsplit(origin).hostname
    is_virtual = any(each.address == used and not each.is_physical for each in adapters)
    return {
        "is_fixed": links.is_fixed(),
        "addresses": links.labelled(adapters, stage.address),
        "candidates": links.labelled(_candidates(stage, adapters)),
        "is_virtual": is_virtual and not links.is_fixed() and used not in reached.addresses,
    }


def _candidates(stage: Stage, adapters: list[network.Adapter]) -> list[network.Adapter]:
    """Those that the host has yet to choose between."""
    plausible = network.plausible(adapters)
    return plausible if plausible[1:] and not stage.address and not links.is_fixed() else []


@require_safe
@access.from_the_console
def warning(request: HttpRequest, moment: stages.Moment) -> HttpResponse:
    """If the laptop has lost the address that its screens were given, or has several to give."""
    adapters = network.adapters()
    now = [each.address for each in adapters]
    plausible = [each.address for each in network.plausible(adapters)]
    known = request.session.get(KNOWN)
    # A virtual machine's address gives way once the laptop has joined a real network.
    if now and (known is None or (known in now and known not in plausible)):
        request.session[KNOWN] = plausible[0]
    was = settings.BIND_ADDRESS or moment.stage.address or request.session.get(KNOWN, "")
    if not settings.PUBLIC_URL and was not in now and _is_on_a_network(was):
        others = [each.address for each in adapters if each.is_physical]
        return render(request, "console/parts/address.html", {"was": was, "now": others[:1]})
    if _candidates(moment.stage, adapters):
        return render(request, "console/parts/which_network.html")
    return HttpResponse(status=204)


@require_safe
@access.from_the_console
def unreached(request: HttpRequest, moment: stages.Moment) -> HttpResponse:
    """Asked for once a pairing code has been up a while. Empty when a device has got through."""
    address = urlsplit(links.origin(request, moment.stage)).hostname
    if settings.PUBLIC_URL or address in reached.addresses or address not in network.addresses():
        return HttpResponse()
    if "shown" in request.GET:  # or a screen reader would read it out at every poll
        return HttpResponse(status=204)
    return render(request, "console/parts/unreached.html", {"address": address})


def _is_on_a_network(name: str) -> bool:
    try:
        return not ipaddress.IPv4Address(name).is_loopback
    except ValueError:
        return False
