"""Each screen's socket is at its page's address, followed by `socket`."""

from typing import Any
from urllib.parse import urlsplit

from channels.auth import AuthMiddlewareStack
from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.urls import re_path

from showrunner.web.access import SEAT_PATH
from showrunner.web.sockets.consumers import ConsoleSocket, GuestSocket, OverlaySocket, SeatSocket

routes = [
    re_path(r"^stages/(?P<stage_id>\w+)/socket$", AuthMiddlewareStack(ConsoleSocket.as_asgi())),
    re_path(rf"^{SEAT_PATH}socket$", CookieMiddleware(SeatSocket.as_asgi())),
    re_path(r"^watch/(?P<key>[\w-]+)/socket$", OverlaySocket.as_asgi()),
    re_path(r"^guest/(?P<stage_id>\w+)/socket$", CookieMiddleware(GuestSocket.as_asgi())),
]
_deny = WebsocketDenier.as_asgi()
_router = URLRouter([*routes, re_path("", _deny)])


async def sockets(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await (_router if is_from_our_own_page(scope) else _deny)(scope, receive, send)


def is_a_socket(path: str) -> bool:
    return any(route.pattern.match(path.removeprefix("/")) for route in routes)


def is_from_our_own_page(scope: dict[str, Any]) -> bool:
    """Browsers send cookies with any site's socket or POST. Only non-browsers omit `Origin`."""
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    origin = headers.get(b"origin")
    if origin is None or origin == settings.PUBLIC_URL:
        return True
    try:
        return bool(origin) and urlsplit(origin).netloc == headers.get(b"host")
    except ValueError:
        return False
