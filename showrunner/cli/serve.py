import errno
import os
import signal
import socket
import threading
import webbrowser
from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from django.conf import settings

from showrunner.cli import Failure, ending, running, show, startup
from showrunner.lib import network

EVERY_INTERFACE = "0.0.0.0"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", help="listen only on this address (default: on all)")
    parser.add_argument("--port", type=int, default=network.USUAL_PORT, help="default: %(default)s")
    parser.add_argument("--no-browser", action="store_true", help="do not open the console")


def run(options: Namespace) -> None:
    address = options.host or EVERY_INTERFACE
    only = "" if address in (EVERY_INTERFACE, "::") else address
    with running.alone():
        port = _free_port(address, options.port)
        startup.open_database()
        startup.check_redis()
        settings.BIND_ADDRESS, settings.PORT = only, port
        origin = settings.PUBLIC_URL or network.url(only or "localhost", port)
        running.Server(os.getpid(), origin, port).record()
        greet = _greeting(origin, opens_browser=not options.no_browser)
        # A shell's background job starts with SIGINT ignored, and Twisted would leave it ignored.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        from showrunner import celery, server

        with ending.whole_process(has_worker=not settings.REDIS_URL):
            if not settings.REDIS_URL:
                celery.start_worker_thread()
            if problem := server.run(address, port, greet):
                raise Failure(f"cannot listen on {address} port {port}: {problem}")


def _greeting(origin: str, opens_browser: bool) -> Callable[[int], None]:
    """The callback for when the server is listening. It runs on the event loop, so never blocks."""
    from showrunner import accounts
    from showrunner.web.accounts.signing_in import STAY

    with startup.using_database():
        owner = accounts.owner()
        sign_in = origin + accounts.new_link(owner)
    instead = accounts.why_not_first_host(owner)
    # The browser is signed in automatically only as the default account, never as a named person.
    first_page = f"{origin}/" if instead else f"{sign_in}?{STAY}"

    def greet(port: int) -> None:
        lines = ["Showrunner is running. Stop it with Ctrl-C.", f"  Console:       {origin}/"]
        if not settings.BIND_ADDRESS and not settings.PUBLIC_URL:
            lines += [f"  On the Wi-Fi:  {network.url(a, port)}/" for a in network.addresses()]
        lines += [f"  Sign in once:  {sign_in}"]
        show(*lines, *([instead] if instead else []))
        if opens_browser:
            threading.Thread(target=webbrowser.open, args=[first_page], daemon=True).start()

    return greet


def _free_port(address: str, port: int) -> int:
    """Checks the port before any data is touched. For port 0, returns the system's choice."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        with socket.create_server((address, port), family=family) as trial:
            return int(trial.getsockname()[1])
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Failure(f"port {port} is in use. Stop what has it, or use --port.") from None
        raise Failure(f"cannot listen on {address} port {port}: {error}") from None
