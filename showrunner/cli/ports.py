"""Which port to serve on.

On Windows and macOS, listening on every address succeeds even though another program has the same
port on one of them, and that program then gets the connections. Bitfocus Companion has
127.0.0.1:8000. So each address is tried by itself.
"""

import errno
import json
import socket
import sys
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException

from showrunner import environment
from showrunner.cli import Failure
from showrunner.lib import network

EVERY_INTERFACE = ("0.0.0.0", "::")
KEPT = "port"
_SPARES = 20
_ANSWER_SECONDS = 2
# Windows denies access to a port that is held exclusively, or that Hyper-V has reserved.
_TAKEN = (errno.EADDRINUSE, errno.EACCES) if sys.platform == "win32" else (errno.EADDRINUSE,)


def usual() -> int:
    """The port that this data folder is served on if none is asked for."""
    with suppress(OSError, ValueError):
        kept = int((environment.data_folder() / KEPT).read_bytes())
        if kept in _spares():
            return kept
    return network.USUAL_PORT


def keep(port: int) -> None:
    """So that tablets, OBS and Companion's buttons still have the right link next time."""
    with suppress(OSError):
        (environment.data_folder() / KEPT).write_text(str(port), "ascii")


def exactly(address: str, port: int) -> int:
    """For port 0, returns the system's choice."""
    if free := _if_free(address, port):
        return free
    raise _in_use(port)


def usual_or_spare(address: str) -> int:
    """Gives way to another program, but never starts a second Showrunner unasked."""
    port = usual()
    if _if_free(address, port):
        return port
    hosts = ["127.0.0.1", *network.addresses()] if address in EVERY_INTERFACE else [address]
    if not any(_is_showrunner(host, port) for host in hosts):
        for spare in _spares():
            if _if_free(address, spare):
                return spare
    raise _in_use(port)


def _spares() -> range:
    return range(network.USUAL_PORT + 1, network.USUAL_PORT + 1 + _SPARES)


def _in_use(port: int) -> Failure:
    return Failure(f"port {port} is in use. Stop what has it, or use --port.")


def _if_free(address: str, port: int) -> int | None:
    try:
        port = _try(address, port)
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) in _TAKEN:
            return None
        raise Failure(f"cannot listen on {address} port {port}: {error}") from None
    if address in EVERY_INTERFACE:
        # A browser tries `localhost` as ::1 first.
        for each in ("127.0.0.1", "::1", *EVERY_INTERFACE, *network.addresses()):
            try:
                _try(each, port)
            except OSError as error:  # any other error is of an address that is not in use here
                if error.errno in _TAKEN:
                    return None
    return port


def _try(address: str, port: int) -> int:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    with socket.create_server((address, port), family=family) as trial:
        return int(trial.getsockname()[1])


def _is_showrunner(host: str, port: int) -> bool:
    with (
        suppress(OSError, HTTPException, ValueError, TypeError),
        closing(HTTPConnection(host, port, timeout=_ANSWER_SECONDS)) as connection,
    ):
        connection.request("GET", "/healthz")
        return {"ok", "failing", "worker"} <= set(json.loads(connection.getresponse().read(1000)))
    return False
