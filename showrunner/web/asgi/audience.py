"""Tells the audience's requests from the stage's, which are served first."""

import re

from django.conf import settings

from showrunner.web.access import WAY_BACK_COOKIE

_ANSWERS = re.compile(r"/(guest|api/v1/stages)/\w+/actions/predict")
_PATHS = re.compile(
    r"/watch/[^/]+/|/(static|uploads|g|guest|members)/.*|/ping|/api/v1/stages/\w+/guests|"
    + _ANSWERS.pattern
)


def is_the_audiences(path: str, cookies: str) -> bool:
    """A console or a tablet loads the same files, but has a host's or a paired device's cookie."""
    is_the_stages = settings.SESSION_COOKIE_NAME in cookies or WAY_BACK_COOKIE in cookies
    return not is_the_stages and _PATHS.fullmatch(path) is not None


def is_an_answer(path: str) -> bool:
    return _ANSWERS.fullmatch(path) is not None
