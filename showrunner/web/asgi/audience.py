"""Tells the audience's requests from the stage's, which are served first."""

import re

from django.conf import settings

from showrunner.web.access import GUEST_COOKIE, WAY_BACK_COOKIE

_ANSWERS = re.compile(r"/(guest|api/v1/stages)/\w+/actions/predict")
_PATHS = re.compile(
    r"/watch/[^/]+/|/(static|uploads|g|guest|members)/.*|/ping|/api/v1/stages/\w+/guests|"
    + _ANSWERS.pattern
)
_SEAT_PAGE = re.compile(r"/play/\w+/(red|blue)/")


def is_the_audiences(path: str, cookies: str) -> bool:
    """A console or a tablet loads the same files, but has a host's or a paired device's cookie."""
    is_the_stages = settings.SESSION_COOKIE_NAME in cookies or WAY_BACK_COOKIE in cookies
    is_in_heats = GUEST_COOKIE.format("") in cookies and _SEAT_PAGE.fullmatch(path)
    return not is_the_stages and bool(is_in_heats or _PATHS.fullmatch(path))


def is_an_answer(path: str) -> bool:
    return _ANSWERS.fullmatch(path) is not None
