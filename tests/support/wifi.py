"""A network between a tablet and the server, on loopback, that can be slow or go away."""

import socket
import threading
import time
from contextlib import contextmanager, suppress
from queue import SimpleQueue

from tests.support.processes import free_port


class WiFi:
    """While it is down nothing is closed or refused. As with TCP, all of it arrives late."""

    def __init__(self, server, round_trip=0):
        self.port, self._server_port = free_port(), server.port
        self._round_trip = round_trip
        self.replies = b""
        """Everything that the server has sent since the network last came back."""
        self._is_up = threading.Event()
        self._is_up.set()
        self._sockets = [socket.create_server(("127.0.0.1", self.port))]

    def __enter__(self):
        _in_a_thread(self._accept)
        return self

    def __exit__(self, *error):
        for each in self._sockets:
            with suppress(OSError), each:
                each.shutdown(socket.SHUT_RDWR)

    @contextmanager
    def down(self):
        self._is_up.clear()
        try:
            yield
        finally:
            self.replies = b""
            self._is_up.set()

    def _accept(self):
        with suppress(OSError):
            while True:
                _in_a_thread(self._connect, self._sockets[0].accept()[0])

    def _connect(self, tablet):
        server = socket.socket()
        self._sockets += [tablet, server]
        self._is_up.wait()
        time.sleep(self._round_trip)  # TCP's handshake
        with suppress(OSError):
            server.connect(("127.0.0.1", self._server_port))
        _in_a_thread(self._carry, tablet, server, False)
        self._carry(server, tablet, True)

    def _carry(self, source, sink, is_reply):
        with suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            for data in _delayed(source, self._round_trip / 2):
                self._is_up.wait()
                self.replies += data if is_reply else b""
                sink.sendall(data)
        self._is_up.wait()
        with suppress(OSError):
            sink.shutdown(socket.SHUT_WR)


def _delayed(source, seconds):
    """What the socket receives, each piece that much later, however many are on their way."""
    pieces = SimpleQueue()

    def receive():
        with suppress(OSError):
            while data := source.recv(65_536):
                pieces.put((time.monotonic() + seconds, data))
        pieces.put(None)

    _in_a_thread(receive)
    for due, data in iter(pieces.get, None):
        time.sleep(max(0, due - time.monotonic()))
        yield data


def _in_a_thread(function, *args):
    threading.Thread(target=function, args=args, daemon=True).start()
