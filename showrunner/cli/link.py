from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from django.conf import settings
from django.urls import reverse

from showrunner import network
from showrunner.cli import Failure, note, running, startup

if TYPE_CHECKING:
    from django.contrib.auth.models import User


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", nargs="?", help="the host to sign in")
    parser.add_argument("--port", type=int, help="default: that of the server started last")


def run(options: Namespace) -> None:
    startup.open_database()
    from showrunner import hosts

    with startup.using_database():
        host = _host_called(options.name) if options.name else hosts.owner()
        print(_origin(options.port) + path_for(host))
    if not options.name and (instead := instead_of_first_host(host)):
        note(instead)
    if running.is_known_to_be_stopped():
        note(f"no server is running on {settings.DATA}. The link works once one is.")


def path_for(host: "User") -> str:
    from showrunner import hosts

    return reverse("sign-in-once", args=[hosts.new_link(host)])


def instead_of_first_host(owner: "User") -> str | None:
    from showrunner import hosts

    if owner.username == hosts.FIRST_HOST:
        return None
    return (
        f'The account "{hosts.FIRST_HOST}" is turned off, so that link signs in {owner.username}. '
        f"For another host, run: {settings.COMMAND} link NAME"
    )


def _host_called(name: str) -> "User":
    from showrunner import hosts

    known = {host.username: host for host in hosts.turned_on().order_by("username")}
    if name == hosts.FIRST_HOST and not known:
        return hosts.owner()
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
