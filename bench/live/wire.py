"""The least client that will do, so that what is timed is the server.

A WebSocket library's own parsing would be most of the time for a thousand sockets.
"""

import asyncio
import re
import struct
from time import monotonic
from urllib.parse import urlsplit

_VERSION = re.compile(rb'"state": ?\{"version": ?(\d+)')
_BEAT = re.compile(rb'\{"beat": ?(\d+)')


class Socket(asyncio.Protocol):
    """A screen. It answers heartbeats, and calls `on_frame` with itself for each frame."""

    def __init__(self, url: str, cookie: str, on_frame) -> None:
        self.address, self.cookie, self.on_frame = urlsplit(url), cookie, on_frame
        self.version, self.size, self.arrived, self.is_closed = 0, 0, 0.0, False
        self.payload, self._buffer, self._is_upgraded = b"", bytearray(), False

    @classmethod
    async def open(cls, url: str, on_frame, cookie: str = "") -> "Socket":
        address = urlsplit(url)
        assert address.hostname == "127.0.0.1"
        made = await asyncio.get_running_loop().create_connection(
            lambda: cls(url, cookie, on_frame), address.hostname, address.port
        )
        return made[1]

    def connection_made(self, transport) -> None:
        self.transport, address = transport, self.address
        transport.write(
            f"GET {address.path}?{address.query} HTTP/1.1\r\nHost: {address.netloc}\r\n"
            f"Upgrade: websocket\r\nConnection: Upgrade\r\nCookie: {self.cookie}\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n\r\n".encode()
        )

    def connection_lost(self, error) -> None:
        self.is_closed = True

    def data_received(self, data: bytes) -> None:
        buffer = self._buffer
        buffer += data
        if not self._is_upgraded:
            if (end := buffer.find(b"\r\n\r\n")) < 0:
                return
            del buffer[: end + 4]
            self._is_upgraded = True
        while len(buffer) >= 2:
            length, start = buffer[1], {126: 4, 127: 10}.get(buffer[1], 2)
            if start > 2:
                length = int.from_bytes(buffer[2:start])
            if len(buffer) < start + length:
                return
            opcode, payload = buffer[0] & 15, bytes(buffer[start : start + length])
            del buffer[: start + length]
            self._received(opcode, payload)

    def _received(self, opcode: int, payload: bytes) -> None:
        if opcode == 9:
            self._send(10, payload)
        elif beat := _BEAT.match(payload):
            self._send(1, b'{"beat": %s}' % beat[1])
        elif version := _VERSION.search(payload, max(0, len(payload) - 600)):
            self.version, self.size, self.arrived = int(version[1]), len(payload), monotonic()
            self.payload = payload
            self.on_frame(self)

    def _send(self, opcode: int, payload: bytes) -> None:
        self.transport.write(struct.pack("BB4x", 128 | opcode, 128 | len(payload)) + payload)


class Screens:
    """Sockets that are waited for together."""

    def __init__(self) -> None:
        self.sockets: list[Socket] = []
        self._version, self._behind = 0, set()
        self._all_there = asyncio.Event()

    async def add(self, url: str, cookie: str = "") -> None:
        self.sockets.append(await Socket.open(url, self._arrived, cookie))

    async def reach(self, version: int) -> float:
        """When the last of them got `version`."""
        self._version = version
        self._behind = {socket for socket in self.sockets if socket.version < version}
        if self._behind:
            self._all_there.clear()
            try:
                await asyncio.wait_for(self._all_there.wait(), 20)
            except TimeoutError:
                dropped = sum(socket.is_closed for socket in self._behind)
                raise TimeoutError(f"{len(self._behind)} behind, {dropped} dropped") from None
        return max(socket.arrived for socket in self.sockets)

    def close(self) -> None:
        for socket in self.sockets:
            socket.transport.abort()
        self.sockets = []

    def _arrived(self, socket: Socket) -> None:
        if socket.version >= self._version and socket in self._behind:
            self._behind.remove(socket)
            if not self._behind:
                self._all_there.set()


class Poster:
    """One kept-alive connection, as a tablet has."""

    def __init__(self, url: str) -> None:
        self.address, self._streams = urlsplit(url), None

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None

    async def post(self, path: str, form: str, headers: str = "") -> float:
        """Returns when it was sent, once it has been answered."""
        sent = monotonic()
        if self._streams is None or self._streams[0].at_eof():
            self._streams = await asyncio.open_connection("127.0.0.1", self.address.port)
        reader, writer = self._streams
        writer.write(
            f"POST {path} HTTP/1.1\r\nHost: {self.address.netloc}\r\n{headers}"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(form)}\r\n\r\n{form}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 204"), head
        return sent
