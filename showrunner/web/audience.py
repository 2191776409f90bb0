"""Which requests are the audience's, and so wait for the stage's."""

import re

_PATHS = re.compile(r"/watch/[^/]+/|/(static|uploads)/.*|/ping")


def is_the_audiences(path: str, *, has_cookie: bool) -> bool:
    """A console or a tablet loads the same files, but has a cookie. No overlay is given one."""
    return not has_cookie and _PATHS.fullmatch(path) is not None
