"""Keeps a browser signed in when its cookies were given out under another name.

Each installation has names of its own. Those of 1.0.0 had no suffix, and a restored or moved
database has a new one.
"""

from contextlib import suppress

from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.models import Session
from django.db import Error as DatabaseError
from django.http import HttpRequest
from django.utils import timezone


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        if keys := _under_other_names(request, settings.SESSION_COOKIE_NAME):
            ours = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
            # Whichever view needs the database will say that it is away.
            with suppress(DatabaseError):
                if session := ours.first():
                    request.session = self.SessionStore(session.pk)
                    request.session.modified = True  # sends it back under this installation's name
        # A page that is still open has a token that fits the old cookie.
        if secrets := _under_other_names(request, settings.CSRF_COOKIE_NAME):
            request.COOKIES[settings.CSRF_COOKIE_NAME] = secrets[-1]


def _under_other_names(request: HttpRequest, name: str) -> list[str]:
    """Oldest first, as browsers send them. None are wanted once it has come under its own."""
    if name in request.COOKIES:
        return []
    stem = name.rpartition("_")[0]
    return [value for other, value in request.COOKIES.items() if other.startswith(stem)]
