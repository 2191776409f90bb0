"""Authentication. A view needs a signed-in host, unless it is marked `login_not_required`."""

import re
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.utils.crypto import constant_time_compare

from games.refusals import Unknown
from games.seats import ROLES, Role
from games.words import _
from showrunner import accounts, stages
from showrunner.audience import guests
from showrunner.engine.chain import digest
from showrunner.lib.sql import Param, Prepared
from showrunner.models import Access
from showrunner.stages.pairing import Pairing
from showrunner.web import throttle
from showrunner.web.errors import Unauthorised

View = Callable[..., HttpResponse]

SEAT_PATH = r"play/(?P<stage_id>\w+)/(?P<role>red|blue|table)/"
SEAT_COOKIE = "showrunner_seat"
PRACTICE_COOKIE = "showrunner_practice"
"""Set for a practice table: the page on which its player chose the game."""
WAY_BACK_COOKIE = "showrunner_way_back"
GUEST_COOKIE = "showrunner_guest_{}"
"""One for each stage, for the whole site, since the address at which guests join can change."""
SEAT_LASTS = 30 * 24 * 3600

# The stage's epochs come in the same query, so a renewal cannot fall between two reads.
_by_key = Prepared(Access.objects.select_related("stage").filter(key=Param("key")))
_of_role = Access.objects.filter(stage_id=Param("stage_id"), role=Param("role"))
_by_role = Prepared(_of_role.select_related("stage"))
_device_of = Prepared(_of_role.values_list("device", "device_label", "stage__language"))

_KEY = re.compile(r"[A-Za-z0-9_-]{32}")
_NOT_PAIRED = _("This device does not have the seat. Ask the host for a pairing code.")
_BROWSERS = {
    "OBS/": "OBS",
    "Edg": "Edge",
    "SamsungBrowser": "Samsung Internet",
    "Firefox/": "Firefox",
    "FxiOS": "Firefox",
    "Chrome/": "Chrome",
    "CriOS": "Chrome",
    "Safari/": "Safari",
}
_SYSTEMS = {
    "iPad": "iPad",
    "iPhone": "iPhone",
    "Android": "Android",
    "Windows": "Windows",
    "CrOS": "ChromeOS",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


def role_of(name: str) -> Role:
    return ROLES[ROLES.index(name)]


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def browser_of(user_agent: str) -> str:
    """From fixed lists, so that no text from a browser reaches a page or the journal."""
    browser = next((name for sign, name in _BROWSERS.items() if sign in user_agent), "Browser")
    system = next((name for sign, name in _SYSTEMS.items() if sign in user_agent), None)
    return f"{browser}/{system}" if system else browser


def host(request: HttpRequest) -> stages.Caller:
    """The signed-in host."""
    if not request.user.is_authenticated:
        raise Unauthorised(_("Sign in first."))
    return stages.Caller("host", by=request.user.get_username())


def stage_page(stage_id: str) -> stages.Moment:
    """Read a stage, and activate its language for the rest of the request."""
    moment = stages.look(stage_id)
    translation.activate(moment.stage.language)
    return moment


def from_the_console(view: View) -> View:
    """For a host's background requests, which get a refusal and not a redirect to sign in.

    The view gets the stage's `Moment` in place of its id.
    """

    @login_not_required
    @wraps(view)
    def checked(request: HttpRequest, stage_id: str, **route: str) -> HttpResponse:
        host(request)
        return view(request, stage_page(stage_id), **route)

    return checked


def bearer_key(request: HttpRequest) -> str | None:
    scheme, _space, key = request.headers.get("Authorization", "").partition(" ")
    return key.strip() if scheme.lower() == "bearer" and _KEY.fullmatch(key.strip()) else None


def bearer(request: HttpRequest, stage_id: str | None = None) -> stages.Caller:
    """The holder of a host token, or of a key to `stage_id` (to any stage, if that is None)."""
    if key := bearer_key(request):
        opened = Access.objects.filter(Q(key=key) | Q(guest_key=key))
        for stage, role in opened.values_list("stage_id", "role"):
            if stage_id in (None, stage):
                return stages.Caller(role, device="API")
        if name := accounts.name_for_token(key):
            return stages.Caller("host", by=name, device="API")
        for stage, id_ in guests.with_key(key).values_list("stage_id", "id"):
            if stage_id in (None, stage):
                return stages.Caller("guest", by=id_, device="API")
    throttle.wrong_keys.spend(address_of(request))
    raise Unauthorised(_("Send a valid key for this stage, as Authorization: Bearer KEY."))


def guest_key(stage_id: str, cookies: Mapping[str, str]) -> str | None:
    """The key that a phone was given with the form for joining. It is no guest's until then."""
    key = cookies.get(GUEST_COOKIE.format(stage_id), "")
    return key if _KEY.fullmatch(key) else None


def guest_id(stage_id: str, cookies: Mapping[str, str]) -> str:
    if key := guest_key(stage_id, cookies):
        for found in guests.with_key(key).filter(stage=stage_id).values_list("id", flat=True):
            return found
    raise guests.NotAGuest


def overlay(key: str) -> Access:
    """The `house` or `broadcast` access that a link's key opens."""
    access = next(iter(_by_key(key=key)), None) if _KEY.fullmatch(key) else None
    if access is None or access.role not in ("house", "broadcast"):
        raise Unknown(_("This link has been replaced. Ask the host for the new one."))
    return access


def seat(stage_id: str, role: str, cookies: Mapping[str, str]) -> Access:
    """The access of the device that is paired with this seat, if this is that device."""
    for access in _by_role(stage_id=stage_id, role=role):
        if _is_paired(access.device, cookies):
            return access
    raise Unauthorised(_NOT_PAIRED)


def seated(stage_id: str, role: str, cookies: Mapping[str, str]) -> stages.Caller:
    """Like `seat`, but reads only what a tap needs. It also activates the stage's language."""
    for device, label, language in _device_of(stage_id=stage_id, role=role):
        if _is_paired(device, cookies):
            translation.activate(language)
            return stages.Caller(role, device=label)
    raise Unauthorised(_NOT_PAIRED)


def _is_paired(device: str, cookies: Mapping[str, str]) -> bool:
    """In heats and their finale, a guest's own cookie is their seat's."""
    prefixes = (SEAT_COOKIE, GUEST_COOKIE.format(""))
    held = (value for name, value in cookies.items() if name.startswith(prefixes))
    return any(_KEY.fullmatch(c) and constant_time_compare(device, digest(c)) for c in held)


def hand_over(request: HttpRequest, pairing: Pairing) -> HttpResponse:
    """Send a newly paired device to its seat.

    The cookie is for that seat's path alone, so Red, Blue and the console can be tabs of one
    browser and no request carries more than one seat.
    """
    path = reverse("tablet", args=[pairing.stage_id, pairing.role])
    response = HttpResponse(status=303, headers={"Location": path})
    response.set_cookie(SEAT_COOKIE, pairing.cookie, SEAT_LASTS, path=path, **cookie_flags(request))
    return response


def cookie_flags(request: HttpRequest) -> dict[str, Any]:
    """For `set_cookie`: scripts cannot read the cookie, and other sites cannot post with it."""
    return {"secure": request.is_secure(), "httponly": True, "samesite": "Lax"}
