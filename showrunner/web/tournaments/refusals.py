"""What every tournament page does with a refusal."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest

from games.refusals import Refusal, Unknown
from showrunner.lib.i18n import say


@contextmanager
def showing_refusals(request: HttpRequest) -> Iterator[None]:
    """A refusal becomes a notice on the page that follows, which keeps what was typed."""
    try:
        yield
    except Unknown:
        raise
    except Refusal as refusal:
        messages.error(request, say(refusal.message))
