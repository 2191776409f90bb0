"""The addresses at which another device has reached this server since it started."""

from typing import Any

from showrunner.web.asgi.proxy import Application, Scope

addresses: set[str] = set()


def noting_devices(application: Application) -> Application:
    async def note(scope: Scope, receive: Any, send: Any) -> None:
        # What this machine sends to an address of its own also comes from that address.
        if (server := scope.get("server")) and scope["client"][0] != server[0]:
            addresses.add(server[0])
        await application(scope, receive, send)

    return note
