"""Refusals as HTTP answers: JSON for programs and taps, a page for people."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse

from games.refusals import Forbidden, Illegal, Malformed, Refusal, Unknown
from games.words import _
from showrunner.audience.guests import NotAGuest
from showrunner.journal import Damaged
from showrunner.lib.i18n import say

DISK_FULL = _("Not stored: the disk is full or failing. Free some space, and try again.")


class Unauthorised(Refusal):
    code = "unauthorised"


class WrongMethod(Refusal):
    code = "wrong_method"


class TooLarge(Refusal):
    code = "too_large"


class TooFast(Refusal):
    code = "too_fast"


class Unavailable(Refusal):
    """The action could not be stored. Sending it again with the same `id` is safe."""

    code = "unavailable"


_STATUSES = {
    Malformed: 400,
    Unauthorised: 401,
    NotAGuest: 401,
    Forbidden: 403,
    Unknown: 404,
    WrongMethod: 405,
    Illegal: 409,
    TooLarge: 413,
    TooFast: 429,
    Unavailable: 503,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "6"}}


def status_of(refusal: Refusal) -> int:
    return next(status for kind, status in _STATUSES.items() if isinstance(refusal, kind))


def refuse(request: HttpRequest, refusal: Refusal, status: int | None = None) -> HttpResponse:
    status, message = status or status_of(refusal), say(refusal.message)
    if request.path.startswith("/api/") or "text/html" not in request.headers.get("Accept", ""):
        error = {"error": {"code": refusal.code, "message": message}}
        return JsonResponse(error, status=status, headers=_HEADERS.get(status))
    # Rendered without the request's session, so that it works while the database is down.
    context = {"message": message, "status": status, "remedy": _remedy(refusal)}
    return render(None, "error.html", context, status=status)


def _remedy(refusal: Refusal) -> str | None:
    """The page on which a host sets a damaged match or tournament aside."""
    if not isinstance(refusal, Damaged):
        return None
    kind, _colon, id_ = refusal.chain.partition(":")
    return reverse(f"set-aside-{kind}", args=[id_]) if kind in ("match", "tournament") else None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, Malformed(_("That request could not be read.")))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, Forbidden(_("That is not yours to do.")))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, Unknown(_("There is nothing at this address.")))


def server_error(request: HttpRequest) -> HttpResponse:
    return refuse(request, Refusal(_("Something went wrong in the server. Try again.")), 500)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refuse(request, Forbidden(_("This page is out of date. Reload it, and try again.")))
