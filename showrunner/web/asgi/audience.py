"""Tells the audience's requests from the stage's, which are served first."""

import re

from django.conf import settings

from showrunner.web.access import WAY_BACK_COOKIE

_PATHS = re.compile(r"/watch/[^/]+/|/(static|uploads)/.*|/ping")


def is_the_audiences(path: str, cookies: str) -> bool:
    """A console or a tablet loads the same files, but has a host's or a paired device's cookie."""
    is_the_stages = settings.SESSION_COOKIE_NAME in cookies or WAY_BACK_COOKIE in cookies
    return not is_the_stages and _PATHS.fullmatch(path) is not None
