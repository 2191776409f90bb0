"""What the pages that take a picture share."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.http import HttpRequest
from django.utils.translation import gettext

from games.refusals import Malformed
from games.words import _
from showrunner.lib.i18n import isolated
from showrunner.models import Contestant
from showrunner.web.errors import DISK_FULL, Unavailable


def picture(request: HttpRequest) -> bytes:
    if "picture" not in request.FILES:
        raise Malformed(_("Choose a picture first."))
    return bytes(request.FILES.getlist("picture")[0].read())


@contextmanager
def explaining_shortages() -> Iterator[None]:
    try:
        yield
    except OSError:
        raise Unavailable(DISK_FULL) from None
    except MemoryError:
        raise Unavailable(
            _("There is not enough free memory for that picture. Save a smaller copy.")
        ) from None


def photo_saved(contestant: Contestant) -> str:
    saved = gettext("Saved. The photo shows whenever %(name)s is on screen.")
    return saved % {"name": isolated(contestant.label)}
