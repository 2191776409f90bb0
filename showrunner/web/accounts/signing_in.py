"""Signing hosts in and out."""

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from games.words import _
from showrunner import accounts, stages
from showrunner.models import Stage
from showrunner.web import access, throttle
from showrunner.web.errors import Unauthorised

CAME_BY_LINK = "came_by_link"
STAY = "stay"
"""A query flag on the link that `serve` opens: a signed-in host keeps their own account."""


def reconnect_consoles() -> None:
    """Close every console's socket. Only consoles that are still signed in can reconnect."""
    for stage_id in Stage.objects.filter(closed=False).values_list("id", flat=True):
        with stages.changing(stage_id) as change:
            change.cut_off("host")


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"

    def post(self, request: HttpRequest, *args: str, **kwargs: str) -> HttpResponse:
        throttle.passwords.spend(access.address_of(request))
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        throttle.passwords.refund(access.address_of(self.request))
        return super().form_valid(form)


@login_not_required
@require_http_methods(["GET", "POST"])
def sign_in_once(request: HttpRequest, token: str) -> HttpResponse:
    if request.method == "GET" and (invited := accounts.invitee(token)):
        return render(request, "accounts/sign_in_once.html", {"invited": invited})
    if user := accounts.use_link(token):
        # Signing in changes the CSRF token, and the browser's open pages could then post nothing.
        stays = request.user == user or (request.user.is_authenticated and STAY in request.GET)
        if not stays:
            auth.login(request, user)
        if request.user == user:
            request.session[CAME_BY_LINK] = True
    elif not request.user.is_authenticated:
        raise Unauthorised(
            _(
                "This sign-in link has been used or has run out. Ask a host for a new one, "
                "or run “%(command)s link” on the server.",
                command=settings.COMMAND,
            )
        )
    return redirect("home")


@login_not_required
@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    was_signed_in = request.user.is_authenticated
    auth.logout(request)
    if was_signed_in:
        reconnect_consoles()
    return redirect("sign-in")
