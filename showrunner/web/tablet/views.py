from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import catalogue
from games.refusals import Illegal, Refusal, Unknown
from games.words import _
from showrunner import stages
from showrunner.engine.chain import digest
from showrunner.lib.i18n import say, speaking
from showrunner.models import Stage
from showrunner.stages import pairing
from showrunner.web import access, throttle
from showrunner.web.errors import Unauthorised, status_of
from showrunner.web.sockets import first_frames, frames
from showrunner.web.tablet import way_back
from showrunner.web.taps import tap


@login_not_required
@require_http_methods(["GET", "POST"])
def join(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":
        return _join_page(request)
    code, address = request.POST.get("code", ""), access.address_of(request)
    try:
        throttle.codes.spend(address)
        link = pairing.by_code(code).link
        throttle.codes.refund(address)
        return _take(request, link)
    except Refusal as refusal:
        return _join_page(request, status_of(refusal), code=code, error=say(refusal.message))


@login_not_required
@require_http_methods(["GET", "POST"])
def take_seat(request: HttpRequest, link: str) -> HttpResponse:
    """Opening the link changes nothing, since cameras and chat apps open links to preview them."""
    try:
        if request.method == "POST":
            return _take(request, link)
        seat = pairing.by_link(link)
    except Unknown as refusal:
        if own := way_back.seat_taken_by(request, link):
            return way_back.lead_to(own)
        if way_back.seats(request):
            return _join_page(request, status_of(refusal), notice=say(refusal.message))
        raise
    screen = stages.screen_for(access.stage_page(seat.stage_id), "house")
    context = {"role": seat.role, "stage": screen.stage, "match": screen.match}
    return render(request, "tablet/take_seat.html", context)


@login_not_required
@require_safe
def seat_page(request: HttpRequest, stage_id: str, role: str) -> HttpResponse:
    try:
        seat = access.seat(stage_id, role, request.COOKIES)
    except Unauthorised as refusal:
        if home := _guests_home(request, access.stage_page(stage_id).stage):
            return redirect("guest", home)
        was_practice = request.get_signed_cookie(access.PRACTICE_COOKIE, "")
        shown = {"why": say(refusal.message), "was_practice": was_practice}
        return render(request, "tablet/signed_out.html", shown, status=401)
    # The stage came with the seat, in one query, so a device never sees state from after losing it.
    screen = stages.screen_for(stages.moment_of(seat.stage), access.role_of(role))
    translation.activate(seat.stage.language)
    drawn: dict[str, str] = {}
    with speaking(seat.stage.language):
        context = frames.page_context(screen) | {"regions": drawn}
        response = render(request, "tablet/page.html", context)
    if seat.stage.parent_id:
        first_frames.keep(frames.Frame(screen, drawn=drawn))
    else:
        # Set here too, since a device that was paired under 1.0.0 lacks this cookie. It would put
        # every phone in the heats ahead of the audience, and those find their own way.
        way_back.remember(request, response, seat.device)
    return response


@login_not_required
@require_POST
def seat_action(request: HttpRequest, stage_id: str, role: str, type_: str) -> HttpResponse:
    tap(request, stage_id, access.seated(stage_id, role, request.COOKIES), type_)
    return HttpResponse(status=204)


@login_not_required
@require_safe
def rules(request: HttpRequest, name: str) -> HttpResponse:
    if name not in catalogue():
        raise Unknown(_("There is no such game."))
    context = {"game": catalogue()[name], "games": catalogue().values()}
    return render(request, "tablet/rules_page.html", context)


@login_not_required
@require_safe
def match_rules(request: HttpRequest, stage_id: str, role: str) -> HttpResponse:
    """The rules with this match's options, as a fragment for a dialog on the seat's page."""
    moment = access.stage_page(stage_id)
    access.seat(stage_id, role, request.COOKIES)
    match = stages.screen_for(moment, "house").match
    if match is None:
        raise Illegal(_("There is no match on this stage."))
    return render(request, "tablet/rules.html", {"game": match.game, "match": match})


def _guests_home(request: HttpRequest, stage: Stage) -> str | None:
    """The stage to which a guest's phone goes back after its match."""
    if stage.parent_id:
        return stage.parent_id
    is_a_guest = access.guest_key(stage.id, request.COOKIES) is not None
    return stage.id if is_a_guest and access.SEAT_COOKIE not in request.COOKIES else None


def _take(request: HttpRequest, link: str) -> HttpResponse:
    browser = access.browser_of(request.headers.get("User-Agent", ""))
    paired = pairing.take_seat(link, browser)
    response = access.hand_over(request, paired)
    way_back.remember(request, response, digest(paired.cookie), link)
    return response


def _join_page(request: HttpRequest, status: int = 200, **shown: str) -> HttpResponse:
    context = {"seats": way_back.seats(request), **shown}
    return render(request, "tablet/join.html", context, status=status)
