from argparse import ArgumentParser, Namespace

from django.conf import settings

from showrunner.cli import Failure, note, ports, running, startup
from showrunner.lib import network


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", nargs="?", help="the host to sign in")
    parser.add_argument("--port", type=int, help="default: that of the server started last")


def run(options: Namespace) -> None:
    startup.open_database()
    from showrunner import accounts

    with startup.using_database():
        known = {host.username: host for host in accounts.turned_on().order_by("username")}
        if not options.name or (options.name == accounts.FIRST_HOST and not known):
            host = accounts.owner()
        elif options.name in known:
            host = known[options.name]
        else:
            names = ", ".join(known)
            raise Failure(f"no host called {options.name} is turned on. These are: {names}.")
        print(_origin(options.port) + accounts.new_link(host))
    if not options.name and (instead := accounts.why_not_first_host(host)):
        note(instead)
    if running.is_known_to_be_stopped():
        note(f"no server is running on {settings.DATA}. The link works once one is.")


def _origin(port: int | None) -> str:
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    server = running.Server.recorded()
    if server and port in (None, server.port):
        return server.origin
    return network.url("localhost", port or ports.usual())
