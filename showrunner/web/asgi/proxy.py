"""Behind a proxy: what a request looked like when the client sent it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

Scope = dict[str, Any]
Application = Callable[[Scope, Any, Any], Awaitable[None]]


def behind_proxy(application: Application) -> Application:
    if not settings.PUBLIC_URL:
        return application

    async def unwrap(scope: Scope, receive: Any, send: Any) -> None:
        await application(
            _as_sent(scope) if _is_proxy(scope["client"][0]) else scope, receive, send
        )

    return unwrap


def _as_sent(scope: Scope) -> Scope:
    """The scheme and host are the public address's, whatever the headers say."""
    public = urlsplit(settings.PUBLIC_URL)
    scheme = public.scheme if scope["type"] == "http" else public.scheme.replace("http", "ws")
    headers = [(name, value) for name, value in scope["headers"] if name != b"host"]
    headers.append((b"host", public.netloc.encode()))
    return {**scope, "scheme": scheme, "headers": headers, "client": _client(scope)}


def _client(scope: Scope) -> Any:
    """Proxies append to X-Forwarded-For, so entries before our proxies' own can be forged."""
    forwarded = b",".join(value for name, value in scope["headers"] if name == b"x-forwarded-for")
    hops = [hop.strip() for hop in forwarded.decode("latin-1").split(",")]
    nearest = next((hop for hop in reversed(hops) if not _is_proxy(hop)), "")
    with suppress(ValueError):
        return [str(ip_address(nearest)), 0]
    return scope["client"]


def _is_proxy(address: str) -> bool:
    with suppress(ValueError):
        return any(ip_address(address) in network for network in settings.PROXIES)
    return False
