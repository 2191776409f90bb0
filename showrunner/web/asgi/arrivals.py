"""Records when each tap reaches the server, before it waits for a thread or a lock."""

import re
from typing import Any

from django.http import HttpRequest

from showrunner.lib import arrivals
from showrunner.web.asgi.audience import is_an_answer
from showrunner.web.asgi.proxy import Application, Scope

_TAP = re.compile(r"/(?:play|stages|api/v1/stages)/(?P<stage_id>\w+)/(?:\w+/)?actions/\w+")


def noting_arrivals(application: Application) -> Application:
    """Daphne calls this once it has the whole request, so a slow sender cannot delay a time-out."""

    async def note(scope: Scope, receive: Any, send: Any) -> None:
        tap = scope["method"] == "POST" and _TAP.fullmatch(scope["path"])
        if tap and not is_an_answer(scope["path"]):
            with arrivals.waiting(tap["stage_id"]) as arrived:
                await application({**scope, "arrived": arrived}, receive, send)
        else:
            await application(scope, receive, send)

    return note


def arrival_of(request: HttpRequest) -> int | None:
    arrived: int | None = getattr(request, "scope", {}).get("arrived")
    return arrived
