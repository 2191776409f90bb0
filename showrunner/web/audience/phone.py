"""A guest's phone: joining, the live page, and an answer."""

from contextlib import suppress

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.refusals import Refusal, Unknown
from games.words import _
from showrunner import stages
from showrunner.audience import answers, guests, phones
from showrunner.lib import limits, world
from showrunner.lib.i18n import say
from showrunner.models import Stage
from showrunner.stages import pairing
from showrunner.web import access, throttle
from showrunner.web.errors import status_of
from showrunner.web.sockets.guest_frames import GuestFrame


@login_not_required
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, code: str) -> HttpResponse:
    address = access.address_of(request)
    try:
        throttle.audience_codes.spend(address)
        stage = guests.stage_with_code(code)
        throttle.audience_codes.refund(address)
    except Refusal as refusal:
        return _outside(request, refusal)
    translation.activate(stage.language)
    if request.method != "POST":
        with suppress(guests.NotAGuest):
            access.guest_id(stage.id, request.COOKIES)
            return redirect("guest", stage.id)
    # The key comes with the form. So a phone whose reply was lost is still that guest.
    key = access.guest_key(stage.id, request.COOKIES) or world.key()
    response = _enter(request, stage, key) if request.method == "POST" else _form(request, stage)
    return _with_key(request, response, stage.id, key)


@login_not_required
@require_http_methods(["GET", "HEAD", "POST"])
def take_over(request: HttpRequest, stage_id: str, token: str) -> HttpResponse:
    """Opening the link changes nothing, since cameras and chat apps open links to preview them."""
    stage = access.stage_page(stage_id).stage
    try:
        guest = phones.guest_with(stage_id, token)
        if request.method != "POST":
            return render(
                request, "audience/phone/take_over.html", {"stage": stage, "guest": guest}
            )
        key = world.key()
        pairing.follow_phone(guest.key, phones.move(stage_id, token, key, _browser(request)))
    except Unknown as refusal:
        return _outside(request, refusal)
    response = HttpResponseRedirect(reverse("guest", args=[stage_id]), status=303)
    return _with_key(request, response, stage_id, key)


@login_not_required
@gzip_page
@require_safe
def page(request: HttpRequest, stage_id: str) -> HttpResponse:
    moment = access.stage_page(stage_id)
    try:
        guest_id = access.guest_id(stage_id, request.COOKIES)
        frame = GuestFrame(stages.screen_for(moment, "house"))
        if (guest := frame.guest(guest_id)) is None:
            raise guests.NotAGuest
    except guests.NotAGuest as refusal:
        if moment.stage.closed or not moment.stage.audience_code:
            refusal.message = _("That is all for tonight. Thank you for playing.")
        return _outside(request, refusal)
    if guest.seat:
        return redirect(guest.seat)
    context = {
        "stage": frame.screen.stage,
        "drawn": frame.regions(guest),
        "state": frame.state(guest),
    }
    return render(request, "audience/phone/page.html", context)


@login_not_required
@require_POST
def predict(request: HttpRequest, stage_id: str) -> HttpResponse:
    key = access.guest_key(stage_id, request.COOKIES)
    if key is None:
        raise guests.NotAGuest
    try:
        throttle.answers.spend(key)
        answers.predict(stage_id, key, request.POST.dict())
    except guests.NotAGuest:
        throttle.wrong_keys.spend(access.address_of(request))
        raise
    except Refusal:
        access.stage_page(stage_id)  # for its language, which only a refusal needs
        raise
    return HttpResponse(status=204)


def _enter(request: HttpRequest, stage: Stage, key: str) -> HttpResponse:
    typed = request.POST.get("name", "")
    try:
        throttle.joins.spend(access.address_of(request))
        name = guests.read_name(typed, f"“{gettext('Your name')}”")
        guests.join(stage.id, name, key, _browser(request))
    except Refusal as refusal:
        return _form(request, stage, status_of(refusal), name=typed, error=say(refusal.message))
    return HttpResponseRedirect(reverse("guest", args=[stage.id]), status=303)


def _form(request: HttpRequest, stage: Stage, status: int = 200, **shown: str) -> HttpResponse:
    context = {"stage": stage, "shut": guests.unless_joinable(stage), "longest": limits.GUEST_NAME}
    return render(request, "audience/phone/join.html", context | shown, status=status)


def _outside(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    context = {"why": say(refusal.message)}
    return render(request, "audience/phone/outside.html", context, status=status_of(refusal))


def _browser(request: HttpRequest) -> str:
    return access.browser_of(request.headers.get("User-Agent", ""))


def _with_key(
    request: HttpRequest, response: HttpResponse, stage_id: str, key: str
) -> HttpResponse:
    cookie = access.GUEST_COOKIE.format(stage_id)
    response.set_cookie(cookie, key, access.SEAT_LASTS, **access.cookie_flags(request))
    return response
