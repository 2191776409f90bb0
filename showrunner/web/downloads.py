"""Responses that a browser saves as a file."""

import json
from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils import translation
from django.utils.http import content_disposition_header


def attachment(content: bytes | str, content_type: str, name: str) -> HttpResponse:
    return HttpResponse(content, content_type, headers=_headers(name))


def json_file(export: dict[str, Any], name: str) -> HttpResponse:
    """In ASCII, so that no editor's choice of encoding can change a name."""
    return attachment(json.dumps(export, indent=1).encode(), "application/json", f"{name}.json")


def streamed(
    request: HttpRequest, pieces: Iterator[bytes], content_type: str, name: str
) -> StreamingHttpResponse:
    """A file that is made after its view has returned, in the view's language."""

    @translation.override(translation.get_language())
    def next_piece() -> bytes | None:
        return next(pieces, None)

    # Not a generator: the handler closes the response before it is sent, and would close that too.
    content = () if request.method == "HEAD" else iter(next_piece, None)
    return StreamingHttpResponse(content, content_type, headers=_headers(name))


def _headers(name: str) -> dict[str, str | None]:
    return {"Content-Disposition": content_disposition_header(True, name)}
