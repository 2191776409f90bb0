"""What pages embed: the retry script, with its Content-Security-Policy hash, and the favicon."""

from base64 import b64encode
from hashlib import sha256

from django.conf import settings
from markupsafe import Markup

from showrunner.web.static import files

_SOURCE = (settings.ASSETS / "static/live/retry.js").read_text(encoding="utf-8")

ALLOWED = f"'sha256-{b64encode(sha256(_SOURCE.encode()).digest()).decode()}'"


def retry_script() -> Markup:
    return Markup(f"<script>{_SOURCE}</script>")


def favicon() -> str:
    """A data URL, which saves every phone on the overlay one request."""
    return f"data:image/svg+xml;base64,{b64encode(files.contents()['set/favicon.svg']).decode()}"
