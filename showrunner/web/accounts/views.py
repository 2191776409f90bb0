"""Hosts' accounts. Every host may do all of this: accounts are there to say who did what."""

from typing import Any

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.contrib.auth.models import User
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from games.refusals import Illegal
from games.words import _
from showrunner import accounts
from showrunner.models import HostToken
from showrunner.web import access, links, throttle
from showrunner.web.accounts.forms import HostForm
from showrunner.web.accounts.signing_in import CAME_BY_LINK, reconnect_consoles


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return _page(request)


@require_POST
def add(request: HttpRequest) -> HttpResponse:
    form = HostForm(request.POST)
    if not form.is_valid():
        return _page(request, 400, host_form=form)
    host = accounts.named(form.cleaned_data["name"])
    if not form.cleaned_data["password"]:
        return _page_with_link(request, host)
    host.set_password(form.cleaned_data["password"])
    host.save(update_fields=["password"])
    messages.success(request, gettext("%(name)s can now sign in.") % {"name": host.username})
    return redirect("accounts")


@require_POST
def password(request: HttpRequest) -> HttpResponse:
    throttle.passwords.spend(access.address_of(request))
    form = _password_form(request, request.POST)
    if not form.is_valid():
        return _page(request, 400, password_form=form)
    throttle.passwords.refund(access.address_of(request))
    auth.update_session_auth_hash(request, form.save())
    request.session.pop(CAME_BY_LINK, None)
    reconnect_consoles()
    messages.success(request, gettext("Your password is set. Your other browsers are signed out."))
    return redirect("accounts")


@require_POST
def link(request: HttpRequest, host_id: int) -> HttpResponse:
    """Make an invitation, and turn the account back on if it was off."""
    host = get_object_or_404(User, id=host_id)
    accounts.turn_on(host)
    return _page_with_link(request, host)


@require_POST
def turn_off(request: HttpRequest, host_id: int) -> HttpResponse:
    host = get_object_or_404(User, id=host_id)
    if host == request.user:
        raise Illegal(_("You cannot turn off your own account."))
    accounts.turn_off(host)
    reconnect_consoles()
    messages.success(request, gettext("%(name)s is turned off.") % {"name": host.username})
    return redirect("accounts")


@login_not_required
@require_POST
def token(request: HttpRequest) -> HttpResponse:
    access.host(request)  # htmx would follow a redirect, and show the sign-in page here
    return render(request, "accounts/token.html", {"token": accounts.new_token(_me(request))})


@require_POST
def revoke(request: HttpRequest, host_id: int) -> HttpResponse:
    HostToken.objects.filter(user=get_object_or_404(User, id=host_id), use="api").delete()
    messages.success(request, gettext("Those tokens no longer work."))
    return redirect("accounts")


def _me(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def _password_form(request: HttpRequest, sent: QueryDict | None = None) -> "SetPasswordForm[User]":
    """A host who came by a sign-in link is not asked for the old password, which may be lost."""
    me = _me(request)
    asks_for_old = me.has_usable_password() and not request.session.get(CAME_BY_LINK)
    form = PasswordChangeForm(me, sent) if asks_for_old else SetPasswordForm(me, sent)
    form.fields["new_password1"].help_text = gettext("At least 8 characters, and not a common one.")
    form.fields["new_password2"].help_text = ""
    return form


def _page_with_link(request: HttpRequest, host: User) -> HttpResponse:
    address = links.origin(request) + reverse("sign-in-once", args=[accounts.new_invitation(host)])
    return _page(request, invited=host, link=address, hours=accounts.LINK_HOURS)


def _page(request: HttpRequest, status: int = 200, **shown: Any) -> HttpResponse:
    everyone = User.objects.annotate(api_tokens=Count("tokens", filter=Q(tokens__use="api")))
    context = {
        "hosts": everyone.order_by("-is_active", "username"),
        "host_form": HostForm(),
        "password_form": _password_form(request),
    }
    return render(request, "accounts/page.html", context | shown, status=status)
