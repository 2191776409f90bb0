import os
import signal
import threading
import webbrowser
from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from django.conf import settings

from showrunner import environment
from showrunner.cli import Failure, ending, note, ports, running, show, startup
from showrunner.lib import network


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", help="listen only on this address (default: on all)")
    parser.add_argument(
        "--port",
        type=int,
        help=f"default: {network.USUAL_PORT}, or a spare one if another program has that",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open the console")


def run(options: Namespace) -> None:
    address = options.host or "0.0.0.0"
    only = "" if address in ports.EVERY_INTERFACE else address
    with running.alone():
        port = _port(address, options.port)  # before any data is touched
        startup.open_database()
        startup.check_redis()
        if options.port is None and not settings.PUBLIC_URL and port != ports.usual():
            note(
                f"another program, such as Companion, has port {ports.usual()}. "
                f"Showrunner will use {port} from now on."
            )
            ports.keep(port)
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


def _port(address: str, asked: int | None) -> int:
    if asked is not None:
        return ports.exactly(address, asked)
    if environment.env.str("SHOWRUNNER_URL", ""):  # a proxy would not follow to another port
        return ports.exactly(address, network.USUAL_PORT)
    return ports.usual_or_spare(address)


def _greeting(origin: str, opens_browser: bool) -> Callable[[int], None]:
    """The callback for when the server is listening. It runs on the event loop, so never blocks."""
    from showrunner import accounts
    from showrunner.web.accounts.signing_in import STAY

    with startup.using_database():
        owner = accounts.owner()
        sign_in = origin + accounts.new_link(owner)
    adapters = network.plausible(network.named_adapters())
    instead = accounts.why_not_first_host(owner)
    # The browser is signed in automatically only as the default account, never as a named person.
    first_page = f"{origin}/" if instead else f"{sign_in}?{STAY}"

    def greet(port: int) -> None:
        lines = ["Showrunner is running. Stop it with Ctrl-C.", f"  Console:       {origin}/"]
        if not settings.BIND_ADDRESS and not settings.PUBLIC_URL:
            for each in adapters:
                lines += [f"  On the Wi-Fi:  {network.url(each.address, port)}/  ({each.name})"]
        lines += [f"  Sign in once:  {sign_in}"]
        show(*lines, *([instead] if instead else []))
        if opens_browser:
            threading.Thread(target=webbrowser.open, args=[first_page], daemon=True).start()

    return greet
