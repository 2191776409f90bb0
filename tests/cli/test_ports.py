"""Choosing a port. Every port and address here is the test's own, on loopback."""

import errno
import socket
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from showrunner.cli import Failure, ports
from showrunner.lib import network
from tests.support.adapters import plug_in
from tests.support.processes import free_port
from tests.support.servers import Server

WIFI = "192.0.2.7"


@pytest.fixture(autouse=True)
def folder(monkeypatch, tmp_path):
    monkeypatch.setenv("SHOWRUNNER_DATA", str(tmp_path))


@pytest.fixture
def companion(monkeypatch):
    """Another program's web server, on the usual port."""
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as other:
        threading.Thread(target=other.serve_forever, args=[0.01]).start()
        monkeypatch.setattr(network, "USUAL_PORT", other.server_port)
        yield other.server_port
        other.shutdown()


@pytest.mark.parametrize("held", ["127.0.0.1", "::1", "::", WIFI])
def test_a_port_is_in_use_if_any_address_has_it_though_windows_and_macos_would_bind(
    monkeypatch, held
):
    def bind_as_they_do(address, port):
        if (address, port) == (held, 8000):
            raise OSError(errno.EADDRINUSE, "in use")
        return port

    plug_in(monkeypatch, (WIFI, "en0"))
    monkeypatch.setattr(ports, "_try", bind_as_they_do)
    assert ports.exactly("0.0.0.0", 8001) == 8001
    with pytest.raises(Failure, match="port 8000 is in use"):
        ports.exactly("0.0.0.0", 8000)


def test_a_machine_without_ipv6_still_has_free_ports(monkeypatch):
    def bind(address, port):
        if ":" in address:
            raise OSError(errno.EAFNOSUPPORT, "no IPv6")
        return port

    monkeypatch.setattr(ports, "_try", bind)
    assert ports.exactly("0.0.0.0", 8000) == 8000


def test_a_program_that_never_answers_is_given_way_to(monkeypatch):
    monkeypatch.setattr(ports, "_ANSWER_SECONDS", 0.01)
    with socket.create_server(("127.0.0.1", 0)) as mute:
        monkeypatch.setattr(network, "USUAL_PORT", mute.getsockname()[1])
        assert ports.usual_or_spare("127.0.0.1") > network.USUAL_PORT


def test_a_second_showrunner_is_refused_and_not_moved(monkeypatch, server):
    monkeypatch.setattr(network, "USUAL_PORT", server.port)
    with pytest.raises(Failure, match=f"port {server.port} is in use"):
        ports.usual_or_spare("127.0.0.1")


def test_a_showrunner_that_listens_only_on_the_wifi_is_found_too(monkeypatch):
    plug_in(monkeypatch, (WIFI, "en0"))
    monkeypatch.setattr(ports, "_if_free", lambda address, port: port != 8000)
    monkeypatch.setattr(ports, "_is_showrunner", lambda host, port: host == WIFI)
    with pytest.raises(Failure, match="port 8000 is in use"):
        ports.usual_or_spare("0.0.0.0")


def test_a_kept_port_is_used_even_once_the_usual_one_is_free(monkeypatch):
    kept = free_port()
    monkeypatch.setattr(network, "USUAL_PORT", kept - 1)
    ports.keep(kept)
    assert ports.usual_or_spare("127.0.0.1") == kept


@pytest.mark.parametrize("damaged", [b"", b"\xff", b"0", b"99999"])
def test_a_damaged_record_is_ignored(tmp_path, damaged):
    (tmp_path / ports.KEPT).write_bytes(damaged)
    assert ports.usual() == network.USUAL_PORT


@pytest.mark.once
def test_serve_gives_way_to_companion_and_keeps_its_new_port(tmp_path, companion):
    script = (
        f"from showrunner.lib import network; network.USUAL_PORT = {companion}; "
        "from showrunner import cli; raise SystemExit(cli.main())"
    )
    server = Server(tmp_path, [sys.executable, "-c", script], DATABASE_URL="", REDIS_URL="")
    serve = ["serve", "--host", "127.0.0.1", "--no-browser"]
    process = server.new_process(serve, r"Sign in once:\s+http://127.0.0.1:(\d+)/")
    try:
        port = int(process.start()[1])
    finally:
        process.stop()
    assert f"has port {companion}. Showrunner will use {port} from now on." in process.output
    assert (tmp_path / "data" / ports.KEPT).read_text() == str(port)

    server.env["SHOWRUNNER_URL"] = "https://show.test"
    assert f"port {companion} is in use" in server.run(*serve, check=False).stderr
