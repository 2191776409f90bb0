from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from django.conf import settings
from django.urls import reverse

from showrunner.cli import Failure, note, running, startup
from showrunner.lib import network

if TYPE_CHECKING:
    from django.contrib.auth.models import User


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", nargs="?", help="the host to sign in")
    parser.add_argument("--port", type=int, help="default: that of the server started last")


def run(options: Namespace) -> None:
    startup.open_database()
    from showrunner import accounts

    with startup.using_database():
        host = _host_called(options.name) if options.name else accounts.owner()
        print(_origin(options.port) + path_for(host))
    if not options.name and (instead := instead_of_first_host(host)):
        note(instead)
    if running.is_known_to_be_stopped():
        note(f"no server is running on {settings.DATA}. The link works once one is.")


def path_for(host: "User") -> str:
    from showrunner import accounts

    return reverse("sign-in-once", args=[accounts.new_link(host)])


def instead_of_first_host(owner: "User") -> str | None:
    from showrunner import accounts

    if owner.username == accounts.FIRST_HOST:
        return None
    return (
        f'The account "{accounts.FIRST_HOST}" is turned off, so that link signs in '
        f"{owner.username}. For another host, run: {settings.COMMAND} link NAME"
    )


def _host_called(name: str) -> "User":
    from showrunner import accounts

    known = {host.username: host for host in accounts.turned_on().order_by("username")}
    if name == accounts.FIRST_HOST and not known:
        return accounts.owner()
    if name not in known:
        raise Failure(f"no host called {name} is turned on. These are: {', '.join(known)}.")
    return known[name]


def _origin(port: int | None) -> str:
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    server = running.Server.recorded()
    if server and port in (None, server.port):
        return server.origin
    return network.url("localhost", port or network.USUAL_PORT)
