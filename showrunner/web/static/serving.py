"""Answers for static files on the event loop, so that none of them takes a view's thread."""

import gzip
import mimetypes
from functools import cache
from typing import Any

from django.conf import settings

from showrunner.web.proxy import Application, Scope
from showrunner.web.static import files, scripts, styles

# Python's own table. The module's functions also read Windows' registry, which can be wrong.
_TYPES = mimetypes.MimeTypes()

Headers = list[tuple[bytes, bytes]]


def with_static_files(application: Application) -> Application:
    hashed = f"{settings.STATIC_URL}{files.version()}/"

    async def serve(scope: Scope, receive: Any, send: Any) -> None:
        name = _name_at(scope["path"]) if scope["method"] in ("GET", "HEAD") else None
        if name is None:
            await application(scope, receive, send)
            return
        takes_gzip = b"gzip" in dict(scope["headers"]).get(b"accept-encoding", b"")
        headers, body = _answer(name, scope["path"].startswith(hashed), takes_gzip)
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": body})

    return serve


def _name_at(path: str) -> str | None:
    """With no hash, or with any: a page from before an upgrade asks under the old one."""
    if not path.startswith(settings.STATIC_URL):
        return None
    asked = path.removeprefix(settings.STATIC_URL)
    return next(
        (name for name in (asked, asked.partition("/")[2]) if name in files.contents()), None
    )


@cache
def _answer(name: str, is_hashed: bool, takes_gzip: bool) -> tuple[Headers, bytes]:
    body, type_ = files.contents()[name], _TYPES.guess_type(name)[0] or "application/octet-stream"
    if name.endswith(".css"):
        body = styles.joined(name).encode()
    elif name in scripts.JOINED:
        body = scripts.joined(name).encode()
    headers = {
        "Content-Type": f"{type_}; charset=utf-8" if type_.startswith("text/") else type_,
        "Cache-Control": "public, max-age=31536000, immutable" if is_hashed else "no-cache",
        "Vary": "Accept-Encoding",
        "X-Content-Type-Options": "nosniff",
    }
    if takes_gzip:
        body, headers["Content-Encoding"] = gzip.compress(body, 6), "gzip"
    headers["Content-Length"] = str(len(body))
    return [(field.encode(), value.encode()) for field, value in headers.items()], body
