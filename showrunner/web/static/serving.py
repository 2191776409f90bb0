"""Serves static files and uploads from the event loop, so that they use no view's thread."""

import gzip
import mimetypes
import re
from functools import cache
from typing import Any

from django.conf import settings

from showrunner.lib import uploads
from showrunner.web.asgi.proxy import Application, Scope
from showrunner.web.static import files, scripts, styles

_FOR_EVER = "max-age=31536000, immutable"
_UPLOAD = re.compile(r"/uploads/(?P<file>[0-9a-f]{32}\.webp)")
# Python's own table. The module's functions also read Windows' registry, which can be wrong.
_TYPES = mimetypes.MimeTypes()

Answer = tuple[dict[str, str], bytes]


def with_static_files(application: Application) -> Application:
    files.version()  # reads every file now, instead of during the first request

    async def serve(scope: Scope, receive: Any, send: Any) -> None:
        found = scope["method"] in ("GET", "HEAD") and (_static(scope) or _upload(scope["path"]))
        if not found:
            await application(scope, receive, send)
            return
        headers, body = found
        headers = headers | {"Content-Length": str(len(body)), "X-Content-Type-Options": "nosniff"}
        encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
        await send({"type": "http.response.start", "status": 200, "headers": encoded})
        await send({"type": "http.response.body", "body": body})

    return serve


def _static(scope: Scope) -> Answer | None:
    """Accepts any hash or none, since a page from before an upgrade uses the old hash."""
    if not scope["path"].startswith(settings.STATIC_URL):
        return None
    asked = scope["path"].removeprefix(settings.STATIC_URL)
    folder, _, rest = asked.partition("/")
    name = asked if asked in files.contents() else rest
    if name not in files.contents():
        return None
    takes_gzip = b"gzip" in dict(scope["headers"]).get(b"accept-encoding", b"")
    headers, body = _prepared(name, takes_gzip)
    caching = f"public, {_FOR_EVER}" if folder == files.version() else "no-cache"
    return headers | {"Cache-Control": caching}, body


@cache
def _prepared(name: str, takes_gzip: bool) -> Answer:
    body, type_ = files.contents()[name], _TYPES.guess_type(name)[0] or "application/octet-stream"
    if name.endswith(".css"):
        body = styles.joined(name).encode()
    elif name in scripts.JOINED:
        body = scripts.joined(name).encode()
    headers = {
        "Content-Type": f"{type_}; charset=utf-8" if type_.startswith("text/") else type_,
        "Vary": "Accept-Encoding",
    }
    if takes_gzip:
        return headers | {"Content-Encoding": "gzip"}, gzip.compress(body, 6)
    return headers, body


def _upload(path: str) -> Answer | None:
    """Needs no sign-in, as the name is unguessable. A new picture always gets a new name."""
    if not (asked := _UPLOAD.fullmatch(path)):
        return None
    try:
        picture = uploads.path_of(asked["file"]).read_bytes()
    except FileNotFoundError:
        return None
    return {"Content-Type": "image/webp", "Cache-Control": f"private, {_FOR_EVER}"}, picture
