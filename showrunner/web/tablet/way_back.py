"""Redirects a paired device to its seat from other pages, to which the seat's cookie is not sent.

A second, site-wide cookie lists this browser's values of `Access.device`. These digests grant no
access: they only say which seats to point to, for as long as the browser still has those seats.
"""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from showrunner.engine.chain import digest
from showrunner.models import Access
from showrunner.web import access

MOST_SEATS = 6

_ENTRY = re.compile(r"([0-9a-f]{64})\.([0-9a-f]{8}|)")


def remember(request: HttpRequest, response: HttpResponse, device: str, link: str = "") -> None:
    """Add a device to the cookie, with a hash of its pairing link, which the database erases."""
    known = _read(request)
    marked = known.pop(device, "")
    entries = [(device, _mark(link) if link else marked), *known.items()][:MOST_SEATS]
    value = "-".join(f"{each}.{mark}" for each, mark in entries)
    flags = access.cookie_flags(request)
    response.set_cookie(access.WAY_BACK_COOKIE, value, access.SEAT_LASTS, path="/", **flags)


def seats(request: HttpRequest) -> list[Access]:
    """Leaves out practice tables, or a host who practised would be led away from signing in."""
    held = Access.objects.filter(
        device__in=_read(request), stage__closed=False, stage__for_guest=False
    )
    return list(held.select_related("stage").order_by("stage__name", "pk"))


def seat_taken_by(request: HttpRequest, link: str) -> Access | None:
    marks = _read(request)
    return next((seat for seat in seats(request) if marks[seat.device] == _mark(link)), None)


def lead_to(seat: Access) -> HttpResponse:
    return redirect("tablet", seat.stage_id, seat.role)


def _read(request: HttpRequest) -> dict[str, str]:
    """Each device's digest, and the short hash of its link if that is known."""
    return dict(_ENTRY.findall(request.COOKIES.get(access.WAY_BACK_COOKIE, ""))[:MOST_SEATS])


def _mark(link: str) -> str:
    return digest(link)[:8]
