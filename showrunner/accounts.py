"""Hosts are Django users. These are their API tokens and one-time sign-in links.

A link printed in the terminal signs in as soon as it is opened. An invitation, which one host sends
to another, needs a button press, since chat apps open links to preview them.
"""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils import timezone

from games.refusals import Malformed
from games.words import _
from showrunner.engine.chain import digest
from showrunner.engine.fields import read_name
from showrunner.lib import db, world
from showrunner.models import HostToken

FIRST_HOST = "host"
LINK_HOURS = 12
LINK_LASTS = timedelta(hours=LINK_HOURS)
_LINKS = ("link", "invite")


def named(name: str) -> User:
    """Get or create that host. A new account has no password, so it signs in only by a link."""
    defaults = {"password": make_password(None)}
    return User.objects.get_or_create(username=account_name(name), defaults=defaults)[0]


def account_name(name: str) -> str:
    """`name` as the sign-in form will look it up."""
    name = read_name(User.normalize_username(read_name(name)))
    if name == "bot":
        raise Malformed(_("The audit trail keeps the name “bot” for bots."))
    return name


def owner() -> User:
    """The account for the terminal's link: "host" or, if that is off, the last to sign in."""
    first = named(FIRST_HOST)
    if first.is_active:
        return first
    if latest := turned_on().order_by(F("last_login").desc(nulls_last=True), "pk").first():
        return latest
    # No account is on: the last two hosts turned each other off at the same moment.
    turn_on(first)
    return first


def why_not_first_host(owner: User) -> str | None:
    """A line for the terminal, if its link signs in another account than "host"."""
    if owner.username == FIRST_HOST:
        return None
    return (
        f'The account "{FIRST_HOST}" is turned off, so that link signs in {owner.username}. '
        f"For another host, run: {settings.COMMAND} link NAME"
    )


def turned_on() -> QuerySet[User]:
    return User.objects.filter(is_active=True)


def turn_off(user: User) -> None:
    """Also ends the user's password, sessions, links and tokens. `turn_on` restores none."""
    with db.writing():
        user.is_active = False
        # Django ends every session that began under another password, even an unusable one.
        user.set_unusable_password()
        user.save(update_fields=["is_active", "password"])
        HostToken.objects.filter(user=user).delete()


def turn_on(user: User) -> None:
    user.is_active = True
    user.save(update_fields=["is_active"])


def new_token(user: User) -> str:
    return _issue(user, "api")


def new_link(user: User) -> str:
    """The link's path."""
    return reverse("sign-in-once", args=[_issue(user, "link")])


def new_invitation(user: User) -> str:
    return _issue(user, "invite")


def name_for_token(token: str) -> str | None:
    found = HostToken.objects.filter(digest=digest(token), use="api", user__is_active=True)
    return next(iter(found.values_list("user__username", flat=True)), None)


def invitee(token: str) -> User | None:
    """The user whom this invitation is for. The invitation is not used up."""
    invitation = _links(token).filter(use="invite").select_related("user").first()
    return invitation.user if invitation else None


def use_link(token: str) -> User | None:
    links = _links(token)
    link = links.select_related("user").first()
    # Of two requests with one link, only one deletes it.
    return link.user if link and links.delete()[0] else None


def _links(token: str) -> QuerySet[HostToken]:
    return HostToken.objects.filter(
        digest=digest(token),
        use__in=_LINKS,
        user__is_active=True,
        created_at__gte=timezone.now() - LINK_LASTS,
    )


def _issue(user: User, use: str) -> str:
    HostToken.objects.filter(use__in=_LINKS, created_at__lt=timezone.now() - LINK_LASTS).delete()
    token = world.key()
    HostToken.objects.create(digest=digest(token), user=user, use=use, created_at=timezone.now())
    return token
